import type { SqlClient } from "@effect/sql/SqlClient"
import type { SqlError } from "@effect/sql/SqlError"
import * as Sqlite from "@hookline/sqlite"
import * as Effect from "effect/Effect"
import * as Layer from "effect/Layer"
import * as Redacted from "effect/Redacted"
import type { PoolConfig } from "pg"
import { StoreError } from "./errors.ts"
import { hasLog, isFromNewerRelease } from "./newer-file.ts"

/** A database to keep the record in. */
export interface Database {
  readonly engine: "sqlite" | "postgres"
  /** What errors call it. It holds no password. */
  readonly name: string
  readonly client: Layer.Layer<SqlClient, SqlError | StoreError>
  /** What to do about an error, by its text. */
  readonly fixes: ReadonlyArray<readonly [RegExp, string]>
}

export const sqliteAt = (path: string): Database => ({
  engine: "sqlite",
  name: path,
  client: Layer.unwrapEffect(
    Effect.gen(function* () {
      // Without a log, `migrate` refuses it just as harmlessly.
      if ((yield* hasLog(path)) && (yield* isFromNewerRelease(path)))
        return yield* new StoreError({ message: "it is from a newer release. Upgrade hookline" })
      return Sqlite.layer(path)
    })
  ),
  fixes: [
    [
      /malformed|damaged|corrupt|not a database|unsupported file format|JSON|no such (table|column)|already exists/,
      "`hookline recover` moves what can be read into a new one, and keeps the old."
    ],
    [/locked|busy/, "Another program is holding it. Try again."],
    [/full|I\/O/, "Free some disk space."],
    [/readonly|unable to open/i, "Check the file's and its folder's permissions."]
  ]
})

/** These override the server's and the role's defaults. */
const settings = `
  SET search_path = hookline;
  SET default_transaction_isolation = 'read committed';
  SET jit = off;
  -- A relay that vanishes gives its locks up, before those who wait for them give up.
  SET idle_in_transaction_session_timeout = '60s';
  SET lock_timeout = '90s';
  -- An acknowledged event must survive a crash. Every other value is at least as safe.
  SELECT set_config('synchronous_commit', 'on', false) WHERE current_setting('synchronous_commit') = 'off'`

const badUrl = new StoreError({
  message:
    "The database URL cannot be read. It looks like postgres://USER:PASSWORD@HOST:5432/DATABASE, with any @ / ? # or % in the password percent-encoded."
})

/** An @ after the host means that a password was cut in two, and its parts would be shown as host and database. */
const urlForm = /^postgres(ql)?:\/\/[^/?#]*([/?][^@#]*)?$/

/** Loads the driver, which no user of SQLite waits for. */
export const postgresAt = (url: Redacted.Redacted<string>): Effect.Effect<Database, StoreError> =>
  Effect.gen(function* () {
    const connectionString = Redacted.value(url)
    if (!urlForm.test(connectionString)) return yield* badUrl
    const [{ Client, Pool, TypeOverrides, types }, PgClient] = yield* Effect.promise(() =>
      Promise.all([import("pg"), import("@effect/sql-pg/PgClient")])
    )
    const { host, port, database } = yield* Effect.try({
      try: () => new Client({ connectionString }),
      // The parser's own error may quote the URL. A certificate that is missing is safe to name.
      catch: (cause) =>
        cause instanceof Error && "syscall" in cause
          ? new StoreError({ message: `The database URL names a file that cannot be read: ${cause.message}` })
          : badUrl
    })
    const numbers = new TypeOverrides()
    for (const type of [types.builtins.INT8, types.builtins.NUMERIC]) numbers.setTypeParser(type, Number)
    const config: PoolConfig = {
      connectionString,
      types: numbers,
      application_name: "hookline",
      connectionTimeoutMillis: 5000,
      keepAlive: true,
      keepAliveInitialDelayMillis: 10_000,
      onConnect: (client) => client.on("error", () => {}).query(settings)
    }
    // The pool drops a connection that breaks while idle, and would end the process if no one listened.
    const acquire = Effect.acquireRelease(
      Effect.sync(() => new Pool(config).on("error", () => {})),
      (pool) => Effect.promise(() => pool.end()).pipe(Effect.interruptible, Effect.timeoutOption("1 second"))
    )
    return {
      engine: "postgres",
      name: `PostgreSQL at ${host}:${port}/${database}`,
      client: PgClient.layerFromPool({ acquire }),
      fixes: [
        [/password|pg_hba|does not exist/, "Check the user, password and database in its URL."],
        [/permission denied/, "The user needs CREATE on the database, or to own its schema `hookline`."],
        [/lock timeout/, "Another program is holding it. Try again."],
        [/\bE[A-Z_]{5,}\b|connect|database system is/i, "Check that it is running and can be reached."]
      ]
    }
  })
