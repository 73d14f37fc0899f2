import * as HttpServerResponse from "@effect/platform/HttpServerResponse"
import { caughtUpComment, follow } from "@hookline/record"
import { type EventPage, type Feed, type Filter, Store, type StoreError } from "@hookline/store"
import * as Duration from "effect/Duration"
import * as Effect from "effect/Effect"
import * as Option from "effect/Option"
import type * as Scope from "effect/Scope"
import * as Stream from "effect/Stream"
import { Caller } from "../access/roles.ts"
import { BadRequest, type Unavailable } from "../errors.ts"
import { counting, Metrics } from "../metrics.ts"
import { Upkeep } from "../upkeep.ts"

const heartbeat = "15 seconds"

const alive = ": alive\n\n"

/** Answers with server-sent events, from after the frame with an id. */
export type Follower = (
  filter: Filter,
  after: string | undefined
) => Effect.Effect<
  HttpServerResponse.HttpServerResponse,
  BadRequest | StoreError | Unavailable,
  Caller | Metrics | Scope.Scope | Store | Upkeep
>

/** Counts a reader for as long as its request lasts, and gives it a way to wait for news. */
const admit = (after: string | undefined) =>
  Effect.gen(function* () {
    const [{ drainNow, newsAfter }, { liveReaders }] = [yield* Upkeep, yield* Metrics]
    if (after !== undefined && !/^-?\d{1,15}$/.test(after))
      return yield* new BadRequest({ message: "Last-Event-ID and after take the id of an earlier frame." })
    yield* counting(liveReaders)
    // A hook that has returned is not news, although it may still be in the spool.
    yield* drainNow
    return (place: number) => Effect.timeoutOption(newsAfter(place), heartbeat)
  })

/** The frames end when the caller's token is revoked. */
const respond = (opening: string, frames: Stream.Stream<string, StoreError>) =>
  Effect.map(Caller, ({ isRevoked }) => {
    const allowed = frames.pipe(
      Stream.mapEffect((text) => Effect.map(isRevoked, (isOver) => (isOver ? "" : text))),
      Stream.takeWhile((text) => text !== "")
    )
    return HttpServerResponse.stream(
      Stream.encodeText(Stream.concat(Stream.make(`retry: 1000\n${opening}`), allowed)),
      {
        contentType: "text/event-stream",
        headers: { "cache-control": "no-cache, no-transform", "x-accel-buffering": "no" }
      }
    )
  })

const eventFrames = ({ events, places, isCaughtUp }: EventPage & { readonly isCaughtUp: boolean }): string =>
  events.map((event, index) => `id: ${places[index]}\ndata: ${JSON.stringify(event)}\n\n`).join("") ||
  (isCaughtUp ? `${caughtUpComment}\n\n` : alive)

/** The log after a place, each event with its place as its id. */
export const liveEvents: Follower = (filter, after) =>
  Effect.gen(function* () {
    const [wait, store] = [yield* admit(after), yield* Store]
    const end = yield* store.end
    const asked = Number(after ?? end)
    // A place beyond the end is from a store that has since been replaced.
    const start = asked < 0 ? Math.max(0, end + asked) : Math.min(asked, end)
    const frames = follow(filter, start, wait).pipe(Stream.map(eventFrames), Stream.provideService(Store, store))
    // A frame with no data fires no event, and lets a reader that has seen none resume from here.
    return yield* respond(`id: ${start}\n\n`, frames)
  })

const feedFrame = (feed: Feed): string => `id: ${feed.place}\ndata: ${JSON.stringify(feed)}\n\n`

/** The latest entries, and then each change to them. */
export const liveFeed: Follower = (filter, after) =>
  Effect.gen(function* () {
    const [wait, store] = [yield* admit(after), yield* Store]
    const first = yield* store.feed(filter, after === undefined || after.startsWith("-") ? undefined : Number(after))
    const frames = Stream.unfoldEffect({ place: first.place, took: Duration.zero }, ({ place, took }) =>
      Effect.gen(function* () {
        // A long session takes long to derive, and other questions need their turn.
        yield* Effect.sleep(took)
        if (Option.isNone(yield* wait(place))) return Option.some([alive, { place, took: Duration.zero }] as const)
        const [duration, feed] = yield* Effect.timed(store.feed(filter, place))
        return Option.some([feedFrame(feed), { place: feed.place, took: duration }] as const)
      })
    )
    return yield* respond(feedFrame(first), frames)
  })
