// Ranks prompts. They say what a session is about, together with its title, so each session's are judged together.
import { SqlClient } from "@effect/sql/SqlClient"
import { groupBy } from "@hookline/core/derive"
import * as Effect from "effect/Effect"
import * as Num from "effect/Number"
import { Dialect } from "../dialect/dialect.ts"
import { during } from "../filter.ts"
import { titleIn } from "../queries/title-text.ts"
import type { Query } from "../rows.ts"
import { type Candidate, candidatesAmong, type Search } from "./candidates.ts"
import { bestFirst, eventHolds, type Found, inCompany, isHit, type Read, readEach, toFound } from "./hits.ts"
import { dwellsOn, relevance } from "./relevance.ts"
import { tableOf } from "./shelves.ts"
import { looseTerms, type Subject } from "./subjects.ts"
import { holds, holdsAll, type Term } from "./terms.ts"
import { spaced } from "./words.ts"

/** The prompts of some sessions that may hold all of any of several sets of terms. */
const promptsWith = (
  search: Search,
  subjects: ReadonlyArray<Subject>,
  sets: ReadonlyArray<ReadonlyArray<Term>>
): Query<ReadonlyArray<Candidate>> =>
  Effect.gen(function* () {
    if (subjects.length === 0) return []
    const [sql, dialect, refs] = [yield* SqlClient, yield* Dialect, subjects.map(({ ref }) => ref)]
    const entries = sets.map(
      (terms) => sql`
        SELECT seq FROM (${dialect.search.candidates(tableOf("prompts"), terms, Math.min(...refs), Math.max(...refs))}) y
        WHERE ${sql.in("band", refs)}`
    )
    return yield* candidatesAmong(search, sql.join(" UNION ", false)(entries))
  })

/** Each session's first prompt. Without one, it is its first message or call. */
const openings = (search: Search, subjects: ReadonlyArray<Subject>): Query<ReadonlyArray<Candidate>> =>
  Effect.flatMap(SqlClient, (sql) => {
    const first = (table: string, condition = "TRUE") => sql`(
      SELECT f.seq FROM ${sql(table)} f WHERE f.ref = o.ref AND ${sql.literal(condition)} AND f.seq <= ${search.upTo}
        AND ${during(sql, search.filter, "f.time")} ORDER BY f.time, f.seq LIMIT 1)`
    const choices = [
      first("texts", "f.type <> 'message'"),
      ...(search.filter.type ? [sql`NULL`] : [first("texts"), first("calls")])
    ]
    const refs = subjects.map(({ ref }) => ref)
    return candidatesAmong(
      search,
      sql`SELECT coalesce(${sql.csv(choices)}) AS seq FROM sessions o WHERE ${sql.in("o.ref", refs)}`
    )
  })

/** Above anything that the text of a prompt can add, if the title has all the terms. */
const forTitle = (title: string, terms: ReadonlyArray<Term>): number =>
  holdsAll(title, terms)
    ? 2 + relevance(title, terms)
    : terms.filter((term) => holds(title, term)).length / terms.length

/** A prompt that holds only some of the terms. */
interface Part extends Found {
  readonly held: ReadonlyArray<Term>
}

/** A few prompts that hold some terms between them, or none if they cannot. */
const covering = (parts: ReadonlyArray<Part>, terms: ReadonlyArray<Term>): ReadonlyArray<Part> => {
  const chosen: Array<Part> = []
  for (let missing = terms; missing.length > 0; ) {
    const gain = ({ held }: Part) => missing.filter((term) => held.includes(term)).length
    const [best] = parts.toSorted((a, b) => gain(b) - gain(a) || b.score - a.score || a.row.seq - b.row.seq)
    if (!best || gain(best) === 0) return []
    if (!chosen.some(({ hit }) => hit.id === best.hit.id)) chosen.push(best)
    missing = missing.filter((term) => !best.held.includes(term))
  }
  return chosen
}

/** Words that are spread over several prompts count for this much of the same words in one. */
const spreadShare = 0.6

/**
 * The hits in some sessions' prompts, best first. They are the prompts that hold all the terms. A session that has none
 * gives those that hold what its title lacks, or its opening if the title lacks nothing.
 */
export const rankPrompts = (search: Search, subjects: ReadonlyArray<Subject>): Query<ReadonlyArray<Found>> =>
  Effect.gen(function* () {
    const { terms } = search
    const titles = new Map(subjects.map(({ ref, title }) => [ref, title]))
    const opening = new Map((yield* openings(search, subjects)).map((row) => [row.ref, row]))
    const isOpening = ({ ref, events }: Candidate) => opening.get(ref)?.events === events
    /** The first line of a first prompt is a title too. */
    const titleScore = ({ row, text }: Read) => {
      const headline = isOpening(row) ? titleIn(text)?.title : undefined
      return Math.max(forTitle(titles.get(row.ref) ?? "", terms), forTitle(spaced(headline ?? ""), terms))
    }

    const mayBeWhole = yield* promptsWith(
      search,
      subjects.filter(({ hasWhole }) => hasWhole),
      [terms]
    )
    const whole = yield* readEach(search, mayBeWhole, (read) =>
      isHit(search, read) ? toFound(search, read, relevance(read.words, terms) + titleScore(read)) : undefined
    )
    const answered = new Set(whole.map(({ row }) => row.ref))
    const rest = subjects.filter(({ ref }) => !answered.has(ref))

    const named = rest.flatMap(({ ref, title }) => (holdsAll(title, terms) && opening.get(ref)) || [])
    const byTitle = yield* readEach(search, named, (read) => {
      // A message or a call that holds the terms itself is a hit on its own shelf.
      const isHitLater = [read.event, ...read.siblings.map(([, event]) => event)].some((one) => eventHolds(search, one))
      return isHitLater ? undefined : toFound(search, read, 1 + titleScore(read))
    })

    const unnamed = terms.length > 1 ? rest.filter(({ title }) => !holdsAll(title, terms)) : []
    const mayBeParts = yield* promptsWith(
      search,
      unnamed,
      looseTerms(terms).map((term) => [term])
    )
    const parts = yield* readEach(search, mayBeParts, (read): Part | undefined => {
      const held = terms.filter((term) => (isOpening(read.row) ? holds : dwellsOn)(read.words, term))
      if (held.length === 0) return undefined
      return { ...toFound(search, read, relevance(read.words, held) * held.length), held }
    })
    const spread = [...groupBy(parts, ({ row }) => row.ref)].flatMap(([ref, own]) => {
      const title = titles.get(ref) ?? ""
      const chosen = covering(
        own,
        terms.filter((term) => !holds(title, term))
      )
      const words = Math.max(terms.length, Num.sumAll(chosen.map(({ held }) => held.length)))
      const score = (spreadShare * Num.sumAll(chosen.map((part) => part.score))) / words + forTitle(title, terms)
      return chosen.map(({ row, hit }, nth) => ({ row, hit, score: score - nth / 1000 }))
    })
    return bestFirst([...inCompany(whole), ...byTitle, ...spread])
  })
