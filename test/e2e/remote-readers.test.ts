// Every reader, on a relay's own machine and with `--relay` from one that has never run hookline.
import { once } from "node:events"
import { readdirSync } from "node:fs"
import { createServer, type RequestListener } from "node:http"
import type { AddressInfo } from "node:net"
import { Client } from "@modelcontextprotocol/client"
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio"
import { afterAll, beforeAll, describe, expect, it, onTestFinished } from "vitest"
import { describeFields, type Query, queries } from "../../packages/record/src/index.ts"
import { created } from "../../packages/record/test/edits.ts"
import { callEvents, ndjson } from "../support/events.js"
import { cli, freePort, makeMachine, until } from "../support/machine.js"
import { createToken, startRelay } from "../support/relay.js"
import { useMachine } from "../support/use-machine.ts"

const [server, laptop] = [makeMachine(), makeMachine()]
const tokens = { admin: "", read: "", ingest: "" }
let relay: Awaited<ReturnType<typeof startRelay>>

// Their days differ at every moment.
Object.assign(server.env, { TZ: "Pacific/Kiritimati" })
Object.assign(laptop.env, { TZ: "Pacific/Pago_Pago" })
const zoneNote = "Times and days are in the relay's zone, Pacific/Kiritimati.\n"

const remote = (args, { url = relay.url, token = tokens.read, env = {}, on = laptop } = {}) =>
  on.hookline([...args, "--relay", url], { env: { HOOKLINE_RELAY_TOKEN: token, ...env } })

const [now, dayMs] = [Date.now(), 86_400_000]
const hostile = "\u001b[2J\u009b31m"

/** A prompt, an edit, a missing program and the way around it, a denial, and some tokens. */
const work = (session, daysAgo, rest = {}) => {
  const start = now - daysAgo * dayMs
  const call = (step, command, failEvery = 0) =>
    callEvents({ session, calls: 1, command, failEvery, start: start + step * 1000, ...rest }).map((event) => ({
      ...event,
      id: `${event.id}-${step}`,
      tool: {
        ...event.tool,
        id: `${session}-${step}`,
        ...(event.tool.error && { error: "bash: python: command not found" })
      }
    }))
  const [{ tool: _, ...base }] = call(0, "")
  const [request] = call(5, "npm publish")
  const decision = { action: "deny", applied: "deny", rule: "no-publish" }
  const usage = { scope: "response", input: 9000, output: 70 }
  return [
    { ...base, id: `${session}-prompt`, type: "prompt.submitted", text: `Run the python tests ${hostile}` },
    ...[
      call(1, "python app.py", 1),
      call(2, "python3 app.py"),
      call(3, "python x.py", 1),
      call(4, "python3 x.py")
    ].flat(),
    request,
    { ...request, id: `${session}-decision`, type: "decision.made", decision },
    { ...created("notes.txt", "by an agent\n", base.cwd, { session, agent: base.agent }), time: request.time },
    { ...base, id: `${session}-quota`, type: "other", quota: { name: "requests", used: 1 } },
    { ...base, id: `${session}-usage`, type: "usage.reported", model: "gpt-5", usage },
    { ...base, id: `${session}-unpriced`, type: "usage.reported", model: "in-house", usage }
  ]
}

const send = (to, token, events) => to.request(token, "/v1/events", { method: "POST", body: ndjson(events) })

beforeAll(async () => {
  await server.hookline(["ingest"], {
    input: ndjson([...work("own-1", 3.1), ...work("own-2", 9.1, { agent: "codex" })])
  })
  for (const role of Object.keys(tokens)) tokens[role] = await createToken(server, role, role)
  relay = await startRelay(server)
  const long = callEvents({ session: "long", calls: 600, start: now - 20.1 * dayMs })
  await send(relay, tokens.ingest, [...work("sent", 4.1, { cwd: laptop.project }), ...long])
})

afterAll(async () => {
  await relay.stop()
  await Promise.all([server.dispose(), laptop.dispose()])
})

