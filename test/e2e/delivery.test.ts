import { statSync } from "node:fs"
import { join } from "node:path"
import { expect, it } from "vitest"
import { openDatabase } from "../../packages/sqlite/src/index.ts"
import { callEvents, ndjson } from "../support/events.js"
import { until } from "../support/machine.js"
import { claudeCall } from "../support/payloads.ts"
import { filesWith, serve } from "../support/traces.ts"
import { useMachine } from "../support/use-machine.ts"

const teamPolicy = "rules: [{ id: no-publish, match: { command: npm publish }, action: deny }]\n"
const stop = { hook_event_name: "Stop", session_id: "session-1" }

/** Takes every event, and hands out a policy if it has one. */
const fakeRelay = (policy?) =>
  serve(({ path, body }) => {
    if (path.endsWith("/events")) return [200, JSON.stringify({ accepted: body.toString().split("\n").length - 1 })]
    return policy ? [200, policy, { "content-type": "application/yaml" }] : [204]
  })

const everythingSentTo = ({ requests }) => requests.map(({ headers, body }) => JSON.stringify(headers) + body).join()

const withEvents = async (settings, start?) => {
  const machine = useMachine()
  await machine.hookline(["ingest"], {
    input: ndjson(callEvents({ session: "s", calls: 2, command: "see plans", start }))
  })
  machine.write("home/.hookline/config.yaml", JSON.stringify(settings))
  return machine
}

it("keeps the file's token, content and policy for the file's address", async () => {
  const [own, other] = [await fakeRelay(teamPolicy), await fakeRelay()]
  const machine = await withEvents({ forward: { url: own.url, token: "file-token", content: true } })
  const hooks = await machine.install("claude")
  const env = { HOOKLINE_FORWARD_URL: other.url }
  expect(await machine.hookline(["flush"], { env })).toMatchObject({ status: 1 })
  expect(other.requests).toEqual([])

  const both = { ...env, HOOKLINE_FORWARD_TOKEN: "other-token" }
  expect((await machine.hookline(["flush"], { env: both })).stderr).toContain("names another relay")
  await machine.fire(hooks.PreToolUse, claudeCall("see plans"), { env: both })
  await machine.fire(hooks.Stop, stop, { env: both })
  await until(() => everythingSentTo(other).includes("turn.ended"), "the hook's drain")
  expect(everythingSentTo(other)).toContain("other-token")
  expect(everythingSentTo(other)).not.toMatch(/file-token|plans/)
  expect(machine.read("home/.hookline/policy-team.yaml")).toBe(teamPolicy)
  // The file's relay has had none of it.
  expect((await machine.hookline(["prune", "--until", "now"], { env: both })).stdout).toContain("Deleted 0 events")

  await machine.hookline(["flush"], { env: { HOOKLINE_FORWARD_URL: `${own.url.toUpperCase()}/` } })
  expect(everythingSentTo(own)).toMatch(/file-token.*plans/s)
})

it("gives another address no leave to use plain HTTP", async () => {
  const machine = await withEvents({ forward: { url: "http://127.0.0.1:1", token: "t", allow_http: true } })
  const env = { HOOKLINE_FORWARD_URL: "http://relay.invalid", HOOKLINE_FORWARD_TOKEN: "t" }
  expect((await machine.hookline(["flush"], { env })).stdout).toContain("over plain HTTP")
})

it("keeps a policy that came by variables from any other address", async () => {
  const [first, second, machine] = [await fakeRelay(teamPolicy), await fakeRelay(), useMachine()]
  for (const { url } of [first, second])
    await machine.hookline(["flush"], { env: { HOOKLINE_FORWARD_URL: url, HOOKLINE_FORWARD_TOKEN: "t" } })
  expect(machine.read("home/.hookline/policy-team.yaml")).toBe(teamPolicy)
})

it("unsets what was for the old address when `config set` names another", async () => {
  const forward = { url: "https://a.invalid", token: "t", content: true }
  const machine = await withEvents({ forward, otlp: { endpoint: "https://a.invalid", headers: { key: "k" } } })
  await machine.ok("config", "set", "forward.url", "https://a.invalid/team")
  expect((await machine.json("config")).forward).toMatchObject({ content: true })
  expect((await machine.hookline(["config", "set", "forward.url", "https://b.invalid"])).stderr).toContain(
    "forward.token"
  )
  await machine.ok("config", "set", "otlp.endpoint", "https://b.invalid")
  const settings = await machine.json("config")
  expect([settings.forward, settings.otlp]).toEqual([{ url: "https://b.invalid" }, { endpoint: "https://b.invalid" }])
})

