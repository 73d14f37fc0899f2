// What each agent's own records say of its subscription, of a missed cache, and of a compaction.
import { join } from "node:path"
import { Registry } from "@hookline/core"
import * as Effect from "effect/Effect"
import * as Stream from "effect/Stream"
import { expect, it } from "vitest"
import { ndjson } from "../../../test/support/events.js"
import { scratchHome } from "../../../test/support/in-process.ts"
import { importHistory, queries, withRecord } from "../src/index.ts"

const minute = (nth) => new Date(Date.UTC(2026, 6, 1, 9, nth)).toISOString()

const after = (source, files, query) => {
  const home = scratchHome()
  for (const [name, records] of Object.entries(files)) home.write(`history/${name}`, ndjson(records))
  const imported = importHistory({ sources: [source], path: join(home.root, "history") })
  return home.run(withRecord(Effect.zipRight(imported, query)))
}

const limits = Effect.map(Stream.runCollect(queries.limits.rows({}, {})), Array.from)

it("reads Codex's rate limits in both of their forms, also from lines without tokens", async () => {
  const week = { used_percent: 11, window_minutes: 10_080, resets_at: Date.parse(minute(6000)) / 1000 }
  const noted = (nth, used_percent) => ({
    ...{ type: "event_msg", timestamp: minute(nth) },
    payload: {
      ...{ type: "token_count", info: null },
      rate_limits: {
        ...{ limit_id: "codex", plan_type: "plus", secondary: week },
        primary: { used_percent, window_minutes: 300, resets_in_seconds: (200 - nth) * 60 }
      }
    }
  })
  const meta = { type: "session_meta", timestamp: minute(0), payload: { id: "s", cwd: "/shop" } }
  expect(await after("codex", { "rollout-a.jsonl": [meta, noted(1, 4), noted(2, 4), noted(3, 9)] }, limits)).toEqual([
    {
      ...{ agent: "codex", name: "rate limit", plan: "plus", usedPercent: 9, windowMinutes: 300 },
      ...{ start: minute(-100), end: minute(200), seenAt: minute(3) }
    },
    expect.objectContaining({ usedPercent: 11, windowMinutes: 10_080, end: minute(6000) })
  ])
})

const copilot = (...lines) =>
  [["session.start", {}], ...lines].map(([type, data], nth) => ({ type, data, id: `l${nth}`, timestamp: minute(nth) }))
const checkpoint = (totalPremiumRequests) => ["session.usage_checkpoint", { totalPremiumRequests }]
const shutdown = (totalPremiumRequests, inputTokens) => [
  "session.shutdown",
  { totalPremiumRequests, modelMetrics: { m: { usage: { inputTokens } } } }
]

it.each([
  ["goes on after a resume", [checkpoint(2), shutdown(3, 900), checkpoint(3), checkpoint(4.5)], 4.5],
  ["falls after a resume", [shutdown(3, 900), shutdown(1, 2000)], 4],
  ["began again, as its tokens show", [shutdown(1, 900), shutdown(2, 100)], 3]
])("counts Copilot's premium requests once where their total %s", async (_, lines, used) => {
  expect(await after("copilot", { "s/events.jsonl": copilot(...lines) }, limits)).toMatchObject([
    { agent: "copilot", name: "premium requests", start: "2026-07-01T00:00:00.000Z", used }
  ])
})

it("does not count the premium requests that a fork has copied", async () => {
  const original = [["user.message", { content: "Sort them." }], checkpoint(2)]
  const fork = copilot(...original, ["user.message", { content: "And again." }], checkpoint(3))
  const files = { "a/events.jsonl": copilot(...original), "b/events.jsonl": fork }
  expect(await after("copilot", files, limits)).toMatchObject([{ used: 3 }])
})

it("works out Claude Code's five-hour windows, and takes its word on why the cache was missed", async () => {
  const reply = (nth, read, written, diagnostics?) => ({
    ...{ type: "assistant", uuid: `u${nth}`, sessionId: "s", timestamp: minute(nth) },
    message: {
      ...{ id: `m${nth}`, model: "claude-sonnet-4-5", content: [{ type: "text", text: `Step ${nth}.` }], diagnostics },
      usage: { cache_read_input_tokens: read, cache_creation_input_tokens: written }
    }
  })
  const changed = { cache_miss_reason: { type: "messages_changed" } }
  const files = { "s.jsonl": [reply(10, 0, 50_000), reply(11, 50_000, 0), reply(12, 0, 50_000, changed)] }
  const [windows, cost] = await after("claude", files, Effect.all([limits, queries.cost.answer({}, { id: "s" })]))
  expect(windows).toMatchObject([{ agent: "claude", start: minute(0), end: minute(300), usage: { costUsd: 0.39 } }])
  expect(cost.cacheMisses).toMatchObject([{ cause: "changed", changed: "messages", tokens: 50_000, costUsd: 0.1875 }])
})

const rollout = (...lines) => lines.map(([type, payload], nth) => ({ type, payload, timestamp: minute(nth) }))

it.each([
  ["copilot", "s/events.jsonl", copilot(["session.compaction_complete", { summaryContent: "Tax is done." }])],
  ["codex", "rollout-a.jsonl", rollout(["session_meta", { id: "s" }], ["compacted", { message: "Tax is done." }])]
])("keeps the summary that %s wrote", async (source, name, lines) => {
  const asked = Effect.all([Registry, queries.session.answer({}, { id: "s" })])
  const [{ plugins }, { events }] = await after(source, { [name]: lines }, asked)
  const { summaryIn } = plugins.find(({ id }) => id === source).agent
  expect(events.flatMap((event) => summaryIn(event) ?? [])).toEqual(["Tax is done."])
})
