// Every query in the table, asked through the built CLI and over HTTP.
import * as Schema from "effect/Schema"
import { afterAll, beforeAll, describe, expect, it } from "vitest"
import { queries } from "../../packages/record/src/index.ts"
import { HealthReport } from "../../packages/standard/src/index.ts"
import { callEvents, ndjson, readFrames } from "../support/events.js"
import { makeMachine } from "../support/machine.js"
import { createToken, startRelay } from "../support/relay.js"

/** Each query's command, and a subject for those that take one. */
const commands = {
  ...Object.fromEntries(Object.keys(queries).map((name) => [name, [name]])),
  calls: ["list"],
  session: ["show", { id: "local-1" }],
  cost: ["cost", { id: "local-1" }],
  changes: ["changes", { id: "local-1" }],
  search: ["search", { q: "python" }],
  path: ["inspect", { id: "python" }],
  fixes: ["pave"],
  similar: ["similar", { name: "bash" }]
}

const machine = makeMachine()
let relay: Awaited<ReturnType<typeof startRelay>>
let token = ""

const urlOf = (name, params = {}) => {
  const { id, ...rest } = { ...commands[name][1], ...params }
  return `${queries[name].route.replace(":id", encodeURIComponent(id))}?${new URLSearchParams(rest)}`
}

const overHttp = async (name, params?) => {
  const response = await relay.request(token, urlOf(name, params))
  return { status: response.status, body: await response.json() }
}

const byCli = (name, params = {}) => {
  const [command, subject = {}] = commands[name]
  const words = Object.entries({ ...subject, ...params }).flatMap(([key, value]) =>
    key in subject ? value : [`--${key}=${value}`]
  )
  return machine.hookline([command, ...words, "--json"])
}

const start = Date.now() - 3_600_000

/** A missing program and the way around it, another failure, a prompt and some tokens. */
const work = (session, rest = {}) => {
  const calls = (step, command, result = {}) =>
    callEvents({ session, calls: 1, command, start: start + step * 1000, ...rest }).map((event) => ({
      ...event,
      id: `${event.id}-${step}`,
      tool: { ...event.tool, id: `${session}-${step}`, ...(event.type === "tool.finished" && result) }
    }))
  const failure = (error) => ({ outcome: "failed", exitCode: 127, output: undefined, error })
  const [[{ tool: _, ...base }], [audited]] = [calls(0, ""), calls(2, "python3 app.py")]
  const decision = { request: audited.id, rule: "try-python", action: "ask", applied: "pass", audit: true }
  return [
    { ...base, id: `${session}-prompt`, type: "prompt.submitted", text: "Run the python tests" },
    ...calls(1, "python app.py", failure("bash: python: command not found")),
    ...calls(2, "python3 app.py"),
    { ...audited, id: `${session}-audit`, type: "decision.made", decision },
    ...calls(3, "pytest", failure("bash: pytest: command not found")),
    ...calls(4, "python3 -m pytest"),
    { ...base, id: `${session}-quota`, type: "other", quota: { name: "requests", used: 1 } },
    { ...base, id: `${session}-usage`, type: "usage.reported", usage: { scope: "response", input: 9, costUsd: 0.5 } }
  ]
}

beforeAll(async () => {
  machine.write(
    "home/.hookline/policy.yaml",
    "rules: [{ id: no-publish, match: { command: npm publish }, action: deny }]"
  )
  machine.write("tmp/local.ndjson", ndjson([...work("local-1"), ...work("local-2", { agent: "codex", cwd: "/srv/x" })]))
  await machine.ok("ingest", "../tmp/local.ndjson")
  token = await createToken(machine, "me", "admin")
  relay = await startRelay(machine)
  for (const sender of ["ci-1", "ci-2"]) {
    const body = ndjson([...work("twin"), ...work(`only-${sender}`)])
    await relay.request(await createToken(machine, sender, "ingest"), "/v1/events", { method: "POST", body })
  }
  const call = { hook_event_name: "PreToolUse", session_id: "stopped", tool_name: "Bash", tool_use_id: "t" }
  const body = JSON.stringify({ ...call, cwd: machine.project, tool_input: { command: "npm publish" } })
  await relay.request(token, "/hooks/claude", { method: "POST", body })
})