/** A `google.rpc.Status` as protobuf. */
const statusWith = (message) => Buffer.concat([Buffer.from([0x08, 16, 0x12, message.length]), Buffer.from(message)])

it.each([
  [401, statusWith("The key has expired"), "The key has expired"],
  [307, "Moved", "redirect"],
  [200, '{"error":"invalid api key"}', "invalid api key"],
  [
    413,
    "<html><head><title>413</title></head><h1>Request Entity Too Large</h1></html>",
    "413: Request Entity Too Large."
  ]
])("takes a collector's %i for no delivery, and delivers once it is mended", async (status, body, said) => {
  let isMended = false
  const collector = await serve(() => (isMended ? [200, ""] : [status, body]))
  const machine = await withEvents({ otlp: { endpoint: collector.url }, retention: "1d" }, Date.parse("2020-01-01"))
  const refused = await machine.hookline(["flush"])
  expect(refused).toMatchObject({ status: 1, stdout: expect.stringContaining(said) })
  expect(await machine.json("prune", "--until", "now")).toMatchObject({ events: 0, spared: 4 })
  expect((await machine.hookline(["doctor"])).stdout).toContain("kept until delivered: 4 events")
  expect((await machine.hookline(["uninstall", "--purge"])).stderr).toContain("The home was kept")
  const env = { OTEL_SDK_DISABLED: "true" }
  for (const args of [["flush"], ["uninstall", "--purge"]])
    expect((await machine.hookline(args, { env })).status).toBe(1)
  const refusals = collector.requests.length
  isMended = true
  expect(await machine.ok("flush")).toContain("up to date")
  const taken = collector.requests.slice(refusals)
  expect(taken.map(({ body }) => body.toString("latin1").match(/execute_tool Bash/g).length)).toEqual([2])
  expect(await machine.json("list")).toEqual([])
})

it("spares a batch with rejected spans, and fails, until told to give up", async () => {
  const answers = [JSON.stringify({ partialSuccess: { rejectedSpans: 1, errorMessage: "too old" } })]
  const collector = await serve(() => [200, answers.shift() ?? "{}"])
  const machine = await withEvents({ otlp: { endpoint: collector.url } })
  machine.env.OTEL_EXPORTER_OTLP_PROTOCOL = "http/json"
  expect(await machine.hookline(["flush"])).toMatchObject({ status: 1, stdout: expect.stringContaining("too old") })
  await machine.hookline(["ingest"], { input: ndjson(callEvents({ session: "later", calls: 1 })) })
  expect((await machine.hookline(["flush"])).status).toBe(1)
  expect(await machine.json("prune", "--until", "now")).toMatchObject({ events: 2, spared: 4 })
  await machine.ok("flush", "--give-up")
  await machine.ok("flush")
  expect(await machine.json("prune", "--until", "now")).toMatchObject({ events: 4, spared: 0 })
})

it("spares what a relay lacks that only another process's variables name", async () => {
  const machine = await withEvents({})
  const down = await serve(() => [401, JSON.stringify({ message: "Revoked." })])
  await machine.hookline(["flush"], { env: { HOOKLINE_FORWARD_URL: down.url, HOOKLINE_FORWARD_TOKEN: "t" } })
  expect(await machine.json("prune", "--until", "now")).toMatchObject({ events: 0, spared: 4 })
  expect(await machine.hookline(["flush"])).toMatchObject({
    status: 1,
    stderr: expect.stringContaining("not set here")
  })
  await machine.ok("flush", "--give-up")
  expect(await machine.json("prune", "--until", "now")).toMatchObject({ events: 4 })
})

