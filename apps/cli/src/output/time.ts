import type { TimeSpent } from "@hookline/insights"
import { count, duration, percent, plural } from "./format.ts"
import { section } from "./table.ts"
import { shortPath } from "./text.ts"

type Part = keyof TimeSpent["parts"]

const labels = ({ polls }: TimeSpent): Readonly<Record<Exclude<Part, "away">, string>> => ({
  model: "Waiting for the model",
  commands: "Commands",
  tools: "Other tools",
  subagents: "Subagents",
  polling: `Polling and background work (${plural(polls, "call")})`,
  person: "Waiting for you",
  unclear: "A call's approval or its run: the record does not say"
})

/** The first few, and one row for what the others come to, so that the table adds up. */
const withRest = (rows: TimeSpent["commands"], most: number, totalMs: number) => {
  const shown = rows.slice(0, most).filter(({ ms }) => ms > 0)
  const ms = shown.reduce((left, row) => left - row.ms, totalMs)
  return ms > 0 ? [...shown, { name: "all others", calls: undefined, ms }] : shown
}

/** Where the time went, as sections with at most so many rows in a list. */
export const timeTables = (spent: TimeSpent, most: number): ReadonlyArray<string> => {
  const { parts, totalMs, rereads } = spent
  const activeMs = totalMs - parts.away
  const rows = Object.entries(labels(spent))
    .map(([part, label]) => ({ label, ms: parts[part as Part] }))
    .filter(({ ms }) => ms > 0)
    .sort((a, b) => b.ms - a.ms)
  const timed = [
    { title: "time", cell: ({ ms }: { readonly ms: number }) => duration(ms), right: true },
    { title: "share", cell: ({ ms }: { readonly ms: number }) => percent(ms, activeMs), right: true }
  ]
  const named = (heading: string, title: string, part: "commands" | "tools", shown: number) =>
    section(heading, withRest(spent[part], shown, parts[part]), [
      ...timed,
      { title: "calls", cell: ({ calls }) => (calls === undefined ? "" : count(calls)), right: true },
      { title, cell: ({ name }) => name }
    ])
  const breaks = parts.away > 0 ? `, and ${duration(parts.away)} in breaks of over half an hour` : ""
  return [
    ...section(`Where the time went: ${duration(activeMs)}${breaks}`, rows, [
      ...timed,
      { title: "spent on", cell: ({ label }) => label }
    ]),
    ...named("Commands", "command", "commands", most),
    ...named("Other tools", "tool", "tools", Math.ceil(most / 3)),
    ...section("Files read again unchanged", rereads.slice(0, most), [
      { title: "times", cell: ({ times }) => count(times), right: true },
      { title: "characters", cell: ({ characters }) => count(characters), right: true },
      { title: "file", cell: ({ path }) => shortPath(path) }
    ])
  ]
}
