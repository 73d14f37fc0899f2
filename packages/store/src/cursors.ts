import { SqlClient } from "@effect/sql/SqlClient"
import { compact } from "@hookline/core/support"
import * as Effect from "effect/Effect"
import { type CorrectionPage, correctionsAfter, lastCorrection } from "./corrections.ts"
import { column, insertAll, isoOf, key, millisOf, type Query, type Result, type Run, whole } from "./rows.ts"

/** How far an outside Sink has taken the log, and how that is going. Times are ISO 8601. */
export interface Cursor {
  readonly name: string
  readonly place: number
  /** Its place in the log of corrections, if it takes them. */
  readonly corrected?: number | undefined
  /** The events that were refused and passed over. Pruning spares their batches. */
  readonly refused: number
  /** The attempts that have failed in a row. */
  readonly failures: number
  readonly error?: string | undefined
  readonly refusal?: string | undefined
  readonly deliveredAt?: string | undefined
  readonly failedAt?: string | undefined
  readonly retryAt?: string | undefined
}

/** How far each outlet has followed the log. */
export interface Cursors {
  readonly get: (name: string) => Result<Cursor | undefined>
  readonly list: Result<ReadonlyArray<Cursor>>
  /** Replaces a cursor, except that its place never moves back. */
  readonly save: (cursor: Cursor) => Result<void>
  /** Has pruning spare the events after one place and up to another, until the cursor is saved with none refused. */
  readonly noteRefusal: (name: string, from: number, to: number) => Result<void>
  /** Forgets a cursor, so that its Sink starts again. */
  readonly remove: (name: string) => Result<void>
  /** The number of events after a place and, given one in the log of corrections, of the earlier ones corrected since. */
  readonly pending: (place: number, corrected?: number) => Result<number>
  /** The last place in the log of corrections. */
  readonly lastCorrection: Result<number>
  /** The next corrected events that a cursor has had only in their old form, and its place after them. */
  readonly corrections: (cursor: Cursor, size: number) => Result<CorrectionPage>
}

interface CursorRow extends Pick<Cursor, "name" | "place" | "refused" | "failures"> {
  readonly corrected: number
  readonly error: string | null
  readonly refusal: string | null
  readonly delivered_at: number | null
  readonly failed_at: number | null
  readonly retry_at: number | null
}

const toCursor = ({ corrected, error, refusal, delivered_at, failed_at, retry_at, ...counts }: CursorRow): Cursor =>
  compact({
    ...counts,
    corrected: corrected || undefined,
    error: error ?? undefined,
    refusal: refusal ?? undefined,
    deliveredAt: isoOf(delivered_at),
    failedAt: isoOf(failed_at),
    retryAt: isoOf(retry_at)
  })

const select = (name?: string): Query<ReadonlyArray<Cursor>> =>
  Effect.flatMap(
    SqlClient,
    (sql) =>
      sql<CursorRow>`SELECT * FROM cursors ${name === undefined ? sql`ORDER BY name` : sql`WHERE name = ${key(name)}`}`
  ).pipe(Effect.map((rows) => rows.map(toCursor)))

const dropRefusals = (name: string): Query<unknown> =>
  Effect.flatMap(SqlClient, (sql) => sql`DELETE FROM refusals WHERE name = ${key(name)}`)

const save = ({
  name,
  place,
  corrected = 0,
  refused,
  failures,
  error,
  refusal,
  deliveredAt,
  failedAt,
  retryAt
}: Cursor): Query<void> =>
  Effect.gen(function* () {
    const sql = yield* SqlClient
    const state = {
      corrected,
      refused,
      failures,
      error: column(error),
      refusal: column(refusal),
      delivered_at: millisOf(deliveredAt),
      failed_at: millisOf(failedAt),
      retry_at: millisOf(retryAt)
    }
    yield* sql`
      INSERT INTO cursors ${sql.insert({ name: key(name), place, ...state })}
      ON CONFLICT (name) DO UPDATE SET ${sql.update(state)},
        place = CASE WHEN excluded.place > cursors.place THEN excluded.place ELSE cursors.place END`
    if (refused === 0) yield* dropRefusals(name)
  })

const pending = (place: number, corrected = Number.POSITIVE_INFINITY): Query<number> =>
  Effect.flatMap(
    SqlClient,
    (sql) => sql<{ count: number }>`
      SELECT (SELECT count(*) FROM events WHERE seq > ${whole(place)}) + (
        SELECT count(*) FROM corrections WHERE place > ${whole(corrected)} AND seq <= ${whole(place)}
      ) AS count`
  ).pipe(Effect.map(([row]) => row?.count ?? 0))

export const cursors = (run: Run): Cursors => ({
  get: (name) => run(Effect.map(select(name), ([cursor]) => cursor)),
  list: run(select()),
  save: (cursor) => run(save(cursor)),
  noteRefusal: (name, from, to) => run(insertAll("refusals", [{ name: key(name), from_place: from, to_place: to }])),
  remove: (name) =>
    run(
      Effect.flatMap(SqlClient, (sql) => sql`DELETE FROM cursors WHERE name = ${key(name)}`).pipe(
        Effect.zipRight(dropRefusals(name)),
        Effect.asVoid
      )
    ),
  pending: (place, corrected) => run(pending(place, corrected)),
  lastCorrection: run(lastCorrection),
  corrections: ({ corrected = 0, place }, size) => run(correctionsAfter(corrected, place, size))
})
