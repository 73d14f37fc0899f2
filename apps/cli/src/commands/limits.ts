import { groupBy } from "@hookline/core/derive"
import type { LimitWindow } from "@hookline/insights"
import { allRowsOf, queries } from "@hookline/record"
import * as Clock from "effect/Clock"
import * as Effect from "effect/Effect"
import type { CliCommand } from "../command.ts"
import { costText } from "../output/cost.ts"
import { duration, localMinute, plural, tokens } from "../output/format.ts"
import { print, say } from "../output/print.ts"
import { section } from "../output/table.ts"
import { oneLine } from "../output/text.ts"
import { defineReader } from "../reader.ts"

const latestShown = 5

const lengthText = (minutes: number): string => {
  if (minutes >= 2880) return plural(minutes / 1440, "day")
  return minutes >= 120 ? plural(minutes / 60, "hour") : plural(minutes, "minute")
}

const headingOf = ({ agent, machine, name, windowMinutes, used }: LimitWindow): string => {
  const span = used === undefined ? windowMinutes && ` in windows of ${lengthText(windowMinutes)}` : " by month"
  return oneLine(`${agent}${machine ? ` on ${machine}` : ""}: ${name}${span || ""}`)
}

const tableOf = (heading: string, windows: ReadonlyArray<LimitWindow>, now: number) =>
  section(heading, windows, [
    { title: "month", cell: ({ start = "", used }) => (used === undefined ? "" : start.slice(0, 7)) },
    { title: "from", cell: ({ start, used }) => (start && used === undefined ? localMinute(start) : "") },
    { title: "to", cell: ({ end, used }) => (end && used === undefined ? localMinute(end) : "") },
    {
      title: "used",
      cell: ({ used, usedPercent }) => String(usedPercent === undefined ? (used ?? "") : `${usedPercent}%`),
      right: true
    },
    { title: "tokens", cell: ({ usage }) => (usage ? tokens(usage) : ""), right: true },
    { title: "at list prices", cell: ({ usage }) => (usage ? costText(usage) : ""), right: true },
    { title: "as of", cell: ({ seenAt, usedPercent }) => (usedPercent === undefined ? "" : localMinute(seenAt)) },
    {
      title: "resets in",
      cell: ({ end = "" }) => (Date.parse(end) > now ? duration(Date.parse(end) - now) : ""),
      right: true
    },
    { title: "plan", cell: ({ plan = "" }) => plan, optional: true }
  ])

export const limits: CliCommand = defineReader(queries.limits, {
  details: "It shows what the imported histories hold, and asks no vendor.",
  examples: ["hookline limits", "hookline limits --since 4w --limit 0"],
  show: ({ filter }) =>
    Effect.gen(function* () {
      const windows = yield* allRowsOf(queries.limits, filter, {})
      if (windows.length === 0)
        return yield* say("No limits are on record here. Agents keep them in their history: run `hookline backfill`.")
      const [groups, now] = [[...groupBy(windows, headingOf)], yield* Clock.currentTimeMillis]
      const most = filter.limit === undefined ? latestShown : windows.length
      const inOrder = groups.sort(([a], [b]) => (a < b ? -1 : 1))
      yield* print(inOrder.flatMap(([heading, own]) => tableOf(heading, own.slice(0, most), now)).join("\n\n"))
      if (windows.some(({ usage }) => usage))
        yield* say(
          "\nWindows of tokens are worked out from the recorded replies. Use elsewhere counts for the plan too."
        )
      if (groups.some(([, own]) => own.length > most))
        yield* say(`Only the latest ${most} of each. --limit 0 shows all.`)
    })
})
