import { SqlClient } from "@effect/sql/SqlClient"
import type { SqlError } from "@effect/sql/SqlError"
import * as Effect from "effect/Effect"
import { Dialect } from "./dialect/dialect.ts"
import { StoreError } from "./errors.ts"
import { redateStoredEvents } from "./redate.ts"

/** Only ever add to this list: each entry takes a released format to the next. Times are epoch milliseconds. */
const migrations: ReadonlyArray<(dialect: Dialect, isUpgrade: boolean) => ReadonlyArray<string>> = [
  ({ search }) => [
    // `session` and `machine` are '' where there is none. `stale` counts the changes that its derived rows lack.
    `CREATE TABLE sessions (
      ref INTEGER PRIMARY KEY AUTOINCREMENT, agent TEXT NOT NULL, session TEXT NOT NULL, machine TEXT NOT NULL,
      stale INTEGER NOT NULL, username TEXT, host TEXT, repo TEXT,
      parent_session TEXT, cwd TEXT, title TEXT, started_at INTEGER, ended_at INTEGER,
      prompts INTEGER, messages INTEGER, calls INTEGER, failed INTEGER, pruned_to INTEGER NOT NULL DEFAULT -1,
      UNIQUE (session, agent, machine))`,
    "CREATE INDEX sessions_stale ON sessions (ref) WHERE stale > 0",
    "CREATE INDEX sessions_by_end ON sessions (ended_at, ref)",
    // AUTOINCREMENT, so that a reader's place in the log is never given to a later event.
    `CREATE TABLE events (
      seq INTEGER PRIMARY KEY AUTOINCREMENT, id TEXT NOT NULL, machine TEXT NOT NULL, ref INTEGER NOT NULL, time INTEGER NOT NULL,
      head TEXT NOT NULL, body TEXT NOT NULL, UNIQUE (id, machine))`,
    "CREATE INDEX events_by_session ON events (ref, seq)",
    // The records that a fork may copy, by session. `live` marks one that a route other than history saw there.
    `CREATE TABLE originals (
      ref INTEGER NOT NULL, original TEXT NOT NULL, live INTEGER NOT NULL,
      PRIMARY KEY (ref, original, live)) WITHOUT ROWID`,
    "CREATE INDEX originals_by_key ON originals (original)",
    // How far each unit of history has been read. It has a revision once that was to its end.
    "CREATE TABLE checkpoints (id TEXT PRIMARY KEY, unit TEXT NOT NULL, revision TEXT, position TEXT)",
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
    // The failed and denied calls. `version` is 0 until a call is labelled. `digest` stands for a pattern of any length.
    `CREATE TABLE failures (
      ref INTEGER NOT NULL, seq INTEGER NOT NULL, time INTEGER NOT NULL, outcome TEXT NOT NULL,
      version INTEGER NOT NULL DEFAULT 0, digest TEXT, pattern TEXT, input TEXT, error TEXT,
      PRIMARY KEY (ref, seq)) WITHOUT ROWID`,
    "CREATE INDEX failures_by_version ON failures (version)",
    "CREATE INDEX failures_by_pattern ON failures (outcome, digest, time)",
    // The calls that a rule rewrote or denied.
    `CREATE TABLE rulings (
      ref INTEGER NOT NULL, seq INTEGER NOT NULL, time INTEGER NOT NULL, outcome TEXT NOT NULL, rule TEXT NOT NULL,
      PRIMARY KEY (ref, seq)) WITHOUT ROWID`,
    "CREATE INDEX rulings_by_rule ON rulings (rule, time, outcome)",
    `CREATE TABLE texts (
      ref INTEGER NOT NULL, seq INTEGER NOT NULL, time INTEGER NOT NULL, type TEXT NOT NULL, events TEXT NOT NULL,
      PRIMARY KEY (ref, seq)) WITHOUT ROWID`,
    "CREATE INDEX texts_by_time ON texts (time)",
    `CREATE TABLE usage (
      ref INTEGER NOT NULL, time INTEGER NOT NULL, model TEXT, input REAL NOT NULL, output REAL NOT NULL,
      cache_read REAL NOT NULL, cache_write REAL NOT NULL, cost_usd REAL, covered INTEGER NOT NULL)`,
    "CREATE INDEX usage_by_session ON usage (ref)",
    "CREATE INDEX usage_by_time ON usage (time)",
    // The rows of three tables, summed by session and quarter hour.
    `CREATE TABLE calls_tallies (
      ref INTEGER NOT NULL, time INTEGER NOT NULL, cwd TEXT, tool TEXT NOT NULL, kind TEXT NOT NULL,
      outcome TEXT NOT NULL, count INTEGER NOT NULL, timed INTEGER NOT NULL, total_ms REAL, max_ms REAL)`,
    "CREATE TABLE texts_tallies (ref INTEGER NOT NULL, time INTEGER NOT NULL, type TEXT NOT NULL, count INTEGER NOT NULL)",
    `CREATE TABLE usage_tallies (
      ref INTEGER NOT NULL, time INTEGER NOT NULL, model TEXT, covered INTEGER NOT NULL, input REAL NOT NULL,
      output REAL NOT NULL, cache_read REAL NOT NULL, cache_write REAL NOT NULL, cost_usd REAL)`,
    ...["calls_tallies", "texts_tallies", "usage_tallies"].flatMap((table) => [
      `CREATE INDEX ${table}_by_session ON ${table} (ref)`,
      `CREATE INDEX ${table}_by_time ON ${table} (time)`
    ]),
    "CREATE TABLE turns (ref INTEGER NOT NULL, seq INTEGER NOT NULL, time INTEGER NOT NULL, duration_ms REAL NOT NULL)",
    "CREATE INDEX turns_by_session ON turns (ref)",
    "CREATE INDEX turns_by_duration ON turns (duration_ms, time)",
    `CREATE TABLE loops (
      ref INTEGER NOT NULL, seq INTEGER NOT NULL, count INTEGER NOT NULL, failed INTEGER NOT NULL,
      PRIMARY KEY (ref, seq)) WITHOUT ROWID`,
    ...search.schema("search"),
    "CREATE TABLE search_progress (seq INTEGER PRIMARY KEY)",
    "INSERT INTO search_progress (seq) VALUES (0)"
  ],
  ({ search }, isUpgrade) => [
    ...search.settings("search"),
    "CREATE TABLE marks (name TEXT PRIMARY KEY, value INTEGER NOT NULL)",
    "CREATE TABLE revoked_tokens (hash TEXT PRIMARY KEY)",
    "ALTER TABLE cursors ADD COLUMN failed_at INTEGER",
    // The stretches of the log, each after one place and up to another, of which an outlet refused a part.
    "CREATE TABLE refusals (name TEXT NOT NULL, from_place INTEGER NOT NULL, to_place INTEGER NOT NULL)",
    "INSERT INTO refusals SELECT name, 0, place FROM cursors WHERE refused > 0",
    ...(isUpgrade
      ? [
          "INSERT INTO marks SELECT 'unscrubbed_to', coalesce(max(seq), -1) FROM events",
          `INSERT INTO marks VALUES ('revocations_since', ${Date.now()})`
        ]
      : [])
  ],
  () => [
    // Leads from each further event of a call or a text to the first, so that SQL can filter events by their thing.
    `CREATE TABLE parts (
      ref INTEGER NOT NULL, seq INTEGER NOT NULL, thing INTEGER NOT NULL, PRIMARY KEY (ref, seq)) WITHOUT ROWID`,
    "UPDATE sessions SET stale = stale + 1"
  ],
  () => [
    "ALTER TABLE checkpoints ADD COLUMN reader INTEGER NOT NULL DEFAULT 1",
    "ALTER TABLE checkpoints ADD COLUMN unknown_kinds TEXT",
    "CREATE TABLE corrections (place INTEGER PRIMARY KEY AUTOINCREMENT, seq INTEGER NOT NULL)",
    "ALTER TABLE cursors ADD COLUMN corrected INTEGER NOT NULL DEFAULT 0",
    // `project` is null until it is worked out from the other two, `repo` and `cwd`.
    ...["branch", "checkout", "project"].map((name) => `ALTER TABLE sessions ADD COLUMN ${name} TEXT`),
    // A folder may be longer than PostgreSQL lets an entry be.
    "CREATE INDEX sessions_by_folder ON sessions (machine, substr(cwd, 1, 256))",
    "CREATE INDEX sessions_without_project ON sessions (machine) WHERE project IS NULL AND cwd IS NOT NULL",
    // What tells an original from its forks. Pruning leaves these, and one that is pruned already keeps its rank.
    "ALTER TABLE originals ADD COLUMN of_subagent INTEGER NOT NULL DEFAULT 0",
    "ALTER TABLE sessions ADD COLUMN first_at INTEGER",
    "ALTER TABLE sessions ADD COLUMN has_parent INTEGER NOT NULL DEFAULT 0",
    `UPDATE sessions SET first_at = (SELECT min(time) FROM events e WHERE e.ref = sessions.ref)
      WHERE ref IN (SELECT ref FROM originals)`,
    `UPDATE sessions SET first_at = coalesce((
      SELECT min(s.first_at) FROM originals a, originals b, sessions s
      WHERE a.ref = sessions.ref AND b.original = a.original AND b.ref >= a.ref AND s.ref = b.ref
    ), 0) WHERE pruned_to >= 0`,
    // `terms` has all that the price of a row's tokens depends on. `seq` is the report that gave the row its time.
    "DROP TABLE usage",
    "DROP TABLE usage_tallies",
    `CREATE TABLE usage (
      ref INTEGER NOT NULL, seq INTEGER, time INTEGER NOT NULL, model TEXT, terms TEXT NOT NULL, input REAL NOT NULL,
      output REAL NOT NULL, cache_read REAL NOT NULL, cache_write REAL NOT NULL, cache_write_hour REAL NOT NULL,
      cost_usd REAL)`,
    `CREATE TABLE usage_tallies (
      ref INTEGER NOT NULL, time INTEGER NOT NULL, model TEXT, terms TEXT NOT NULL, input REAL NOT NULL,
      output REAL NOT NULL, cache_read REAL NOT NULL, cache_write REAL NOT NULL, cache_write_hour REAL NOT NULL,
      cost_usd REAL)`,
    ...["usage", "usage_tallies"].flatMap((table) => [
      `CREATE INDEX ${table}_by_session ON ${table} (ref)`,
      `CREATE INDEX ${table}_by_time ON ${table} (time)`
    ]),
    // What a failure cost until its next attempt. `sequels` has what labelling picks that from.
    ...["calls", "ms", "tokens", "weight"].map((name) => `ALTER TABLE failures ADD COLUMN lost_${name} REAL`),
    "DROP INDEX failures_by_pattern",
    "CREATE INDEX failures_by_pattern ON failures (outcome, digest, time, lost_calls, lost_ms, lost_tokens, lost_weight)",
    `CREATE TABLE sequels (
      ref INTEGER NOT NULL, seq INTEGER NOT NULL, sequel TEXT NOT NULL, PRIMARY KEY (ref, seq)) WITHOUT ROWID`,
    // Users have noted the ids of paths, which are the starts of digests. These lead from an old one to its calls.
    "CREATE TABLE former_digests (digest TEXT NOT NULL, ref INTEGER NOT NULL, seq INTEGER NOT NULL)",
    "INSERT INTO former_digests SELECT digest, ref, seq FROM failures WHERE digest IS NOT NULL",
    "UPDATE sessions SET stale = stale + 1"
  ],
  ({ search }) => [
    // The index now also has inputs, diffs and decisions. The next search builds it again.
    "DROP TABLE search",
    ...search.schema("search"),
    ...search.settings("search"),
    "UPDATE search_progress SET seq = 0",
    "UPDATE sessions SET stale = stale + 1"
  ],
  ({ compressesItself }) => [
    // `grown` counts those of the `stale` changes that only added events. `shares` says that another session holds some
    // of its records. `unsettled` is the number of its events that the last attempt at a settlement left over.
    ...["grown", "shares", "unsettled"].map(
      (name) => `ALTER TABLE sessions ADD COLUMN ${name} INTEGER NOT NULL DEFAULT 0`
    ),
    `UPDATE sessions SET shares = 1 WHERE ref IN (
      SELECT a.ref FROM originals a JOIN originals b ON b.original = a.original AND b.ref <> a.ref)`,
    // The times in a long session from which it can be derived without what came before.
    `CREATE TABLE settlements (
      ref INTEGER NOT NULL, cut TEXT NOT NULL, ties TEXT NOT NULL, carry TEXT NOT NULL, PRIMARY KEY (ref, cut))`,
    "DROP INDEX usage_by_session",
    "CREATE INDEX usage_by_session ON usage (ref, time)",
    // An event's `body` may now be a place in one of these, as `[block,line]`. No number is ever used twice.
    "CREATE TABLE blocks (block INTEGER PRIMARY KEY AUTOINCREMENT, data BLOB NOT NULL)",
    ...(compressesItself ? [] : ["INSERT INTO marks SELECT 'unpacked_to', coalesce(max(seq), 0) FROM events"]),
    `CREATE INDEX events_of_runs ON events (time) WHERE head LIKE '%"type":"command.ran"%'`
  ],
  ({ search }) => [
    // The index now has a table for each kind of text. The next search builds it again.
    "DROP TABLE search",
    ...["search_prompts", "search_messages", "search_inputs", "search_outputs"].flatMap((table) => [
      ...search.schema(table),
      ...search.settings(table)
    ]),
    "UPDATE search_progress SET seq = 0",
    // `context` is all input of a single request. `branch` is there where it is not the session's first.
    "ALTER TABLE usage ADD COLUMN subagent TEXT NOT NULL DEFAULT ''",
    "ALTER TABLE usage ADD COLUMN context REAL",
    ...["changed", "branch"].map((name) => `ALTER TABLE usage ADD COLUMN ${name} TEXT`),
    "DROP TABLE usage_tallies",
    `CREATE TABLE usage_tallies (
      ref INTEGER NOT NULL, time INTEGER NOT NULL, model TEXT, terms TEXT NOT NULL, subagent TEXT NOT NULL, branch TEXT,
      input REAL NOT NULL, output REAL NOT NULL, cache_read REAL NOT NULL, cache_write REAL NOT NULL,
      cache_write_hour REAL NOT NULL, cost_usd REAL, long_read REAL NOT NULL)`,
    "CREATE INDEX usage_tallies_by_session ON usage_tallies (ref)",
    "CREATE INDEX usage_tallies_by_time ON usage_tallies (time)",
    `CREATE TABLE compactions (
      ref INTEGER NOT NULL, seq INTEGER NOT NULL, time INTEGER NOT NULL, subagent TEXT NOT NULL,
      PRIMARY KEY (ref, seq)) WITHOUT ROWID`,
    `CREATE TABLE quotas (
      ref INTEGER NOT NULL, seq INTEGER NOT NULL, time INTEGER NOT NULL, name TEXT NOT NULL, plan TEXT, used REAL,
      used_percent REAL, window_minutes REAL, resets_at INTEGER, PRIMARY KEY (ref, seq)) WITHOUT ROWID`,
    // 1 if its events may name more than one branch.
    "ALTER TABLE sessions ADD COLUMN switched INTEGER NOT NULL DEFAULT 0",
    // The one remote that the sessions of its project name. It is worked out with `project`.
    "ALTER TABLE sessions ADD COLUMN project_repo TEXT",
    "UPDATE sessions SET stale = stale + 1, project = NULL, switched = CASE WHEN branch IS NULL THEN 0 ELSE 1 END"
  ],
  () => [
    // One row for each rule that stopped something, or would have. `seq` is the first event of its call, as in `calls`.
    // `event` is the decision, and `place` tells apart the rows of one time.
    `CREATE TABLE decisions (
      ref INTEGER NOT NULL, seq INTEGER NOT NULL, place INTEGER NOT NULL, time INTEGER NOT NULL, event INTEGER NOT NULL,
      rule TEXT NOT NULL, verdict TEXT NOT NULL, action TEXT NOT NULL, cwd TEXT, tool TEXT, kind TEXT, outcome TEXT,
      PRIMARY KEY (ref, seq, place)) WITHOUT ROWID`,
    "CREATE INDEX decisions_by_time ON decisions (time, place)",
    // What machines last said of themselves. Several senders may share the token that `machine` names.
    `CREATE TABLE reports (
      machine TEXT NOT NULL, sender TEXT NOT NULL, time INTEGER NOT NULL, sound INTEGER NOT NULL, report TEXT NOT NULL,
      PRIMARY KEY (machine, sender))`,
    // The hash of the policy that relays hand out, which is '' for none.
    "CREATE TABLE served_policy (one INTEGER PRIMARY KEY, hash TEXT NOT NULL)",
    // The events that had a value which cannot be real.
    `CREATE TABLE set_aside (
      ref INTEGER NOT NULL, seq INTEGER NOT NULL, time INTEGER NOT NULL, model TEXT, PRIMARY KEY (ref, seq)) WITHOUT ROWID`,
    "UPDATE sessions SET stale = stale + 1"
  ]
]

