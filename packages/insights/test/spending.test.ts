import { expect, it, onTestFinished, vi } from "vitest"
import { using } from "../../../test/support/store.ts"
import { findLimitWindows, spending } from "../src/index.ts"
import { asked, at, eventsOf, prices, reply, start, step } from "./story.ts"

const when = (time) => (Date.parse(time) - start) / 1000
const rowsOf = ({ groups }) => groups.map(({ group, subgroup, cacheWrite }) => [group, subgroup, cacheWrite / 1000])

it("takes weeks from Monday and months in local time, also over a new year", async () => {
  vi.stubEnv("TZ", "America/New_York")
  onTestFinished(() => vi.unstubAllEnvs())
  const times = ["2026-12-28T04:59:00Z", "2026-12-28T05:00:00Z", "2027-01-01T04:00:00Z", "2027-01-03T12:00:00Z"]
  const steps = times.map((time, nth) => reply(when(time), 0, 2 ** nth))
  expect(rowsOf(await asked(steps, spending(["week", "month"])))).toEqual([
    ["2026-12-28", "2027-01", 8],
    ["2026-12-28", "2026-12", 6],
    ["2026-12-21", "2026-12", 1]
  ])
})

it("keeps a pair's rows together by the first of the two, dearest first", async () => {
  const on = (branch, model) => ({ model, session: branch, origin: { branch, repo: "https://example.com/a/shop" } })
  const steps = [reply(1, 0, 9, on("x", "big")), reply(2, 0, 8, on("y", "big")), reply(3, 0, 10, on("y", "small"))]
  expect(rowsOf(await asked(steps, spending(["branch", "model"], {}, prices)))).toEqual([
    ["y", "big", 8],
    ["y", "small", 10],
    ["x", "big", 9]
  ])
  expect(rowsOf(await asked(steps, spending("repo")))).toEqual([["example.com/a/shop", undefined, 27]])
})

it.each([[[[0, 1, 2]]], [[[0], [1], [2]]], [[[2], [1], [0]]]])(
  "counts each reply on its own branch, or in a rebase on the one before, when a session switches, stored as %j",
  (batches) =>
    using(function* (store) {
      const events = eventsOf(
        ["main", "tax", "HEAD"].map((branch, nth) => reply(nth, 0, 2 ** nth, { origin: { branch } }))
      )
      for (const batch of batches) {
        yield* store.append(batch.map((nth) => events[nth]))
        yield* store.refresh
      }
      expect(rowsOf(yield* spending("branch", {}, prices))).toEqual([
        ["tax", undefined, 6],
        ["main", undefined, 1]
      ])
    })
)

it("counts a session that names no remote for the one that its project names, but does not prune it for that", () =>
  using(function* (store) {
    const repo = "example.com/a/shop"
    const elsewhere = { ...reply(3, 0, 4, { session: "u" }), cwd: "/work/blog" }
    yield* store.append(eventsOf([reply(1, 0, 1), elsewhere]))
    yield* store.refresh
    yield* store.append(eventsOf([reply(2, 0, 2, { session: "t", origin: { repo: `https://${repo}` } })]))
    expect(rowsOf(yield* spending("repo", {}, prices))).toEqual([
      [undefined, undefined, 4],
      [repo, undefined, 3]
    ])
    expect((yield* store.sessions({ repo })).map((one) => [one.session, one.repo])).toEqual([
      ["t", repo],
      ["s", repo]
    ])
    for (const name of [repo, "."])
      expect(yield* store.prune({ repo: name, dryRun: true })).toMatchObject({ sessions: 1 })
  }))

const hour = 3600

it("starts a window with the hour of the first reply after the last one, whatever the filter", async () => {
  const steps = [reply(0.5 * hour, 0, 1), reply(4.9 * hour, 0, 2, { session: "t" }), reply(6.5 * hour, 0, 4)]
  const windows = async (filter) =>
    (await asked(steps, findLimitWindows(filter, new Map([["one", 5]]), prices))).map(({ start, end, usage }) => [
      start,
      end,
      usage.cacheWrite
    ])
  expect(await windows({})).toEqual([
    [at(6 * hour), at(11 * hour), 4000],
    [at(0), at(5 * hour), 3000]
  ])
  expect(await windows({ session: "t" })).toEqual([[at(0), at(5 * hour), 2000]])
})

it("gives the most that any session noted for a window, and sums counts by month", async () => {
  const share = (second, usedPercent, end, session = "s") =>
    step(second, "other", { session, quota: { name: "rate", usedPercent, windowMinutes: 300, resetsAt: at(end) } })
  const count = (time, used) => step(when(time), "other", { quota: { name: "premium", used } })
  const steps = [
    ...[
      share(10, 0, 5 * hour - 900),
      share(20, 40, 5 * hour),
      share(30, 35, 5 * hour + 2, "t"),
      share(6 * hour, 3, 11 * hour)
    ],
    ...[count("2026-07-31T23:00:00Z", 1.5), count("2026-07-31T23:30:00Z", 1), count("2026-08-01T00:30:00Z", 3)]
  ]
  expect(await asked(steps, findLimitWindows({}, new Map()))).toMatchObject([
    { name: "premium", start: "2026-08-01T00:00:00.000Z", end: "2026-09-01T00:00:00.000Z", used: 3 },
    { name: "premium", used: 2.5 },
    { name: "rate", start: at(6 * hour), usedPercent: 3 },
    { name: "rate", start: at(0), end: at(5 * hour), usedPercent: 40, seenAt: at(30) }
  ])
})
