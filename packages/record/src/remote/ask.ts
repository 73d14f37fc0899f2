// Asks a relay any query of the table, by its route, its parameters, its way of delivery and its Schema.
import type { Filter } from "@hookline/store"
import * as Chunk from "effect/Chunk"
import * as Effect from "effect/Effect"
import * as Either from "effect/Either"
import * as Option from "effect/Option"
import * as Record from "effect/Record"
import * as Schema from "effect/Schema"
import * as Stream from "effect/Stream"
import type { AskingFailure } from "../queries/answers.ts"
import type { Query } from "../queries/define.ts"
import { QueryError } from "../queries/errors.ts"
import type { Typed } from "../queries/pose.ts"
import { checked } from "./check.ts"
import { elementSplitter } from "./elements.ts"
import type { Link } from "./link.ts"
import { searchOf } from "./parameters.ts"
import { remoteError, upgrade } from "./refusal.ts"
import { cutOff, get, getJson, jsonIn, type Request } from "./request.ts"

type Rows = Stream.Stream<unknown, AskingFailure>

/** A ranking is worked out anew for each page, so few pages are best. */
const usualPageRows = 10_000

const requestFor = (link: Link, query: Query, filter: Filter, input: unknown, cursor?: string) => {
  const schema = Schema.Struct(query.input) as Schema.Schema.Any as Schema.Schema<unknown, Typed>
  // An input also has the filters as they were typed, and a Schema without fields would let those through.
  const { id, ...others } = Record.filter(Schema.encodeSync(schema)(input), (_, name) => name in query.input)
  // A URL takes these for steps between folders, however they are written.
  if (id === "." || id === "..")
    return Either.left(
      new QueryError({ reason: "invalid", problem: `A relay cannot be asked for "${id}". Give an id.` })
    )
  return Either.right<Request>({
    path: query.route.replace(":id", encodeURIComponent(String(id))) + searchOf(filter, { ...others, cursor }),
    ifNoRoute: `The relay at ${link.address} does not know \`${query.command ?? query.name}\`. ${upgrade}`,
    patience: "10 minutes"
  })
}

/** The answer to a query that has one. */
export const askWhole = (
  link: Link,
  query: Query,
  filter: Filter,
  input: unknown
): Effect.Effect<unknown, AskingFailure> =>
  Effect.gen(function* () {
    const { body } = yield* getJson(link, yield* requestFor(link, query, filter, input))
    return yield* checked(link, query.output, body)
  })

const inPages = (link: Link, query: Query, filter: Filter, input: unknown): Rows =>
  Stream.paginateChunkEffect(
    { cursor: undefined as string | undefined, left: filter.limit || Infinity },
    ({ cursor, left }) =>
      Effect.gen(function* () {
        const limit = Math.min(left, query.pageRows ?? usualPageRows)
        const { body, headers } = yield* getJson(
          link,
          yield* requestFor(link, query, { ...filter, limit }, input, cursor)
        )
        const rows: ReadonlyArray<unknown> = yield* checked(link, query.output, body)
        const next = headers.get("x-next-cursor")
        if (next === cursor)
          return yield* remoteError(link, `${link.address} gave the same page again. Check any proxy's cache.`)
        const rest = next && rows.length < left ? { cursor: next, left: left - rows.length } : undefined
        return [Chunk.unsafeFromArray(rows), Option.fromNullable(rest)] as const
      })
  )

/** The closing bracket shows that it is whole, since a proxy may end a broken answer as if nothing were wrong. */
const inOneStream = (link: Link, query: Query, filter: Filter, input: unknown): Rows =>
  Stream.unwrapScoped(
    Effect.gen(function* () {
      const { body } = yield* get(link, yield* requestFor(link, query, filter, input))
      const { push, isWhole } = elementSplitter()
      return Stream.decodeText(body).pipe(
        Stream.mapConcatEffect((piece) => checked<ReadonlyArray<unknown>>(link, query.output, push(piece).map(jsonIn))),
        Stream.concat(Stream.suspend(() => (isWhole() ? Stream.empty : Stream.fail(cutOff(link)))))
      )
    })
  )

/** Every row of a list, up to `filter.limit`. */
export const askRows = (link: Link, query: Query, filter: Filter, input: unknown): Rows =>
  (query.delivery === "streamed" ? inOneStream : inPages)(link, query, filter, input)
