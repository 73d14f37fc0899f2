import * as Effect from "effect/Effect"
import type { Scope } from "effect/Scope"
import * as Stream from "effect/Stream"
import manifest from "../package.json" with { type: "json" }
import type { HttpError } from "./error.ts"
import type { Outgoing } from "./outgoing.ts"

export type { Outgoing } from "./outgoing.ts"

/** How hookline names itself in a request. All its packages have one version. */
export const userAgent: string = `hookline/${manifest.version}`

/** A reply, with a body that is whole or still arriving. */
export interface Reply<Body = Buffer> {
  readonly status: number
  readonly headers: Pick<Headers, "get">
  readonly body: Body
}

/** Loaded late, since most runs send nothing. */
const start = (url: URL, outgoing: Outgoing) =>
  Effect.flatMap(
    Effect.promise(() => import("./exchange.ts")),
    ({ exchange }) => exchange(url, { ...outgoing, headers: { "user-agent": userAgent, ...outgoing.headers } })
  )

/** A stream that is interrupted waits for its iterator's `return`, which would wait for the next chunk. */
const withoutReturn = <A>(chunks: AsyncIterable<A>): AsyncIterable<A> => {
  const iterator = chunks[Symbol.asyncIterator]()
  return { [Symbol.asyncIterator]: () => ({ next: () => iterator.next() }) }
}

/** Sends a request, and gives the reply once it starts. No redirect is followed, since a token would go along. */
export const open = (
  url: URL,
  outgoing: Outgoing = {}
): Effect.Effect<Reply<Stream.Stream<Uint8Array, HttpError>>, HttpError, Scope> =>
  Effect.map(start(url, outgoing), ({ status, headers, chunks, explain }) => ({
    status,
    headers,
    body: Stream.fromAsyncIterable(withoutReturn(chunks), explain)
  }))

const masked = (body: Buffer, secrets: ReadonlyArray<string>): Buffer =>
  secrets
    .flatMap((secret) => [secret, encodeURIComponent(secret)])
    .filter((secret) => secret.length > 3 && body.includes(secret))
    .reduce((page, secret) => Buffer.from(page.toString().replaceAll(secret, "[REDACTED]")), body)

/** The same for a whole reply. Of one that is longer than `keepBytes`, the rest is not read. */
export const send = (
  url: URL,
  { keepBytes = Number.POSITIVE_INFINITY, ...outgoing }: Outgoing & { readonly keepBytes?: number | undefined } = {}
): Effect.Effect<Reply, HttpError> =>
  Effect.gen(function* () {
    const { status, headers, chunks, explain, secrets } = yield* start(url, outgoing)
    const read = async () => {
      const kept: Array<Uint8Array> = []
      let size = 0
      for await (const chunk of chunks) {
        kept.push(chunk)
        size += chunk.length
        if (size >= keepBytes) break
      }
      return Buffer.concat(kept)
    }
    const body = yield* Effect.tryPromise({ try: read, catch: explain })
    return { status, headers, body: status < 300 ? body : masked(body, secrets) }
  }).pipe(Effect.scoped)
