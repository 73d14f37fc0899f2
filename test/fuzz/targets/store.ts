// A relay takes events from anyone, so no valid batch may spoil the store for the next.
import { deepStrictEqual, equal, ok } from "node:assert/strict"
import * as Effect from "effect/Effect"
import * as Stream from "effect/Stream"
import {
  agentTable,
  headline,
  longestTurns,
  loops,
  slowestTools,
  toolTable
} from "../../../apps/cli/src/output/stats.ts"
import { redactEvent } from "../../../packages/core/src/redact.ts"
import {
  findPaths,
  inspectPath,
  spending,
  spendingOfEvents,
  spendingOfSessions
} from "../../../packages/insights/src/index.ts"
import { parseTime } from "../../../packages/record/src/time/time.ts"
import { parseBatch } from "../../../packages/record/src/write/batch.ts"
import { handOver, renderSession } from "../../../packages/share/src/index.ts"
import { deliver, teamGroupings, usageGroupings } from "../../../packages/store/src/index.ts"
import { callEvents, ndjson } from "../../support/events.js"
import { using } from "../../support/store.ts"
import { seconds, type Target } from "../harness.ts"
import { mutateText, twist } from "../mutate.ts"
import { assertInert } from "../properties.ts"
import { strangeEvents } from "../samples.ts"

const assertFinite = (value: unknown): void =>
  void JSON.stringify(value, (key, inner) => {
    ok(typeof inner !== "number" || Number.isFinite(inner), `${key} is ${inner}`)
    return inner
  })

function* readEverything(store, filter = {}, words = "npm test") {
  const [counts, { total: usage }] = [yield* store.stats(filter), yield* spending("agent", filter)]
  const stats = { ...counts, usage, byAgent: counts.byAgent.map((row) => ({ ...row, usage })) }
  const tables = [
    agentTable(stats),
    toolTable(stats.byTool),
    ...slowestTools(stats),
    ...longestTurns(stats),
    ...loops(stats.loops)
  ]
  assertInert([headline(stats), ...tables].join())
  assertFinite([stats, yield* store.activity("hour", filter), yield* store.activity("day", filter)])
  for (const by of teamGroupings) assertFinite(yield* store.team(by, filter))
  for (const by of usageGroupings) assertFinite(yield* spending(by, filter))
  for (const path of (yield* findPaths(filter)).slice(0, 3)) yield* inspectPath(path)
  for (const session of (yield* store.sessions(filter)).slice(0, 5)) {
    assertFinite([session, yield* spendingOfSessions([session])])
    const recorded = { ...session, events: yield* store.entries(session) }
    for (const format of ["markdown", "html"] as const) assertInert(yield* renderSession(recorded, { format }))
    assertInert(yield* renderSession(recorded, { format: "markdown", brief: true }))
    assertInert(handOver(recorded, { name: "Agent", maxLength: 4000 }) ?? "")
  }
  yield* Stream.runDrain(store.calls(filter))
  assertFinite(yield* spendingOfEvents(Array.from(yield* Stream.runCollect(store.events(filter)))))
  yield* store.search(words, filter)
}

const ordinary = callEvents({ session: "ordinary", calls: 3, failEvery: 2, start: Date.UTC(2026, 0, 1) })
const filterNames = ["agent", "session", "project", "tool", "user", "machine", "repo"]

/** `newStore` gives the Layer of an empty store, where that is not the tests' usual one. */
export const storeTargets = (engine: string, newStore?: () => unknown): Array<Target> => [
  {
    name: `${engine}: any valid batches can be stored, read, delivered and pruned`,
    runs: 6,
    weight: 10,
    make: (random) => random.some(seconds ? 60 : 8, () => ndjson(strangeEvents(random))),
    check: async (bodies) =>
      using(
        function* (store) {
          let stored = 0
          for (const body of bodies) {
            const batch = (yield* parseBatch(Buffer.from(body))).flat().map(redactEvent)
            stored += yield* store.append(batch)
            yield* store.refresh
          }
          yield* readEverything(store)
          const delivered: Array<number> = []
          const write = (batch) => Effect.sync(() => void delivered.push(batch.length))
          yield* deliver({ name: "out", sink: { write } })
          deepStrictEqual(delivered, [stored])
          equal(yield* store.append(ordinary), ordinary.length)
          equal((yield* store.stats({ session: "ordinary" })).calls, 3)
          yield* store.prune({ until: Date.UTC(2026, 0, 1, 12) })
          yield* store.stats()
        },
        await newStore?.()
      )
  },
  {
    name: `${engine}: any filters, search words and page cursors`,
    runs: 4,
    weight: 3,
    make: (random) =>
      random.some(8, () => ({
        filter: random.oneIn(2)
          ? {}
          : {
              [random.pick(filterNames)]: twist(random, "/home/dev"),
              [random.pick(["since", "until"])]: parseTime(
                random.pick(["999999w", "0100-01-01", "9999-12-31", "0.00001s", ""]),
                "end"
              )
            },
        words: mutateText(random, 'npm "test" café 漢字'),
        cursor: random.pick([mutateText(random, "mjuohs00_1"), "zzzzzzzzzz_zzzzzzzzzz"])
      })),
    check: async (queries) =>
      using(
        function* (store) {
          yield* store.append(ordinary)
          for (const { filter, words, cursor } of queries) {
            yield* readEverything(store, filter, words)
            yield* store.findSessions(words, filter)
            yield* store.callsPage({ ...filter, limit: 2 }, cursor)
            yield* store.sessionsPage({ ...filter, limit: 2 }, cursor)
          }
          deepStrictEqual((yield* store.stats()).calls, 3)
        },
        await newStore?.()
      )
  }
]
