// Where the engines would differ if left to themselves.
import { randomBytes } from "node:crypto"
import * as Effect from "effect/Effect"
import * as Stream from "effect/Stream"
import { expect, it } from "vitest"
import { using } from "../../../test/support/store.ts"

const event = (id, time, rest) => {
  const when = new Date(time).toISOString()
  return { v: 1, id: String(id), agent: "one", via: "hook", session: "s", time: when, receivedAt: when, ...rest }
}
const said = (text, index) => event(index, index * 60_000, { type: "prompt.submitted", text })
const call = (id, time, tool = {}, rest = {}) =>
  event(id, time, { type: "tool.finished", tool: { name: "Bash", kind: "shell", outcome: "ok", ...tool }, ...rest })

it("searches by the same words, prefixes, cases and accents", () =>
  using(function* (store) {
    const long = "x".repeat(3000)
    const texts = [
      "Crème BRÛLÉE, cafe\u0301s",
      "open src/main_test.ts",
      "ts main src",
      "ΟΔΟΣΤΡΩΜΑ Йод",
      "東京都に行く",
      "the running o'clock\0nul \ud800half",
      `${long}a`,
      `${Array.from({ length: 150_000 }, (_, index) => `w${index}`).join(" ")} last words`
    ]
    yield* store.append(texts.map(said))
    const cases = {
      "creme brul": [0],
      CAFÉS: [0],
      rème: [],
      "src/main": [1],
      "main src": [2, 1],
      "test.t": [1],
      "sr/main": [],
      οδος: [3],
      йод: [3],
      иод: [],
      京都: [4],
      都京: [],
      the: [5],
      runs: [],
      "o'cl nul\0half": [5],
      '!(the:*) & \\ "': [5],
      "' | *": [],
      [`${long}a`]: [6],
      [`${long}b`]: [],
      "w149999-last": [7],
      "words-last": []
    }
    for (const [query, expected] of Object.entries(cases)) {
      const found = (yield* store.search(query)).map(({ time }) => Date.parse(time) / 60_000)
      expect(found, query.slice(0, 30)).toEqual(expected)
    }
    yield* store.prune({ until: 2 * 60_000 })
    expect(yield* store.search("main")).toHaveLength(1)
  }))

it.each([
  ["long", randomBytes(6000).toString("base64"), "a", "b"],
  ["unstorable", "x", "\0", "\ud800"]
])("keeps %s names distinct and usable", (_, start, ...ends) =>
  using(function* (store) {
    const names = ends.map((end) => start + end)
    const events = names.flatMap((name) => {
      const whose = { agent: name, session: name, cwd: name, origin: { machine: name, user: name, repo: name } }
      const decision = { request: name, action: "deny", applied: "deny", rule: name }
      const tool = { id: name, name, kind: name, outcome: "failed" }
      return [call(name, 1, tool, whose), call(`${name}!`, 2, tool, { ...whose, type: "decision.made", decision })]
    })
    const [name] = names
    expect(yield* store.append(events, { unit: start, revision: "1", position: null })).toBe(4)
    expect(Array.from(yield* Stream.runCollect(store.events()))).toEqual(events)
    expect((yield* store.checkpoints).has(start)).toBe(true)
    const filter = { agent: name, session: name, machine: name, user: name, project: name, tool: name, kind: name }
    const sessions = yield* store.sessions(filter)
    expect(sessions).toHaveLength(1)
    expect(yield* store.conversation(sessions[0])).toContainEqual(expect.objectContaining(events[1]))
    yield* store.failures.label({
      version: 1,
      load: Effect.succeed(() => ({ pattern: name, input: name, error: name }))
    })
    expect(yield* store.failures.withPattern(name, { outcome: "denied" })).toHaveLength(2)
    expect(yield* store.failures.rulings(name, 0)).toEqual({ denied: 1 })
  })
)

it("sorts by bytes, and is not stopped by absurd numbers", () =>
  using(function* (store) {
    const usage = { scope: "turn", input: 1e308, output: 0.5, costUsd: 1e308 }
    yield* store.append(
      ["b", "_", "a", "B"].flatMap((name, index) => [
        call(name, -index, { name, durationMs: 1e308 }),
        event(index, index, { type: "usage.reported", usage })
      ])
    )
    const stats = yield* store.stats({ since: -1e300, until: 4.5, limit: 1e30 })
    expect(stats.byTool.map(({ tool }) => tool)).toEqual(["B", "_", "a", "b"])
    expect(stats.usage).toMatchObject({ input: 0, output: 2 })
    expect([(yield* store.eventsAfter(1e30)).events, (yield* store.eventsAfter(-2)).events.length]).toEqual([[], 2])
  }))

it("gives exact totals for any span, wherever it cuts the quarter hours", () =>
  using(function* (store) {
    const times = Array.from({ length: 30 }, (_, index) => (index - 10) * 180_000)
    const usage = { scope: "turn", input: 1 }
    yield* store.append(
      times.flatMap((time) => [
        call(`c${time}`, time),
        event(`p${time}`, time, { type: "prompt.submitted", text: `${time}` }),
        event(`u${time}`, time, { type: "usage.reported", usage })
      ])
    )
    const edges = [undefined, -900_001, 0, 1, 360_000, 900_000, 2_000_000]
    for (const [since, until] of edges.flatMap((a) => edges.map((b) => [a, b]))) {
      const count = times.filter((time) => time >= (since ?? -Infinity) && time < (until ?? Infinity)).length
      const { calls, prompts, usage } = yield* store.stats({ since, until })
      const active = (yield* store.activity("hour", { since, until })).reduce((sum, hour) => sum + hour.calls, 0)
      expect([calls, prompts, usage.input, active], `${since} to ${until}`).toEqual([count, count, count, count])
    }
  }))
