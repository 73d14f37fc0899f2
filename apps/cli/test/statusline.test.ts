import { expect, it } from "vitest"
import { statusLine } from "../src/statusline/line.ts"

const now = new Date(2026, 6, 1, 12).getTime()
const hours = (count) => count * 3_600_000
const nothing = { today: undefined, session: undefined }

it("shows what Claude Code gives, with today's cost of all agents and what is not yet counted", () => {
  const input = {
    model: { id: "claude-opus", display_name: "Opus" },
    context_window: { used_percentage: 41.6 },
    cost: { total_cost_usd: 1.5 },
    rate_limits: {
      five_hour: { used_percentage: 23.5, resets_at: (now + hours(2.5)) / 1000 },
      seven_day: { used_percentage: 80, resets_at: (now - 1000) / 1000 }
    }
  }
  expect(statusLine(input, { today: { usd: 10, estimated: true }, session: { usd: 1 } }, now)).toBe(
    "Opus · context 42% · session $1.50 · today ~$10.50 · 5h 24% (resets in 2h30m)"
  )
})

it("takes Copilot's present context, and its cost from the record", () => {
  const input = {
    model: { id: "gpt" },
    context_window: { used_percentage: 300, current_context_used_percentage: 12 },
    cost: { total_premium_requests: 3 }
  }
  expect(statusLine(input, { today: { usd: 2, partial: true }, session: { usd: 0.5, estimated: true } }, now)).toBe(
    "gpt · context 12% · session ~$0.50 · today $2.00+ · 3 premium requests"
  )
})

it("does not count as today's a session that is not on record and began yesterday", () => {
  const line = (ms) => statusLine({ cost: { total_cost_usd: 9, total_duration_ms: ms } }, nothing, now)
  expect([line(hours(1)), line(hours(13))]).toEqual(["session $9.00 · today $9.00", "session $9.00 · today $0.00"])
})

it.each([
  undefined,
  null,
  [],
  "text",
  { model: 3, cost: null, context_window: { used_percentage: null }, rate_limits: "x" }
])("still gives a line for %j", (input) => expect(statusLine(input, nothing, now)).toBe("today $0.00"))

it("keeps a model's name from steering the terminal", () => {
  const model = { display_name: "a\x1b[2J\nb\u202ec\x9b" }
  expect(statusLine({ model }, nothing, now)).toBe("a [2J b c · today $0.00")
})
