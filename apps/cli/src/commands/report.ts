import { answerOf, gapsIn, importHistory, onOwnRecord, queries } from "@hookline/record"
import type { Filter, Stats } from "@hookline/store"
import * as Clock from "effect/Clock"
import * as Effect from "effect/Effect"
import type { CliCommand } from "../command.ts"
import { sayAside } from "../output/aside.ts"
import { sayGaps, sayStrayPrices } from "../output/cost.ts"
import { percent, plural } from "../output/format.ts"
import { habitTable } from "../output/habits.ts"
import { pathTable } from "../output/paths.ts"
import { print, say } from "../output/print.ts"
import { agentTable, headline, isEmpty, loops } from "../output/stats.ts"
import { style } from "../output/style.ts"
import { defineReader, sayEmpty } from "../reader.ts"

const weekMs = 7 * 24 * 60 * 60 * 1000
const topLoops = 3

const inBrief = ({ calls, outcomes }: Stats): string =>
  `${plural(calls, "call")}, ${percent(outcomes.failed, calls)} failed`

/** The last week beside the one before, for a report on all time that reaches further back. */
const lastWeek = (filter: Filter, totals: Stats) =>
  Effect.gen(function* () {
    if ((filter.since ?? filter.until) !== undefined) return undefined
    const since = (yield* Clock.currentTimeMillis) - weekMs
    const week = yield* answerOf(queries.stats, { ...filter, since }, {})
    if (week.calls === totals.calls) return undefined
    const before = yield* answerOf(queries.stats, { ...filter, since: since - weekMs, until: since }, {})
    return `Last 7 days: ${inBrief(week)} (the 7 before: ${inBrief(before)})`
  })

export const report: CliCommand = defineReader(queries.report, {
  details: "It first imports any new history, unless it reads a relay.",
  examples: ["hookline report", "hookline report --since 7d --project ."],
  before: ({ filter }) =>
    Effect.gen(function* () {
      const imports = yield* importHistory({ sources: filter.agent ? [filter.agent] : [] })
      for (const { message } of imports.flatMap(({ errors }) => errors))
        yield* say(`History is missing from this report: ${message}`)
      yield* Effect.forEach(imports.flatMap(gapsIn), say)
      yield* sayStrayPrices
    }).pipe(onOwnRecord),
  show: ({ filter }) =>
    Effect.gen(function* () {
      const { paths, habits = [], keptAside, ...totals } = yield* answerOf(queries.report, filter, {})
      if (isEmpty(totals)) return yield* Effect.zipRight(sayEmpty("sessions", filter), sayAside(keptAside))
      const summary = [headline(totals), yield* lastWeek(filter, totals)]
      const { failed, unknown } = totals.outcomes
      const none = failed > 0 ? "No failure needs a fix." : `No call ${unknown > 0 ? "is known to have " : ""}failed.`
      const failing = paths.length > 0 ? `${style.bold("What keeps failing")}\n${pathTable(paths)}` : none
      yield* print(
        [
          summary.filter(Boolean).join("\n"),
          agentTable(totals),
          ...habitTable(habits, totals.usage.costUsd),
          failing,
          ...loops(totals.loops.slice(0, topLoops))
        ].join("\n\n")
      )
      if (paths.length > 0)
        yield* say("\n`hookline inspect ID` shows what worked instead, and `hookline pave` proposes fixes.")
      if (habits.length > 0)
        yield* say(
          "`hookline sessions --sort cost` lists the dearest sessions, and `hookline cost SESSION` explains one."
        )
      yield* sayGaps(totals.usage)
      yield* sayAside(keptAside)
    })
})
