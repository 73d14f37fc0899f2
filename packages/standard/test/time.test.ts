import { expect, it } from "vitest"
import { parseTime } from "../src/time.ts"

process.env.TZ = "America/New_York"
const now = new Date("2026-03-09T02:00:00Z")

it.each([
  ["7d", "start", "2026-03-02T02:00:00Z"],
  ["90M", "start", "2026-03-09T00:30:00Z"],
  ["yesterday", "start", "2026-03-07T05:00:00Z"],
  // The clocks go forward on this day, so it has 23 hours.
  ["today", "end", "2026-03-09T04:00:00Z"],
  ["2026-01-31", "start", "2026-01-31T05:00:00Z"],
  ["2026-01-31", "end", "2026-02-01T05:00:00Z"],
  ["2026-01-31 14:05", "end", "2026-01-31T19:05:00Z"],
  ["2026-01-31T14:05:09.000Z", "start", "2026-01-31T14:05:09Z"]
])("reads %s as a %s in local time", (text, edge, instant) => {
  expect(parseTime(text, edge, now)).toBe(Date.parse(instant))
})

it.each(["", "7", "soon", "01/02/2026", "2026-02-30", "2026-13-01", "2026-01-31T25:00"])("refuses %j", (text) => {
  expect(parseTime(text, "start", now)).toBeUndefined()
})
