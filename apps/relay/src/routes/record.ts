import * as HttpApiBuilder from "@effect/platform/HttpApiBuilder"
import type { HttpServerRequest } from "@effect/platform/HttpServerRequest"
import * as HttpServerResponse from "@effect/platform/HttpServerResponse"
import { type Asked, type Query, type QueryName, queries, Reader, type Reply } from "@hookline/record"
import * as Effect from "effect/Effect"
import * as Option from "effect/Option"
import * as Stream from "effect/Stream"
import { makeShare, places, takePlace } from "../access/shares.ts"
import { RelayApi } from "../api.ts"
import { refusalOf } from "../errors.ts"
import { counting, Metrics } from "../metrics.ts"
import { limits } from "../options.ts"
import { Upkeep } from "../upkeep.ts"

const asJson = { contentType: "application/json" }
const defaultPageRows = 100
const streamedRowsAtOnce = 200

/** With `x-next-cursor` and `link` headers if more remain. */
const pageResponse = ({ json, next }: Reply, { pathname, searchParams }: URL) => {
  const query = new URLSearchParams({ ...Object.fromEntries(searchParams), cursor: next ?? "" })
  const headers = next === undefined ? {} : { "x-next-cursor": next, link: `<${pathname}?${query}>; rel="next"` }
  return HttpServerResponse.uint8Array(json, { ...asJson, headers })
}

/** All pages as one array, each fetched once the last has been taken. */
const streamResponse = (reader: Reader["Type"], asked: Omit<Asked, "pageSize">, limit: number) =>
  Effect.gen(function* () {
    const pageAt = (cursor: string | undefined, sent: number) =>
      reader.ask({ ...asked, cursor, pageSize: Math.min(streamedRowsAtOnce, limit - sent) })
    const first = yield* pageAt(undefined, 0)
    const pieces = Stream.paginateEffect({ page: first, before: 0 }, ({ page: { json, rows = 0, next }, before }) => {
      const piece = Buffer.concat([Buffer.from(before > 0 && rows > 0 ? "," : ""), json.subarray(1, -1)])
      const sent = before + rows
      const following = next === undefined || sent >= limit ? Effect.succeedNone : Effect.asSome(pageAt(next, sent))
      return Effect.map(following, (some) => [piece, Option.map(some, (page) => ({ page, before: sent }))] as const)
    })
    const bracket = (text: string) => Stream.make(Buffer.from(text))
    return HttpServerResponse.stream(bracket("[").pipe(Stream.concat(pieces), Stream.concat(bracket("]"))), asJson)
  })

interface Request {
  readonly path?: { readonly id: string }
  readonly request: HttpServerRequest
}

const answer = ({ name, delivery }: Query, { path, request }: Request) =>
  Effect.gen(function* () {
    const [reader, url] = [yield* Reader, new URL(request.url, "http://relay")]
    const { cursor, ...others } = Object.fromEntries(url.searchParams)
    const typed = { ...(delivery === "paged" ? others : Object.fromEntries(url.searchParams)), ...path }
    const asked = { name: name as QueryName, typed }
    if (delivery === "streamed") return yield* streamResponse(reader, asked, Number(others.limit) || Infinity)
    const pageSize = Math.min(Number(others.limit ?? defaultPageRows) || Infinity, limits.pageRows)
    return pageResponse(yield* reader.ask({ ...asked, cursor, pageSize }), url)
  }).pipe(Effect.mapError(refusalOf))

export const recordRoutes = HttpApiBuilder.group(RelayApi, "record", (handlers) => {
  // The table's names are not known one by one here, so neither is which of them are left.
  type Handled = ReturnType<typeof handlers.handle<QueryName, Metrics | Reader | Upkeep>>
  const waiting = makeShare(places(limits.pendingQueries), (count) => `${count} waiting queries`)
  // The place is held until the answer has been sent, however slowly it is taken.
  const admit = Effect.gen(function* () {
    yield* takePlace(waiting)
    yield* counting((yield* Metrics).pendingQueries)
    yield* (yield* Upkeep).drainNow
  })
  return Object.values<Query>(queries).reduce(
    (rest, query) =>
      rest.handle(
        query.name as never,
        (request: Request) => Effect.zipRight(admit, answer(query, request)) as never
      ) as never,
    handlers
  ) as unknown as Handled
})
