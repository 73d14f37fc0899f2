// What each agent's own records come to. Expected costs are worked out from the vendors' list prices.
import { readFileSync } from "node:fs"
import { join } from "node:path"
import * as Effect from "effect/Effect"
import * as Stream from "effect/Stream"
import { describe, expect, it } from "vitest"
import { scratchHome } from "../../../test/support/in-process.ts"
import { importHistory, ingest, usageWithTotal, withRecord } from "../src/index.ts"

const fixture = (name) => readFileSync(join(import.meta.dirname, "fixtures/cost", name), "utf8")
const recordsIn = (name) =>
  fixture(name)
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line))
const jsonl = (records) => `${records.map((record) => JSON.stringify(record)).join("\n")}\n`
const about = (amount) => expect.closeTo(amount, 8)

const spent = (write, home = scratchHome()) =>
  home.run(withRecord(Effect.zipRight(write, usageWithTotal({}, { by: ["model"] }))))

const imported = (source, files: Record<string, string>) => {
  const home = scratchHome()
  for (const [name, text] of Object.entries(files)) home.write(`history/${name}`, text)
  return spent(importHistory({ sources: [source], path: join(home.root, "history") }), home)
}

const ingested = (records, options?) => spent(ingest(Stream.succeed(Buffer.from(jsonl(records))), options))

it.each([
  ["claude", "claude-hour-cache.jsonl", 0.6],
  ["claude", "cache-one-hour.jsonl", 1],
  ["claude", "fast-mode.jsonl", 0.6],
  ["claude", "bedrock-name.jsonl", 0.5],
  ["claude", "advisor.jsonl", 0.306],
  ["codex", "rollout-long-context.jsonl", 1.5225]
])("prices %s's %s at $%s", async (source, name, costUsd) => {
  const { total } = await imported(source, { [name]: fixture(name) })
  expect(total).toMatchObject({ costUsd: about(costUsd), estimated: true, unpriced: [] })
  expect(total).not.toHaveProperty("incomplete")
})

describe("Claude", () => {
  const [prompt, advised] = recordsIn("advisor.jsonl")
  const withUsage = (usage, model = "claude-sonnet-4-5") => ({
    ...advised,
    message: { ...advised.message, model, usage }
  })
  const byModel = [
    { model: "claude-opus-4-7", input: 50_000, output: 2000, costUsd: about(0.3) },
    { model: "claude-sonnet-4-6", input: 1000, output: 200, costUsd: about(0.006) }
  ]

  it("counts an advisor under its own model, once, however many lines and forks repeat it", async () => {
    const lines = [prompt, advised, { ...advised, uuid: "second-block" }]
    const fork = lines.map((line) => ({ ...line, sessionId: "fork" }))
    const { rows } = await imported("claude", { "a-fork.jsonl": jsonl(fork), "original.jsonl": jsonl(lines) })
    expect(rows).toMatchObject(byModel)
  })

  it("prices a stream that was cut off before its result alike", async () => {
    const { rows } = await ingested([{ type: "assistant", uuid: "u", session_id: "s", message: advised.message }])
    expect(rows).toMatchObject(byModel)
  })

  it("does not take two requests of one reply for one long one", async () => {
    const request = { type: "message", input_tokens: 150_000 }
    const reply = withUsage({ input_tokens: 300_000, iterations: [request, request] })
    expect((await imported("claude", { "s.jsonl": jsonl([prompt, reply]) })).total.costUsd).toBeCloseTo(0.9)
  })

  it("adds a tenth for a request that stayed in the United States", async () => {
    const reply = withUsage({ input_tokens: 100_000, inference_geo: "us" }, "claude-opus-4-7")
    expect((await imported("claude", { "s.jsonl": jsonl([prompt, reply]) })).total.costUsd).toBeCloseTo(0.55)
  })

  it("says that tokens are missing when a subagent's transcript is gone", async () => {
    const call = { type: "tool_use", id: "t", name: "Task", input: { prompt: "Count." } }
    const asking = { ...advised, message: { ...advised.message, content: [call] } }
    const result = {
      ...prompt,
      uuid: "r",
      message: { content: [{ type: "tool_result", tool_use_id: "t", content: "12" }] }
    }
    const own = jsonl([prompt, asking, { ...result, timestamp: "2026-11-02T10:00:09.000Z" }])
    const child = { ...advised, uuid: "c", isSidechain: true, agentId: "a", message: { ...advised.message, id: "m" } }
    const totals = [{}, { "agent-a.jsonl": jsonl([child]) }].map((more) =>
      imported("claude", { "s.jsonl": own, ...more })
    )
    expect((await Promise.all(totals)).map(({ total }) => total.incomplete)).toEqual([["claude"], undefined])
  })
})

