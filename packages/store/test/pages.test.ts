// Every list against a plain model of it, on seeded records whose events arrive in any order and share times.
import * as Effect from "effect/Effect"
import * as Stream from "effect/Stream"
import { expect, it } from "vitest"
import { makeRandom } from "../../../test/fuzz/random.ts"
import { using } from "../../../test/support/store.ts"

const start = Date.UTC(2026, 0, 1)

const makeCalls = (random) =>
  Array.from({ length: 150 }, (_, nth) => ({
    name: `tool${nth}`,
    session: `s${random.below(12)}`,
    // Crowded minutes, equal times, and long gaps.
    time: start + random.pick([0, 1, 2, 60, 5000]) * 60_000 + random.below(4) * 15_000,
    command: random.pick(["make apple", "make pear"]),
    output: random.pick(["apple", "plum"]),
    outcome: random.pick(["ok", "ok", "failed"])
  }))

const eventsOf = ({ name, session, time, command, output, outcome }) => {
  const when = new Date(time).toISOString()
  const base = { v: 1, agent: "one", via: "hook", time: when, receivedAt: when, session }
  const tool = { id: name, name, kind: "shell", command }
  return [
    { ...base, id: `${name}-request`, type: "tool.requested", tool },
    { ...base, id: `${name}-result`, type: "tool.finished", tool: { ...tool, output, outcome } }
  ]
}

const allPages = (page) =>
  Effect.gen(function* () {
    const rows = []
    let cursor: string | undefined
    do {
      const { items, next } = yield* page(cursor)
      rows.push(...items)
      cursor = next
    } while (cursor !== undefined)
    return rows
  })

it.each([1, 2, 3])("gives each call, hit and session once, in order, in pages of any size (seed %i)", (seed) =>
  using(function* (store) {
    const random = makeRandom(`pages ${seed}`, 10)
    const calls = makeCalls(random)
    const shuffled = calls.flatMap(eventsOf).map((event) => [random.below(1000), event])
    yield* store.append(shuffled.sort(([a], [b]) => a - b).map(([, event]) => event))

    for (const filter of [{}, { outcome: "failed" }, { session: "s3" }]) {
      const wanted = calls.filter((call) => Object.entries(filter).every(([field, value]) => call[field] === value))
      const lists = [
        {
          stream: store.calls(filter),
          page: (limit, cursor) => store.callsPage({ ...filter, limit }, cursor),
          nameOf: ({ tool }) => tool.name,
          names: wanted.map(({ name }) => name)
        },
        {
          stream: store.searchStream("apple", filter),
          page: (limit, cursor) => store.searchPage("apple", { ...filter, limit }, cursor),
          isRanked: true,
          nameOf: ({ tool }) => tool,
          names: wanted.filter(({ command, output }) => `${command}${output}`.includes("apple")).map(({ name }) => name)
        },
        {
          stream: store.sessionsStream(filter),
          page: (limit, cursor) => store.sessionsPage({ ...filter, limit }, cursor),
          nameOf: ({ session }) => session,
          names: [...new Set(wanted.map(({ session }) => session))]
        }
      ]
      for (const { stream, page, nameOf, names, isRanked } of lists) {
        const whole = Array.from(yield* Stream.runCollect(stream))
        const times = whole.map((row) => row.time ?? row.endedAt)
        expect(whole.map(nameOf).sort()).toEqual(names.sort())
        if (!isRanked) expect(times).toEqual(times.map(String).sort().reverse())
        const limit = 1 + random.below(9)
        expect(yield* allPages((cursor) => page(limit, cursor))).toEqual(whole)
      }
    }
  })
)
