import type { Event } from "@hookline/core"
import type { Spending } from "@hookline/insights"
import type { AnswerTo } from "@hookline/record"
import { stringify } from "csv-stringify/sync"
import type * as Effect from "effect/Effect"
import type * as Stream from "effect/Stream"
import { writeRows } from "./print.ts"
import { inert } from "./text.ts"

const columns: Readonly<
  Record<
    string,
    (event: Event, counted?: Spending & { readonly model?: string | undefined }) => string | number | undefined
  >
> = {
  id: ({ id }) => id,
  time: ({ time }) => time,
  agent: ({ agent }) => agent,
  via: ({ via }) => via,
  type: ({ type }) => type,
  session: ({ session }) => session,
  subagent: ({ subagent }) => subagent,
  turn: ({ turn }) => turn,
  cwd: ({ cwd }) => cwd,
  model: ({ model }, counted) => (counted ? counted.model : model),
  text: ({ text }) => text,
  tool: ({ tool }) => tool?.name,
  kind: ({ tool }) => tool?.kind,
  command: ({ tool }) => tool?.command,
  paths: ({ tool }) => tool?.paths?.join("\n"),
  outcome: ({ tool, status }) => tool?.outcome ?? status,
  exitCode: ({ tool }) => tool?.exitCode,
  durationMs: ({ tool, timing }) => tool?.durationMs ?? timing?.totalMs,
  output: ({ tool }) => tool?.output,
  error: ({ tool, error }) => tool?.error ?? error,
  decision: ({ decision }) => decision?.applied,
  rule: ({ decision }) => decision?.rule,
  inputTokens: (_, counted) => counted?.input,
  outputTokens: (_, counted) => counted?.output,
  cacheReadTokens: (_, counted) => counted?.cacheRead,
  cacheWriteTokens: (_, counted) => counted?.cacheWrite,
  costUsd: (_, counted) => counted?.costUsd,
  estimatedUsd: (_, counted) => counted?.estimatedUsd
}

/** An apostrophe keeps a spreadsheet from running text as a formula, also behind leading space. */
const asText = (text: string): string => inert(text).replace(/^(?=\s*[=+\-@\uff1d\uff0b\uff0d\uff20]|\t)/, "'")

/** A column of a CSV file, by its heading. */
export type CsvColumns<Row> = Readonly<Record<string, (row: Row) => string | number | undefined>>

/** Some rows, with or without the line of headings. */
export const csvOf = <Row>(rows: ReadonlyArray<Row>, cells: CsvColumns<Row>, withHeadings: boolean): string =>
  stringify(
    [
      ...(withHeadings ? [Object.keys(cells)] : []),
      ...rows.map((row) => Object.values(cells).map((cell) => cell(row)))
    ],
    { cast: { string: asText } }
  )

/** The same for rows as they come, to stdout. */
export const writeCsv = <Row, E, R>(
  rows: Stream.Stream<Row, E, R>,
  cells: CsvColumns<Row>
): Effect.Effect<number, E, R> => writeRows(csvOf([], cells, true), rows, (some) => csvOf(some, cells, false))

/** A column for each of some fields, under the field's name. */
export const fieldCells = <Name extends string>(
  names: ReadonlyArray<Name>
): CsvColumns<{ readonly [Field in Name]?: string | number | undefined }> =>
  Object.fromEntries(names.map((name) => [name, (row) => row[name]]))

/** Tokens and cost, with what the cost leaves out. */
export const spendingCells = <Row>(of: (row: Row) => Spending): CsvColumns<Row> => ({
  input: (row) => of(row).input,
  output: (row) => of(row).output,
  cacheRead: (row) => of(row).cacheRead,
  cacheWrite: (row) => of(row).cacheWrite,
  costUsd: (row) => of(row).costUsd,
  estimatedUsd: (row) => of(row).estimatedUsd,
  unpriced: (row) => of(row).unpriced.join(", "),
  incomplete: (row) => of(row).incomplete?.join(", ")
})

export const csvHeader: string = stringify([Object.keys(columns)])

/**
 * Reports of tokens overlap, so a row has what is counted at its event, not what the event says. An event at which
 * several models are counted has a row for each.
 */
export const csvRows = (events: AnswerTo<"export">): string =>
  stringify(
    events.flatMap((event) => {
      const [first, ...more] = event.counted ?? []
      return [first, ...more].map((spent) => Object.values(columns).map((cell) => cell(event, spent)))
    }),
    { cast: { string: asText } }
  )