describe("Codex", () => {
  const [meta, started, context] = recordsIn("rollout-long-context.jsonl")
  const line = (payload) => ({ ...started, payload })
  const tokens = (nth) =>
    line({
      type: "token_count",
      info: { total_token_usage: { total_tokens: nth * 200_000 }, last_token_usage: { input_tokens: 200_000 } }
    })
  const tier = (service_tier) => line({ type: "thread_settings_applied", thread_settings: { service_tier } })
  const costOf = async (...lines) => (await imported("codex", { "rollout-a.jsonl": jsonl(lines) })).total.costUsd

  it("prices each request in the tier that was set at its time, and no sum as a long request", async () => {
    const lines = [tokens(1), tier("priority"), tokens(2), tier("flex"), tokens(3), tier(null), tokens(4)]
    expect(await costOf(meta, started, context, ...lines)).toBeCloseTo(0.5 + 1 + 0.25 + 0.5)
  })

  it("charges nothing for a model on the user's machine", async () => {
    const local = { ...meta, payload: { ...meta.payload, model_provider: "lmstudio" } }
    expect(await costOf(local, started, context, tokens(1))).toBe(0)
  })
})

describe("Copilot", () => {
  const session = (...lines) =>
    imported("copilot", {
      "s/events.jsonl": jsonl(
        [
          ["session.start", { sessionId: "s" }],
          ["session.model_change", { newModel: "claude-opus-4.8" }],
          ...lines
        ].map(([type, data], nth) => ({
          type,
          data,
          id: `l${nth}`,
          timestamp: new Date(Date.UTC(2026, 6, 1, 9, nth)).toISOString()
        }))
      )
    })
  const turn = (name) => [
    ["user.message", { content: `Sort the ${name}.` }],
    ["assistant.message", { messageId: name, content: `The ${name} are sorted.`, outputTokens: 4000 }]
  ]
  const usage = { inputTokens: 100_000, outputTokens: 4000 }
  const shutdown = (more = {}) => [
    "session.shutdown",
    { modelMetrics: { "claude-opus-4.8": { usage, ...more } }, ...more }
  ]

  it("is whole with its closing record", async () => {
    const { total } = await session(...turn("pears"), shutdown())
    expect([total.input, total.costUsd, total.incomplete]).toEqual([100_000, about(0.6), undefined])
  })

  it("says that tokens are missing without it", async () => {
    const { rows } = await session(...turn("pears"))
    expect(rows).toMatchObject([
      { model: "claude-opus-4.8", output: 4000, costUsd: about(0.1), incomplete: ["copilot"] }
    ])
  })

  it("takes the credits that were billed, and adds what followed the closing record and the last checkpoint", async () => {
    const { rows } = await session(
      ...[...turn("pears"), shutdown({ totalNanoAiu: 70e9 }), ["session.resume", {}]],
      ...[...turn("plums"), ["session.usage_checkpoint", { totalNanoAiu: 200e9 }], ...turn("figs")]
    )
    expect(rows).toMatchObject([
      { input: 100_000, output: 12_000, reportedUsd: about(2), estimatedUsd: about(0.1), incomplete: ["copilot"] }
    ])
  })

  it("says so when the closing record lacks a run that crashed", async () => {
    const { total } = await session(...turn("pears"), ["session.resume", {}], ...turn("plums"), shutdown())
    expect(total.incomplete).toEqual(["copilot"])
  })
})

it("charges nothing for a local model that OpenCode's hooks report", async () => {
  const part = { id: "p", sessionID: "s", type: "step-finish", cost: 0, tokens: { input: 1e6, output: 0 } }
  const hook = (provider) => ({
    type: "message.part.updated",
    properties: { part },
    known: { model: "deepseek-r1", provider }
  })
  const [local, hosted] = await Promise.all(
    ["ollama", "openrouter"].map((id) => ingested([hook(id)], { source: "opencode" }))
  )
  expect(local.total).toMatchObject({ costUsd: 0, estimated: false, unpriced: [] })
  expect(hosted.total.costUsd).toBeGreaterThan(0)
})

describe("an ACP agent", () => {
  const message = (from, fields) => ({ from, message: { jsonrpc: "2.0", ...fields } })
  const configOptions = [{ id: "model", category: "model", currentValue: "claude-haiku-4-5" }]
  const conversation = (method, ...updates) => [
    message("client", { id: 1, method, params: { cwd: "/shop", sessionId: "s" } }),
    message("agent", { id: 1, result: { sessionId: "s", configOptions } }),
    message("client", { id: 2, method: "session/prompt", params: { sessionId: "s", prompt: [{ text: "Go." }] } }),
    ...updates.map((update) => message("agent", { method: "session/update", params: { sessionId: "s", update } })),
    message("agent", { id: 2, result: { stopReason: "end_turn", usage: { inputTokens: 1e6, outputTokens: 0 } } })
  ]
  const cost = { sessionUpdate: "usage_update", used: 1, size: 2, cost: { amount: 0.75, currency: "USD" } }

  it("has its turns priced by the model that is chosen", async () => {
    expect((await ingested(conversation("session/new"))).rows).toMatchObject([
      { model: "claude-haiku-4-5", costUsd: 1 }
    ])
  })

  it("has the cost that it reports, unless that may lack the session's past", async () => {
    const totals = await Promise.all(
      ["session/new", "session/load"].map((method) => ingested(conversation(method, cost)))
    )
    expect(totals.map(({ total }) => [total.reportedUsd, total.estimatedUsd])).toEqual([
      [0.75, undefined],
      [undefined, 1]
    ])
  })
})
