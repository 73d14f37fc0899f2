import { expect, it } from "vitest"
import { deriveSession, sumUsage } from "../src/index.ts"
import { observed } from "./events.ts"

const reported = (via, scope, usage) => observed({ type: "usage.reported", usage: { scope, ...usage } }, via)
const totalOf = (...events) => sumUsage(deriveSession(events).usage)

it("keeps the largest report under one key", () => {
  expect(
    totalOf(...[1, 90, 1].map((output) => reported("history", "response", { key: "m", input: 5, output })))
  ).toMatchObject({ input: 5, output: 90 })
})

it("takes session scope as a running total", () => {
  const totals = [
    { output: 10, costUsd: 0.25 },
    { output: 30, costUsd: 0.75 }
  ]
  expect(totalOf(...totals.map((usage) => reported("stream", "session", usage)))).toMatchObject({
    output: 30,
    costUsd: 0.75
  })
})

it("sums within one route and scope, and takes the largest such total", () => {
  const total = totalOf(
    reported("history", "response", { key: "a", output: 200 }),
    reported("history", "response", { key: "b", output: 118 }),
    reported("stream", "response", { key: "a", output: 1 }),
    reported("stream", "turn", { output: 257, costUsd: 0.5 })
  )
  expect(total).toEqual({ input: 0, output: 318, cacheRead: 0, cacheWrite: 0, costUsd: 0.5 })
})

it("has no cost where none was reported", () => {
  expect(totalOf(reported("hook", "turn", { output: 1 }))).not.toHaveProperty("costUsd")
})
