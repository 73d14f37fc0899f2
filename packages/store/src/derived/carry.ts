// What a settlement carries across its cut, and which rows are the tail's.
import type { Event } from "@hookline/core"
import { asWitness, type Settlement, type Survey, soughtAfter, surveyOf } from "@hookline/core/derive"
import { hashText } from "@hookline/core/support"
import * as Record from "effect/Record"
import type { OpenRun } from "../patterns.ts"
import type { SeqOf } from "../rows.ts"
import { type Counted, type Derived, deriveRows, type Row, type Rows, type Table } from "./rows.ts"

/** A settlement as the store keeps it. Its numbers are places in the log. */
export interface Carry extends Settlement, Counted {
  /** Those of the witnesses and of the tail. */
  readonly seqs: ReadonlyArray<number>
  /** The session's last event at the time. */
  readonly seen: number
  /** Those of the last prompt, if its turn had not ended. The row of that turn is the tail's. */
  readonly openTurn: ReadonlyArray<number>
  /** The loops that go on after the cut. Their rows are the tail's too. */
  readonly openRuns: ReadonlyArray<OpenRun>
  /** What the settled failures cost was worked out from the work up to this time, which may lie after the cut. */
  readonly until: number
  /** Of all that the settled rows rest on. */
  readonly digest: string
}

type Bounds = Pick<Carry, "cut" | "openTurn" | "openRuns" | "until">

/** Gives the places in the log at which a table's rows are the tail's. */
export const tailSeqs = ({ events, seqOf }: Derived, { cut, openTurn, openRuns }: Bounds) => {
  const own = events.flatMap((event) => (event.time >= cut ? (seqOf(event) ?? []) : []))
  const earlier: Partial<Record<Table, ReadonlyArray<number>>> = {
    turns: openTurn,
    loops: openRuns.map(({ seq }) => seq)
  }
  return (table: Table): ReadonlyArray<number> => [...own, ...(earlier[table] ?? [])]
}

export const tailRows = (derived: Derived, bounds: Bounds): Rows => {
  const [seqsIn, from] = [tailSeqs(derived, bounds), Date.parse(bounds.cut)]
  return Record.map(derived.rows, (rows, table) => {
    if (table === "usage") return rows.filter(({ time }) => Number(time) >= from)
    const seqs = new Set<unknown>(seqsIn(table))
    return rows.filter(({ seq }) => seqs.has(seq))
  })
}

const digestOf = ({ session, runs, rows, seqOf }: Derived, { cut, until, openRuns }: Bounds): string => {
  const isSettled = ([first]: ReadonlyArray<Event>) => (first as Event).time < cut
  const isRestedOn = ({ time }: Row) => Number(time) <= until
  return hashText(
    JSON.stringify([
      [rows.calls, rows.texts, rows.usage].map((own) => own.filter(isRestedOn)),
      runs.flatMap(({ seq, count, calls }) =>
        isSettled(calls[0]?.events ?? []) && !openRuns.some((open) => open.seq === seq) ? [seq, count] : []
      ),
      session.turns.flatMap(({ prompt = [], start = [], endings, last }) =>
        isSettled(endings) ? [prompt.length, [...start, ...endings, last].map(seqOf)] : []
      )
    ])
  )
}

/** What follows from a settlement's witnesses and its tail. */
export interface Resumed {
  readonly derived: Derived
  readonly survey: Survey
  readonly digest: string
  /** The ties that the tail seeks, unless it plainly reaches back. */
  readonly sought: ReadonlyArray<string> | undefined
}

export const resume = (ref: number, given: ReadonlyArray<Event>, seqOf: SeqOf, carry: Settlement & Bounds): Resumed => {
  const seqs = new Map(
    given.map((event) => [event.time < carry.cut ? asWitness(carry.account, event) : event, seqOf(event)])
  )
  const derived = deriveRows(ref, [...seqs.keys()], (event) => seqs.get(event), carry.openRuns)
  const survey = surveyOf(derived.events, derived.session)
  return { derived, survey, digest: digestOf(derived, carry), sought: soughtAfter(survey, carry) }
}
