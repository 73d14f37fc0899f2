import type { Habit } from "@hookline/insights"
import { longContext } from "@hookline/store"
import { costText } from "./cost.ts"
import { count, percent, plural } from "./format.ts"
import { section } from "./table.ts"

const wording: Readonly<Record<Habit["habit"], (times: string) => string>> = {
  "long-context": () => `Long sessions: reading context beyond ${count(longContext)} tokens again and again`,
  pause: (times) => `Going on after the cache had expired, ${times}`,
  "model-switch": (times) => `Switching models within a session, ${times}`,
  changed: (times) => `The agent changed a context that was cached, ${times}`,
  subagents: () => "Subagents",
  "fast-mode": () => "Fast mode, above the standard price"
}

/** The habits as a section, if there are any. */
export const habitTable = (habits: ReadonlyArray<Habit>, totalUsd: number | undefined): ReadonlyArray<string> =>
  section("What cost most", habits, [
    { title: "cost", cell: costText, right: true },
    { title: "share", cell: ({ costUsd }) => (totalUsd ? percent(costUsd, totalUsd) : ""), right: true },
    { title: "habit", cell: ({ habit, times = 0 }) => wording[habit](plural(times, "time")), comfortable: 70 }
  ])