/** Hints for another machine say where to run a command. */
const asOnServer = (text) =>
  text
    .replace(zoneNote, "")
    .replaceAll(` --relay ${relay.url}\``, "`")
    .replaceAll(" on the agent's machine", "")
    .replaceAll("the relay's config.yaml", "config.yaml")

const expectAlike = async (args, token = tokens.read) => {
  const [there, here] = await Promise.all([server.hookline(args), remote(args, { token })])
  // Only the server can apply a fix.
  const hints = (text) => text.replace(/To apply fixes.*/, "")
  expect({ ...here, stderr: hints(asOnServer(here.stderr)) }).toEqual({ ...there, stderr: hints(there.stderr) })
  expect(here.stdout + here.stderr).not.toMatch(/[\u001b\u009b]/)
  return here
}

const subjects = { session: "sent", "text...": "python", path: "python", name: "bash" }

describe.each(Object.values<Query>(queries).map((query) => [query.command ?? query.name, query] as const))(
  "%s",
  (command, { input, role }) => {
    const words = [
      command,
      ...describeFields(input).flatMap(({ title, isSubject }) => (isSubject ? subjects[title] : []))
    ]
    it.each([[["--since", "30d"]], [["--since", "30d", "--source", "claude", "--json"]]])(
      "prints what it prints on the server, with %j",
      async (flags) => {
        const { status, stdout } = await expectAlike([...words, ...flags], tokens[role])
        expect(status).toBe(0)
        expect(stdout.trim().split("\n").length).toBeGreaterThan(1)
      }
    )
  }
)

it.each([
  ["export --format csv", 0],
  ["export --limit 450", 0],
  ["list --limit 550 --json", 0],
  ["sessions --format csv --sort cost", 0],
  ["usage --by session,model --limit 1", 0],
  ["show own-1 --format html", 0],
  ["show sent --brief", 0],
  ["report", 0],
  ["list --path notes.txt --machine .", 0],
  ["list --rule no-publish --project /home/dev/", 0],
  ["sessions --since today", 0],
  ["export --format csv --source clawed", 2],
  ["usage --tool Bash", 2],
  ["list --session own", 1],
  ["show nobody", 1]
])("hookline %s is alike too, and exits %i", async (line, status) => {
  expect((await expectAlike(line.split(" "))).status).toBe(status)
})

it("follows every page, and keeps a hint usable", async () => {
  expect(JSON.parse((await remote(["list", "--session", "long", "--json"])).stdout)).toHaveLength(600)
  const { stderr } = await remote(["search", "python"], { url: `${relay.url}//#/team` })
  expect(stderr).toContain(`\`hookline show ID --relay ${relay.url}\` opens a session`)
})

it("reads a day in the relay's zone, and a dot as this machine's folder, and says both", async () => {
  const day = new Date(now - 4.1 * dayMs + 14 * 3_600_000).toISOString().slice(0, 10)
  const { stdout, stderr } = await remote(["usage", "--project", ".", "--since", day, "--until", day, "--json"])
  expect(JSON.parse(stdout)).toMatchObject([{ day, input: 18_000 }])
  expect(stderr).toContain(`${zoneNote}--project stands for ${laptop.project}.`)
})

it("tries this machine's draft of a policy on the relay's calls", async () => {
  const on = useMachine()
  on.write("tmp/draft.yaml", "rules: [{ id: old, match: { command: python }, action: deny }]")
  const { stdout } = await remote(["policy", "replay", "--file", "../tmp/draft.yaml", "--json"], { on })
  expect(JSON.parse(stdout).rules).toEqual([{ rule: "old", action: "deny", count: 6 }])
})

it("serves the relay's record to an agent", async () => {
  const client = new Client({ name: "test", version: "1" })
  const env = { ...laptop.env, HOOKLINE_RELAY_TOKEN: tokens.read }
  const args = [cli, "mcp", "--relay", relay.url]
  await client.connect(new StdioClientTransport({ command: process.execPath, args, env, stderr: "ignore" }))
  onTestFinished(() => client.close())
  expect((await client.listTools()).tools.map(({ name }) => name)).not.toContain("blame")
  const { content } = await client.callTool({ name: "sessions", arguments: {} })
  expect(JSON.parse(content[0].text).data.map(({ session }) => session)).toEqual(["own-1", "sent", "own-2", "long"])
})

