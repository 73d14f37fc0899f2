import { once } from "node:events"
import { createServer } from "node:http"
import * as Effect from "effect/Effect"
import * as Stream from "effect/Stream"
import { expect, it, onTestFinished } from "vitest"
import { behindTls, certificate, useCompanyProxy } from "../../../test/support/company-network.ts"
import { freePort } from "../../../test/support/machine.js"
import { serve } from "../../../test/support/traces.ts"
import { open, send } from "../src/index.ts"

const ask = (url, env = {}, more = {}) =>
  Effect.runPromise(Effect.merge(send(new URL(url), { proxies: { env }, tls: { ca: certificate().cert }, ...more })))

const portOf = ({ url }) => Number(new URL(url).port)

const serveRaw = async (handle) => {
  const server = createServer(handle)
  await once(server.listen(0, "127.0.0.1"), "listening")
  onTestFinished(() => void server.close().closeAllConnections())
  return { server, url: `http://127.0.0.1:${server.address().port}` }
}

it("tunnels https, so that the proxy sees no token and the receiver no login", async () => {
  const server = await serve(() => [200, "hello"])
  const port = await behindTls(server.url, { needsClientKey: true })
  const proxy = await useCompanyProxy({ "relay.example.test:443": port, "other.test:443": port }, { login: "ann:p@ss" })
  const env = { HTTPS_PROXY: `ann:p%40ss@${proxy.host}` }
  const request = { headers: { authorization: "Bearer made-up" }, tls: { ...certificate(), ca: certificate().cert } }
  expect(String((await ask("https://relay.example.test/v1/x", env, request)).body)).toBe("hello")
  expect(server.requests[0].headers).toEqual({
    host: "relay.example.test",
    authorization: "Bearer made-up",
    connection: "keep-alive",
    "user-agent": expect.stringMatching(/^hookline\/\d+\.\d+\.\d+/)
  })
  expect(proxy.tunnelled()).toContain("relay.example.test")
  expect(proxy.tunnelled()).not.toMatch(/made-up|v1\/x/)

  expect((await ask("https://other.test", env, request)).message).toContain("does not match certificate")
  expect((await ask("https://relay.example.test", env, { tls: {} })).message).toContain("NODE_EXTRA_CA_CERTS")
  expect((await ask("https://relay.example.test", env)).message).toContain("cannot be reached through the proxy")
  expect(server.requests).toHaveLength(1)
})

it("hands plain HTTP to HTTP_PROXY, and never loopback", async () => {
  const server = await serve(({ headers, method }) => [method === "POST" ? 200 : 400, headers["proxy-authorization"]])
  const proxy = await useCompanyProxy({ "otel.example.test:4318": portOf(server) }, { login: "ann:secret" })
  const env = { HTTP_PROXY: `http://ann:secret@${proxy.host}`, HTTPS_PROXY: "socks5://unused" }
  await ask("http://me:key@otel.example.test:4318/a?b", env, { method: "POST", body: "spans" })
  expect(server.requests).toMatchObject([
    { path: "/a?b", body: Buffer.from("spans"), headers: { host: "otel.example.test:4318" } }
  ])
  expect(server.requests[0].headers.authorization).toBe(`Basic ${btoa("me:key")}`)
  expect(String((await ask("http://otel.example.test:4318", env)).body)).toBe("Basic [REDACTED]")
  expect((await ask(server.url, env)).status).toBe(400)
  expect(proxy.asked).toHaveLength(2)
})

it.each(["https", "http"])("names the proxy and the fix for %s, and never the password", async (scheme) => {
  const { host } = await useCompanyProxy({}, { login: "ann:right-secret" })
  const [variable, closed] = [`${scheme.toUpperCase()}_PROXY`, `127.0.0.1:${await freePort()}`]
  for (const [value, parts, needsAttention] of [
    [host, [`proxy ${host} answered 407`, `Set ${variable} to http://USER:PASSWORD@${host}`], true],
    [`ann:wrong-secret@${host}`, [`proxy ${host} answered 407`, `password in ${variable}`], true],
    [`ann:right-secret@${host}`, [`proxy ${host}`, "answered 403", "allowed"], true],
    [`ann:right-secret@${closed}`, [`proxy ${closed} cannot be reached`, `Check ${variable}`], false],
    [`socks5h://ann:right-secret@${host}`, [`socks5h proxy ${host}`, "only HTTP proxies"], true],
    ["ann:right-secret", [`${variable} is not a proxy's address`], true]
  ]) {
    const error = await ask(`${scheme}://relay.example.test`, { [variable]: value })
    for (const part of [...parts, "add relay.example.test to NO_PROXY"]) expect(error.message).toContain(part)
    expect(error.message).not.toMatch(/secret|YW5u/)
    expect(error.needsAttention).toBe(needsAttention)
  }
})

it.each([
  ["401 Unauthorized", "Check the user and password in HTTPS_PROXY"],
  ["407 No\r\nProxy-Authenticate: Negotiate\r\nProxy-Authenticate: NTLM", "takes no Basic login"],
  ["302 Found\r\nLocation: /sign-in", "answered 302 for relay.example.test"],
  ["503 Unavailable", "answered 503 for relay.example.test"]
])("explains a tunnel that is answered with %j", async (answer, said) => {
  const { server, url } = await serveRaw()
  server.on("connect", (_, socket) => socket.end(`HTTP/1.1 ${answer}\r\n\r\n`))
  const error = await ask("https://relay.example.test", { HTTPS_PROXY: url.replace("//", "//ann:secret@") })
  expect(error).toMatchObject({ message: expect.stringContaining(said), needsAttention: !answer.startsWith("5") })
})

it("gives up on a proxy that says nothing, and closes the connection", async () => {
  const { server, url } = await serveRaw()
  const closed = once(server, "connect").then(([, socket]) => once(socket.resume(), "end").then(() => socket.end()))
  const { message } = await ask("https://relay.example.test", { HTTPS_PROXY: url }, { timeoutMs: 1000 })
  expect(message).toContain(`through the proxy ${new URL(url).host}: no answer in 1000 ms.`)
  await closed
})

it("streams a body that has not ended, and closes it with the scope", async () => {
  const ends = []
  const { url } = await serveRaw((_, response) => {
    ends.push(once(response, "close"))
    response.write("first")
  })
  const proxy = await useCompanyProxy({ "relay.example.test:443": await behindTls(url) })
  const outgoing = { proxies: { env: { https_proxy: proxy.host } }, tls: { ca: certificate().cert } }
  const first = await open(new URL("https://relay.example.test"), outgoing).pipe(
    Effect.flatMap(({ body }) => Effect.flatten(Stream.runHead(body))),
    Effect.scoped,
    Effect.runPromise
  )
  expect(String(first)).toBe("first")
  await ends[0]

  const waiting = Effect.flatMap(open(new URL(url)), ({ body }) => Stream.runDrain(body))
  await Effect.runPromise(Effect.timeoutOption(Effect.scoped(waiting), 300))
  await ends[1]
  expect((await ask(url, {}, { timeoutMs: 300 })).message).toContain("no answer in 300 ms")
})

it("fails on a body that is cut off", async () => {
  const { url } = await serveRaw((_, response) => response.write("half", () => response.destroy()))
  expect(await ask(url)).toMatchObject({ _tag: "HttpError", isUnsent: false })
})
