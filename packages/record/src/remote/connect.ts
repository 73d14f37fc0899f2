import type { FileSystem } from "@effect/platform/FileSystem"
import { Host } from "@hookline/core"
import type { Home } from "@hookline/home"
import * as Effect from "effect/Effect"
import * as Schema from "effect/Schema"
import * as Stream from "effect/Stream"
import { proxiesInForce } from "../deliver/variables.ts"
import type { AnswersService, AskingFailure } from "../queries/answers.ts"
import type { Query } from "../queries/define.ts"
import { QueryError } from "../queries/errors.ts"
import { poseForRelay } from "../queries/pose.ts"
import { askRows, askWhole } from "./ask.ts"
import { followRelay } from "./follow.ts"
import { type Link, linkTo } from "./link.ts"
import { remoteError, signInFix, upgrade } from "./refusal.ts"
import { getJson } from "./request.ts"

/** A relay that has let us in. */
export interface Connection {
  readonly address: string
  readonly answers: AnswersService
  /** The name of the zone in which it counts days, if that has one. */
  readonly timeZone: string | undefined
  /** That zone's offset now, such as +01:00. */
  readonly utcOffset: string
}

const Me = Schema.Struct({
  role: Schema.String,
  version: Schema.String,
  timeZone: Schema.optional(Schema.String.pipe(Schema.pattern(/^[\w/+-]+$/))),
  utcOffset: Schema.optional(Schema.String.pipe(Schema.pattern(/^[+-]\d\d:\d\d$/)))
})

const introduce = (link: Link) =>
  Effect.gen(function* () {
    const { address } = link
    const ifNoRoute = `There is no relay at ${address}. Give --relay a path only if a proxy serves the relay under it.`
    const { body: me } = yield* getJson(link, { path: "/v1/me", ifNoRoute, patience: "20 seconds" })
    if (!Schema.is(Me)(me))
      return yield* remoteError(link, `${address} answered with something else, such as a sign-in page. ${signInFix}`)
    // A relay from before the table of queries names no zone. It would ignore the filters that it does not know.
    if (me.utcOffset === undefined)
      return yield* remoteError(link, `The relay at ${address} is too old to be read with --relay. ${upgrade}`)
    return { timeZone: me.timeZone, utcOffset: me.utcOffset }
  })

const routed = (query: { readonly name: string }): Effect.Effect<Query, QueryError> =>
  "route" in query
    ? Effect.succeed(query as Query)
    : new QueryError({
        reason: "invalid",
        problem: `A relay does not answer ${query.name}, which reads this machine's files.`
      })

/** Reads a relay's record with the token in `HOOKLINE_RELAY_TOKEN`. Nothing of this machine's record is touched. */
export const connectToRelay = (url: string): Effect.Effect<Connection, AskingFailure, FileSystem | Home | Host> =>
  Effect.gen(function* () {
    const host = yield* Host
    const link = yield* linkTo(url, host.env, yield* proxiesInForce)
    // Each answer is checked against the Schema from which its query has its type.
    const answers: AnswersService = {
      from: { relay: link.address },
      pose: (fields, typed) => Effect.provideService(poseForRelay(fields, typed), Host, host),
      answer: (query, filter, input) =>
        Effect.flatMap(routed(query), (own) => askWhole(link, own, filter, input)) as never,
      rows: (query, filter, input) =>
        Stream.flatMap(routed(query), (own) => askRows(link, own, filter, input)) as never,
      follow: (filter, start) => followRelay(link, filter, start)
    }
    return { address: link.address, answers, ...(yield* introduce(link)) }
  })
