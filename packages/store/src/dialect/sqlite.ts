import type { SqlClient } from "@effect/sql/SqlClient"
import * as Effect from "effect/Effect"
import { toWords } from "../search/words.ts"
import type { Dialect, SearchIndex } from "./dialect.ts"

/** An event often fills most of a default page, which wastes the rest. */
export const pageSize = 16_384

/** A row's id is its event's minute above its `seq`, which lets a search walk from the newest and stop early. */
const seqBits = 31
const rowid = `(? << ${seqBits}) | ?`

const search = (sql: SqlClient): SearchIndex => ({
  schema: ["CREATE VIRTUAL TABLE search USING fts5 (words, content = '', contentless_delete = 1, tokenize = 'ascii')"],
  add: (entries) =>
    sql.unsafe(
      `INSERT INTO search (rowid, words) VALUES ${entries.map(() => `(${rowid}, ?)`).join()}`,
      // FTS5 writes a new segment whenever a row id is lower than the one before.
      entries
        .toSorted((a, b) => a.minute - b.minute || a.seq - b.seq)
        .flatMap(({ minute, seq, text }) => [minute, seq, toWords(text)])
    ),
  remove: (entries) =>
    sql.unsafe(
      `DELETE FROM search WHERE rowid IN (${entries.map(() => rowid).join()})`,
      entries.flatMap(({ minute, seq }) => [minute, seq])
    ),
  compact: sql`INSERT INTO search (search) VALUES ('optimize')`,
  candidates: (terms, condition) => sql`
    search CROSS JOIN events e CROSS JOIN sessions s
    WHERE search MATCH ${terms.map((words) => `"${words.join(" ")}"*`).join(" ")}
      AND e.seq = search.rowid & ${2 ** seqBits - 1} AND s.ref = e.ref AND ${condition}
    ORDER BY search.rowid DESC`,
  confirms: () => true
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
    // A large import changes the same index pages in every batch. These write them out less often.
    yield* sql`PRAGMA cache_size = -32000`
    yield* sql`PRAGMA wal_autocheckpoint = 4000`
    // Leaves the record in the one file, for those who copy it, unless that would mean waiting for a reader.
    yield* Effect.addFinalizer(() =>
      Effect.ignore(Effect.zipRight(sql`PRAGMA busy_timeout = 0`, sql`PRAGMA wal_checkpoint(TRUNCATE)`))
    )
  }),
  lockJob: () => Effect.void,
  lockMachines: () => Effect.void,
  announceAppend: Effect.void,
  awaitAppends: Effect.void,
  distinctJson: (column) => `json_group_array(DISTINCT ${column})`,
  reclaim: sql`PRAGMA incremental_vacuum`,
  isSound: Effect.map(
    sql`SELECT 1 FROM pragma_quick_check WHERE quick_check <> 'ok'
      UNION ALL SELECT 1 FROM events WHERE NOT (json_valid(head) AND json_valid(body)) LIMIT 1`,
    (faults) => faults.length === 0
  ),
  search: search(sql)
})
