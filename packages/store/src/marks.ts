// Numbers that the store keeps about itself.
import { SqlClient } from "@effect/sql/SqlClient"
import * as Effect from "effect/Effect"
import type { Query } from "./rows.ts"

/**
 * - `unscrubbed_to`: events up to this place may have been stored as they came.
 * - `packed_to`, `unpacked_to`: the bodies after the one place and up to the other have yet to be compressed.
 *   The second is 0 once the file has been shrunk too.
 * - `unerased`: how many deletions may have left text in the file.
 * - `rewritten_at`: when erasing that text was last tried.
 * - `revocations_since`: a token that was revoked before this time left no trace.
 */
export type Mark = "unscrubbed_to" | "packed_to" | "unpacked_to" | "unerased" | "rewritten_at" | "revocations_since"

/** A mark that was never set is 0. */
export const markOf = (name: Mark): Query<number> =>
  Effect.map(
    Effect.flatMap(SqlClient, (sql) => sql<{ value: number }>`SELECT value FROM marks WHERE name = ${name}`),
    ([row]) => row?.value ?? 0
  )

export const setMark = (name: Mark, value: number): Query<unknown> =>
  Effect.flatMap(
    SqlClient,
    (sql) =>
      sql`INSERT INTO marks ${sql.insert({ name, value })} ON CONFLICT (name) DO UPDATE SET value = excluded.value`
  )

export const addToMark = (name: Mark, value: number): Query<unknown> =>
  Effect.flatMap(
    SqlClient,
    (sql) => sql`
      INSERT INTO marks ${sql.insert({ name, value })}
      ON CONFLICT (name) DO UPDATE SET value = marks.value + excluded.value`
  )
