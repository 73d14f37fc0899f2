import { type EventPage, type Filter, Store, type StoreError } from "@hookline/store"
import * as Effect from "effect/Effect"
import * as Option from "effect/Option"
import * as Stream from "effect/Stream"

/** All that a follower holds in memory, however far behind it is: it pulls from the store at its own pace. */
const eventsAtOnce = 50

/** How a relay's stream of events says that there are no more for now. It is a comment, which other clients skip. */
export const caughtUpComment = ": caught up"

/**
 * The log after a place, without end. A negative place counts back from the end. Each time that the follower has
 * caught up there is a page that says so, and then `wait` runs.
 */
export const follow = <E, R>(
  filter: Filter,
  start: number,
  wait: (place: number) => Effect.Effect<unknown, E, R>
): Stream.Stream<EventPage & { readonly isCaughtUp: boolean }, E | StoreError, R | Store> =>
  Stream.unfoldEffect({ place: start, waits: false }, ({ place, waits }) =>
    Effect.gen(function* () {
      if (waits) yield* wait(place)
      const page = yield* (yield* Store).eventsAfter(place, filter, eventsAtOnce)
      const isCaughtUp = page.next === place
      return Option.some([
        { ...page, isCaughtUp },
        { place: page.next, waits: isCaughtUp }
      ] as const)
    })
  )
