// One record, asked in every way that gives tokens or cost.
import { toEvent } from "@hookline/core/adapter"
import { queries, usageWithTotal, withRecord } from "@hookline/record"
import { Store } from "@hookline/store"
import * as Effect from "effect/Effect"
import * as fc from "effect/FastCheck"
import * as Stream from "effect/Stream"
import { expect, it } from "vitest"
import { spansAdded } from "../../../packages/sink-otlp/src/spans.ts"
import { scratchHome } from "../../../test/support/in-process.ts"
import { costText } from "../src/output/cost.ts"
import { csvHeader, csvRows } from "../src/output/csv.ts"
import { agentTable, headline } from "../src/output/stats.ts"

// Prices change at the midnight that follows.
const start = Date.UTC(2026, 7, 20, 22)
const minuteMs = 60_000

const eventsOf = (observations) =>
  observations.map(({ minute, via = "history", agent = "one", ...observation }, nth) =>
    toEvent(observation, {
      agent,
      via,
      identity: `${nth}`,
      receivedAt: new Date(start + minute * minuteMs).toISOString()
    })
  )

const inRecord = (events, use, home = scratchHome()) =>
  home.run(
    withRecord(
      Effect.zipRight(
        Effect.flatMap(Store, (store) => store.append(events)),
        Effect.gen(use)
      )
    )
  )

const rowsOf = (query, filter, input = {}) => Effect.map(Stream.runCollect(query.rows(filter, input)), Array.from)

const amounts = ["input", "output", "cacheRead", "cacheWrite", "costUsd", "estimatedUsd"]

/** What some figures come to together, in a form in which the noise of floats does not matter. */
const together = (all) => ({
  ...Object.fromEntries(amounts.map((name) => [name, all.reduce((sum, one) => sum + Number(one[name] ?? 0), 0)])),
  unpriced: new Set(all.flatMap(({ unpriced = [] }) => unpriced)),
  incomplete: new Set(all.flatMap(({ incomplete = [] }) => incomplete))
})
const near = (figures) => ({
  ...figures,
  ...Object.fromEntries(amounts.map((name) => [name, expect.closeTo(figures[name], 6)]))
})

const csvFigures = (filter) =>
  Effect.gen(function* () {
    const events = yield* rowsOf(queries.export, filter, { counted: "true" })
    const [names, ...lines] = `${csvHeader}${csvRows(events)}`.trim().split("\n")
    return lines.map((line) =>
      Object.fromEntries(line.split(",").map((cell, nth) => [names.split(",")[nth].replace("Tokens", ""), cell]))
    )
  })

const observation = fc
  .record({
    minute: fc.nat(300),
    nth: fc.nat(3),
    via: fc.constantFrom("history", "history", "stream"),
    cwd: fc.constantFrom("/shop", "/shop/cart", "/blog"),
    model: fc.constantFrom("gpt-5.6-sol", "claude-sonnet-4-5", "deepseek-v4-pro", "homemade", "mine", "qwen3:8b"),
    type: fc.constantFrom("usage.reported", "usage.reported", "usage.reported", "prompt.submitted", "message"),
    usage: fc.record(
      {
        scope: fc.constantFrom("response", "response", "turn", "session"),
        key: fc.constantFrom("a", "b", "c"),
        input: fc.nat(400_000),
        output: fc.nat(5000),
        cacheRead: fc.nat(100_000),
        cacheWrite: fc.nat(50_000),
        cacheWriteHour: fc.nat(50_000),
        costUsd: fc.constantFrom(undefined, undefined, 0, 0.37, 2.5),
        tier: fc.constantFrom(undefined, "priority")
      },
      { requiredKeys: ["scope"] }
    )
  })
  .map(({ nth, usage, ...rest }) => ({
    ...{ ...rest, session: `s${nth}`, agent: ["one", "two"][nth % 2], origin: { user: `u${nth % 3}` } },
    ...(rest.type === "usage.reported" ? { usage } : { text: `Text ${rest.minute}` })
  }))

const filter = fc.record(
  {
    since: fc.nat(150).map((minute) => start + minute * minuteMs),
    until: fc.nat(150).map((minute) => start + (150 + minute) * minuteMs),
    agent: fc.constant("one"),
    project: fc.constant("/shop")
  },
  { requiredKeys: [] }
)

