// An event is stored in two JSON halves: the head, which counting reads, and the body, which holds the content.
import { SqlClient } from "@effect/sql/SqlClient"
import type { SqlError } from "@effect/sql/SqlError"
import type { Event } from "@hookline/core"
import { withPlausibleNumbers } from "@hookline/core/derive"
import { eventLayout } from "@hookline/core/redact"
import { hashText } from "@hookline/core/support"
import * as Arr from "effect/Array"
import * as Effect from "effect/Effect"
import type { StoreError } from "./errors.ts"

/** What every statement of the store may fail with, and needs. */
export type Query<A> = Effect.Effect<A, SqlError, SqlClient>

/** What a user of the store gets. */
export type Result<A> = Effect.Effect<A, StoreError>
export type Run = <A>(query: Query<A>) => Result<A>

/** Told how much of some long work is done, and how much there is. */
export type OnProgress = (done: number, total: number) => Effect.Effect<void>

/** Times are stored as epoch milliseconds. */
export const millisOf = (time: string | undefined): number | null => (time === undefined ? null : Date.parse(time))

export function isoOf(time: number): string
export function isoOf(time: number | null): string | undefined
export function isoOf(time: number | null): string | undefined {
  return time === null ? undefined : new Date(time).toISOString()
}

/** Everything is kept apart by the machine that sent it. Local events have the empty name. */
export const machineOf = ({ origin }: Event): string => key(origin?.machine ?? "")

/** Above any path. One sender's endless name would otherwise be in every answer that has totals. */
const columnLength = 8192

/** Text for a column of its own, which cannot hold a NUL or half a surrogate pair. The event keeps the exact text. */
export const column = (text: string | undefined): string | null =>
  text === undefined ? null : text.length > columnLength ? shortened(text, columnLength) : storable(text)

const shortened = (text: string, length: number): string =>
  `${storable(text.slice(0, length - 25))}~${hashText(JSON.stringify(text))}`

const storable = (text: string): string => text.toWellFormed().replaceAll("\0", "\uFFFD")

/** Three of these fit the 2,704 bytes of an index entry in PostgreSQL. */
const keyLength = 256

/** Text for a column that identifies something. What cannot be stored as it is ends in a hash, and so stays distinct. */
export const key = (text: string): string =>
  text.length <= keyLength && storable(text) === text ? text : shortened(text, keyLength)

/** A number that can be summed without overflow. */
export const bounded = (value: number): number =>
  Math.max(Number.MIN_SAFE_INTEGER, Math.min(value || 0, Number.MAX_SAFE_INTEGER))

/** A number to compare with an integer column, for which PostgreSQL takes no other. */
export const whole = (value: number): number => Math.ceil(bounded(value))

/** Faster than a rest pattern, which counts in a large import. */
const divide = (value: object, inBody: ReadonlySet<string>) => {
  const [head, body]: [Record<string, unknown>, Record<string, unknown>] = [{}, {}]
  for (const key of Object.keys(value)) if (!inBody.has(key)) head[key] = value[key as keyof object]
  // In one order, so that an export that is read into another store gives the same text again.
  for (const key of inBody) body[key] = value[key as keyof object]
  return { head, body }
}

/** Deriving reads the title and the whole decision, so they stay in the head. It has no use for the origin. */
const inBody = new Set(["origin", ...eventLayout.content.filter((field) => field !== "title")])
const inToolBody = new Set(eventLayout.metadata.get("tool")?.content)

export const splitEvent = (event: Event): Readonly<Record<"id" | "head" | "body", string>> => {
  const { head, body } = divide(event, inBody)
  const tool = event.tool && divide(event.tool, inToolBody)
  const id = key(event.id)
  if (id === event.id) head.id = undefined
  head.v = undefined
  head.tool = tool?.head
  body.tool = tool?.body
  return { id, head: JSON.stringify(head), body: JSON.stringify(body) }
}

export interface EventRow {
  readonly seq: number
  readonly id: string
  readonly head: string
  /** As JSON text, so select it `withBodies`. Without it the event has no content. */
  readonly body?: string
}

/** Its numbers are judged as it is read, so that those which an earlier release stored are too. */
export const joinEvent = ({ id, head, body }: Omit<EventRow, "seq">): Event => {
  const event = withPlausibleNumbers(Object.assign({ v: 1, id }, JSON.parse(head)))
  if (body === undefined) return event
  const content = JSON.parse(body)
  return Object.assign(event, content, event.tool && { tool: { ...event.tool, ...content.tool } })
}

/** Well below either engine's limit on parameters, with twenty columns. */
const itemsPerStatement = 250

/** Runs a statement for any number of items, and gives all of its rows. */
export const inChunks = <Item, Row>(
  items: ReadonlyArray<Item>,
  statement: (chunk: ReadonlyArray<Item>) => Query<ReadonlyArray<Row>>
): Query<ReadonlyArray<Row>> =>
  Effect.map(Effect.forEach(Arr.chunksOf(items, itemsPerStatement), statement), Arr.flatten)

type Rows = ReadonlyArray<Record<string, unknown>>

const insert = (table: string, rows: Rows, ending: string) =>
  Effect.flatMap(SqlClient, (sql) =>
    inChunks(
      rows,
      (chunk) => sql`INSERT INTO ${sql(table)} ${sql.insert(chunk)} ON CONFLICT DO NOTHING ${sql.literal(ending)}`
    )
  )

/** Inserts any number of rows, but none whose key is there already. */
export const insertAll = (table: string, rows: Rows): Query<void> => Effect.asVoid(insert(table, rows, ""))

/** The same, and says whether any was new. */
export const insertAny = (table: string, rows: Rows): Query<boolean> =>
  Effect.map(insert(table, rows, "RETURNING 1"), Arr.isNonEmptyReadonlyArray)

/** The ids of the events at some places in the log. */
export const idsAt = (seqs: ReadonlyArray<number>): Query<ReadonlyMap<number, string>> =>
  Effect.flatMap(SqlClient, (sql) =>
    inChunks(seqs, (chunk) => sql<EventRow>`SELECT seq, id, head FROM events WHERE ${sql.in("seq", chunk)}`)
  ).pipe(Effect.map((rows) => new Map(rows.map((row) => [row.seq, joinEvent(row).id]))))

export type SeqOf = (event: Event) => number | undefined
