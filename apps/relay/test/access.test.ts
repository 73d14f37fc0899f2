import { request as rawRequest } from "node:http"
import { expect, it } from "vitest"
import { callEvents, ndjson } from "../../../test/support/events.js"
import { createToken, startRelay } from "../../../test/support/relay.js"
import { useRelay } from "./support.ts"

const { machine, tokens, relay, get, send, claudeCall } = useRelay()

/** `fetch` does not let a caller set Host. */
const statusWith = (headers, url = relay.url) =>
  new Promise((resolve) =>
    rawRequest(`${url}/healthz`, { headers }, (response) => resolve(response.resume().statusCode)).end()
  )

const rolesFor = {
  ingest: ["ingest"],
  record: ["read"],
  watch: ["read"],
  service: ["ingest", "read"],
  tokens: [],
  chat: []
}

it("answers 401 without a token and 403 to a wrong role, on every route of the table", async () => {
  const routes = Object.entries((await get("/openapi.json")).paths).flatMap(([path, methods]) =>
    Object.entries(methods).map(([method, { tags }]) => ({ path, method: method.toUpperCase(), group: tags[0] }))
  )
  expect(routes.length).toBeGreaterThan(20)
  for (const { path, method, group } of routes.filter(({ path }) => path !== "/healthz")) {
    const statusOf = async (token) => {
      const response = await relay.request(token, path.replace(/{\w+}/g, "x"), { method })
      await response.body?.cancel()
      return response.status
    }
    expect([path, await statusOf(undefined), await statusOf("hkl_made_up")]).toEqual([path, 401, 401])
    const allowed = { "/v1/sign-in": [], "/v1/similar": ["admin"] }[path] ?? [...rolesFor[group], "admin"]
    for (const [role, token] of Object.entries(tokens)) {
      const status = await statusOf(token)
      expect([path, role, status === 403, status < 500]).toEqual([path, role, !allowed.includes(role), true])
    }
  }
  expect((await relay.request(undefined, "/healthz")).status).toBe(200)
})

it("takes a token as the Basic password, and stores only its hash", async () => {
  const headers = { authorization: `Basic ${btoa(`anyone:${tokens.read}`)}` }
  expect(await (await relay.request(undefined, "/v1/me", { headers })).json()).toMatchObject({
    name: "read-1",
    role: "read"
  })
  const stored = machine.read("home/.hookline/hookline.db") + machine.read("home/.hookline/hookline.db-wal")
  expect(stored).toContain("read-1")
  expect(stored + (await machine.ok("token", "list", "--json"))).not.toContain(tokens.read.slice(4))
})

it("stops a revoked token at once, and ends its stream", async () => {
  const token = await createToken(machine, "brief", "read")
  const stream = await relay.request(token, "/v1/events")
  await machine.ok("token", "revoke", token)
  expect((await relay.request(token, "/v1/stats")).status).toBe(401)
  await send(ndjson(callEvents({ session: "after-revoking", calls: 1 })))
  expect(await stream.text()).not.toContain("after-revoking")
  expect((await machine.hookline(["token", "revoke", token])).stderr).toContain('no token "[REDACTED]"')
  expect((await machine.hookline(["token", "create", token, "--role", "read"])).status).toBe(1)
  expect((await machine.hookline(["token", "create", "read-1", "--role", "admin"])).stderr).toContain(
    "token rotate read-1"
  )
})

it("refuses foreign hosts and pages", async () => {
  const { host, port } = new URL(relay.url)
  expect(await statusWith({ host: `localhost:${port}`, origin: `http://localhost:${port}` })).toBe(200)
  for (const headers of [
    { host: `rebound.example:${port}` },
    { host: `127.0.0.1.example:${port}` },
    { host, origin: "https://page.example" },
    { host, origin: "http://127.0.0.1:1" },
    { host, origin: "null" }
  ])
    expect([headers, await statusWith(headers)]).toEqual([headers, 403])
})

it("does not start with a host or a policy that can never apply", async () => {
  await expect(startRelay(machine, { args: ["--allow-host", "*.example"] })).rejects.toThrow("one whole name")
  await expect(startRelay(machine, { args: ["--policy", "none.yaml"] })).rejects.toThrow("none.yaml cannot be read")
})

it("answers to a proxy's name when told to, with chat off, and decides by the policy that it serves", async () => {
  machine.write("project/team.yaml", "rules: [{ id: no-make, match: { command: make }, action: deny }]")
  const shared = await startRelay(machine, { args: ["--allow-host", "relay.example", "--policy", "team.yaml"] })
  const body = JSON.stringify(claudeCall("for-the-team", "make"))
  expect(await (await shared.request(tokens.ingest, "/hooks/claude", { method: "POST", body })).text()).toContain(
    "no-make"
  )
  expect(await statusWith({ host: "relay.example", origin: "https://relay.example" }, shared.url)).toBe(200)
  expect(await (await shared.request(tokens.admin, "/v1/me")).json()).toMatchObject({ chat: false, team: true })
  expect((await shared.stop()).stderr).toContain("Chat is off")
})
