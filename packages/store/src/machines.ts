// What machines say of themselves, and the policy that they should have. What that means is up to the caller.
import { SqlClient } from "@effect/sql/SqlClient"
import { groupBy } from "@hookline/core/derive"
import * as Clock from "effect/Clock"
import * as Effect from "effect/Effect"
import { isoOf, key, type Query } from "./rows.ts"

/** A report to store. */
export interface NewReport {
  /** The name of its token. */
  readonly machine: string
  /** Tells apart the homes that share a token. */
  readonly sender: string
  /** It finds no fault, so it is of no interest once another sender has used the token. */
  readonly isSound: boolean
  readonly json: string
}

/** A report as it was received. */
export interface StoredReport extends Pick<NewReport, "isSound" | "json"> {
  readonly time: string
}

/** A token that may send, or has. */
export interface Sender {
  readonly machine: string
  readonly lastContactAt: string | undefined
  /** For one without a report: the user of its latest session. */
  readonly user: string | undefined
  /** Those since the token was made, the latest first. */
  readonly reports: ReadonlyArray<StoredReport>
}

/** The senders by name, and the hash of the policy that relays hand out, if they hand out any. */
export interface Senders {
  readonly senders: ReadonlyArray<Sender>
  readonly policyHash: string | undefined
}

/** One fault is enough to show, and a token must not fill the store. */
const reportsPerToken = 8

export const saveReport = ({ machine, sender, isSound, json }: NewReport): Query<void> =>
  Effect.gen(function* () {
    const [sql, time] = [yield* SqlClient, yield* Clock.currentTimeMillis]
    const [owner, state] = [
      { machine: key(machine), sender: key(sender) },
      { time, sound: Number(isSound), report: json }
    ]
    yield* sql`
      INSERT INTO reports ${sql.insert({ ...owner, ...state })}
      ON CONFLICT (machine, sender) DO UPDATE SET ${sql.update(state)}`
    yield* sql`
      DELETE FROM reports WHERE machine = ${owner.machine} AND time < ${time} AND sender NOT IN (
        SELECT sender FROM reports WHERE machine = ${owner.machine} AND sound = 0 ORDER BY time DESC LIMIT ${reportsPerToken})`
  })

/** It takes no lock where nothing changes. */
export const notePolicy = (hash = ""): Query<void> =>
  Effect.gen(function* () {
    const sql = yield* SqlClient
    if ((yield* sql`SELECT 1 FROM served_policy WHERE hash = ${hash}`).length > 0) return
    yield* sql`
      INSERT INTO served_policy (one, hash) VALUES (1, ${hash}) ON CONFLICT (one) DO UPDATE SET hash = excluded.hash`
  })

interface SenderRow {
  readonly name: string
  readonly last_used_at: number | null
  readonly username: string | null
  readonly time: number | null
  readonly sound: number | null
  readonly report: string | null
}

export const senders: Query<Senders> = Effect.gen(function* () {
  const [sql, now] = [yield* SqlClient, yield* Clock.currentTimeMillis]
  const rows = yield* sql<SenderRow>`
    SELECT t.name, t.last_used_at, r.time, r.sound, r.report, CASE WHEN r.time IS NULL THEN (
      SELECT s.username FROM sessions s WHERE s.machine = t.name AND (s.ended_at IS NOT NULL OR s.stale > 0)
      ORDER BY s.ref DESC LIMIT 1
    ) END AS username
    FROM tokens t LEFT JOIN reports r ON r.machine = t.name AND r.time >= t.created_at
    WHERE (t.expires_at IS NULL OR t.expires_at > ${now})
      AND (t.role = 'ingest' OR r.time IS NOT NULL OR EXISTS (SELECT 1 FROM sessions s WHERE s.machine = t.name))
    ORDER BY t.name, r.time DESC, r.sound`
  const [served] = yield* sql<{ hash: string }>`SELECT hash FROM served_policy`
  const all = Array.from(groupBy(rows, ({ name }) => name).values(), (own): Sender => {
    const { name, last_used_at, username, time } = own[0] as SenderRow
    return {
      machine: name,
      // Not every use of a token is noted.
      lastContactAt: isoOf(time === null ? last_used_at : Math.max(time, last_used_at ?? 0)),
      user: username ?? undefined,
      reports: own.flatMap(({ time, sound, report }) =>
        time === null ? [] : { time: isoOf(time), isSound: sound === 1, json: report ?? "" }
      )
    }
  })
  return { senders: all, policyHash: served?.hash || undefined }
})
