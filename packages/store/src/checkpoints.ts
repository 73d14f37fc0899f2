import { SqlClient } from "@effect/sql/SqlClient"
import type { UnknownKind } from "@hookline/core"
import * as Effect from "effect/Effect"
import { column, inChunks, key, type Query } from "./rows.ts"

/** How far a unit of history has been read. */
export interface Checkpoint {
  /** The agent, a space and the path. */
  readonly unit: string
  /** The unit's revision, once it has been read to its end. */
  readonly revision: string | null
  /** The source's own mark to go on from. */
  readonly position: string | null
  /** The version of the reader. Absent means 1. */
  readonly reader?: number | undefined
  /** What it did not know, up to there. */
  readonly unknown?: ReadonlyArray<UnknownKind> | undefined
}

/** Of those for one unit, the last is kept. */
export const saveCheckpoints = (given: ReadonlyArray<Checkpoint>): Query<unknown> =>
  Effect.flatMap(SqlClient, (sql) => {
    const latest = new Map(given.map((checkpoint) => [checkpoint.unit, checkpoint]))
    const rows = Array.from(latest.values(), ({ unit, revision, position, reader = 1, unknown = [] }) => ({
      ...{ id: key(unit), unit: column(unit), revision, position, reader },
      unknown_kinds: unknown.length > 0 ? JSON.stringify(unknown) : null
    }))
    return inChunks(
      rows,
      (chunk) => sql`
        INSERT INTO checkpoints ${sql.insert(chunk)} ON CONFLICT (id) DO UPDATE SET revision = excluded.revision,
          position = excluded.position, reader = excluded.reader, unknown_kinds = excluded.unknown_kinds`
    )
  })

export const checkpoints: Query<ReadonlyMap<string, Checkpoint>> = Effect.map(
  Effect.flatMap(
    SqlClient,
    (sql) => sql<Checkpoint & { unknown_kinds: string | null }>`
      SELECT unit, revision, position, reader, unknown_kinds FROM checkpoints`
  ),
  (rows) =>
    new Map(rows.map(({ unknown_kinds: json, ...row }) => [row.unit, { ...row, unknown: JSON.parse(json ?? "[]") }]))
)
