import { readFileSync, writeFileSync } from "node:fs"
import { join } from "node:path"
import { fileURLToPath } from "node:url"
import {
  expectCountedOnce,
  makeSandbox,
  readHistory,
  readOutput,
  sessionFixtures,
  tally,
  usageIn
} from "@hookline/testkit"
import * as Either from "effect/Either"
import { describe, expect, it } from "vitest"
import { source, translator } from "../src/index.ts"

const fixtures = fileURLToPath(new URL("fixtures", import.meta.url))
const textOf = (name) => readFileSync(join(fixtures, name), "utf8")
const stream = (name) => readOutput(source, textOf(`stream/${name}.jsonl`)).events
const history = async () => (await readHistory(source.history, join(fixtures, "history"))).events
const ofType = (events, type) => events.filter((event) => event.type === type)

const { calls, usageServed } = JSON.parse(textOf("ground-truth.json"))
const truth = {
  calls: calls.map(({ tool, result }) => `${tool} ${result.isError ? "failed" : "ok"}`),
  prompts: 1,
  messages: 3,
  usage: {
    input: usageServed.fresh,
    output: usageServed.output,
    cacheRead: usageServed.cacheRead,
    cacheWrite: usageServed.cacheWrite
  }
}

describe("one session", () => {
  const hooks = sessionFixtures(fixtures, "claude")[0].envelopes.flatMap((envelope) =>
    Either.getOrThrow(translator.translate(envelope))
  )

  it("is the ground truth by all three routes", () =>
    expectCountedOnce({ hooks, repeatable: [() => stream("tour"), history] }, truth))
  it("is the ground truth by history alone", () => expectCountedOnce({ hooks: [], repeatable: [history] }, truth))
  it("has the true calls and tokens by the stream alone, which shows neither the prompt nor a subagent's answer", () =>
    expectCountedOnce({ hooks: [], repeatable: [() => stream("tour")] }, { ...truth, prompts: 0, messages: 2 }))
})

describe("stream-json", () => {
  it("gives each text once with partial messages, and a resumed run's cost as a running total", () => {
    const events = [...stream("partial-messages"), ...stream("resume")]
    expect(ofType(events, "message").map(({ text }) => text)).toEqual(["Running it.", "It printed hello.", "Resumed."])
    expect(usageIn(events)).toMatchObject({ output: 64, costUsd: expect.closeTo(0.003846, 9) })
    expect(ofType(events, "turn.ended")[0]).toMatchObject({ status: "ok", timing: { totalMs: 623, apiMs: 248 } })
  })

  it("reads a stream whose init is not first and whose result has only this turn's usage", () => {
    const events = stream("abridged")
    expect(ofType(events, "message").map(({ text }) => text)).toEqual(["Reading it.", "Two trees."])
    expect(tally(events).calls).toEqual(["Read ok"])
    expect(usageIn(events)).toMatchObject({ input: 24, output: 60, cacheRead: 1800, cacheWrite: 0 })
  })

  it("takes an API error for a failed turn, not for a message", () => {
    expect(ofType(stream("api-error"), "turn.ended")).toMatchObject([
      { status: "failed", error: expect.stringContaining("500") }
    ])
    expect(tally([...stream("api-error"), ...stream("prompt-blocked")])).toEqual({ calls: [], prompts: 0, messages: 0 })
  })

  it("ends a run that was cut off as a failed turn, and keeps its text so far", () => {
    const text = textOf("stream/partial-messages.jsonl")
    const { events } = readOutput(source, text.slice(0, text.indexOf("ed hello.")))
    expect(events.slice(-2)).toMatchObject([
      { type: "message", text: "It print" },
      { type: "turn.ended", status: "failed" }
    ])
    expect(tally(events).calls).toEqual(["Bash ok"])
  })

  it("keeps every record but the deltas", () => {
    const records = textOf("stream/tour.jsonl")
      .trim()
      .split("\n")
      .map((line) => JSON.parse(line))
    expect(stream("tour").flatMap(({ raw }) => raw ?? [])).toEqual(records)
  })
})

describe("a transcript", () => {
  const line = (type, message, rest = {}) =>
    `${JSON.stringify({ type, sessionId: "s", timestamp: "2026-01-01T00:00:00Z", message, ...rest })}\n`
  const reply = (uuid, output_tokens) =>
    line("assistant", { id: "m", content: [], usage: { input_tokens: 7, output_tokens } }, { uuid })
  const prompt = (content, rest = {}) => line("user", { content }, { uuid: content, ...rest })
  const path = join(makeSandbox().root, "s.jsonl")
  const read = (content, checkpoint?) => {
    writeFileSync(path, content)
    return readHistory(source.history, path, checkpoint)
  }
  const promptsIn = ({ events }) => ofType(events, "prompt.submitted").map(({ text }) => text)

  it("counts a reply once, at its largest, also when that line comes in a later run", async () => {
    const first = await read(reply("a", 1) + reply("b", 1))
    const second = await read(reply("a", 1) + reply("b", 1) + reply("c", 90), first.checkpoint)
    expect(second.events).toHaveLength(1)
    expect(usageIn([...first.events, ...second.events])).toMatchObject({ input: 7, output: 90 })
  })

  it("counts only what a person typed as prompts", async () => {
    const injected = [
      "<local-command-stdout>x",
      "<task-notification>x",
      "[Request interrupted by user]",
      "Operation stopped by hook: x"
    ].map((text) => prompt(text))
    const flagged = ["isMeta", "isCompactSummary", "isSidechain"].map((flag) => prompt(flag, { [flag]: true }))
    const command = prompt("<command-name>/review</command-name>\n<command-args>main</command-args>")
    expect(promptsIn(await read([...injected, ...flagged, command, prompt("hello")].join("")))).toEqual([
      "/review main",
      "hello"
    ])
  })

  it("reports damaged lines, imports the rest, and reads a half-written line again", async () => {
    const start = Buffer.from(`${prompt("one")}{"torn\n${prompt("x").trim()}${prompt("y")}${prompt("café")}`, "latin1")
    const first = await read(
      Buffer.concat([start, Buffer.from(`${prompt("two").trim()}\0\0\0\n${prompt("three").slice(0, 20)}`)])
    )
    expect(promptsIn(first)).toEqual(["one", "caf\uFFFD", "two"])
    expect(
      first.skipped.map((why) =>
        why
          .match(/line \d+|JSON|UTF-8|NUL/g)
          .slice(0, 2)
          .join(" ")
      )
    ).toEqual(["line 2 JSON", "line 3 JSON", "line 4 UTF-8", "line 5 NUL", "line 6 JSON"])
    const whole = Buffer.concat([start, Buffer.from(`${prompt("two").trim()}\0\0\0\n${prompt("three")}`)])
    expect(promptsIn(await read(whole, first.checkpoint))).toEqual(["three"])
  })

  it("is read from its start again once it has been rewritten", async () => {
    const { checkpoint } = await read(prompt("one") + prompt("two"))
    expect(promptsIn(await read(prompt("three"), checkpoint))).toEqual(["three"])
    expect(promptsIn(await read(prompt("a") + prompt("b") + prompt("c"), checkpoint))).toEqual(["a", "b", "c"])
  })

  it("is refused by name in a layout that we do not know", async () => {
    await expect(read('{"kind":"novel"}\n')).rejects.toThrow(`${path} is in no layout`)
  })
})