afterAll(async () => {
  await relay.stop()
  await machine.dispose()
})

describe.each(Object.keys(queries))("%s", (name) => {
  const onCalls = /^(usage|cost|limits)$/.test(name) ? {} : { kind: "SHELL" }
  it.each([{}, { source: "claude", since: "1d", project: "/home/dev/", ...onCalls, limit: "1" }])(
    "gives the same answer, all of it in its Schema, for %j",
    async (params) => {
      const [{ status, body }, { stdout, stderr }] = await Promise.all([overHttp(name, params), byCli(name, params)])
      expect([status, stderr]).toEqual([200, ""])
      expect(body).toEqual(JSON.parse(stdout))
      expect(Object.keys(body).length).toBeGreaterThan(0)
      Schema.decodeUnknownSync(queries[name].output, { onExcessProperty: "error" })(body)
    }
  )

  it.each([
    [{ source: "clawed" }, 400, 2, 'There is no agent "clawed". The agents are claude, cursor'],
    [{ since: "lately" }, 400, 2, 'The parameter since cannot be read: "lately" is no time.'],
    [{ session: "local" }, 400, 1, '"local" fits 2 sessions.']
  ])("refuses %j alike", (params, status, exitCode, message) => refusesAlike(name, params, status, exitCode, message))

  it("refuses a mistyped parameter, and suggests the right one", async () => {
    const { status, body } = await overHttp(name, { sorce: "claude" })
    expect([status, body.message]).toEqual([400, 'The parameter sorce is unknown. Did you mean "source"?'])
  })
})

const refusesAlike = async (name, params, status, exitCode, message) => {
  const [http, cli] = await Promise.all([overHttp(name, params), byCli(name, params)])
  expect([http.status, http.body.message]).toEqual([status, expect.stringContaining(message)])
  expect([cli.status, cli.stdout, cli.stderr]).toEqual([
    exitCode,
    "",
    `hookline: ${http.body.message.replace(/^The parameter /, "--")}\n`
  ])
}

it.each([
  ["calls", { outcome: "lost" }, 400, 2, "outcome takes one of ok, failed"],
  ["calls", { limit: "-1" }, 400, 2, "limit takes a whole number"],
  ["calls", { session: "twin" }, 400, 1, "twin (claude on ci-1)\n  twin (claude on ci-2)"],
  ["usage", { by: "moon" }, 400, 2, "by takes one of day"],
  ["usage", { by: "week,model,repo" }, 400, 2, "by takes two different things at most"],
  ["usage", { tool: "Bash" }, 400, 2, "tool cannot apply to tokens or cost"],
  ["usage", { path: "src" }, 400, 2, "path cannot apply to tokens or cost"],
  ["paths", { outcome: "ok" }, 400, 2, "outcome takes failed or denied"],
  ["path", { outcome: "ok" }, 400, 2, "outcome takes failed or denied"],
  ["path", { id: "not found" }, 400, 1, '"not found" fits 2 paths. Give an id'],
  ["path", { id: "long".repeat(50) }, 404, 1, 'No path fits "longlong'],
  ["path", { id: "cobol" }, 404, 1, 'No path fits "cobol"'],
  ["session", { id: "twin" }, 400, 1, '"twin" fits 2 sessions'],
  ["session", { id: "nobody" }, 404, 1, 'There is no session "nobody"']
])("refuses %s with %j alike", refusesAlike)

it("refuses the same on a stream of events, and a parameter that is given twice", async () => {
  for (const path of ["events?source=clawed", "events?sorce=x", "events?limit=1", "stats?cursor=1"])
    expect([path, (await relay.request(token, `/v1/${path}`)).status]).toEqual([path, 400])
  const twice = await relay.request(token, "/v1/calls?user=a&user=b")
  expect([twice.status, (await twice.json()).message]).toEqual([400, "The parameter user is given more than once."])
})

it("cuts one session and one path to the limit", async () => {
  expect((await overHttp("session", { limit: "2" })).body.events).toHaveLength(2)
  const { inputs, count } = (await overHttp("path", { limit: "1" })).body
  expect([inputs.length, count]).toEqual([1, 6])
})

