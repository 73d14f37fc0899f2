// Which of another store's tokens may be let in. A revoked one must never come back.

import { SqlClient } from "@effect/sql/SqlClient"
import type { Row } from "@hookline/sqlite"
import * as Clock from "effect/Clock"
import * as Effect from "effect/Effect"
import { markOf, setMark } from "./marks.ts"
import { insertAll, type Query } from "./rows.ts"

/** What became of another store's tokens. */
export interface SalvagedTokens {
  /** The number that now work here. */
  readonly tokens: number
  /** The names of those that were revoked here, or may have been. */
  readonly leftOut: ReadonlyArray<string>
}

/** Adds a file's tokens, and its memory of revoked ones. `rows` gives what can be read of a query's answer. A file that `wasOurs` held this store's record. */
export const salvageTokens = (rows: (query: string) => ReadonlyArray<Row>, wasOurs: boolean): Query<SalvagedTokens> =>
  Effect.gen(function* () {
    const sql = yield* SqlClient
    const hashesIn = (table: string) =>
      Effect.map(
        sql<{ hash: string }>`SELECT hash FROM ${sql(table)}`,
        (found) => new Set(found.map(({ hash }) => hash))
      )
    const [since, now] = [yield* markOf("revocations_since"), yield* Clock.currentTimeMillis]
    yield* insertAll("revoked_tokens", rows("SELECT hash FROM revoked_tokens"))
    yield* sql`DELETE FROM tokens WHERE hash IN (SELECT hash FROM revoked_tokens)`
    const revoked = yield* hashesIn("revoked_tokens")
    const offered = rows(`SELECT * FROM tokens WHERE expires_at IS NULL OR expires_at > ${now}`)
    yield* insertAll(
      "tokens",
      offered.filter(({ hash, created_at }) => !revoked.has(String(hash)) && Number(created_at) >= since)
    )
    // A damaged file, or one in format 1, does not say what was revoked in it, so an older copy must bring no token back.
    const [theirs] = rows(
      "SELECT coalesce(max(value), 0) AS since, (SELECT count(*) FROM revoked_tokens) FROM marks WHERE name = 'revocations_since'"
    )
    if (wasOurs || rows("SELECT 1 FROM migrations").length > 0)
      yield* setMark("revocations_since", Math.max(since, Number(theirs?.since ?? now)))
    const valid = yield* hashesIn("tokens")
    const leftOut = offered.filter(({ hash }) => !valid.has(String(hash))).map(({ name }) => String(name))
    return { tokens: offered.length - leftOut.length, leftOut }
  })
