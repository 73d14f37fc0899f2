import { expect, it } from "vitest"
import { clock, costParts, dayOf, percent, plain, showTimesIn } from "../src/format.ts"
import { dayStart, inBuckets } from "../src/record/buckets.ts"

it("fills in empty days, and covers a year at most", () => {
  const counts = (...days) => inBuckets(days, dayStart, "day").map(({ rows }) => rows.length)
  expect(counts("2026-03-25", "2026-03-31", "2026-03-31", "2026-04-01")).toEqual([1, 0, 0, 0, 0, 0, 2, 1])
  expect(counts("1970-01-01", "2026-04-01")).toHaveLength(366)
})

it("shows times in the relay's zone, or at its offset where the name is unknown", () => {
  const time = "2025-12-29T20:00:00Z"
  showTimesIn("Pacific/Auckland", "+12:00")
  expect([dayOf(time), clock(time)]).toEqual(["2025-12-30", "09:00:00"])
  showTimesIn("Nowhere/New", "UTC")
  expect([dayOf(time), clock(time)]).toEqual(["2025-12-29", "20:00:00"])
})

it("never shows something as nothing", () => {
  const unpriced = { estimated: false, unpriced: ["m"] }
  const tiny = { costUsd: 0.001, estimated: true, unpriced: [] }
  const partly = { ...tiny, unpriced: ["m"] }
  const costs = [{ estimated: false, unpriced: [] }, unpriced, partly, { ...tiny, incomplete: ["one"] }]
  expect(costs.map(costParts)).toEqual([[], ["unpriced"], ["<$0.01", "unpriced"], ["<$0.01", "missing tokens"]])
  expect([percent(1, 100_000), plain("\x1b[31ma\u202eb\x1b[0m")]).toEqual(["<0.1%", "a\\u202eb"])
})
