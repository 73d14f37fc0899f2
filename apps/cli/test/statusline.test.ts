import { mkdtempSync } from "node:fs"
import { tmpdir } from "node:os"
import { join } from "node:path"
import { expect, it } from "vitest"
import { standingLead } from "../src/statusline/lead.ts"
import { leadIn, statusLine } from "../src/statusline/line.ts"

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

it("does not count as today's what a fork inherited, or what a session cost on another day", () => {
  const root = mkdtempSync(join(tmpdir(), "home-"))
  const today = (session, own, recorded, todays, time = now) => {
    const input = { cost: { total_cost_usd: own } }
    const counted = { today: { usd: todays }, session: recorded ? { usd: recorded } : undefined }
    const standing = standingLead(root, session, leadIn(input, counted), time)
    return statusLine(input, counted, time, standing).split("today ")[1]
  }
  // Each starts, works for a dollar, and has that counted. Other sessions have cost ten.
  const story = (session, own, counted) => [
    today(session, own, 0, 10),
    today(session, own + 1, 0, 10),
    today(session, own + 1, counted, 11),
    today(session, own + 3, counted, 11)
  ]
  for (const days of [story("new", 0, 1), story("fork", 9, 1), story("resumed", 9, 10)])
    expect(days).toEqual(["$10.00", "$11.00", "$11.00", "$13.00"])
  // Side jobs are in no history, so the lead outlasts the day.
  expect(today("new", 3.5, 3, 0, now + hours(13))).toBe("$0.00")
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
