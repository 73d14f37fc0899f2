import { describe, expect, it } from "vitest"
import { explainCost, findHabits } from "../src/index.ts"
import { asked, at, call, key, prices, prompt, reply, step } from "./story.ts"

const explained = (...steps) => asked(steps, explainCost(key, prices))
const about = (amount) => expect.closeTo(amount, 8)
const task = { name: "Task", kind: "subagent" }

it("divides the cost by prompt and by token, with subagents in their turn and out of the context", async () => {
  const cost = await explained(
    ...[prompt(0, "Plan it"), reply(1, 0, 50, { output: 2000 }), reply(2, 50, 10)],
    ...[prompt(10, "Build it"), call(11, 20, task), reply(15, 0, 90, { subagent: "a", model: "small" })],
    ...[reply(21, 60, 4, { input: 1000 }), prompt(30, "Never answered")]
  )
  expect(cost.turns).toMatchObject([
    { time: at(0), prompt: "Plan it", costUsd: about(1 + 0.1 + 0.05 + 0.2), contextTokens: 60_000, requests: 2 },
    { prompt: "Build it", costUsd: about(0.36 + 0.06 + 0.08 + 0.01), contextTokens: 65_000, requests: 2 },
    { prompt: "Never answered", costUsd: 0, requests: 0 }
  ])
  expect(cost).toMatchObject({
    costUsd: about(1.86),
    subagentsUsd: about(0.36),
    byToken: { input: about(0.01), output: about(0.1), cacheRead: about(0.11), cacheWrite: about(1.64) },
    context: [50_000, 60_000, 65_000].map((tokens) => ({ tokens })),
    cacheMisses: []
  })
})

it("counts a subagent in the background for the prompt that started it, until it is started again", async () => {
  const works = (second) => reply(second, 0, 100, { subagent: "a" })
  const { turns, largestOutputs } = await explained(
    ...[prompt(0, "<ide_selection>let a</ide_selection>\nAudit it"), step(1, "subagent.started", { subagent: "a" })],
    ...[prompt(10), works(11), works(12), step(12, "subagent.ended", { subagent: "a" })],
    step(13, "notification", { text: "<summary>The audit is done</summary>".padEnd(4000, ".") }),
    ...[prompt(20), works(21)]
  )
  expect(turns).toMatchObject([{ prompt: "Audit it", costUsd: 4 }, { costUsd: 0 }, { costUsd: 2 }])
  expect(largestOutputs).toMatchObject([{ subject: "The audit is done", characters: 4000 }])
})

it("gives no share to subagents whose tokens it lacks, and 0 where there were none", async () => {
  expect(await explained(prompt(0), reply(1, 0, 9), call(2, 9, task))).not.toHaveProperty("subagentsUsd")
  expect((await explained(prompt(0), reply(1, 0, 9))).subagentsUsd).toBe(0)
})

it("lays a total for the whole session on no prompt", async () => {
  const { turns, context } = await explained(prompt(0), prompt(10), reply(20, 0, 100, { scope: "session" }))
  expect(turns.map(({ costUsd, undivided }) => [costUsd, undivided])).toEqual([
    [undefined, undefined],
    [undefined, undefined],
    [2, true]
  ])
  expect(context).toEqual([])
})