it("gives the same tokens and cost by every query, and in the CSV", async () => {
  const property = fc.asyncProperty(fc.array(observation, { minLength: 15, maxLength: 60 }), filter, (all, some) => {
    const home = scratchHome()
    home.write("config.yaml", "prices: { mine: { input: 2, output: 9 } }")
    return inRecord(
      eventsOf(all),
      function* () {
        const { total } = yield* usageWithTotal(some, { by: ["total"] })
        const expected = near(together([total]))
        for (const by of ["day", "agent", "model", "project", "session", "week,branch", "repo,month"])
          expect(together(yield* rowsOf(queries.usage, some, { by: by.split(",") })), by).toEqual(expected)
        const report = yield* queries.report.answer(some, {})
        const stats = yield* queries.stats.answer(some, {})
        expect([report.cost, report.usage, stats.usage]).toEqual([total, total, total])
        const usages = (rows) => together(rows.map(({ usage }) => usage))
        expect(usages(stats.byAgent), "byAgent").toEqual(expected)
        for (const by of ["user", "machine", "repo"])
          expect(usages(yield* rowsOf(queries.team, some, { by })), by).toEqual(expected)
        const noRemarks = { unpriced: new Set(), incomplete: new Set() }
        expect(together(yield* csvFigures(some)), "csv").toEqual({ ...expected, ...noRemarks })

        for (const { session, usage } of yield* rowsOf(queries.sessions, {})) {
          const own = near(together(yield* rowsOf(queries.usage, { session })))
          expect(together([usage]), "sessions").toEqual(own)
          expect((yield* queries.session.answer({}, { id: session })).usage).toEqual(usage)
        }
      },
      home
    )
  })
  await fc.assert(property, { seed: 1, numRuns: 25 })
})

const reply = (minute, usage, model = "claude-haiku-4-5") => ({
  ...{ minute, type: "usage.reported", session: "s", model },
  usage: { scope: "response", ...usage }
})
const prompt = (minute) => ({ minute, type: "prompt.submitted", session: "s", text: `Step ${minute}` })
const call = (minute, rest = {}) => ({
  ...{ minute, type: "tool.finished", session: "s", ...rest },
  tool: { id: `c${minute}`, name: "Write", kind: "edit", outcome: "ok" }
})

it("puts each model's tokens under that model in the CSV", () => {
  const total = (key, input) => reply(2, { scope: "session", key, input }, key)
  const events = eventsOf([reply(1, { input: 10 }, "big"), total("big", 12), total("small", 5)])
  return inRecord(events, function* () {
    const counted = (yield* csvFigures({})).filter(({ input }) => input)
    expect(counted.map(({ model, input }) => `${model} ${input}`).sort()).toEqual(["big 12", "small 5"])
  })
})

it("sends a collector the part of the cost that was reported", () => {
  const events = eventsOf([prompt(0), reply(1, { input: 9, costUsd: 0.25 }), reply(2, { input: 1e6 })])
  return inRecord(events, function* () {
    const { total } = yield* usageWithTotal({}, {})
    const sent = spansAdded([], events).flatMap(({ attributes }) => attributes["hookline.cost_usd"] ?? [])
    expect([sent, total.reportedUsd, total.costUsd]).toEqual([[0.25], 0.25, 1.25])
  })
})

it("applies a new price to what is stored already", async () => {
  const costIn = (home, events) =>
    inRecord(
      events,
      function* () {
        return (yield* queries.stats.answer({}, {})).usage.costUsd
      },
      home
    )
  const home = scratchHome()
  const before = await costIn(home, eventsOf([reply(1, { input: 1e6 })]))
  home.write("config.yaml", "prices: { claude-haiku-4-5: { input: 4, output: 4 } }")
  expect([before, await costIn(home, [])]).toEqual([1, 4])
})

it("says which agents' tokens are missing, in the spans of time in which they are", () => {
  const silent = call(200, { agent: "silent", session: "t" })
  const events = eventsOf([prompt(0), reply(1, { input: 1e6 }), call(2), prompt(100), call(101), silent])
  return inRecord(events, function* () {
    const upTo = (minute) => queries.stats.answer({ until: start + minute * minuteMs }, {})
    const [early, later, all] = [yield* upTo(50), yield* upTo(150), yield* upTo(250)]
    expect([early, later, all].map(({ usage }) => usage.incomplete)).toEqual([undefined, ["one"], ["one", "silent"]])
    expect([early, all].map(({ usage }) => costText(usage))).toEqual(["~$1.00", "~$1.00 + missing tokens"])
    expect(headline(all)).toContain("Cost: ~$1.00 + missing tokens")
  })
})

it.each([{ tool: "Write" }, { kind: "edit" }, { outcome: "ok" }])("gives no cost for %j, and says why", (onCalls) =>
  inRecord(eventsOf([reply(1, { input: 1e6, costUsd: 2 }), call(2)]), function* () {
    const [name] = Object.keys(onCalls)
    expect(yield* Effect.flip(rowsOf(queries.usage, onCalls))).toMatchObject({ reason: "invalid", parameter: name })
    const report = yield* queries.report.answer(onCalls, {})
    const team = yield* rowsOf(queries.team, onCalls)
    expect(JSON.stringify([report, team])).not.toMatch(/Usd|"cost"/)
    for (const { costOmitted } of [report, ...team]) expect(costOmitted).toContain(`cannot be filtered by ${name}`)
    expect(headline(report)).toContain(report.costOmitted)
    expect(headline(report) + agentTable(report)).not.toMatch(/\$|1,000,000/)
  })
)
