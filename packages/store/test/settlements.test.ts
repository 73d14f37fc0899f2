import { Progress } from "@hookline/core/support"
import * as Effect from "effect/Effect"
import { expect, it } from "vitest"
import { longSession } from "../../../test/support/long-session.js"
import { seeded } from "../../../test/support/seeded.js"
import { using } from "../../../test/support/store.ts"
import { prune } from "../src/prune.ts"
import { expectAsRebuilt, settling } from "./derived.ts"

const tiny = { long: 40, lag: 12, step: 10 }
const endless = { callsInTurn: 1e6 }
const both = { routes: ["hook", "history"] }
const share = (ways) => ways.filter((way) => way === "settlement").length / ways.length

/** Gives the share of batches that were derived from a settlement. */
const feed = (seed, events, { options = tiny, largest = 24, every = 4 } = {}) =>
  settling(options, function* ({ add, ways }) {
    const next = seeded(seed + 11)
    for (let [from, round] = [0, 1]; from < events.length; round++) {
      const to = from + 1 + next(largest)
      yield* add(events.slice(from, to))
      from = to
      if (round % every === 0 || to >= events.length) yield* expectAsRebuilt(`seed ${seed}, after ${to} events`)
    }
    return share(ways.slice(ways.length >> 1))
  })

it.each([
  ["hooks", {}],
  ["hooks in one endless turn", endless],
  ["hooks without ids or names", { hasIds: false, namesTurns: false, commands: 30 }],
  ["hooks from two files, with decisions and questions", { routes: ["hook", "copy"], decided: 5, asked: 10 }],
  ["hooks that are one long loop", { commands: 1, kinds: ["shell"], subagents: 0 }],
  ["hooks with echoes", { echoes: 30 }],
  ["history", { routes: ["history"], commands: 30 }],
  ["history with stand-ins in one endless turn", { routes: ["history"], standIns: 10, ...endless }],
  ["hooks and history that is a turn late", { ...both, callsInTurn: 4, commands: 30 }]
])("derives only the tail of a session of %s, and gets the rows of the whole", async (_, kind) => {
  expect(await feed(1, longSession(1, 400, kind))).toBeGreaterThan(0.8)
})

const [firstSeed, seeds] = [Number(process.env.FUZZ_SEED ?? 1), Number(process.env.FUZZ_SESSIONS ?? 12)]

it("gets the rows of the whole for odd sessions, in any order and any batches", {
  timeout: seeds * 10_000
}, async () => {
  const shares = []
  for (let seed = firstSeed; seed < firstSeed + seeds; seed++) {
    const next = seeded(seed * 104_729 + 3)
    const pick = (...values) => values[next(values.length)]
    const events = longSession(seed, 260, {
      routes: pick(["hook"], ["history"], ["hook", "history"], ["hook", "copy"], ["hook", "copy", "history"]),
      ...{ callsInTurn: pick(1, 2, 5, 1e6), commands: pick(2, 10, 1000, 1000), oddities: pick(1, 4, 10, 25) },
      ...{ hasIds: pick(true, true, false), namesTurns: pick(true, false), failing: pick(0, 10, 40) },
      ...{ unfinished: pick(0, 3, 20), subagents: pick(0, 10), decided: pick(0, 10), asked: pick(0, 20) },
      ...{ kinds: pick(["shell"], ["shell", "read"]), echoes: pick(0, 0, 20), standIns: pick(0, 0, 10) }
    })
    const [delay, isByTime] = [pick(1, 1, 8, 60, 1000), pick(true, false)]
    const arrivals = (isByTime ? events.toSorted((a, b) => a.time.localeCompare(b.time)) : events)
      .map((event, place) => ({ event, at: place + (next(10) === 0 ? next(delay) : 0) }))
      .sort((a, b) => a.at - b.at)
    const options = { long: 10, lag: pick(1, 4, 12), step: pick(1, 10) }
    shares.push(
      await feed(
        seed,
        arrivals.map(({ event }) => event),
        { options, every: seeds > 12 ? 1 : 3 }
      )
    )
  }
  expect(shares.reduce((a, b) => a + b) / seeds).toBeGreaterThan(0.3)
})

it("does not settle where the witnesses would give an old ending to the last prompt", () =>
  settling({ long: 1, lag: 1, step: 1 }, function* ({ add }) {
    const ending = (turn, channel = "copy") => ({ type: "turn.ended", turn, merge: { channel } })
    const seen = [
      ...[ending("a"), ending(), ending("b"), { type: "prompt.submitted", via: "history" }],
      ...[{ type: "other" }, ending(undefined, "other"), { type: "other" }, { ...ending("c"), timing: { totalMs: 20 } }]
    ]
    for (const [second, fields] of seen.entries()) {
      const time = new Date(1e12 + second * 1000).toISOString()
      yield* add([
        { v: 1, id: `${second}`, agent: "one", via: "hook", session: "s", time, receivedAt: time, ...fields }
      ])
    }
    yield* expectAsRebuilt()
  }))

it("starts again after pruning, a correction or a fork", () =>
  settling(tiny, function* ({ add, ways }) {
    const events = longSession(2, 400, { routes: ["history"] })
    const wayAfter = (change) => Effect.map(Effect.zipRight(change, expectAsRebuilt()), () => ways.splice(0).at(-1))
    const more = (from) => wayAfter(add(events.slice(from, from + 1)))
    yield* wayAfter(add(events.slice(0, 390)))
    expect(yield* more(390)).toBe("settlement")

    expect(yield* wayAfter(prune({ until: new Date(events[50].time) }))).toBe("start")
    expect(yield* more(391)).toBe("settlement")

    const result = events.find(({ tool }, place) => place > 100 && tool?.outcome === "ok")
    const corrected = { ...result, tool: { ...result.tool, outcome: "failed" }, merge: { ...result.merge, reader: 2 } }
    expect(yield* wayAfter(add([corrected]))).toBe("start")
    expect(yield* more(392)).toBe("settlement")

    yield* wayAfter(add(events.slice(60, 80).map((event) => ({ ...event, id: `fork ${event.id}`, session: "fork" }))))
    expect(yield* more(393)).toBe("start")
  }))

it("shows how far it has come with many sessions", () =>
  using(function* (store) {
    const [event] = longSession(3, 1)
    yield* store.append(Array.from({ length: 600 }, (_, index) => ({ ...event, id: `${index}`, session: `${index}` })))
    const shown = []
    const show = () => Effect.succeed((...progress) => Effect.sync(() => void shown.push(progress.join("/"))))
    yield* Effect.provideService(store.refresh, Progress, show)
    expect(shown).toEqual(["250/600", "500/600", "600/600"])
  }))
