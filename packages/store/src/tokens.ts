import { createHash } from "node:crypto"
import { SqlClient } from "@effect/sql/SqlClient"
import { compact } from "@hookline/core/support"
import * as Clock from "effect/Clock"
import * as Effect from "effect/Effect"
import { column, insertAll, insertAny, isoOf, key, millisOf, type Query, type Result, type Run } from "./rows.ts"

/** What is stored of a token. It is 256 random bits, so a slow hash would add nothing. */
export const hashToken = (token: string): string => createHash("sha256").update(token).digest("hex")

/** A right of access. The store holds only a hash of its secret. Times are ISO 8601. */
export interface Token {
  readonly name: string
  readonly role: string
  readonly createdAt: string
  readonly lastUsedAt?: string | undefined
  readonly expiresAt?: string | undefined
}

/** A token to store, of which only the hash is kept. */
export interface NewToken extends Pick<Token, "name" | "role" | "expiresAt"> {
  readonly hash: string
}

/** An expired token is never given out. */
export interface Tokens {
  /** False if the name is taken. */
  readonly add: (token: NewToken) => Result<boolean>
  readonly find: (hash: string) => Result<Token | undefined>
  readonly list: Result<ReadonlyArray<Token>>
  /** The hashes that `find` would find. */
  readonly hashes: Result<ReadonlySet<string>>
  /** Gives a token another secret, and revokes the old one in the same step. Undefined if there is no such token. */
  readonly replace: (name: string, hash: string) => Result<Token | undefined>
  /** The machines that have sent events and have no token now, the last to be heard from first. */
  readonly orphans: Result<ReadonlyArray<string>>
  /** True for only one of several callers, so it can spend a one-time code. */
  readonly remove: (name: string) => Result<boolean>
  /** Sets `lastUsedAt`. */
  readonly touch: (name: string) => Result<void>
}

interface TokenRow extends Pick<Token, "name" | "role"> {
  readonly created_at: number
  readonly last_used_at: number | null
  readonly expires_at: number | null
}

const toToken = (row: TokenRow): Token =>
  compact({
    name: row.name,
    role: row.role,
    createdAt: isoOf(row.created_at),
    lastUsedAt: isoOf(row.last_used_at),
    expiresAt: isoOf(row.expires_at)
  })

/** Checks go through `spare`, which other work leaves free. */
export const tokens = (run: Run, spare: SqlClient): Tokens => {
  const at = <A>(query: (sql: SqlClient, now: number) => Query<A>): Result<A> =>
    run(Effect.flatMap(Effect.all([SqlClient, Clock.currentTimeMillis]), ([sql, now]) => query(sql, now)))
  const inForce = (sql: SqlClient, now: number) => sql`tokens WHERE (expires_at IS NULL OR expires_at > ${now})`
  return {
    add: ({ name, role, hash, expiresAt }) =>
      at((sql, now) =>
        Effect.gen(function* () {
          yield* sql`DELETE FROM tokens WHERE expires_at <= ${now}`
          const row = {
            name: key(name),
            role: column(role),
            hash: key(hash),
            created_at: now,
            expires_at: millisOf(expiresAt)
          }
          return yield* insertAny("tokens", [row])
        })
      ),
    find: (hash) =>
      at((_, now) => spare<TokenRow>`SELECT * FROM ${inForce(spare, now)} AND hash = ${key(hash)}`).pipe(
        Effect.map(([row]) => row && toToken(row))
      ),
    list: at((sql, now) => sql<TokenRow>`SELECT * FROM ${inForce(sql, now)} ORDER BY name`).pipe(
      Effect.map((rows) => rows.map(toToken))
    ),
    hashes: at((_, now) => spare<{ hash: string }>`SELECT hash FROM ${inForce(spare, now)}`).pipe(
      Effect.map((rows) => new Set(rows.map(({ hash }) => hash)))
    ),
    replace: (name, hash) =>
      at((sql, now) =>
        Effect.gen(function* () {
          // An update, for its lock: of two at once, the second must see the secret of the first.
          const old = yield* sql`
            UPDATE tokens SET created_at = ${now}
            WHERE name = ${key(name)} AND (expires_at IS NULL OR expires_at > ${now}) RETURNING hash`
          if (old.length === 0) return undefined
          yield* insertAll("revoked_tokens", old)
          const [row] =
            yield* sql<TokenRow>`UPDATE tokens SET hash = ${key(hash)} WHERE name = ${key(name)} RETURNING *`
          return row && toToken(row)
        }).pipe(sql.withTransaction)
      ),
    orphans: at(
      (sql) => sql<{ machine: string }>`
        SELECT machine FROM sessions WHERE machine <> '' AND machine NOT IN (SELECT name FROM tokens)
          AND (stale > 0 OR ended_at IS NOT NULL)
        GROUP BY machine ORDER BY max(ref) DESC`
    ).pipe(Effect.map((rows) => rows.map(({ machine }) => machine))),
    remove: (name) =>
      at((sql) =>
        Effect.gen(function* () {
          const removed = yield* sql`DELETE FROM tokens WHERE name = ${key(name)} RETURNING hash`
          // So that no older copy of the store brings it back.
          yield* insertAll("revoked_tokens", removed)
          return removed.length > 0
        }).pipe(sql.withTransaction)
      ),
    touch: (name) =>
      at((sql, now) => Effect.asVoid(sql`UPDATE tokens SET last_used_at = ${now} WHERE name = ${key(name)}`))
  }
}
