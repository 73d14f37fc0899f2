// The installed plugin, loaded into Node and given a shell command in place of hookline's.
import { existsSync, readFileSync, rmSync, writeFileSync } from "node:fs"
import { join } from "node:path"
import { fileURLToPath } from "node:url"
import { shellQuote } from "@hookline/core/install"
import { envelopeOf, eventsOf, makeSandbox, sessionFixtures, tally } from "@hookline/testkit"
import { expect, it, vi } from "vitest"
import { installer, translator } from "../src/index.ts"

const load = async (script = "", { platform = "linux", deadlineMs = 15_000 } = {}) => {
  const { root, project, run } = makeSandbox({ platform })
  const log = join(root, "log")
  const command = (event) => ({
    text: `event=${event}; log() { { echo "$event"; cat; echo; } >>${shellQuote(log)}; }; ${script}`,
    argv: [join(root, "no-such-node")]
  })
  const [{ content }] = await run(installer.plan({ scope: "user", project, options: {}, command }))
  writeFileSync(join(root, "plugin.mjs"), content.replace('"deadlineMs": 15000', `"deadlineMs": ${deadlineMs}`))
  const module = await import(join(root, "plugin.mjs"))
  const sent = () =>
    Array.from((existsSync(log) ? readFileSync(log, "utf8") : "").matchAll(/(.+)\n(.+)\n/g), ([, event, json], nth) =>
      envelopeOf("opencode", JSON.parse(json), { event }, nth)
    )
  return { module, project, sent, hooks: await module.default.server({ directory: project }) }
}

const replying = (reply) => `printf %s ${shellQuote(JSON.stringify(reply))}`
const call = { tool: "bash", sessionID: "s", callID: "1" }
const bus = (type, properties = {}) => ({ event: { type, properties: { sessionID: "s", ...properties } } })

it("sends all that matters in a real session, and little else", async () => {
  const { hooks, sent, project } = await load("log")
  const [{ envelopes, expected }] = sessionFixtures(fileURLToPath(new URL("fixtures", import.meta.url)), "opencode")
  await hooks.config({ mcp: { demo: {} } })
  for (const { event, payload } of envelopes) {
    if (event.startsWith("event.")) void hooks.event({ event: payload })
    else await hooks[event]?.(payload.input, payload.output)
  }
  const events = eventsOf(translator, ...sent())
  const ofType = (type) => events.filter((event) => event.type === type)
  expect(tally(events)).toEqual({ calls: expected.calls.toSorted(), prompts: 2, messages: 3 })
  expect(ofType("tool.finished")).toHaveLength(expected.calls.length)
  expect(ofType("other").filter(({ title }) => !title)).toEqual([])
  expect(ofType("usage.reported").map(({ model }) => model)).toEqual(Array(12).fill("mock-model"))
  expect(ofType("tool.requested").flatMap(({ tool }) => tool.server ?? [])).toEqual(["demo", "demo"])
  expect(ofType("tool.requested")[0]).toMatchObject({ cwd: project, turn: ofType("prompt.submitted")[0].turn })
  expect(events.at(-1)).toMatchObject({ type: "turn.ended", status: "ok" })
})

it("does not send what a fork copied", async () => {
  const { hooks, sent } = await load("log")
  void hooks.event(bus("session.created", { info: { id: "s", time: { created: 2000 } } }))
  for (const [id, created] of Object.entries({ copied: 1000, own: 2000 })) {
    void hooks.event(bus("message.updated", { info: { id, time: { created } } }))
    void hooks.event(bus("message.part.updated", { part: { messageID: id, type: "text", text: id, time: { end: 1 } } }))
  }
  await hooks.dispose()
  expect(eventsOf(translator, ...sent()).flatMap(({ text }) => text ?? [])).toEqual(["own"])
})

