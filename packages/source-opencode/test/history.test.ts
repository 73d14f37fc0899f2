import { mkdirSync, readFileSync, writeFileSync } from "node:fs"
import { join } from "node:path"
import { fileURLToPath } from "node:url"
import { deriveSession } from "@hookline/core"
import { openDatabase } from "@hookline/sqlite"
import {
  eventsOf,
  expectCountedOnce,
  makeSandbox,
  readHistory,
  readOutput,
  sessionFixtures,
  tally,
  usageIn
} from "@hookline/testkit"
import { describe, expect, it, onTestFinished } from "vitest"
import { source, translator } from "../src/index.ts"

const fixtures = fileURLToPath(new URL("fixtures", import.meta.url))
const textOf = (name) => readFileSync(join(fixtures, name), "utf8")
const [{ envelopes, expected }] = sessionFixtures(fixtures, "opencode")

const { calls, usageServed } = JSON.parse(textOf("ground-truth.json"))
const failure = /^partial|not found|are invalid|^fail: boom/
const truth = {
  calls: calls.map(({ tool, result }) => `${tool} ${failure.test(result.text) ? "failed" : "ok"}`).sort(),
  prompts: 2,
  messages: 3
}
// The reply that names the session is recorded nowhere.
const usage = {
  input: usageServed.fresh - expected.titleReply.input,
  output: usageServed.output - expected.titleReply.output,
  cacheRead: usageServed.cacheRead - expected.titleReply.cacheRead
}

/** The sample's database, still open as it is while OpenCode runs. */
const running = async (sql = textOf("opencode-db.sql")) => {
  const { root, run } = makeSandbox()
  const path = join(root, "opencode.db")
  const database = await openDatabase(path)
  onTestFinished(() => database.close())
  database.exec(`PRAGMA journal_mode = WAL; ${sql}`)
  const revision = async () => (await run(source.history.find(root)))[0].revision
  return { path, database, revision, read: (checkpoint?) => readHistory(source.history, root, checkpoint) }
}

it.each([
  ["by hooks and database", eventsOf(translator, ...envelopes)],
  ["by the database alone", []]
])("is the ground truth %s", async (_, hooks) => {
  const { read } = await running()
  await expectCountedOnce({ hooks, repeatable: [async () => (await read()).events] }, { ...truth, usage })
})

it("makes a subagent a session of its own, with its parent, title and folder", async () => {
  const { events } = await (await running()).read()
  const { session: child } = events.find(({ tool }) => tool?.command === "touch from-subagent.txt")
  expect(deriveSession(events.filter(({ session }) => session === child))).toMatchObject({
    parentSession: events[0].session,
    title: "Side task (@general subagent)",
    cwd: "/home/dev/project"
  })
  const parent = events.filter(({ session, type }) => session !== child && /^(subagent|turn)\./.test(type))
  expect(parent.map(({ type }) => type)).toEqual(["subagent.started", "subagent.ended", "turn.ended"])
})

it("reads only what has changed since, also while that is still in the log", async () => {
  const { database, read, revision } = await running()
  const setCall = (status, time) =>
    database.exec(`UPDATE part SET time_updated = ${time}, data = json_set(data, '$.state.status', '${status}')
      WHERE json_extract(data, '$.callID') = 'call_74554b05'`)
  database.exec(
    "UPDATE message SET time_updated = 1; UPDATE part SET time_updated = 1; UPDATE session SET time_updated = 1"
  )
  setCall("running", 1_000_000)
  const [first, before] = [await read(), await revision()]
  expect(tally(first.events).calls).toContain("write unknown")

  setCall("completed", 2_000_000)
  const second = await read(first.checkpoint)
  expect(await revision()).not.toBe(before)
  expect(tally(second.events)).toEqual({ calls: ["write ok"], prompts: 0, messages: 0 })
  expect(tally([...first.events, ...second.events])).toEqual(truth)
})

it("reports damaged rows, and imports the rest", async () => {
  const { database, read } = await running()
  database.exec(`UPDATE part SET data = '{"torn' WHERE json_extract(data, '$.text') = 'All done.';
    UPDATE message SET data = 'null' WHERE id = 'msg_2ab6598b9001DwS2Mio3Vr8l9N'`)
  const { events, skipped } = await read()
  expect(skipped).toEqual([
    "message msg_2ab6598b9001DwS2Mio3Vr8l9N: is not a JSON object",
    expect.stringMatching(/^part prt_\w+: is not valid JSON/)
  ])
  expect(tally(events)).toEqual({ ...truth, messages: 2 })
})