it("saves what hooks need, privately, for an agent that passes no variable on", async () => {
  const [relay, collector, other] = [await fakeRelay(), await serve(() => [200, ""]), await fakeRelay()]
  const machine = await withEvents({ otlp: { endpoint: collector.url } })
  const env = {
    HOOKLINE_FORWARD_URL: relay.url,
    HOOKLINE_FORWARD_TOKEN: "relay-key",
    OTEL_EXPORTER_OTLP_HEADERS: "x-key=collector-key"
  }
  expect((await machine.hookline(["init", "--source", "claude"], { env })).stderr).toContain("HOOKLINE_FORWARD_TOKEN")
  // An upgrade from a shell without them keeps them.
  const hooks = await machine.install("claude")
  for (const key of ["relay-key", "collector-key"])
    expect(filesWith(machine.home, key)).toEqual([".hookline/variables.json"])
  expect(statSync(join(machine.hooklineHome, "variables.json")).mode & 0o777).toBe(0o600)
  await machine.fire(hooks.Stop, stop)
  await until(() => everythingSentTo(relay).includes("turn.ended") && collector.requests.length > 0, "the hook's drain")
  expect([relay.requests[0].headers.authorization, collector.requests[0].headers["x-key"]]).toEqual([
    "Bearer relay-key",
    "collector-key"
  ])

  // The keys stay with their addresses, whether a variable or the file names another.
  await machine.hookline(["flush"], { env: { HOOKLINE_FORWARD_URL: other.url } })
  await machine.ok("config", "set", "otlp.endpoint", other.url)
  await machine.hookline(["flush"])
  expect(other.requests.map(({ path }) => path)).toEqual(["/v1/traces"])
  expect(everythingSentTo(other)).not.toContain("-key")

  await machine.hookline(["init", "--source", "claude"], { env: { HOOKLINE_FORWARD_URL: "" } })
  expect(machine.has("home/.hookline/variables.json")).toBe(false)
})

it("saves no key that is the agent's own", async () => {
  const machine = useMachine()
  const env = {
    OTEL_EXPORTER_OTLP_ENDPOINT: "https://agents.invalid",
    OTEL_EXPORTER_OTLP_HEADERS: "k=theirs",
    PGPASSWORD: "theirs"
  }
  for (const settings of ["", "otlp: { endpoint: 'http://127.0.0.1:1' }"]) {
    machine.write("home/.hookline/config.yaml", settings)
    await machine.hookline(["init", "--no-hooks"], { env })
    expect(filesWith(machine.hooklineHome, "=theirs")).toEqual([])
    expect(machine.has("home/.hookline/variables.json")).toBe(false)
  }
})

it("goes on forwarding after the clock has stepped back", async () => {
  let isUp = false
  const collector = await serve(() => [isUp ? 200 : 401, ""])
  const machine = await withEvents({ otlp: { endpoint: collector.url } })
  await machine.hookline(["flush"])
  const database = await openDatabase(join(machine.hooklineHome, "hookline.db"))
  database.exec("UPDATE cursors SET failed_at = failed_at + 1800000, retry_at = retry_at + 1800000")
  database.close()
  isUp = true
  await machine.hookline(["--drain"])
  expect(collector.requests.map(({ status }) => status)).toEqual([401, 200])
})

it("keeps the file's keys and content for the addresses that `init` saved, and drops them with an unset address", async () => {
  const [own, other] = [await fakeRelay(), await fakeRelay()]
  const forward = { token: "file-key", content: true }
  const machine = await withEvents({ forward, otlp: { enabled: true, content: true, headers: { k: "file-key" } } })
  const at = ({ url }) => ({ env: { HOOKLINE_FORWARD_URL: url, OTEL_EXPORTER_OTLP_ENDPOINT: url } })
  await machine.hookline(["init", "--source", "claude"], at(own))
  await machine.hookline(["flush"], at(other))
  await machine.hookline(["flush"])
  expect(other.requests.map(({ path }) => path)).toEqual(["/v1/traces"])
  expect(everythingSentTo(other)).not.toMatch(/file-key|plans/)
  expect(everythingSentTo(own)).toMatch(/file-key.*plans/s)

  machine.write("home/.hookline/config.yaml", JSON.stringify({ forward: { ...forward, url: own.url } }))
  await machine.ok("config", "unset", "forward.url")
  expect((await machine.json("config")).forward).toEqual({})
})

it("tells of a collector's variable that it does not understand, in `flush` and `doctor`", async () => {
  const machine = useMachine()
  const env = { OTEL_SDK_DISABLED: "yes" }
  const said = "OTEL_SDK_DISABLED is ignored, since it is not true or false."
  expect((await machine.hookline(["flush"], { env })).stderr).not.toContain(said)
  await machine.ok("config", "set", "otlp.endpoint", (await serve(() => [200])).url)
  expect((await machine.hookline(["flush"], { env })).stderr).toContain(said)
  expect((await machine.hookline(["doctor"], { env })).stdout).toContain(said)
})
