import { SqlClient } from "@effect/sql/SqlClient"
import type { SqlError } from "@effect/sql/SqlError"
import * as Effect from "effect/Effect"
import { StoreError } from "./errors.ts"

/** Only ever add to this list: each entry takes a released format to the next. Times are epoch milliseconds. */
const migrations: ReadonlyArray<ReadonlyArray<string>> = [
  [
    // `session` and `machine` are '' where there is none. `stale` marks a session whose derived rows are behind.
    `CREATE TABLE sessions (
      ref INTEGER PRIMARY KEY, agent TEXT NOT NULL, session TEXT NOT NULL, machine TEXT NOT NULL,
      stale INTEGER NOT NULL, username TEXT, host TEXT, repo TEXT,
      parent_session TEXT, cwd TEXT, title TEXT, started_at INTEGER, ended_at INTEGER,
      prompts INTEGER, messages INTEGER, calls INTEGER, failed INTEGER, pruned_to INTEGER NOT NULL DEFAULT -1,
      UNIQUE (session, agent, machine))`,
    "CREATE INDEX sessions_stale ON sessions (ref) WHERE stale = 1",
    "CREATE INDEX sessions_by_end ON sessions (ended_at)",
    // AUTOINCREMENT, so that a reader's place in the log is never given to a later event.
    `CREATE TABLE events (
      seq INTEGER PRIMARY KEY AUTOINCREMENT, id TEXT NOT NULL, machine TEXT NOT NULL, ref INTEGER NOT NULL, time INTEGER NOT NULL,
      head TEXT NOT NULL, body TEXT NOT NULL, UNIQUE (id, machine))`,
    "CREATE INDEX events_by_session ON events (ref)",
    // The records that a fork may copy, by session. `live` marks one that a route other than history saw there.
    `CREATE TABLE originals (
      ref INTEGER NOT NULL, original TEXT NOT NULL, live INTEGER NOT NULL,
      PRIMARY KEY (ref, original, live)) WITHOUT ROWID`,
    "CREATE INDEX originals_by_key ON originals (original)",
    // How far each unit of history has been read. It has a revision once that was to its end.
    "CREATE TABLE checkpoints (unit TEXT PRIMARY KEY, revision TEXT, position TEXT)",
    `CREATE TABLE tokens (
      name TEXT PRIMARY KEY, role TEXT NOT NULL, hash TEXT NOT NULL UNIQUE, created_at INTEGER NOT NULL,
      last_used_at INTEGER, expires_at INTEGER)`,
    `CREATE TABLE cursors (
      name TEXT PRIMARY KEY, place INTEGER NOT NULL, refused INTEGER NOT NULL, failures INTEGER NOT NULL,
      error TEXT, refusal TEXT, delivered_at INTEGER, retry_at INTEGER)`,
    // The rest is derived from events. `seq` is a thing's first event, and `events` lists them all.
    `CREATE TABLE calls (
      ref INTEGER NOT NULL, seq INTEGER NOT NULL, time INTEGER NOT NULL, cwd TEXT, tool TEXT NOT NULL,
      kind TEXT NOT NULL, outcome TEXT NOT NULL, open INTEGER NOT NULL, duration_ms REAL, events TEXT NOT NULL,
      PRIMARY KEY (ref, seq)) WITHOUT ROWID`,
    "CREATE INDEX calls_by_time ON calls (time, seq)",
    // The failed and denied calls. `version` is 0 until a call is labelled.
    `CREATE TABLE failures (
      ref INTEGER NOT NULL, seq INTEGER NOT NULL, time INTEGER NOT NULL, outcome TEXT NOT NULL,
      version INTEGER NOT NULL DEFAULT 0, pattern TEXT, input TEXT, error TEXT, PRIMARY KEY (ref, seq)) WITHOUT ROWID`,
    "CREATE INDEX failures_by_version ON failures (version)",
    "CREATE INDEX failures_by_pattern ON failures (outcome, pattern, time)",
    // The calls that a rule rewrote or denied.
    `CREATE TABLE rulings (
      ref INTEGER NOT NULL, seq INTEGER NOT NULL, time INTEGER NOT NULL, outcome TEXT NOT NULL, rule TEXT NOT NULL,
      PRIMARY KEY (ref, seq)) WITHOUT ROWID`,
    "CREATE INDEX rulings_by_rule ON rulings (rule, time, outcome)",
    `CREATE TABLE texts (
      ref INTEGER NOT NULL, seq INTEGER NOT NULL, time INTEGER NOT NULL, type TEXT NOT NULL, events TEXT NOT NULL,
      PRIMARY KEY (ref, seq)) WITHOUT ROWID`,
    `CREATE TABLE usage (
      ref INTEGER NOT NULL, time INTEGER NOT NULL, model TEXT, input INTEGER NOT NULL, output INTEGER NOT NULL,
      cache_read INTEGER NOT NULL, cache_write INTEGER NOT NULL, cost_usd REAL, covered INTEGER NOT NULL)`,
    "CREATE INDEX usage_by_session ON usage (ref)",
    // A session's calls, summed, so that all-time figures need not read every call.
    `CREATE TABLE tallies (
      ref INTEGER NOT NULL, tool TEXT NOT NULL, kind TEXT NOT NULL, outcome TEXT NOT NULL, count INTEGER NOT NULL,
      timed INTEGER NOT NULL, total_ms REAL, max_ms REAL, PRIMARY KEY (ref, tool, kind, outcome)) WITHOUT ROWID`,
    "CREATE TABLE turns (ref INTEGER NOT NULL, seq INTEGER NOT NULL, time INTEGER NOT NULL, duration_ms REAL NOT NULL)",
    "CREATE INDEX turns_by_session ON turns (ref)",
    "CREATE INDEX turns_by_duration ON turns (duration_ms, time)",
    `CREATE TABLE loops (
      ref INTEGER NOT NULL, seq INTEGER NOT NULL, count INTEGER NOT NULL, failed INTEGER NOT NULL,
      PRIMARY KEY (ref, seq)) WITHOUT ROWID`,
    `CREATE VIRTUAL TABLE search USING fts5 (
      words, content = '', contentless_delete = 1, tokenize = 'unicode61 remove_diacritics 2')`,
    "CREATE TABLE search_progress AS SELECT 0 AS seq"
  ]
]

