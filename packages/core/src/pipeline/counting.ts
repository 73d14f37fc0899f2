// How `countOnce` and the readers of history before it work together. A reader that leaves events out, as it resumes or
// filters, must tell of them, or the rest of a session would be counted as if it were the whole.
import * as Context from "effect/Context"
import type * as Effect from "effect/Effect"
import type { Event } from "../event.ts"
import { shortHash } from "../hash.ts"

/** The counted events that an earlier read has had, though its checkpoint does not yet cover their causes. */
export interface Handed {
  readonly has: (name: string) => boolean
  readonly add: (name: string) => void
  readonly delete: (name: string) => void
}

/** A reader of history, as `countOnce` sees it. */
export interface CountedReader {
  readonly agent: string
  /** An ISO 8601 time, or empty. */
  readonly since: string
  /** The one session that it gives, if it leaves out the others. */
  readonly session?: string | undefined
  /** Whether it would have given another session before that one. */
  readonly isReadEarlier: (other: string | undefined) => boolean
  /** Ends its reading. */
  readonly signal?: AbortSignal | undefined
  /** It is in the middle of a session's files. */
  readonly isBusy: () => boolean
  /** The events that it leaves out, from every file that bears on some of one session's. Each file is given once. */
  readonly recall: (events: ReadonlyArray<Event>) => Effect.Effect<ReadonlyArray<Event>>
  /** Present if a later read may go on from this one. */
  readonly handed?: Handed | undefined
}

/** Provided by `countOnce` to the stages before it. */
export class Counting extends Context.Tag("@hookline/core/Counting")<Counting, (reader: CountedReader) => void>() {}

/** Names an event's session among those of all agents and machines. Without one, its folder stands in. */
export const sessionKeyOf = ({ agent, origin, session, cwd }: Event): string =>
  JSON.stringify([agent, origin?.machine, session ?? [cwd]])

const originalKeyOf = ({ agent, origin, merge }: Event): string =>
  JSON.stringify([agent, origin?.machine, "record", merge?.original])

const hashesOf = (events: ReadonlyArray<Event>, originals: ReadonlyArray<Event>): ReadonlyArray<string> =>
  Array.from(new Set([...events.map(sessionKeyOf), ...originals.map(originalKeyOf)]), shortHash)

const isWithinTurn = /^(tool\..*|message|thought|usage\.reported|other)$/

/** Few keys by which events can be found again: their sessions, and the records of which a fork must copy some. */
export const landmarksOf = (events: ReadonlyArray<Event>): ReadonlyArray<string> =>
  hashesOf(
    events,
    events.filter(({ merge }) => merge?.original).filter(({ type }, place) => place === 0 || !isWithinTurn.test(type))
  )

/** Every landmark that the rest of these events' session, or a fork of it, may have. */
export const cluesOf = (events: ReadonlyArray<Event>): ReadonlyArray<string> =>
  hashesOf(
    events,
    events.filter(({ merge }) => merge?.original)
  )