it("reports a missing table, and imports the others", async () => {
  const { database, read } = await running()
  database.exec("DROP TABLE session")
  const { events, skipped } = await read()
  expect([skipped, tally(events)]).toEqual([["table session: is missing"], truth])
})

it("names a database that is locked, is none, or has a layout that we do not know", async () => {
  const locked = await running("PRAGMA journal_mode = DELETE; CREATE TABLE session (id); BEGIN EXCLUSIVE")
  await expect(locked.read()).rejects.toThrow(`${locked.path} cannot be read: database is locked`)
  const novel = await running("CREATE TABLE novel (id)")
  await expect(novel.read()).rejects.toThrow(`${novel.path} has a layout that hookline does not know`)

  const { root } = makeSandbox()
  mkdirSync(join(root, "storage/message"), { recursive: true })
  await expect(readHistory(source.history, root)).rejects.toThrow("before OpenCode 1.2")
  writeFileSync(join(root, "opencode.db"), "not a database, but long enough to be taken for one")
  await expect(readHistory(source.history, root)).rejects.toThrow("opencode.db cannot be read")
}, 20_000)

it("counts each row of an unknown kind once, with the version that wrote it", async () => {
  const { database, read } = await running()
  expect((await read()).unknown).toEqual([])
  database.exec(`
    UPDATE part SET data = '{"type":"hologram"}' WHERE json_extract(data, '$.type') = 'step-start' AND message_id IN (
      SELECT id FROM message WHERE json_extract(data, '$.finish') = 'stop')`)
  const first = await read()
  expect(first.unknown).toEqual([{ kind: "part/hologram", version: "1.19.5", count: 2 }])
  expect((await read(first.checkpoint)).unknown).toEqual([])
})

it("names the repository's main folder, except for work that is in none", async () => {
  const { database, read } = await running()
  expect((await read()).events[0].origin).toBeUndefined()
  database.exec("PRAGMA foreign_keys = OFF")
  database.exec("UPDATE project SET id = 'p', worktree = '/home/dev/main'; UPDATE session SET project_id = 'p'")
  expect((await read()).events[0].origin).toEqual({ checkout: "/home/dev/main" })
})

describe("the JSON output", () => {
  const stream = () => readOutput(source, textOf("output.jsonl")).events

  it.each([
    ["hooks and database", eventsOf(translator, ...envelopes)],
    ["the database", []]
  ])("counts once beside %s", async (_, hooks) => {
    const { read } = await running()
    await expectCountedOnce({ hooks, repeatable: [stream, async () => (await read()).events] }, { ...truth, usage })
  })

  it("has by itself all but the prompt and the subagent's work", () => {
    const calls = truth.calls.toSpliced(truth.calls.indexOf("bash ok"), 1)
    expect(tally(stream())).toEqual({ calls, prompts: 0, messages: 2 })
    expect(stream().filter(({ type }) => type === "turn.ended")).toMatchObject([{ status: "ok" }])
    expect(stream().flatMap(({ raw }) => raw ?? [])).toHaveLength(textOf("output.jsonl").trim().split("\n").length)
    const steps = textOf("output.jsonl").matchAll(/"tokens":{"total":\d+,"input":(\d+)/g)
    expect(usageIn(stream()).input).toBe(Array.from(steps).reduce((sum, [, input]) => sum + Number(input), 0))
  })

  it("is a failed turn at an error", () => {
    const error = { name: "APIError", data: { message: "500" } }
    const { events } = readOutput(source, JSON.stringify({ type: "error", timestamp: 1e12, sessionID: "s", error }))
    expect(events).toMatchObject([{ type: "turn.ended", session: "s", status: "failed", error: "500" }])
  })

  it("has the calls of OpenCode 2, whose lines differ a little", () => {
    const results = readOutput(source, textOf("output-v2.jsonl")).events.filter(({ tool }) => tool?.outcome)
    expect(results[0].tool).toMatchObject({ id: "call_21", command: "echo hello", outcome: "ok", exitCode: 0 })
  })
})
