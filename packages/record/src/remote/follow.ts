// Follows a relay's log through its stream of events, and goes on from the same place after a break.
import { Event } from "@hookline/core"
import { lineSplitter } from "@hookline/core/support"
import type { Filter } from "@hookline/store"
import * as Clock from "effect/Clock"
import * as Effect from "effect/Effect"
import * as Stream from "effect/Stream"
import { tell } from "../notices.ts"
import type { AskingFailure, Followed } from "../queries/answers.ts"
import { caughtUpComment } from "../queries/follow.ts"
import { checked } from "./check.ts"
import type { Link } from "./link.ts"
import { searchOf } from "./parameters.ts"
import { remoteError, signInFix, upgrade } from "./refusal.ts"
import { get, jsonIn } from "./request.ts"

/** How long a relay that has gone is tried again. */
const awayMs = 60_000

export const followRelay = (link: Link, filter: Filter, start: number): Stream.Stream<Followed, AskingFailure> =>
  Stream.suspend(() => {
    const seen = { place: String(start), hasStarted: false, lostAt: undefined as number | undefined }

    const connection = Effect.gen(function* () {
      const path = `/v1/events${searchOf(filter, { after: seen.place })}`
      const ifNoRoute = `The relay at ${link.address} has no stream of events. ${upgrade}`
      // A relay sends something every 15 seconds.
      const { headers, body } = yield* get(link, { path, ifNoRoute, patience: "1 minute" })
      if (!headers.get("content-type")?.startsWith("text/event-stream"))
        return yield* remoteError(link, `The answer of ${link.address} is no stream of events. ${signInFix}`)
      if (seen.lostAt !== undefined) yield* tell("The relay is back.")
      Object.assign(seen, { hasStarted: true, lostAt: undefined })
      const { push } = lineSplitter()
      let framePlace = seen.place
      const read = (bytes: Uint8Array) =>
        Effect.gen(function* () {
          const pages: Array<Followed> = []
          for (const line of push(bytes).map((each) => each.toString().trimEnd())) {
            if (line.startsWith("id: ")) framePlace = line.slice("id: ".length)
            const isEvent = line.startsWith("data: ")
            const events = isEvent ? [yield* checked(link, Event, jsonIn(line.slice("data: ".length)))] : []
            if (isEvent || line === caughtUpComment) pages.push({ events, isCaughtUp: !isEvent })
            // A frame that is cut off before its event is asked for again.
            if (isEvent || line === "") seen.place = framePlace
          }
          return pages
        })
      return Stream.mapConcatEffect(body, read)
    })

    const pause = (error: AskingFailure | undefined) =>
      Effect.gen(function* () {
        const now = yield* Clock.currentTimeMillis
        const mayPass = error?._tag === "RemoteError" && error.mayPass && seen.hasStarted
        if (error && (!mayPass || now - (seen.lostAt ?? now) > awayMs)) return yield* error
        if (seen.lostAt === undefined) yield* tell("The relay's stream has ended. Trying again for up to a minute.")
        seen.lostAt ??= now
        yield* Effect.sleep("1 second")
      })

    return Stream.unwrapScoped(connection).pipe(
      Stream.concat(Stream.execute(pause(undefined))),
      Stream.catchAll((error) => Stream.execute(pause(error))),
      Stream.forever
    )
  })
