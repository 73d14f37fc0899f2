import { allRowsOf, catchUp, onOwnRecord, queries, rowsOf, type SessionStatus, whyNoCost } from "@hookline/record"
import type { Filter } from "@hookline/store"
import * as Clock from "effect/Clock"
import * as Effect from "effect/Effect"
import type { CliCommand } from "../command.ts"
import { flag } from "../flags.ts"
import { costText } from "../output/cost.ts"
import { count, plural } from "../output/format.ts"
import { print, printJsonArray, say, write } from "../output/print.ts"
import { style } from "../output/style.ts"
import { type Column, table } from "../output/table.ts"
import { screenWidth, shortPath, toJson, truncate } from "../output/text.ts"
import { defineFiltered } from "../reader.ts"

type Rows = ReadonlyArray<SessionStatus>

const ageText = (ms: number): string => {
  const minutes = Math.floor(ms / 60_000)
  if (minutes < 1) return `${Math.max(0, Math.floor(ms / 1000))}s`
  if (minutes >= 2880) return `${Math.floor(minutes / 1440)}d`
  return minutes < 60 ? `${minutes}m` : `${Math.floor(minutes / 60)}h ${minutes % 60}m`
}

const paintState = (cell: string): string =>
  (cell.startsWith("waiting") ? style.yellow : cell.startsWith("working") ? style.green : style.dim)(cell)

/** Enough of an id to name its session to another command. Ids that start with their time need more. */
const shortId = ({ session }: SessionStatus, rows: Rows): string =>
  [8, 13, 18]
    .map((length) => session.slice(0, length))
    .find((start) => rows.every((other) => other.session === session || !other.session.startsWith(start))) ?? session

/** A cell that is cut would show another amount, so `+` stands for what it leaves out, as in the status line. */
const shortCost = ({ usage }: SessionStatus): string =>
  costText(usage)
    .replace(/ \+ .*/, "+")
    .replace("missing tokens", "unknown")

/** A narrow screen goes without some columns, so that the others can be read. */
const leastWidths: Readonly<Record<string, number>> = { branch: 72, title: 60, cost: 50 }

const columnsFor = (rows: Rows, now: number): ReadonlyArray<Column<SessionStatus>> => [
  { title: "state", cell: ({ state, inferred }) => (inferred ? `${state} (${inferred})` : state), paint: paintState },
  { title: "for", cell: ({ since }) => ageText(now - Date.parse(since)), right: true },
  { title: "agent", cell: ({ agent }) => agent },
  { title: "machine", cell: ({ machine = "" }) => machine },
  {
    title: "folder",
    cell: ({ cwd = "" }) => shortPath(cwd).replace(/^.{4,}(?=[\\/][^\\/]+[\\/][^\\/]+$)/, "…"),
    comfortable: 16
  },
  { title: "branch", cell: ({ branch = "" }) => branch, comfortable: 12 },
  { title: "cost", cell: shortCost, right: true },
  { title: "title", cell: ({ title = "" }) => title, comfortable: 20 },
  { title: "session", cell: (row) => shortId(row, rows), optional: true }
]

const allRows = (filter: Filter) => allRowsOf(queries.status, { ...filter, limit: 0 }, {})

/** What has been spent since midnight, under a filter's other conditions. There is none under a filter on calls. */
const todaysCost = (filter: Filter) =>
  Effect.gen(function* () {
    if (whyNoCost(filter)) return undefined
    const since = new Date(yield* Clock.currentTimeMillis).setHours(0, 0, 0, 0)
    return (yield* allRowsOf(queries.usage, { ...filter, since, until: undefined }, { by: ["total"] }))[0]
  })

/** A table has this many rows, unless `--limit` or a terminal's height says otherwise. */
const screenful = 50

const render = (rows: Rows, filter: Filter, most: number) =>
  Effect.gen(function* () {
    const shown = rows.slice(0, (filter.limit ?? most) || undefined)
    const tally = (state: string) => `${count(rows.filter((row) => row.state === state).length)} ${state}`
    const today = costText((yield* todaysCost(filter)) ?? {})
    const summary = [
      `${tally("waiting")}, ${tally("working")}.`,
      today && `Today: ${today}.`,
      shown.length < rows.length && `${plural(rows.length - shown.length, "more session")}; --limit 0 shows all.`
    ]
    const last = summary.filter(Boolean).join(" ")
    const all = columnsFor(rows, yield* Clock.currentTimeMillis)
    const columns = all.filter(({ title }) => screenWidth() >= (leastWidths[title] ?? 0))
    return `${table(shown, columns)}\n\n${truncate(last, screenWidth())}`
  })

const isNarrowed = ({ limit: _, ...filter }: Filter): boolean =>
  Object.values(filter).some((value) => value !== undefined)

const nothing = (filter: Filter): string =>
  isNarrowed(filter)
    ? "No sessions match. Try fewer filters, or a longer --since."
    : "No session has been active in the last day. `hookline doctor` checks the hooks."

const [enterScreen, leaveScreen, home, clearLine, clearRest] = ["?1049h", "?1049l", "H", "K", "J"].map(
  (code) => `\x1b[${code}`
)

/** A terminal is drawn anew each second, or every third for a relay. Anything else gets the board again when more than the time has changed. */
const watch = (filter: Filter, json: boolean) =>
  Effect.gen(function* () {
    const isScreen = process.stdout.isTTY && !json
    if (isScreen) yield* Effect.acquireRelease(write(`${enterScreen}`), () => write(`${leaveScreen}`))
    for (let before: string | undefined; ; ) {
      const rows = yield* allRows(filter)
      const asJson = toJson(rows.slice(0, filter.limit || undefined))
      const most = isScreen ? Math.max(1, (process.stdout.rows || screenful) - 4) : screenful
      const board = rows.length > 0 && !json ? yield* render(rows, filter, most) : nothing(filter)
      if (isScreen) yield* write(`${home}${board.replaceAll("\n", `${clearLine}\n`)}${clearRest}`)
      else if (asJson !== before) yield* print(json ? asJson : `${board}\n`)
      before = asJson
      yield* onOwnRecord(Effect.delay(catchUp, "1 second"), Effect.sleep("3 seconds"))
    }
  }).pipe(Effect.scoped)

export const status: CliCommand = defineFiltered(
  {
    name: queries.status.name,
    summary: queries.status.summary,
    details:
      "A state is working, waiting, idle or ended. With --watch and --json, each change prints one line of JSON.",
    examples: ["hookline status", "hookline status --watch", "hookline status --project . --json"]
  },
  queries.status.input,
  { watch: flag("watch", "Keep it up to date until Ctrl-C") },
  ({ filter, json, watch: isWatched }) =>
    Effect.gen(function* () {
      if (isWatched) return yield* watch(filter, json)
      if (json) return yield* printJsonArray(rowsOf(queries.status, filter, {}))
      const rows = yield* allRows(filter)
      yield* rows.length > 0 ? print(yield* render(rows, filter, screenful)) : say(nothing(filter))
    })
)