/** The version of the stored format that this release writes. */
export const formatVersion: number = migrations.length

const storedVersion = Effect.gen(function* () {
  const sql = yield* SqlClient
  const tables = yield* sql`SELECT 1 FROM sqlite_master WHERE name = 'migrations'`
  const [row] = tables.length > 0 ? yield* sql<{ version: number }>`SELECT max(version) AS version FROM migrations` : []
  const version = row?.version ?? 0
  if (version <= formatVersion) return version
  const message = `it has format ${version}, and this hookline knows only up to ${formatVersion}. Upgrade hookline`
  return yield* new StoreError({ message })
})

/** Brings the store up to date in one transaction. A store from a newer release is refused before any write. */
export const migrate: Effect.Effect<void, SqlError | StoreError, SqlClient> = Effect.gen(function* () {
  const sql = yield* SqlClient
  if ((yield* storedVersion) === formatVersion) return
  // An event often fills most of a default page, which wastes the rest.
  yield* sql`PRAGMA page_size = 16384`
  yield* sql`PRAGMA auto_vacuum = INCREMENTAL`
  // SQLite does not wait for a lock when changing the journal mode.
  yield* Effect.retry(
    Effect.tapError(sql`PRAGMA journal_mode = WAL`, () => Effect.sleep(50)),
    { times: 100 }
  )
  yield* sql.withTransaction(
    Effect.gen(function* () {
      yield* sql`CREATE TABLE IF NOT EXISTS migrations (version INTEGER PRIMARY KEY)`
      for (let version = yield* storedVersion; version < formatVersion; version++) {
        for (const statement of migrations[version] ?? []) yield* sql.unsafe(statement)
        yield* sql`INSERT INTO migrations (version) VALUES (${version + 1})`
      }
    })
  )
})
