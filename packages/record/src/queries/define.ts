import type { FileError } from "@hookline/core"
import type { Services } from "@hookline/home"
import type { Filter, Page, Store, StoreError } from "@hookline/store"
import * as Effect from "effect/Effect"
import type * as Schema from "effect/Schema"
import * as Stream from "effect/Stream"
import { QueryError } from "./errors.ts"
import type { Fields } from "./parameters.ts"

/** Why a query may give no answer. */
export type QueryFailure = FileError | QueryError | StoreError

/** An answer on its way. */
export type Answering<A> = Effect.Effect<A, QueryFailure, Services | Store>

/** The values of a query's own parameters. */
export type Input<F extends Fields> = Schema.Struct.Type<F>

interface About<Name extends string, Route extends string, F extends Fields> {
  readonly name: Name
  /** The name of its command and its MCP tool, where that is not its own. */
  readonly command?: string
  /** Parameters that are fixed when an agent asks. */
  readonly forAgents?: Readonly<Record<string, string>>
  /** One line, without a full stop. */
  readonly summary: string
  /** Where a relay serves it. `:id` is its parameter `id`. */
  readonly route: Route
  /** What a token needs to ask it. */
  readonly role: "read" | "admin"
  /** How many rows to ask a relay for at a time, where they may be large. */
  readonly pageRows?: number
  /** Its parameters, besides the filters that every query takes. */
  readonly input: F
}

/** A question to the record with one answer. */
export interface Single<Name extends string, Route extends string, F extends Fields, A> extends About<Name, Route, F> {
  readonly delivery: "whole"
  readonly output: Schema.Schema<A>
  answer(filter: Filter, input: Input<F>): Answering<A>
}

/** A question whose answer may be long. A relay gives it one page at a time, or all pages as one stream. */
export interface List<Name extends string, Route extends string, F extends Fields, Row> extends About<Name, Route, F> {
  readonly delivery: "paged" | "streamed"
  readonly output: Schema.Schema<ReadonlyArray<Row>>
  /** Every row up to `filter.limit`. */
  rows(filter: Filter, input: Input<F>): Stream.Stream<Row, QueryFailure, Services | Store>
  /** At most `filter.limit` rows, from the start or from an earlier page's `next`. */
  page(filter: Filter, input: Input<F>, cursor: string | undefined): Answering<Page<Row>>
}

type WithAnyOutput<Q> = Omit<Q, "output"> & { readonly output: Schema.Schema.AnyNoContext }

/** Any query. */
export type Query =
  WithAnyOutput<Single<string, string, Fields, unknown>> | WithAnyOutput<List<string, string, Fields, unknown>>

type Unrouted<Q> = Q extends unknown ? Omit<Q, "route" | "role" | "output"> : never

/** A query as this machine asks it, which takes no route. */
export type LocalQuery = Unrouted<Query>

/** Only a relay needs the Schemas of answers, and making them all would slow every command. */
const withOutput = <Q extends { readonly output: () => unknown }>({ output, ...query }: Q) => {
  let schema: unknown
  return {
    ...query,
    get output() {
      schema ??= output()
      return schema as ReturnType<Q["output"]>
    }
  }
}

export const defineSingle = <const Name extends string, const Route extends string, F extends Fields, A>(
  query: About<Name, Route, F> & { readonly output: () => Schema.Schema<A> } & Pick<
      Single<Name, Route, F, NoInfer<A>>,
      "answer"
    >
): Single<Name, Route, F, A> => withOutput({ ...query, delivery: "whole" as const })

/** A query that reads this machine's files. It has no route, so that a relay never reads its own for a client. */
export const defineLocal = <F extends Fields, A>(
  query: Omit<Unrouted<Single<string, string, F, A>>, "delivery">
): Unrouted<Single<string, string, F, A>> => ({ ...query, delivery: "whole" })

export const defineList = <const Name extends string, const Route extends string, F extends Fields, Row>(
  query: About<Name, Route, F> & { readonly output: () => Schema.Schema<ReadonlyArray<Row>> } & Pick<
      List<Name, Route, F, NoInfer<Row>>,
      "delivery" | "rows" | "page"
    >
): List<Name, Route, F, Row> => withOutput(query)

/** Refuses a cursor that is not of the form that its list gives. */
export const checkCursor = (cursor: string | undefined, isOurs: (text: string) => boolean): Answering<void> =>
  cursor === undefined || isOurs(cursor)
    ? Effect.void
    : new QueryError({ reason: "invalid", problem: "The parameter cursor is not one that this route gave." })

export const isCount = (text: string): boolean => /^\d{1,15}$/.test(text)

/** Pages a list that is worked out from its start, such as a ranking. `all` may stop at `filter.limit`. */
export const fromStart = <I, Row>(
  all: (filter: Filter, input: I) => Answering<ReadonlyArray<Row>>
): {
  readonly delivery: "paged"
  readonly rows: (filter: Filter, input: I) => Stream.Stream<Row, QueryFailure, Services | Store>
  readonly page: (filter: Filter, input: I, cursor: string | undefined) => Answering<Page<Row>>
} => ({
  delivery: "paged",
  rows: (filter, input) =>
    Stream.fromIterableEffect(Effect.map(all(filter, input), (rows) => rows.slice(0, filter.limit || undefined))),
  page: (filter, input, cursor = "0") =>
    Effect.gen(function* () {
      yield* checkCursor(cursor, isCount)
      const end = Number(cursor) + (filter.limit || Number.POSITIVE_INFINITY)
      const rows = yield* all({ ...filter, limit: end + 1 }, input)
      return { items: rows.slice(Number(cursor), end), next: rows.length > end ? String(end) : undefined }
    })
})
