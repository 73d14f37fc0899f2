import { SqlClient } from "@effect/sql/SqlClient"
import * as Arr from "effect/Array"
import * as Effect from "effect/Effect"
import { eventsAt } from "../bodies/read.ts"
import type { Query } from "../rows.ts"
import { isVague, titleIn } from "./title-text.ts"

/** Prompts can be long, so only this many are in memory at once. */
const sessionsAtOnce = 100
/** Later prompts are about the work's details. */
const mostPrompts = 5

type Titled = readonly [ref: number, title: string]

/** The text of each session's nth prompt. */
const promptsAt = (refs: ReadonlyArray<number>, nth: number) =>
  Effect.gen(function* () {
    const sql = yield* SqlClient
    const rows = yield* sql<{ ref: number; seq: number | null }>`
      SELECT s.ref, (
        SELECT t.seq FROM texts t WHERE t.ref = s.ref AND t.type <> 'message' ORDER BY t.time, t.seq LIMIT 1 OFFSET ${nth}
      ) AS seq FROM sessions s WHERE ${sql.in("s.ref", refs)}`
    const prompts = yield* eventsAt(rows.flatMap(({ seq }) => seq ?? []))
    return rows.flatMap(({ ref, seq }) => (seq === null ? [] : { ref, text: prompts.get(seq)?.text ?? "" }))
  })

/** Hooks seldom name a session. Those without a title that says anything get one from the first prompt that tells the work. */
export const withTitles = <Row extends { readonly ref: number; readonly title: string | null }>(
  rows: ReadonlyArray<Row>
): Query<ReadonlyArray<Row>> =>
  Effect.gen(function* () {
    const [telling, vague]: [Array<Titled>, Array<Titled>] = [[], []]
    const untitled = new Set(rows.flatMap(({ ref, title }) => (title === null || isVague(title) ? ref : [])))
    for (const chunk of Arr.chunksOf(untitled, sessionsAtOnce)) {
      let refs: ReadonlyArray<number> = chunk
      for (let nth = 0; nth < mostPrompts && refs.length > 0; nth++) {
        const found = (yield* promptsAt(refs, nth)).map(({ ref, text }) => ({ ref, ...titleIn(text) }))
        for (const { ref, title, tells } of found) if (title) (tells ? telling : vague).push([ref, title])
        refs = found.flatMap(({ ref, tells }) => (tells ? [] : ref))
      }
    }
    const [best, first] = [new Map(telling), new Map(vague.reverse())]
    return rows.map((row) => ({ ...row, title: best.get(row.ref) ?? row.title ?? first.get(row.ref) ?? null }))
  })
