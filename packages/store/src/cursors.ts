import { SqlClient } from "@effect/sql/SqlClient"
import { compact } from "@hookline/core"
import * as Effect from "effect/Effect"
import { column, isoOf, key, millisOf, type Query, type Result, type Run, whole } from "./rows.ts"

/** How far an outside Sink has taken the log, and how that is going. Times are ISO 8601. */
export interface Cursor {
  readonly name: string
  readonly place: number
  /** The events that were refused for good, and passed over. */
  readonly refused: number
  /** The attempts that have failed in a row. */
  readonly failures: number
  readonly error?: string | undefined
  readonly refusal?: string | undefined
  readonly deliveredAt?: string | undefined
  readonly retryAt?: string | undefined
}

/** How far each outlet has followed the log. */
export interface Cursors {
  readonly get: (name: string) => Result<Cursor | undefined>
  readonly list: Result<ReadonlyArray<Cursor>>
  /** Replaces a cursor, except that its place never moves back. */
  readonly save: (cursor: Cursor) => Result<void>
  /** Forgets a cursor, so that its Sink starts again. */
  readonly remove: (name: string) => Result<void>
  /** The number of events after a place. */
  readonly pending: (place: number) => Result<number>
}

interface CursorRow extends Pick<Cursor, "name" | "place" | "refused" | "failures"> {
  readonly error: string | null
  readonly refusal: string | null
  readonly delivered_at: number | null
  readonly retry_at: number | null
}

const toCursor = ({ error, refusal, delivered_at, retry_at, ...counts }: CursorRow): Cursor =>
  compact({
    ...counts,
    error: error ?? undefined,
    refusal: refusal ?? undefined,
    deliveredAt: isoOf(delivered_at),
    retryAt: isoOf(retry_at)
  })

const select = (name?: string): Query<ReadonlyArray<Cursor>> =>
  Effect.flatMap(
    SqlClient,
    (sql) =>
      sql<CursorRow>`SELECT * FROM cursors ${name === undefined ? sql`ORDER BY name` : sql`WHERE name = ${key(name)}`}`
  ).pipe(Effect.map((rows) => rows.map(toCursor)))

const save = ({ name, place, refused, failures, error, refusal, deliveredAt, retryAt }: Cursor): Query<void> =>
  Effect.gen(function* () {
    const sql = yield* SqlClient
    const state = {
      refused,
      failures,
      error: column(error),
      refusal: column(refusal),
      delivered_at: millisOf(deliveredAt),
      retry_at: millisOf(retryAt)
    }
    yield* sql`
      INSERT INTO cursors ${sql.insert({ name: key(name), place, ...state })}
      ON CONFLICT (name) DO UPDATE SET ${sql.update(state)},
        place = CASE WHEN excluded.place > cursors.place THEN excluded.place ELSE cursors.place END`
  })

const pending = (place: number): Query<number> =>
  Effect.flatMap(
    SqlClient,
    (sql) => sql<{ count: number }>`SELECT count(*) AS count FROM events WHERE seq > ${whole(place)}`
  ).pipe(Effect.map(([row]) => row?.count ?? 0))

export const cursors = (run: Run): Cursors => ({
  get: (name) => run(Effect.map(select(name), ([cursor]) => cursor)),
  list: run(select()),
  save: (cursor) => run(save(cursor)),
  remove: (name) =>
    run(Effect.flatMap(SqlClient, (sql) => Effect.asVoid(sql`DELETE FROM cursors WHERE name = ${column(name)}`))),
  pending: (place) => run(pending(place))
})