it("keeps events in order and as they were, and flushes them in dispose", async () => {
  const { hooks, sent } = await load('[ "$event" != event.session.error ] || sleep 0.2; log')
  const error = { name: "APIError", data: { message: "first" } }
  void hooks.event(bus("session.error", { error }))
  error.data.message = "changed"
  const disposed = hooks.dispose()
  void hooks.event(bus("session.idle"))
  await disposed
  expect(eventsOf(translator, ...sent())).toMatchObject([
    { type: "notification", text: "first" },
    { type: "turn.ended", status: "failed", error: "first" }
  ])
})

it("denies by throwing the reason, from the project's folder", async () => {
  const { hooks, project } = await load(`printf '{"deny":"Not in %s"}' "$PWD"`)
  await expect(hooks["tool.execute.before"](call, { args: {} })).rejects.toThrow(`Not in ${project}`)
})

it("rewrites the arguments in place", async () => {
  const { hooks } = await load(replying({ args: { command: "python3 é" } }))
  const args = { command: "python", timeout: 1 }
  await hooks["tool.execute.before"](call, { args })
  expect(args).toEqual({ command: "python3 é" })
})

it("adds context to a result, an MCP result and a prompt", async () => {
  const { hooks } = await load(replying({ context: "Note" }))
  const [plain, mcp] = [{ output: "done" }, { content: [] }]
  const prompt = { message: { id: "msg_1", sessionID: "s" }, parts: [{ id: "prt_1" }] }
  for (const output of [plain, mcp]) await hooks["tool.execute.after"](call, output)
  await hooks["chat.message"](call, prompt)
  expect([plain, mcp]).toEqual([{ output: "done\n\nNote" }, { content: [{ type: "text", text: "Note" }] }])
  expect(prompt.parts[1]).toEqual({
    id: "prt_1h",
    sessionID: "s",
    messageID: "msg_1",
    type: "text",
    text: "Note",
    synthetic: true
  })
})

it.each([
  ["is missing", "/no/such/hookline", {}],
  ["cannot be started", "", { platform: "win32" }],
  ["fails without reading", "echo oops >&2; exit 2", {}],
  ["prints junk", "echo '{\"deny\":'", {}],
  ["prints null", "echo null", {}],
  ["never ends", "exec sleep 600", { deadlineMs: 400 }]
])("lets a call run when the command %s", async (_, script, options) => {
  const { hooks } = await load(script, options)
  const args = { content: "x".repeat(1_000_000) }
  await expect(hooks["tool.execute.before"](call, { args })).resolves.toBeUndefined()
  await expect(hooks.dispose()).resolves.toBeUndefined()
  expect(Object.keys(args)).toEqual(["content"])
})

it("never throws at arguments that it does not expect, and goes on working", async () => {
  const { hooks, sent, project } = await load(`log; ${replying({ args: {}, context: "Note" })}`)
  const circular = { properties: {}, type: "session.idle" }
  circular.event = circular.args = circular
  for (const junk of [undefined, null, 3, {}, Object.freeze({ args: Object.freeze({ a: 1 }) }), circular]) {
    for (const hook of Object.values(hooks)) await expect(hook(junk, junk)).resolves.toBeUndefined()
  }
  rmSync(project, { recursive: true })
  await hooks["tool.execute.before"](call, { args: {} })
  expect(sent().at(-1).payload.input).toEqual(call)
})

it("exports only the plugin, and does nothing twice in OpenCode 1, which also calls what is meant for 2", async () => {
  const { module } = await load()
  expect(Object.keys(module)).toEqual(["default"])
  for (const context of [undefined, {}]) expect(await module.default.setup(context)).toBeUndefined()
})

it("stays out of a fork's process, but not out of one that the fork started", async () => {
  const { module, project } = await load()
  const hooksWith = (pid) => {
    vi.stubEnv("KILO_PID", String(pid))
    return module.default.server({ directory: project })
  }
  expect([await hooksWith(process.pid), await hooksWith(process.ppid)]).toEqual([
    {},
    expect.objectContaining({ event: expect.anything() })
  ])
  vi.unstubAllEnvs()
})
