import { SqlClient } from "@effect/sql/SqlClient"
import * as Effect from "effect/Effect"
import { column, key, type Query } from "./rows.ts"

/** How far a unit of history has been read. */
export interface Checkpoint {
  readonly unit: string
  /** The unit's revision, once it has been read to its end. */
  readonly revision: string | null
  /** The source's own mark to go on from. */
  readonly position: string | null
}

export const saveCheckpoint = ({ unit, revision, position }: Checkpoint): Query<unknown> =>
  Effect.flatMap(
    SqlClient,
    (sql) => sql`
      INSERT INTO checkpoints ${sql.insert({ id: key(unit), unit: column(unit), revision, position })}
      ON CONFLICT (id) DO UPDATE SET revision = excluded.revision, position = excluded.position`
  )

export const checkpoints: Query<ReadonlyMap<string, Checkpoint>> = Effect.map(
  Effect.flatMap(SqlClient, (sql) => sql<Checkpoint>`SELECT unit, revision, position FROM checkpoints`),
  (rows) => new Map(rows.map((row) => [row.unit, row]))
)
