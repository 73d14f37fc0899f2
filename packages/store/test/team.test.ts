import { mkdtempSync } from "node:fs"
import { tmpdir } from "node:os"
import { join } from "node:path"
import { toEvent } from "@hookline/core/adapter"
import * as Effect from "effect/Effect"
import * as Stream from "effect/Stream"
import { expect, it, vi } from "vitest"
import { using } from "../../../test/support/store.ts"
import { isCursor, Store } from "../src/index.ts"

const at = (minute) => new Date(Date.UTC(2026, 0, 1, 0, minute)).toISOString()
const event = (minute, observation, origin?, via = "hook") => ({
  ...toEvent(observation, {
    agent: "one",
    via,
    identity: JSON.stringify([minute, observation]),
    receivedAt: at(minute)
  }),
  ...(origin && { origin })
})
const call = (minute, session, outcome = "ok", origin?) =>
  event(
    minute,
    {
      type: "tool.finished",
      session,
      cwd: "/app",
      tool: { id: `c${minute}`, name: "Bash", kind: "shell", command: "make", outcome }
    },
    origin
  )

const ann = { machine: "laptop", user: "ann", host: "l1", repo: "shop" }
const bob = { machine: "runner", user: "bob" }

it("keeps equal ids and sessions of different machines apart", () =>
  using(function* (store) {
    const batch = [call(1, "s", "ok", ann), call(1, "s", "ok", bob), call(1, "s")]
    expect([yield* store.append(batch), yield* store.append(batch)]).toEqual([3, 0])
    const keys = yield* store.findSessions("s")
    expect(keys.map(({ machine }) => machine)).toEqual([undefined, "laptop", "runner"])
    for (const key of keys) {
      const machines = (yield* store.conversation(key)).map(({ origin }) => origin?.machine)
      expect(new Set(machines)).toEqual(new Set([key.machine]))
    }
    expect(yield* store.sessions({ user: "ann" })).toMatchObject([{ ...ann, calls: 1 }])
    expect((yield* store.callsPage({ machine: "runner" })).items).toMatchObject([{ machine: "runner" }])
    expect(yield* store.search("make", { repo: "shop" })).toMatchObject([{ machine: "laptop" }])
    expect((yield* store.eventsAfter(0, { user: "bob" })).events).toEqual([batch[1]])
  }))

it("lets no machine join another's inferred session, or claim its history as a fork's original", () =>
  using(function* (store) {
    const record = (session, origin) =>
      event(5, { type: "prompt.submitted", session, text: "hi", merge: { original: "r1" } }, origin, "history")
    yield* store.append([call(1, undefined, "ok", ann), record("a", ann)])
    yield* store.append([call(2, undefined, "ok", bob), record("b", bob), record("fork", bob)])
    expect(yield* store.stats()).toMatchObject({ sessions: 4, prompts: 2 })
    expect(new Set((yield* store.sessions()).map(({ session }) => session)).size).toBe(4)
  }))

it("sums up by user, machine and repository", () =>
  using(function* (store) {
    yield* store.append([
      event(0, { type: "prompt.submitted", session: "a", text: "hi" }, ann),
      call(1, "a", "failed", ann),
      call(2, "b", "denied", ann),
      call(3, "c", "ok", bob),
      event(4, { type: "usage.reported", session: "c", usage: { scope: "turn", input: 7, output: 3 } }, bob)
    ])
    expect(yield* store.team("user")).toMatchObject([
      { name: "ann", sessions: 2, prompts: 1, calls: 2, failed: 1, denied: 1, agents: ["one"], lastEventAt: at(2) },
      { name: "bob", sessions: 1, prompts: 0, calls: 1, usage: { input: 7, output: 3 }, lastEventAt: at(4) }
    ])
    expect((yield* store.team("repo")).map(({ name }) => name)).toEqual(["shop", undefined])
    expect(yield* store.sessions({ repo: "." })).toMatchObject([{ session: "c", denied: 0 }])
    expect(yield* store.sessions({ session: "b" })).toMatchObject([{ calls: 1, failed: 0, denied: 1 }])
    expect(yield* store.team("machine", { since: Date.parse(at(3)) })).toMatchObject([{ name: "runner", calls: 1 }])
  }))

it("counts activity by local hours and days", ({ onTestFinished }) => {
  vi.stubEnv("TZ", "Asia/Kathmandu")
  onTestFinished(() => void vi.unstubAllEnvs())
  return using(function* (store) {
    const midnight = 18 * 60 + 15
    yield* store.append([
      call(14, "a"),
      call(15, "a", "failed"),
      call(midnight - 1, "a", "denied"),
      call(midnight, "b")
    ])
    expect(yield* store.activity("day")).toEqual([
      { start: at(midnight - 24 * 60), agent: "one", calls: 3, failed: 1, denied: 1, unknown: 0 },
      { start: at(midnight), agent: "one", calls: 1, failed: 0, denied: 0, unknown: 0 }
    ])
    const hours = yield* store.activity("hour", { session: "a" })
    expect(hours.map(({ start }) => start)).toEqual([-45, 15, midnight - 60].map(at))
  })
})

