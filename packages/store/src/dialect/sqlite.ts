import type { SqlClient } from "@effect/sql/SqlClient"
import * as Effect from "effect/Effect"
import { isDiskFull } from "../errors.ts"
import type { Query } from "../rows.ts"
import { shelves, tableOf } from "../search/shelves.ts"
import { toWords } from "../search/words.ts"
import type { Dialect, SearchIndex } from "./contract.ts"

/** An event often fills most of a default page, which wastes the rest. */
export const pageSize = 16_384

/** A row's id is its band above its `seq`, which lets a search walk from the newest minute and stop early. */
const seqBits = 31

const search = (sql: SqlClient): SearchIndex => ({
  schema: (table) => [
    `CREATE VIRTUAL TABLE ${table} USING fts5 (words, content = '', contentless_delete = 1, tokenize = 'ascii')`
  ],
  // Merging as entries go would need much room at once, which a full disk lacks. `rewrite` merges afterwards.
  settings: (table) => [`INSERT INTO ${table} (${table}, rank) VALUES ('deletemerge', 0)`],
  add: (table, entries) =>
    sql.unsafe(
      `INSERT INTO ${table} (rowid, words) VALUES ${entries.map(() => `((? << ${seqBits}) | ?, ?)`).join()}`,
      // FTS5 writes a new segment whenever a row id is lower than the one before.
      entries
        .toSorted((a, b) => a.band - b.band || a.seq - b.seq)
        .flatMap(({ band, seq, text }) => [band, seq, toWords(text)])
    ),
  // As one value, since SQLite takes the square of their number to prepare a list of expressions.
  remove: (table, entries) => sql`
    DELETE FROM ${sql(table)} WHERE rowid IN (
      SELECT ((value ->> 0) << ${seqBits}) | (value ->> 1) FROM json_each(${JSON.stringify(entries.map(({ band, seq }) => [band, seq]))}))`,
  candidates: (table, terms, first, last) => sql`
    SELECT rowid & ${2 ** seqBits - 1} AS seq, rowid >> ${seqBits} AS band FROM ${sql(table)}
    WHERE ${sql(table)} MATCH ${terms.map(({ words, isWhole }) => `"${words.join(" ")}"${isWhole ? "" : "*"}`).join(" ")}
      AND rowid >= ${first} << ${seqBits} AND rowid < ${last + 1} << ${seqBits}
    ORDER BY rowid DESC`,
  isExact: true
})

/** Moves the log into the file and empties it, and says whether it could. Readers are waited for only so long. */
const emptyLog = (sql: SqlClient, waitMs: number): Query<boolean> =>
  Effect.acquireUseRelease(
    Effect.zipLeft(sql<{ timeout: number }>`PRAGMA busy_timeout`, sql.unsafe(`PRAGMA busy_timeout = ${waitMs}`)),
    () => Effect.map(sql<{ busy: number }>`PRAGMA wal_checkpoint(TRUNCATE)`, ([result]) => result?.busy === 0),
    ([before]) => Effect.ignore(sql.unsafe(`PRAGMA busy_timeout = ${before?.timeout}`))
  )

/** Each page that moves goes through the log, so where that does not fit, a few move at a time. */
const reclaim = (sql: SqlClient): Query<unknown> =>
  Effect.gen(function* () {
    const inSteps = Effect.repeat(
      Effect.all([
        emptyLog(sql, 0),
        sql`PRAGMA incremental_vacuum(16)`,
        sql`SELECT 1 FROM pragma_freelist_count WHERE freelist_count > 0`
      ]),
      { while: ([, , left]) => left.length > 0 }
    )
    // Emptying the log can take room in the file, and an attempt that fails would have used that up.
    yield* emptyLog(sql, 0)
    yield* Effect.catchIf(sql`PRAGMA incremental_vacuum`, isDiskFull, () => inSteps)
    yield* emptyLog(sql, 0)
  })

/** Every transaction holds the file's one write lock, so no other lock is needed, and places commit in order. */
export const sqlite = (sql: SqlClient): Dialect => ({
  ddl: (statement) => statement,
  hasTable: (name) => Effect.map(sql`SELECT 1 FROM sqlite_master WHERE name = ${name}`, (rows) => rows.length > 0),
  beforeMigration: Effect.gen(function* () {
    yield* sql.unsafe(`PRAGMA page_size = ${pageSize}`)
    yield* sql`PRAGMA auto_vacuum = INCREMENTAL`
    // SQLite does not wait for a lock when changing the journal mode.
    yield* Effect.retry(
      Effect.tapError(sql`PRAGMA journal_mode = WAL`, () => Effect.sleep(50)),
      { times: 100 }
    )
  }),
  startMigration: Effect.void,
  tune: Effect.gen(function* () {
    // The spool is emptied after a commit, so a commit must survive a power cut.
    yield* sql`PRAGMA synchronous = FULL`
    // Overwrites a deleted row where that costs no further write.
    yield* sql`PRAGMA secure_delete = FAST`
    // A large import changes the same index pages in every batch. These write them out less often.
    yield* sql`PRAGMA cache_size = -16000`
    yield* sql`PRAGMA wal_autocheckpoint = 4000`
    // Leaves the record in the one file, for those who copy it, unless that would mean waiting for a reader.
    yield* Effect.addFinalizer(() => Effect.ignore(emptyLog(sql, 0)))
  }),
  lockJob: () => Effect.void,
  lockMachines: () => Effect.void,
  announceAppend: Effect.void,
  awaitAppends: Effect.void,
  compressesItself: false,
  distinctJson: (column) => `json_group_array(DISTINCT ${column})`,
  reclaim: reclaim(sql),
  rewrite: Effect.gen(function* () {
    // The index keeps a removed entry's words until its segments are merged.
    for (const table of shelves.map(tableOf)) yield* sql`INSERT INTO ${sql(table)} (${sql(table)}) VALUES ('optimize')`
    yield* reclaim(sql)
    yield* sql`VACUUM`
    return yield* emptyLog(sql, 5000)
  }),
  fileBytes: Effect.map(
    sql<{ bytes: number }>`SELECT page_count * page_size AS bytes FROM pragma_page_count, pragma_page_size`,
    ([row]) => row?.bytes ?? 0
  ),
  isSound: Effect.map(
    sql`SELECT 1 FROM pragma_quick_check WHERE quick_check <> 'ok'
      UNION ALL SELECT 1 FROM events WHERE NOT (json_valid(head) AND json_valid(body)) LIMIT 1`,
    (faults) => faults.length === 0
  ),
  search: search(sql)
})
