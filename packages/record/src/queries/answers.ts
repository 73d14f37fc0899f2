// A reader renders only what it is given here, so it works alike on this machine's record and on a relay's.
import type { Event } from "@hookline/core"
import type { Services } from "@hookline/home"
import type { Filter, Store } from "@hookline/store"
import * as Context from "effect/Context"
import * as Effect from "effect/Effect"
import * as Stream from "effect/Stream"
import { drainSpool, withRecord } from "../open.ts"
import type { Recorder } from "../write/recorder.ts"
import type { Answering, Input, List, QueryFailure } from "./define.ts"
import type { RemoteError } from "./errors.ts"
import { follow } from "./follow.ts"
import type { Fields } from "./parameters.ts"
import { pose, type Question, type Typed } from "./pose.ts"

/** Why a record, here or on a relay, may give no answer. */
export type AskingFailure = QueryFailure | RemoteError

/** An answer on its way from a record, wherever that is. */
export type Asking<A> = Effect.Effect<A, AskingFailure, Answers>

/** A query with one answer. One that reads this machine's files has no route. */
export interface AskedWhole<F extends Fields, A> {
  readonly name: string
  readonly input: F
  answer(filter: Filter, input: Input<F>): Answering<A>
}

/** A query with rows. */
export type AskedRows<F extends Fields, Row> = Pick<List<string, string, F, Row>, "name" | "input" | "rows">

/** Some events of the log. `isCaughtUp` says that there are no more for now. */
export interface Followed {
  readonly events: ReadonlyArray<Event>
  readonly isCaughtUp: boolean
}

/** One record that can be asked. */
export interface AnswersService {
  /** The address of the relay that has it, or else this machine's store. */
  readonly from: { readonly relay: string } | { readonly own: Context.Context<Store | Recorder> }
  /** Checks the filters and a query's own parameters. */
  readonly pose: <F extends Fields>(fields: F, typed: Typed) => Effect.Effect<Question<F>, AskingFailure>
  readonly answer: <F extends Fields, A>(
    query: AskedWhole<F, A>,
    filter: Filter,
    input: Input<F>
  ) => Effect.Effect<A, AskingFailure>
  readonly rows: <F extends Fields, Row>(
    query: AskedRows<F, Row>,
    filter: Filter,
    input: Input<F>
  ) => Stream.Stream<Row, AskingFailure>
  /** The log after a place, without end. A negative place counts back from its end. */
  readonly follow: (filter: Filter, start: number) => Stream.Stream<Followed, AskingFailure>
}

/** Answers the table of queries. */
export class Answers extends Context.Tag("@hookline/record/Answers")<Answers, AnswersService>() {}

const pollInterval = "250 millis"

const fromStore = Effect.map(Effect.context<Services | Store | Recorder>(), (own): AnswersService => {
  const nextHooks = () => Effect.zipRight(Effect.sleep(pollInterval), drainSpool)
  return {
    from: { own },
    pose: (fields, typed) => Effect.provide(pose(fields, typed), own),
    answer: (query, filter, input) => Effect.provide(query.answer(filter, input), own),
    rows: (query, filter, input) => Stream.provideContext(query.rows(filter, input), own),
    follow: (filter, start) => Stream.provideContext(follow(filter, start, nextHooks), own)
  }
})

/** Runs with the answers of this machine's record, which is opened as `withRecord` does. */
export const withOwnAnswers = <A, E, R>(
  use: Effect.Effect<A, E, R | Answers>
): Effect.Effect<A, E | QueryFailure, R | Services> => withRecord(Effect.provideServiceEffect(use, Answers, fromStore))

/** The answer to a query. */
export const answerOf = <F extends Fields, A>(
  query: AskedWhole<F, A>,
  filter: Filter,
  input: NoInfer<Input<F>>
): Asking<A> => Effect.flatMap(Answers, ({ answer }) => answer(query, filter, input))

/** Every row of a query, up to `filter.limit`. */
export const rowsOf = <F extends Fields, Row>(
  query: AskedRows<F, Row>,
  filter: Filter,
  input: NoInfer<Input<F>>
): Stream.Stream<Row, AskingFailure, Answers> => Stream.flatMap(Answers, ({ rows }) => rows(query, filter, input))

/** The same as one array. */
export const allRowsOf = <F extends Fields, Row>(
  query: AskedRows<F, Row>,
  filter: Filter,
  input: NoInfer<Input<F>>
): Asking<ReadonlyArray<Row>> => Effect.map(Stream.runCollect(rowsOf(query, filter, input)), (rows) => [...rows])

/** The address of the relay that is being read, if it is one. */
export const relayBeingRead: Effect.Effect<string | undefined, never, Answers> = Effect.map(Answers, ({ from }) =>
  "relay" in from ? from.relay : undefined
)

/** Work on this machine's own store. Where a relay is being read, `otherwise` takes its place. */
export const onOwnRecord = <A, E, R, E2 = never, R2 = never>(
  work: Effect.Effect<A, E, R>,
  otherwise: Effect.Effect<unknown, E2, R2> = Effect.void
): Effect.Effect<void, E | E2, Answers | R2 | Exclude<R, Store | Recorder>> =>
  Effect.flatMap(
    Answers,
    ({ from }): Effect.Effect<void, E | E2, R2 | Exclude<R, Store | Recorder>> =>
      "own" in from ? Effect.provide(work, from.own) : otherwise
  )
