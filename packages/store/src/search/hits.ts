// From candidates to hits, by reading their text.
import type { Event } from "@hookline/core"
import { groupBy } from "@hookline/core/derive"
import { compact } from "@hookline/core/support"
import * as Arr from "effect/Array"
import * as Effect from "effect/Effect"
import { eventsAt } from "../bodies/read.ts"
import { namingSeqOf, seqsOf } from "../queries/calls.ts"
import { withTitles } from "../queries/titles.ts"
import type { Query } from "../rows.ts"
import type { Candidate, Search } from "./candidates.ts"
import { company, relevance } from "./relevance.ts"
import type { SearchHit } from "./shapes.ts"
import { shelfOf, shelves } from "./shelves.ts"
import { holdsAll } from "./terms.ts"
import { inputText, searchableText, spaced } from "./words.ts"

/** A candidate with its content. */
export interface Read {
  readonly row: Candidate
  readonly id: string
  readonly event: Event
  readonly text: string
  /** The text, `spaced`. */
  readonly words: string
  /** The other events of its call or text, by their places in the log. */
  readonly siblings: ReadonlyArray<readonly [seq: number, event: Event]>
}

/** A hit, which has yet to get its session's title. */
export interface Found {
  readonly row: Candidate
  readonly hit: SearchHit
  /** It compares only hits of one shelf. */
  readonly score: number
}

/** An event can be large, so only this many are in memory at once. */
const readAtOnce = 100

/** Reads candidates, and keeps only what `use` makes of each. One that has just been pruned is left out. */
export const readEach = <A>(
  { upTo }: Search,
  rows: ReadonlyArray<Candidate>,
  use: (read: Read) => A | undefined
): Query<ReadonlyArray<A>> =>
  Effect.forEach(Arr.chunksOf(rows, readAtOnce), (some) =>
    Effect.map(eventsAt([...new Set(some.flatMap(seqsOf))]), (events) =>
      some.flatMap((row) => {
        const event = events.get(row.seq)
        if (!event) return []
        const siblings = seqsOf(row).flatMap((seq) => {
          const other = seq !== row.seq && seq <= upTo && events.get(seq)
          return other ? [[seq, other] as const] : []
        })
        const [{ id }, text] = [events.get(namingSeqOf(row)) ?? event, searchableText(event)]
        const made = use({ row, id, event, text, words: spaced(text), siblings })
        return made === undefined ? [] : [made]
      })
    )
  ).pipe(Effect.map(Arr.flatten))

const textTypes: Readonly<Record<string, SearchHit["type"]>> = { "prompt.submitted": "prompt", message: "message" }

export const toFound = ({ snippetOf }: Search, { row, id, event, text }: Read, score: number): Found => ({
  row,
  score,
  hit: {
    id,
    agent: event.agent,
    session: event.session,
    machine: event.origin?.machine,
    title: undefined,
    project: row.project ?? undefined,
    time: event.time,
    type: row.is_call ? "call" : (textTypes[event.type] ?? "decision"),
    tool: event.tool?.name,
    snippet: snippetOf(text)
  }
})

export const eventHolds = ({ terms }: Search, event: Event): boolean => holdsAll(spaced(searchableText(event)), terms)

/** The place of an event's shelf in the ranking. */
const rankOf = (event: Event): number => shelves.indexOf(shelfOf(event))

/** Each thing is a hit once: by its event on the first shelf that has all the terms, and there by the last. */
export const isHit = (search: Search, { row, event, words, siblings }: Read): boolean =>
  holdsAll(words, search.terms) &&
  !siblings.some(([seq, other]) => (rankOf(other) - rankOf(event) || row.seq - seq) < 0 && eventHolds(search, other))

/** Above any score. Some agents report a call only with its result, and its input still goes before others' output. */
const forInput = 10

/** The hits among some candidates, in the same order. */
export const hitsAmong = (search: Search, rows: ReadonlyArray<Candidate>): Query<ReadonlyArray<Found>> =>
  readEach(search, rows, (read) => {
    if (!isHit(search, read)) return undefined
    const isInOutput = shelfOf(read.event) === "outputs" && !holdsAll(spaced(inputText(read.event)), search.terms)
    const lead = read.event.type === "message" ? 2 * forInput : isInOutput ? 0 : forInput
    return toFound(search, read, lead + relevance(read.words, search.terms))
  })

export const bestFirst = (found: ReadonlyArray<Found>): ReadonlyArray<Found> =>
  found.toSorted((a, b) => b.score - a.score || b.row.time - a.row.time || b.row.seq - a.row.seq)

/** Raises each hit by the number that its session has among these. */
export const inCompany = (found: ReadonlyArray<Found>): ReadonlyArray<Found> =>
  [...groupBy(found, ({ row }) => row.ref).values()].flatMap((own) =>
    own.map((one) => ({ ...one, score: one.score + company(own.length) }))
  )

/** The hits as they are given out. */
export const finish = (found: ReadonlyArray<Found>): Query<ReadonlyArray<SearchHit>> =>
  Effect.map(withTitles(found.map(({ row: { ref, title }, hit }) => ({ ref, title, hit }))), (rows) =>
    rows.map(({ hit, title }) => compact({ ...hit, title: title ?? undefined }))
  )