describe("a cache miss", () => {
  const first = [prompt(0), reply(1, 0, 100), reply(2, 100, 0)]
  const missesAfter = async (...steps) => (await explained(...first, ...steps)).cacheMisses

  it("is the earlier context alone, at what it cost and at what the cache would have saved", async () => {
    expect(await missesAfter(reply(602, 20, 95))).toEqual([
      { time: at(602), tokens: 80_000, costUsd: 1.6, extraUsd: 1.52, cause: "pause", afterMs: 600_000, model: "big" }
    ])
  })

  it.each([
    ["unknown", [reply(200, 0, 100)]],
    ["unknown", [reply(1800, 0, 100, { cacheWriteHour: 100_000 })]],
    ["pause", [reply(4000, 0, 100, { cacheWriteHour: 100_000 })]],
    ["pause", [reply(900, 0, 0, { input: 100_000 })]],
    ["model-switch", [reply(900, 0, 100, { model: "small" })]],
    ["changed", [reply(900, 0, 100, { changed: "tools" })]],
    ["compaction", [step(800, "compaction.started"), reply(900, 5, 25)]],
    ["pause", [step(800, "compaction.started", { subagent: "a" }), reply(900, 0, 100)]]
  ])("has the cause %s (%#)", async (cause, steps) => {
    expect(await missesAfter(...steps)).toMatchObject([{ cause }])
  })

  it.each([
    ["much that is new", [reply(900, 100, 80)]],
    ["a little that is sent again", [reply(3, 92, 10)]],
    ["a subagent's first request", [reply(3, 0, 100, { subagent: "a" }), reply(4, 100, 1)]],
    ["an advisor", [reply(3, 0, 0, { model: "small", input: 100_000 }), reply(3, 100, 1), reply(4, 101, 1)]]
  ])("is not %s", async (_, steps) => {
    expect(await missesAfter(...steps)).toEqual([])
  })

  it("could not have been saved after a compaction", async () => {
    const [miss] = await missesAfter(step(3, "compaction.started"), reply(4, 0, 30))
    expect([miss.costUsd, miss.extraUsd]).toEqual([0.6, undefined])
  })

  it("needs a cache to miss", async () => {
    const uncached = [1, 900].map((second) => reply(second, 0, 0, { input: 100_000 }))
    expect((await explained(...uncached)).cacheMisses).toEqual([])
  })

  it("has no price where its model has none", async () => {
    const [miss] = await missesAfter(reply(3, 0, 100, { model: "novel" }))
    expect([miss.tokens, miss.costUsd, miss.extraUsd]).toEqual([100_000, undefined, undefined])
  })
})

it("shows what a compaction did, and how long each large output was carried", async () => {
  const cost = await explained(
    ...[reply(1, 0, 50), call(2, 3, "cat big.log", { output: "x".repeat(900) }), reply(4, 50, 30), reply(5, 80, 1)],
    ...[step(6, "compaction.started"), reply(7, 10, 2), call(8, 9, "ls", { output: "a b" }), reply(10, 12, 1)]
  )
  expect(cost).toMatchObject({ compactions: 1, compactedAt: [{ time: at(6), before: 81_000, after: 12_000 }] })
  expect(cost.largestOutputs).toMatchObject([
    { subject: "cat big.log", characters: 900, laterRequests: 2 },
    { subject: "ls", characters: 3, laterRequests: 1 }
  ])
})

describe("habits", () => {
  const steps = [
    ...[reply(1, 0, 300), reply(2, 300, 0), reply(3, 300, 0), reply(1000, 0, 300)],
    ...[call(1001, 1100, task), reply(1002, 0, 50, { subagent: "a" })],
    ...[
      step(1003, "session.started", { session: "child", parentSession: "s" }),
      reply(1004, 0, 25, { session: "child" })
    ],
    ...[step(2000, "session.started", { session: "fork", parentSession: "s" })],
    reply(2001, 0, 0, { session: "fork", tier: "fast", input: 10_000 })
  ]

  it("come dearest first, and take a child session for a subagent but no fork", async () => {
    expect(await asked(steps, findHabits({}, prices))).toEqual([
      { habit: "pause", costUsd: 5.7, estimated: true, times: 1 },
      { habit: "subagents", costUsd: 1.5, estimated: true },
      { habit: "long-context", costUsd: 0.4, estimated: true },
      { habit: "fast-mode", costUsd: 0.3, estimated: true }
    ])
  })

  it("follow a filter, and still see the request before it", async () => {
    const span = { since: Date.parse(at(3)), until: Date.parse(at(1001)) }
    expect(await asked(steps, findHabits(span, prices))).toMatchObject([{ costUsd: 5.7 }, { costUsd: 0.2 }])
  })
})