/** The version of the stored format that this release writes. */
export const formatVersion: number = migrations.length

const storedVersion = Effect.gen(function* () {
  const sql = yield* SqlClient
  const isMade = yield* (yield* Dialect).hasTable("migrations")
  const [row] = isMade ? yield* sql<{ version: number }>`SELECT max(version) AS version FROM migrations` : []
  const version = row?.version ?? 0
  if (version <= formatVersion) return version
  const message = `it is from a newer release, with format ${version} where this one knows up to ${formatVersion}. Upgrade hookline`
  return yield* new StoreError({ message })
})

/** Brings the store up to date in one transaction. A store from a newer release is refused before any write. */
export const migrate: Effect.Effect<void, SqlError | StoreError, SqlClient> = Effect.gen(function* () {
  const [sql, dialect] = [yield* SqlClient, yield* Dialect]
  if ((yield* storedVersion) === formatVersion) return
  yield* dialect.beforeMigration
  yield* sql.withTransaction(
    Effect.gen(function* () {
      yield* dialect.lockJob("migrate")
      yield* dialect.startMigration
      yield* sql`CREATE TABLE IF NOT EXISTS migrations (version INTEGER PRIMARY KEY)`
      const found = yield* storedVersion
      for (let version = found; version < formatVersion; version++) {
        for (const statement of migrations[version]?.(dialect, found > 0) ?? [])
          yield* sql.unsafe(dialect.ddl(statement))
        yield* sql`INSERT INTO migrations (version) VALUES (${version + 1})`
      }
      if (found > 0 && found < 8) yield* redateStoredEvents
    })
  )
})