it("takes a rule, a path and a branch alike, and has no route that reads the relay's own files", async () => {
  for (const [params, sessions] of [
    [{ rule: "no-publish" }, ["stopped"]],
    [{ path: "nothing.ts" }, []],
    [{ branch: "none" }, []]
  ] as const) {
    const [{ body }, { stdout }] = await Promise.all([overHttp("sessions", params), byCli("sessions", params)])
    expect([body.map(({ session }) => session), JSON.parse(stdout)]).toEqual([sessions, body])
  }
  machine.write("project/notes.txt", "private\n")
  expect((await relay.request(token, "/v1/blame?file=notes.txt")).status).toBe(404)
})

it("finds a session among one machine's alone", async () => {
  const { body } = await overHttp("calls", { session: "only", machine: "ci-2" })
  expect(body.map(({ session, machine }) => `${session} ${machine}`)).toEqual(Array(4).fill("only-ci-2 ci-2"))
})

it("exports every event of the calls that ended so, also where no event names the outcome", async () => {
  const typesOf = async (params) => (await overHttp("export", params)).body.map(({ type }) => type)
  expect(await typesOf({ outcome: "denied" })).toEqual(["tool.requested", "decision.made"])
  expect(await typesOf({ outcome: "failed", session: "local-1" })).toEqual(
    Array(2).fill(["tool.requested", "tool.finished"]).flat()
  )
  const frames = await readFrames(await relay.request(token, "/v1/events?after=0&outcome=denied"), 2)
  expect(frames.map(({ event }) => event.session)).toEqual(["stopped", "stopped"])
})

it.each(Object.keys(queries).filter((name) => queries[name].delivery === "paged" && name !== "usage"))(
  "gives all of %s a row at a time",
  async (name) => {
    const rows = []
    for (let next = urlOf(name, { limit: "1" }); next; ) {
      const response = await relay.request(token, next)
      rows.push(...(await response.json()))
      next = /<(.*)>/.exec(response.headers.get("link") ?? "")?.[1]
    }
    expect(rows.length).toBeGreaterThan(1)
    expect(rows).toEqual((await overHttp(name)).body)
  }
)

it("says when each agent was last heard from", async () => {
  const health = await (await relay.request(token, "/v1/health")).json()
  Schema.decodeUnknownSync(HealthReport, { onExcessProperty: "error" })(health)
  expect(health.agents.find(({ id }) => id === "codex").lastEvent).toMatchObject({ type: "usage.reported" })
})

it("proposes no fix that an alias has made", async () => {
  const programs = async () => [...new Set((await overHttp("fixes")).body.map(({ cause }) => cause.program))].sort()
  expect(await programs()).toEqual(["pytest", "python"])
  await machine.ok("alias", "add", "python", "python3")
  expect(await programs()).toEqual(["pytest"])
})

it("streams an export of many pages, up to any limit", async () => {
  const events = callEvents({ session: "long", calls: 300 })
  await relay.request(token, "/v1/events", { method: "POST", body: ndjson(events) })
  const idsOf = async (limit) => (await overHttp("export", { session: "long", limit })).body.map(({ id }) => id)
  expect(await idsOf("0")).toEqual(events.map(({ id }) => id))
  expect(await idsOf("450")).toEqual(events.slice(0, 450).map(({ id }) => id))
})

it("tells this machine's session from another machine's of the same id", async () => {
  const body = ndjson(work("local-1").slice(0, 3))
  await relay.request(await createToken(machine, "box", "ingest"), "/v1/events", { method: "POST", body })
  await refusesAlike("calls", { session: "local-1" }, 400, 1, "local-1 (claude on .)\n  local-1 (claude on box)")
  const counts = () =>
    Promise.all(
      [".", "box"].map(async (machine) => (await overHttp("calls", { session: "local-1", machine })).body.length)
    )
  expect(await counts()).toEqual([4, 1])
  expect((await overHttp("session")).body.calls).toBe(4)
  await machine.ok("prune", "--session", "local-1", "--machine", ".")
  expect(await counts()).toEqual([0, 1])
})

it("refuses alike while the settings are broken, since hooks then wait in the spool", async () => {
  machine.write("home/.hookline/config.yaml", "captur: full\n")
  await refusesAlike("calls", {}, 503, 1, '"captur" is not a known key')
  expect((await relay.request(token, "/v1/health")).status).toBe(200)
})
