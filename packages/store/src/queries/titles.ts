import { SqlClient } from "@effect/sql/SqlClient"
import * as Arr from "effect/Array"
import * as Effect from "effect/Effect"
import { eventsAt, type Query } from "../rows.ts"

/** Prompts can be long, so only this many are in memory at once. */
const sessionsAtOnce = 100
const firstLine = /\S.{0,99}/u

/** Hooks seldom name a session. Those without a title get the start of their first prompt. */
export const withTitles = <Row extends { readonly ref: number; readonly title: string | null }>(
  rows: ReadonlyArray<Row>
): Query<ReadonlyArray<Row>> =>
  Effect.gen(function* () {
    const sql = yield* SqlClient
    const titles = new Map<number, string | undefined>()
    const untitled = rows.flatMap(({ ref, title }) => (title === null ? ref : []))
    for (const refs of Arr.chunksOf(untitled, sessionsAtOnce)) {
      const firsts = yield* sql<{ ref: number; seq: number | null }>`
        SELECT s.ref, (
          SELECT t.seq FROM texts t WHERE t.ref = s.ref AND t.type <> 'message' ORDER BY t.time, t.seq LIMIT 1
        ) AS seq FROM sessions s WHERE ${sql.in("s.ref", refs)}`
      const prompts = yield* eventsAt(firsts.flatMap(({ seq }) => seq ?? []))
      for (const { ref, seq } of firsts) titles.set(ref, prompts.get(seq ?? -1)?.text?.match(firstLine)?.[0])
    }
    return rows.map((row) => ({ ...row, title: row.title ?? titles.get(row.ref) ?? null }))
  })