it("has left nothing on the machine that read", () => {
  expect(readdirSync(laptop.home)).toEqual([])
})

const expectRefusal = async (run, status, message) => {
  const { stdout, stderr, ...rest } = await run
  expect({ ...rest, stdout, stderr }).toEqual({ status, stdout: "", stderr: expect.stringContaining(message) })
  expect(stderr).not.toMatch(/hkl_|[\u001b\u009b]/)
}

it.each([
  ["blame notes.txt", {}, 2, "--relay cannot be used with blame"],
  ["pave --all", {}, 2, "pave only lists fixes"],
  ["inspect .", {}, 2, 'cannot be asked for "."'],
  ["similar bash", {}, 1, 'This needs a token with the role admin, and "read" has read.'],
  ["stats", { token: "" }, 2, "--relay needs a token in HOOKLINE_RELAY_TOKEN"],
  ["stats", { token: "hkl_0123456789abcdef0123" }, 1, "is unknown, has expired or was revoked"],
  ["stats", { url: "hkl_0123456789abcdef0123" }, 2, "--relay takes an address that starts with https://"],
  ["stats", { url: "http://ana:secret@127.0.0.1" }, 2, "with no password or query"]
])("refuses hookline %s with %j", (line, options, status, message) =>
  expectRefusal(remote(line.split(" "), options), status, message)
)

it("says what is wrong with a sender's token, a page's address and a relay that is not there", async () => {
  await expectRefusal(remote(["stats"], { token: tokens.ingest }), 1, 'the role read, and "ingest" has ingest')
  await expectRefusal(remote(["stats"], { url: `${relay.url}/team` }), 1, `There is no relay at ${relay.url}/team.`)
  await expectRefusal(remote(["tail"], { url: `http://127.0.0.1:${await freePort()}` }), 1, "cannot be reached")
})

/** A server in the relay's place, and the requests that it got. */
const useServer = async (answer: RequestListener) => {
  const requests: Array<string> = []
  const made = createServer((request, response) => {
    requests.push(request.url ?? "")
    answer(request, response)
  }).listen(0, "127.0.0.1")
  await once(made, "listening")
  onTestFinished(() => void made.close().closeAllConnections())
  return { url: `http://127.0.0.1:${(made.address() as AddressInfo).port}`, requests }
}

/** A proxy that serves the relay under a path, and may change its answers to queries. */
const useProxy = async (change = (text: string, _response) => text) => {
  const proxy = await useServer(async ({ url = "", headers }, response) => {
    const answer = await relay.request(headers.authorization?.slice(7), url.replace(/^.*?\/hookline\/v1/, "/v1"))
    const text = await answer.text()
    response.statusCode = answer.status
    response.end(url.endsWith("/me") ? text : change(text, response))
  })
  return { ...proxy, url: `${proxy.url}/hookline/` }
}

it("sends a token over plain HTTP only when allowed, through HTTP_PROXY, and never the one for forwarding", async () => {
  const [proxy, on] = [await useProxy(), useMachine()]
  const [url, env] = ["http://relay.test/hookline", { HTTP_PROXY: new URL(proxy.url).origin }]
  await expectRefusal(
    remote(["team"], { url, env }),
    2,
    "over plain HTTP. Use https, or set HOOKLINE_RELAY_ALLOW_HTTP=1"
  )
  on.write("home/.hookline/config.yaml", `forward: { url: "${proxy.url}", token: ${tokens.admin} }`)
  const forwarding = { HOOKLINE_FORWARD_TOKEN: tokens.admin }
  await expectRefusal(remote(["team"], { url: proxy.url, token: "", env: forwarding, on }), 2, "needs a token")
  expect(proxy.requests).toEqual([])
  expect((await remote(["team"], { url, env: { ...env, HOOKLINE_RELAY_ALLOW_HTTP: "1" } })).status).toBe(0)
  expect(proxy.requests[0]).toBe(`${url}/v1/me`)
})

