// All other SQL in the store is what both engines understand alike.
import type { SqlClient } from "@effect/sql/SqlClient"
import type { SqlError } from "@effect/sql/SqlError"
import type { Fragment } from "@effect/sql/Statement"
import type * as Effect from "effect/Effect"
import type * as Scope from "effect/Scope"
import type { StoreError } from "../errors.ts"
import type { Query } from "../rows.ts"
import type { Term } from "../search/terms.ts"

/** Work that one process does at a time. */
export type Job = "migrate" | "derive" | "index"

/** An event in the search index. */
export interface IndexEntry {
  readonly seq: number
  /** What its table is in order by, such as its minute. */
  readonly band: number
  readonly text: string
}

/** The index has several tables of one shape, and each of these is for one of them. */
export interface SearchIndex {
  readonly schema: (table: string) => ReadonlyArray<string>
  /** Statements that tune it, since format 2. */
  readonly settings: (table: string) => ReadonlyArray<string>
  readonly add: (table: string, entries: ReadonlyArray<IndexEntry>) => Query<unknown>
  readonly remove: (table: string, entries: ReadonlyArray<Omit<IndexEntry, "text">>) => Query<unknown>
  /** Selects `seq` and `band` of the entries that may hold all terms, from the last of two bands back to the first. */
  readonly candidates: (table: string, terms: ReadonlyArray<Term>, first: number, last: number) => Fragment
  /** Whether every candidate really holds them. */
  readonly isExact: boolean
}

/** Locks last until the transaction ends. To rule out deadlock, take a job's before machines', and each only once. */
export interface Dialect {
  /** A statement of the schema, which is written for SQLite, as this engine needs it. */
  readonly ddl: (statement: string) => string
  readonly hasTable: (name: string) => Query<boolean>
  /** Runs in turn before a migration's transaction, and at its start. */
  readonly beforeMigration: Effect.Effect<unknown, SqlError | StoreError, SqlClient>
  readonly startMigration: Query<unknown>
  /** Runs once the store is known to be in this release's format. */
  readonly tune: Effect.Effect<unknown, SqlError, SqlClient | Scope.Scope>
  readonly lockJob: (job: Job) => Query<unknown>
  /** Needed to write a machine's sessions or events. Machines share no rows, so they never conflict. */
  readonly lockMachines: (machines: ReadonlyArray<string>) => Query<unknown>
  /** Says that this transaction is about to take places in the log. */
  readonly announceAppend: Query<unknown>
  /** Waits for the transactions that have said so by now, and holds up none. */
  readonly awaitAppends: Query<unknown>
  /** The engine compresses large values, so bodies stay in their rows. */
  readonly compressesItself: boolean
  /** An aggregate: a column's distinct values, as JSON text. */
  readonly distinctJson: (column: string) => string
  /** Gives the space of deleted rows back. It needs next to no room itself. */
  readonly reclaim: Query<unknown>
  /** Writes the store anew, with no trace of deleted rows. False if a reader kept it from finishing. */
  readonly rewrite: Query<boolean>
  /** How much `rewrite` would have to write. */
  readonly fileBytes: Query<number>
  /** Reads the whole store, looking for damage. */
  readonly isSound: Query<boolean>
  readonly search: SearchIndex
}
