import { retryAfterMs, unlessThrown } from "@hookline/core/support"
import { open, type Reply } from "@hookline/http"
import * as Duration from "effect/Duration"
import * as Effect from "effect/Effect"
import * as Redacted from "effect/Redacted"
import type { Scope } from "effect/Scope"
import * as Stream from "effect/Stream"
import { tell } from "../notices.ts"
import type { QueryError, RemoteError } from "../queries/errors.ts"
import type { Link } from "./link.ts"
import { refusalOf, remoteError } from "./refusal.ts"

export interface Request {
  /** The default is GET. */
  readonly method?: "POST"
  /** With its parameters. */
  readonly path: string
  /** What is wrong if a relay lacks the route. */
  readonly ifNoRoute: string
  /** How long the relay may be silent, before its answer or within it. */
  readonly patience: Duration.DurationInput
}

export type Body = Stream.Stream<Uint8Array, RemoteError>

/** How long a busy relay is waited for, in all. */
const busyMs = 60_000
const refusalBytes = 100_000

export const cutOff = (link: Link, why = ""): RemoteError =>
  remoteError(link, `The answer of ${link.address} was cut off, so it is incomplete. ${why || "Try again."}`, true)

const textOf = <E>(body: Stream.Stream<Uint8Array, E>): Effect.Effect<string, E> =>
  Stream.mkString(Stream.decodeText(body))

/** An error's page is of any size. */
const startOf = (body: Body): Effect.Effect<string> =>
  Stream.runFoldWhile(
    body,
    "",
    (text) => text.length < refusalBytes,
    (text, bytes) => text + Buffer.from(bytes)
  ).pipe(Effect.orElseSucceed(() => ""))

const send = (link: Link, { method, path, patience }: Request): Effect.Effect<Reply<Body>, RemoteError, Scope> => {
  const headers = { authorization: `Bearer ${Redacted.value(link.token)}` }
  const silence = `${link.address} sent nothing for ${Duration.toSeconds(patience)} seconds.`
  return open(new URL(link.address + path), { method, headers, proxies: link.proxies }).pipe(
    Effect.mapBoth({
      onFailure: ({ message }) => remoteError(link, `${message} Check --relay, and that the relay runs.`, true),
      onSuccess: (reply) => {
        const body = Stream.mapError(reply.body, () => cutOff(link))
        return { ...reply, body: Stream.timeoutFail(body, () => cutOff(link, silence), patience) }
      }
    }),
    Effect.timeoutFail({ duration: patience, onTimeout: () => remoteError(link, `${silence} Check the relay.`, true) })
  )
}

/** A relay's answer with status 200, once it starts. */
export const get = (link: Link, request: Request): Effect.Effect<Reply<Body>, QueryError | RemoteError, Scope> =>
  Effect.gen(function* () {
    for (let waitedMs = 0; ; ) {
      const reply = yield* send(link, request)
      if (reply.status === 200) return reply
      const text = yield* startOf(reply.body)
      const waitMs = Math.max(1000, retryAfterMs(reply.headers.get("retry-after")) ?? 0)
      if (reply.status !== 429 || waitedMs + waitMs > busyMs)
        return yield* refusalOf(link, { ...reply, text }, request.ifNoRoute)
      if (waitedMs === 0) yield* tell("The relay is busy, so this waits for up to a minute.")
      yield* Effect.sleep(waitMs)
      waitedMs += waitMs
    }
  })

/** The same as parsed JSON, which is undefined if it is none. */
export const getJson = (link: Link, request: Request): Effect.Effect<Reply<unknown>, QueryError | RemoteError> =>
  Effect.scoped(
    Effect.flatMap(get(link, request), (reply) =>
      Effect.map(textOf(reply.body), (text) => ({ ...reply, body: jsonIn(text) }))
    )
  )

/** The value, or undefined for text that is not JSON. */
export const jsonIn = (text: string): unknown => unlessThrown(() => JSON.parse(text))