it.each([
  [200, {}, "<html>Sign in</html>", "such as a sign-in page"],
  [302, { location: "/login?state=1" }, "", "/login, which is not followed"],
  [502, {}, `<h1>Bad ${hostile} gateway for TOKEN</h1>`, "with status 502, is not a relay's"],
  [429, { "retry-after": "3600" }, '{"message":"Too many."}', "answered 429: Too many."],
  // As the first release answers.
  [200, {}, '{"name":"ana","role":"read","version":"0.0.0","team":true,"chat":false}', "is too old to be read"]
])("explains the answer %i %j %j, and asks no more", async (status, headers, body, message) => {
  const { url, requests } = await useServer((_, response) =>
    response.writeHead(status, headers).end(body.replace("TOKEN", tokens.read))
  )
  await expectRefusal(remote(["stats"], { url }), 1, message)
  expect(requests).toEqual(["/v1/me"])
})

it.each([
  [404, { message: "There is no such route." }, "does not know `stats`. Upgrade"],
  [400, { _tag: "BadRequest", message: "The parameter rule is unknown. " }, "does not know --rule. Upgrade"],
  [200, { sessions: "many" }, "is not as this hookline expects, at "]
])("explains a relay of another version that answers %i", async (statusCode, body, message) => {
  const { url } = await useProxy((_, response) => Object.assign(response, { statusCode }) && JSON.stringify(body))
  await expectRefusal(remote(["stats", "--rule", "x"], { url }), 1, message)
})

it("waits for a busy relay, and passes on the fields of a newer one", async () => {
  const { url, requests } = await useProxy((text, response) => {
    if (requests.length > 2) return JSON.stringify({ ...JSON.parse(text), novel: 1 })
    response.writeHead(429, { "retry-after": "1" })
    return '{"message":"Too many."}'
  })
  const { stdout, stderr } = await remote(["stats", "--json"], { url })
  expect([JSON.parse(stdout), stderr]).toMatchObject([{ sessions: 4, novel: 1 }, expect.stringContaining("is busy")])
})

it("takes no cut-off answer for a whole one, though a proxy ends it well", async () => {
  const { url } = await useProxy((text) => text.slice(0, -1))
  const events = await remote(["export", "--json"], { url })
  expect([events.status, events.stderr]).toEqual([1, expect.stringContaining("was cut off")])
  expect(() => JSON.parse(events.stdout)).toThrow()
  await expectRefusal(remote(["sessions", "--format", "csv"], { url }), 1, "is not the whole JSON")
})

it("follows the log across a restart with each event once, until the token is revoked", async () => {
  const [machine, port] = [useMachine(), String(await freePort())]
  const [ingest, token] = [await createToken(machine, "ci", "ingest"), await createToken(machine, "ana", "read")]
  let own = await startRelay(machine, { args: ["--port", port] })
  onTestFinished(() => own.stop())
  const events = callEvents({ session: "live", calls: 4 })
  await send(own, ingest, events.slice(0, 4))
  const tail = remote(["tail", "--limit", "3", "--json"], { url: own.url, token })
  const shown = { stdout: "", stderr: "" }
  for (const name of ["stdout", "stderr"]) tail.child[name].on("data", (text) => (shown[name] += text))
  await until(() => shown.stderr.includes("Following."), "tail to catch up")
  await own.stop()
  await machine.hookline(["ingest"], { input: ndjson(events.slice(4, 6)) })
  own = await startRelay(machine, { args: ["--port", port] })
  await send(own, ingest, events.slice(6))
  await until(() => shown.stdout.includes("live-3-result"), "the last event")
  await machine.ok("token", "revoke", "ana")
  const { status, stdout, stderr } = await tail
  expect([status, stderr]).toEqual([1, expect.stringContaining("was revoked")])
  expect(stdout.match(/live-\d-\w+/g)).toEqual(events.slice(1).map(({ id }) => id))
})

it("asks for the same with --json as for a table, where a query has no parameters of its own", async () => {
  const { stdout } = await remote(["list", "--project", ".", "--json"])
  expect(new Set(JSON.parse(stdout).map(({ session }) => session))).toEqual(new Set(["sent"]))
})
