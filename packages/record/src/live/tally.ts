// Writes what budgets and the status line read in place of a query.
import { userInfo } from "node:os"
import type { FileError } from "@hookline/core"
import { canonicalJson, compact, unlessThrown, writeAtomically } from "@hookline/core/support"
import { Home, loadSettings, type Services } from "@hookline/home"
import { type Amount, readTally, type Tally, tallyKey } from "@hookline/home/spend"
import { type Cost, spending, spendingOfFamilies } from "@hookline/insights"
import { type Filter, Store, type StoreError } from "@hookline/store"
import * as Clock from "effect/Clock"
import * as Effect from "effect/Effect"
import { dayMs, isPurged } from "./presence.ts"

/** A session that is resumed after more than this many others counts from 0 until the next drain. */
const mostSessions = 1000

const amountOf = ({ costUsd = 0, estimated, unpriced, incomplete }: Cost): Amount =>
  compact({ usd: costUsd, estimated: estimated || undefined, partial: unpriced.length > 0 || (incomplete && true) })

/** The work of this machine's user. Several may share a database, and a relay has other machines' work too. */
const ownWork: Effect.Effect<Filter, never, Store> = Effect.map(Store, ({ engine }) => ({
  machine: "",
  user: engine === "postgres" ? unlessThrown(() => userInfo().username) : undefined
}))

const midnight = (now: number, daysLater: number): number => new Date(now).setHours(24 * daysLater, 0, 0, 0)

/** Adds up today's cost, and that of each session of the last day. Earlier sessions keep their last amounts. */
export const saveTally: Effect.Effect<void, FileError | StoreError, Services | Store> = Effect.gen(function* () {
  const [{ root, spend }, { prices }, own] = yield* Effect.all([Home, loadSettings, ownWork])
  const now = yield* Clock.currentTimeMillis
  const [from, until] = [midnight(now, 0), midnight(now, 1)]
  const { total } = yield* spending("agent", { ...own, since: from, until }, prices)
  const families = yield* (yield* Store).families({ ...own, since: now - dayMs })
  const costs = yield* spendingOfFamilies(families, prices)
  const recent = families.flatMap(({ main, subagents }, index) =>
    [main, ...subagents].map((session) => [tallyKey(session), amountOf(costs[index] as Cost)] as const)
  )
  const [before, names] = [readTally(root), new Set(recent.map(([name]) => name))]
  const earlier = Object.entries(before?.sessions ?? {}).filter(([name]) => !names.has(name))
  const tally: Tally = {
    today: { ...amountOf(total), from, until },
    sessions: Object.fromEntries([...earlier.slice(-mostSessions), ...recent])
  }
  const isNews = before ? canonicalJson(before) !== canonicalJson(tally) : recent.length > 0
  if (isNews && !(yield* isPurged)) yield* writeAtomically(spend, JSON.stringify(tally), 0o600)
})
