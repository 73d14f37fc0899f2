// What a sender may put in valid events, or a vendor in valid JSON. Work that grew with the square would time out here.
import * as Either from "effect/Either"
import * as Schema from "effect/Schema"
import { expect, it } from "vitest"
import { describeCall, describeThing, sumUsage } from "../src/derive.ts"
import { deriveSession, Event } from "../src/index.ts"
import { parseJson } from "../src/support.ts"
import { finished, observed, requested, shell } from "./events.ts"

/** More than a function takes as arguments. */
const crowd = 130_000
const copies = (count, event, vary = () => ({})) =>
  Array.from({ length: count }, (_, index) => ({ ...event, id: `${event.id} ${index}`, ...vary(index) }))
const usage = (scope, fields) => observed({ type: "usage.reported", usage: { scope, ...fields } })

it("describes one call with any number of revisions", () => {
  const result = finished(shell("ls", { id: "1" }), "ok")
  const revise = (revision) => ({
    merge: { revision, fingerprint: `${revision}` },
    tool: { ...result.tool, output: `${revision}` }
  })
  const [call, ...others] = deriveSession(copies(crowd, result, revise)).calls
  expect([describeCall(call).tool.output, others]).toEqual([`${crowd - 1}`, []])
  expect(deriveSession(copies(crowd, result)).calls.map((group) => describeCall(group).tool.outcome)).toEqual(["ok"])
})

it("joins a message of any number of parts", () => {
  const parts = copies(crowd, observed({ type: "message", text: "a" }), (part) => ({ merge: { key: "m", part } }))
  expect(describeThing(parts).text).toBe("a".repeat(crowd))
})

it("leaves many calls open after many turns", () => {
  const events = [...copies(40_000, observed({ type: "turn.ended" })), ...copies(40_000, requested(shell("ls")))]
  expect(deriveSession(events).calls.filter(({ open }) => open)).toHaveLength(40_000)
})

it("pairs only by id where every event claims a lane of its own", () => {
  const events = copies(20_000, requested(shell("ls")), (index) => ({ via: `route ${index}` }))
  expect(deriveSession(events).calls).toHaveLength(20_000)
})

it("does not share thousands of running totals out over thousands of replies", () => {
  const replies = copies(5000, usage("response", { input: 1 }))
  const totals = copies(5000, usage("session"), (key) => ({ usage: { scope: "session", key: `${key}`, input: 2 } }))
  const entries = deriveSession([...replies, ...totals]).usage
  expect([entries.length, sumUsage(entries).input]).toEqual([5000, 10_000])
})

it("leaves counts that cannot be real out of the sums", () => {
  const entries = deriveSession(copies(2, usage("response", { input: 1.7e308, output: -5, cacheRead: 7 }))).usage
  expect(sumUsage(entries)).toMatchObject({ input: 0, output: 0, cacheRead: 14 })
})

it("refuses a time that lies in the year 10000", () => {
  const isValid = (time) => Schema.is(Event)({ ...observed({ type: "other" }), time })
  expect(["9999-12-31T23:59:59.999Z", "9999-12-31T24:00:00Z"].map(isValid)).toEqual([true, false])
})

it.each(['[{"toString":1}]', '[{"to\\u0053tring":1}]'])("reads %s whole, as a value that can be printed", (text) => {
  const value = Either.getOrThrow(parseJson(text))
  expect([String(value), JSON.stringify(value)]).toEqual(["[object Object]", '[{"toString":1}]'])
})
