import { describe, expect, it } from "vitest"
import { costText, percent, plain } from "../src/format.ts"
import { dayStart, inBuckets } from "../src/record/buckets.ts"
import { extendFeed, feedSize } from "../src/record/feed.ts"

let serial = 0
const event = (type, rest = {}) => ({ id: `e${serial++}`, type, agent: "a", session: "s", via: "hook", ...rest })
const call = (type, tool, rest = {}) =>
  event(`tool.${type}`, { tool: { name: "sh", kind: "shell", command: "make", ...tool }, ...rest })
const outline = (entries) => entries.map(({ event, tool }) => (tool ? `${tool.command} ${tool.outcome}` : event.text))

describe("the feed", () => {
  const feedOf = (...events) => outline(extendFeed([], events))

  it("shows a call once, in whatever order its routes report it", () => {
    const reports = [
      call("requested", { id: "1" }),
      call("finished", { id: "1", outcome: "unknown" }),
      call("requested", { id: "other" }, { via: "history" }),
      call("finished", { id: "other", outcome: "failed" }, { via: "history" })
    ]
    for (const order of ["0123", "0213", "2301", "2031", "0231", "1032"])
      expect(feedOf(...Array.from(order, (at) => reports[at])), order).toEqual(["make failed"])
  })

  it("keeps apart what was really done twice, or in another session or machine", () => {
    const twice = [1, 2].flatMap(() => [call("requested", {}), call("finished", { outcome: "ok" })])
    expect(feedOf(...twice)).toEqual(["make ok", "make ok"])
    expect(feedOf(event("prompt.submitted", { text: "go" }), event("prompt.submitted", { text: "go" }))).toHaveLength(2)
    const elsewhere = [{}, { session: "t" }, { origin: { machine: "m" } }]
    expect(feedOf(...elsewhere.map((place) => call("requested", { id: "1" }, place)))).toHaveLength(3)
  })

  it("joins a message's pieces, and drops its echo", () => {
    const pieces = ["Hel", "lo"].map((text, part) => event("message", { text, merge: { key: "k", part } }))
    const echo = event("message", { text: "Hello!", merge: { echo: true } })
    expect([feedOf(...pieces, echo), feedOf(echo)]).toEqual([["Hello"], ["Hello!"]])
  })

  it("keeps only the latest", () => {
    const feed = feedOf(...Array.from({ length: 1000 }, (_, nth) => event("prompt.submitted", { text: `${nth}` })))
    expect([feed.length, feed.at(-1)]).toEqual([feedSize, "999"])
  })
})

it("fills in empty days, and covers a year at most", () => {
  const counts = (...days) => inBuckets(days, dayStart, "day").map(({ rows }) => rows.length)
  expect(counts("2026-03-25", "2026-03-31", "2026-03-31", "2026-04-01")).toEqual([1, 0, 0, 0, 0, 0, 2, 1])
  expect(counts("1970-01-01", "2026-04-01")).toHaveLength(366)
})

it("never shows something as nothing", () => {
  const unpriced = { estimated: false, unpriced: ["m"] }
  const tiny = { costUsd: 0.001, estimated: true, unpriced: [] }
  const partly = { ...tiny, unpriced: ["m"] }
  const costs = [{ estimated: false, unpriced: [] }, unpriced, partly, { ...tiny, incomplete: ["one"] }]
  expect(costs.map(costText)).toEqual(["–", "unpriced", "~<$0.01 + unpriced", "~<$0.01 + missing tokens"])
  expect([percent(1, 100_000), plain("\x1b[31ma\u202eb\x1b[0m")]).toEqual(["<0.1%", "a\\u202eb"])
})
