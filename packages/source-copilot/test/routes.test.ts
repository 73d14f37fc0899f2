import { readFileSync } from "node:fs"
import { fileURLToPath } from "node:url"
import { deriveSession } from "@hookline/core"
import {
  eventsOf,
  expectCountedOnce,
  expectDamageReported,
  historyOf,
  readHistory,
  readOutput,
  sessionFixtures,
  tally,
  usageIn
} from "@hookline/testkit"
import * as Effect from "effect/Effect"
import * as Stream from "effect/Stream"
import { describe, expect, it } from "vitest"
import { source, translator } from "../src/index.ts"

const fixtures = fileURLToPath(new URL("fixtures", import.meta.url))
const session = "fefc2190-be17-4f3d-90a0-dc221708736a"
const output = readFileSync(`${fixtures}/output.jsonl`, "utf8")
const fixture = (name) => sessionFixtures(fixtures, "copilot").find((one) => one.name === name)
const hooksOf = (name) => eventsOf(translator, ...fixture(name).envelopes)
const stream = () => readOutput(source, output).events
const historyIn = (folder) => async () => (await readHistory(source.history, `${fixtures}/${folder}`)).events
const history = historyIn("history")
const ofType = (events, type) => events.filter((event) => event.type === type)

const { calls, usageServed } = JSON.parse(readFileSync(`${fixtures}/ground-truth.json`, "utf8"))
const { fresh: input, replies: _, ...served } = usageServed
const failure = /exit code 3|does not exist|fail: boom/
const truth = {
  calls: calls.map(({ tool, result }) => `${tool} ${failure.test(result.text) ? "failed" : "ok"}`),
  prompts: 1,
  messages: 3,
  usage: { input, ...served }
}

describe("one session", () => {
  it("is the ground truth by all three routes", () =>
    expectCountedOnce({ hooks: hooksOf("tour"), repeatable: [stream, history] }, truth))
  it("is the ground truth by history alone", () => expectCountedOnce({ hooks: [], repeatable: [history] }, truth))
  it("is the ground truth without its tokens by the output, with or without hooks", async () => {
    for (const hooks of [[], hooksOf("tour")])
      await expectCountedOnce({ hooks, repeatable: [stream] }, { ...truth, usage: { output: 0 } })
  })

  it("files a nested subagent as the hooks do, and learns how a background command ended", async () => {
    const nested = historyIn("sessions/nested")
    const calls = ["task ok", "task ok", "bash ok", "bash failed", "bash ok"]
    const usage = { input: 836, output: 196, cacheRead: 8000 }
    await expectCountedOnce(
      { hooks: hooksOf("nested"), repeatable: [nested] },
      { calls, prompts: 1, messages: 3, usage }
    )
    const events = await nested()
    expect(events.find(({ tool }) => tool?.command === "touch deep")).toMatchObject({
      session: events.find(({ subagent }) => subagent).subagent,
      parentSession: events[0].session
    })
  })
})

describe("the history", () => {
  const line = (id, type, data) => ({ type, data, id, timestamp: "2026-01-01T00:00:00Z" })
  const read = (...lines) => historyOf(source.history, "s/events.jsonl", lines)
  const shutdown = (id, inputTokens) =>
    line(id, "session.shutdown", { modelMetrics: { m: { usage: { inputTokens } } } })

  it("takes 1,101 input tokens with 1,000 cached for 101 fresh, and has the session's name and folder", async () => {
    const events = await history()
    expect(ofType(events, "usage.reported")[0].usage).toMatchObject({ input: 101, cacheRead: 1000 })
    expect(deriveSession(events)).toMatchObject({
      title: "Add a greeting file and check the project. [[script:main]]",
      cwd: "/home/dev/project"
    })
  })

  it("counts the totals of older versions, whether they run on or begin again", async () => {
    expect(usageIn(await read(shutdown("a", 50), shutdown("b", 80))).input).toBe(80)
    expect(usageIn(await read(shutdown("a", 50), shutdown("b", 30))).input).toBe(80)
    expect(usageIn(await read(line("a", "assistant.message", { outputTokens: 9 }))).output).toBe(9)
  })

  it("knows a denied call, which no hook closes", async () => {
    const start = line("a", "tool.execution_start", { toolCallId: "c", toolName: "bash", arguments: { command: "ls" } })
    const end = line("b", "tool.execution_complete", { toolCallId: "c", success: false, error: { code: "denied" } })
    expect(tally(await read(start, end)).calls).toEqual(["bash denied"])
  })

  it("reports damage, and a layout that we do not know", () =>
    expectDamageReported(source.history, `${fixtures}/history/${session}/events.jsonl`))
})

describe("the JSON output", () => {
  const cutOff = output.slice(0, output.indexOf("\n", output.lastIndexOf("deltaContent")) + 1)

  it("ends its turn once, with its times, and keeps every record but the pieces", () => {
    const ends = ofType(stream(), "turn.ended").filter(({ subagent }) => !subagent)
    expect(ends).toMatchObject([{ session, status: "ok", timing: { totalMs: 17042, apiMs: 454 } }])
    const whole = output
      .split("\n")
      .filter((line) => !/^$|^{"type":"[^"]*(_delta|shell_output|partial_result)"/.test(line))
    expect(stream().flatMap(({ raw }) => raw ?? [])).toEqual(whole.map((line) => JSON.parse(line)))
  })

  it("is a failed turn with all its events when cut off, and counts once beside the whole run", () => {
    const { events, problems } = readOutput(source, cutOff, { session })
    expect(problems).toEqual([])
    expect(events.slice(-2)).toMatchObject([
      { type: "message", text: "All done.", session },
      { type: "turn.ended", status: "failed", session }
    ])
    for (const all of [events, [...events, ...stream()]])
      expect(tally(all)).toEqual({ calls: truth.calls.toSorted(), prompts: 1, messages: 3 })
  })

  it("is handed back whole when cut off without a session", () => {
    const readings = Effect.runSync(Stream.runCollect(source.read(Stream.make(Buffer.from(cutOff)))))
    expect([...readings]).toMatchObject([
      { left: { reason: expect.stringContaining("--session"), text: cutOff.trim() } }
    ])
  })

  it("gives each of two runs its own session, whatever the caller says", () => {
    const { events } = readOutput(source, output + output.replaceAll(session, "second"), { session: "given" })
    expect(new Set(events.map((event) => event.session))).toEqual(new Set([session, "second"]))
  })

  it("is a failed turn, with the error, when Copilot exits with one", () => {
    const error = { type: "session.error", id: "a", timestamp: "2026-01-01T00:00:00Z", data: { message: "500" } }
    const text = [error, { type: "result", sessionId: "s", exitCode: 1 }].map((line) => JSON.stringify(line)).join("\n")
    expect(ofType(readOutput(source, text).events, "turn.ended")).toMatchObject([{ status: "failed", error: "500" }])
  })
})