it.each(["callsPage", "sessionsPage"])("%s gives each item once while newer ones arrive", (list) =>
  using(function* (store) {
    yield* store.append(["a", "b", "c", "d"].map((session, index) => call(Math.min(index, 2) + 10, session)))
    const first = yield* store[list]({ limit: 1 })
    yield* store.append([call(20, "new")])
    const rest = yield* store[list]({ limit: 3 }, first.next)
    expect([...first.items, ...rest.items].map(({ session }) => session)).toEqual(["d", "c", "b", "a"])
    expect([isCursor(first.next), isCursor("1; --"), rest.next]).toEqual([true, false, undefined])
  })
)

it("gives each event's place, in pages of any size", () =>
  using(function* (store) {
    const events = [1, 2, 3].map((minute) => call(minute, "a"))
    yield* store.append(events)
    const first = yield* store.eventsAfter(0, {}, 2)
    expect(first).toMatchObject({ events: events.slice(0, 2), next: first.places[1] })
    expect(yield* store.eventsAfter(first.places[0])).toMatchObject({ events: events.slice(1), next: yield* store.end })
    expect(yield* store.cursors.pending(first.next)).toBe(1)
  }))

it("spares the events after a place", () =>
  using(function* (store) {
    yield* store.append([call(1, "a")])
    const upTo = yield* store.end
    yield* store.append([call(2, "a"), call(3, "b")])
    expect(yield* store.prune({ upTo })).toEqual({ sessions: 1, events: 1, spared: 2 })
    expect(yield* Stream.runCount(store.events())).toBe(2)
  }))

it("takes in another store's file, once", async () => {
  const path = join(mkdtempSync(join(tmpdir(), "store-")), "other.db")
  await using(function* (other) {
    yield* other.append([call(1, "pruned"), call(2, "a", "ok", ann)])
    yield* other.prune({ session: "pruned" })
    yield* other.tokens.add({ name: "ci", role: "read", hash: "h" })
  }, Store.layerSqlite(path))
  await using(function* (store) {
    yield* store.salvage(path)
    expect(yield* store.salvage(path)).toEqual({
      events: 1,
      added: 0,
      leftOut: [],
      tokens: 1,
      complete: true,
      knowsPruned: true
    })
    expect([yield* store.sessions(), yield* store.tokens.find("h")]).toMatchObject([
      [{ ...ann, calls: 1 }],
      { name: "ci" }
    ])
    expect(yield* store.append([{ ...call(1, "pruned"), via: "history" }])).toBe(0)
  })
})

it("never moves a cursor back", () =>
  using(function* ({ cursors }) {
    const failing = { name: "relay", place: 9, refused: 1, failures: 2, error: "down", refusal: "old", retryAt: at(1) }
    expect(yield* cursors.get("relay")).toBeUndefined()
    yield* cursors.save(failing)
    expect(yield* cursors.get("relay")).toEqual(failing)
    yield* cursors.save({ name: "relay", place: 3, refused: 1, failures: 0, deliveredAt: at(2) })
    expect(yield* cursors.list).toEqual([{ name: "relay", place: 9, refused: 1, failures: 0, deliveredAt: at(2) }])
  }))

it("finds a token until it expires or is removed", () =>
  using(function* ({ tokens }) {
    expect(yield* tokens.add({ name: "ci", role: "read", hash: "old", expiresAt: new Date(1).toISOString() })).toBe(
      true
    )
    expect(yield* tokens.find("old")).toBeUndefined()
    expect(yield* tokens.add({ name: "ci", role: "admin", hash: "new" })).toBe(true)
    expect(yield* tokens.add({ name: "ci", role: "admin", hash: "other" })).toBe(false)
    yield* tokens.touch("ci")
    const token = { name: "ci", role: "admin", createdAt: expect.any(String), lastUsedAt: expect.any(String) }
    expect([yield* tokens.find("new"), yield* tokens.list]).toEqual([token, [token]])
    const spent = yield* Effect.all([tokens.remove("ci"), tokens.remove("ci")], { concurrency: 2 })
    expect([spent.sort(), yield* tokens.find("new")]).toEqual([[false, true], undefined])
  }))

it("sums how long agents waited for each rule, within a filter", () =>
  using(function* (store) {
    const ran = (minute, rule, durationMs, status, origin?, background?) =>
      event(
        minute,
        { type: "command.ran", session: "s", status, run: { rule, on: "turn.ended", durationMs, background } },
        origin
      )
    yield* store.append([
      ran(1, "lint", 100, "ok"),
      ran(2, "tests", 3000, "failed"),
      ran(3, "tests", 2000, "ok"),
      ran(4, "lint", 9000, "ok", ann, true)
    ])
    const tests = { rule: "tests", runs: 2, failed: 1, waitedMs: 5000, longestWaitMs: 3000 }
    expect((yield* store.stats({})).byRule).toEqual([
      tests,
      { rule: "lint", runs: 2, failed: 0, waitedMs: 100, longestWaitMs: 100 }
    ])
    expect((yield* store.stats({ machine: "", since: Date.parse(at(2)) })).byRule).toEqual([tests])
  }))
