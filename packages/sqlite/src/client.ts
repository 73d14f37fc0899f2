import * as Reactivity from "@effect/experimental/Reactivity"
import * as SqlClient from "@effect/sql/SqlClient"
import type { Connection } from "@effect/sql/SqlConnection"
import { SqlError } from "@effect/sql/SqlError"
import { makeCompilerSqlite } from "@effect/sql/Statement"
import * as Effect from "effect/Effect"
import * as Layer from "effect/Layer"
import * as Stream from "effect/Stream"
import { type DatabaseOptions, openDatabase } from "./database.ts"
import type { Database, Row, Statement, Value } from "./engine.ts"

const toSqlError = (cause: unknown): SqlError =>
  new SqlError({ cause, message: cause instanceof Error ? cause.message : String(cause) })

const preparedLimit = 200

/** The engine is synchronous, so a long run of statements would keep Ctrl-C and every request waiting. */
const breathEveryMs = 20

type Around = <A>(statement: Effect.Effect<A, SqlError>) => Effect.Effect<A, SqlError>

/** `performance` is slow to load, which a short run would notice. */
const now = (): number => process.uptime() * 1000

const makeBreathing = (): Around => {
  let last = now()
  const breathe = Effect.async<void>((resume) => {
    setImmediate(() => {
      last = now()
      resume(Effect.void)
    })
  })
  return (statement) =>
    Effect.suspend(() => (now() - last > breathEveryMs ? Effect.zipRight(breathe, statement) : statement))
}

const connect = (database: Database, around: Around): Connection => {
  const prepared = new Map<string, Statement>()
  const prepare = (sql: string): Statement => {
    const statement = prepared.get(sql) ?? database.prepare(sql)
    if (prepared.size >= preparedLimit) prepared.clear()
    prepared.set(sql, statement)
    return statement
  }
  const rows = (sql: string, parameters: ReadonlyArray<unknown>): Effect.Effect<Array<Row>, SqlError> =>
    around(Effect.try({ try: () => prepare(sql).all(...(parameters as ReadonlyArray<Value>)), catch: toSqlError }))
  const execute: Connection["execute"] = (sql, parameters, transform) =>
    transform ? Effect.map(rows(sql, parameters), transform) : rows(sql, parameters)
  return {
    execute,
    // A full disk makes SQLite roll back by itself. Failing to do so again would hide that cause.
    executeUnprepared: (...query) =>
      query[0] === "ROLLBACK"
        ? Effect.catchIf(
            execute(...query),
            ({ message }) => /no transaction is active/.test(message),
            () => Effect.succeed([])
          )
        : execute(...query),
    executeRaw: rows,
    executeValues: (sql, parameters) => Effect.map(rows(sql, parameters), (all) => all.map(Object.values)),
    executeStream: (...query) => Stream.fromIterableEffect(execute(...query))
  }
}

/** A `SqlClient` on one connection to a file. Its transactions take the write lock first, so they wait for others. */
export const layer = (path: string, options?: DatabaseOptions): Layer.Layer<SqlClient.SqlClient, SqlError> =>
  Layer.scoped(
    SqlClient.SqlClient,
    Effect.gen(function* () {
      const database = yield* Effect.acquireRelease(
        Effect.tryPromise({ try: () => openDatabase(path, options), catch: toSqlError }),
        (open) => Effect.ignore(Effect.try(() => open.close()))
      )
      const [turn, breathing] = [yield* Effect.makeSemaphore(1), makeBreathing()]
      const inTurn = connect(database, (statement) => breathing(turn.withPermits(1)(statement)))
      return yield* SqlClient.make({
        acquirer: Effect.succeed(inTurn),
        transactionAcquirer: Effect.as(
          Effect.acquireRelease(turn.take(1), () => turn.release(1)),
          connect(database, breathing)
        ),
        beginTransaction: options?.readOnly ? "BEGIN" : "BEGIN IMMEDIATE",
        compiler: makeCompilerSqlite(),
        spanAttributes: [["db.system.name", "sqlite"]]
      })
    })
  ).pipe(Layer.provide(Reactivity.layer))
