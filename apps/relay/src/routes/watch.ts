import * as HttpApiBuilder from "@effect/platform/HttpApiBuilder"
import type { HttpServerRequest } from "@effect/platform/HttpServerRequest"
import { currentAsker, pose } from "@hookline/record"
import { Store } from "@hookline/store"
import * as Effect from "effect/Effect"
import { makeShare, places, type Share, takePlace } from "../access/shares.ts"
import { RelayApi } from "../api.ts"
import { BadRequest, refusalOf, unavailable } from "../errors.ts"
import { makeHealthCheck } from "../health.ts"
import { machineMetrics } from "../machine-metrics.ts"
import { Metrics } from "../metrics.ts"
import { limits } from "../options.ts"
import { within } from "../patience.ts"
import { TeamPolicy } from "../team-policy.ts"
import { type Follower, liveEvents, liveFeed } from "./live.ts"

const following =
  (streams: Share, follower: Follower) =>
  ({ request }: { readonly request: HttpServerRequest }) =>
    Effect.gen(function* () {
      yield* takePlace(streams)
      const { after, ...typed } = Object.fromEntries(new URL(request.url, "http://relay").searchParams)
      const { filter } = yield* Effect.mapError(pose({}, typed), refusalOf)
      if (filter.limit !== undefined)
        return yield* new BadRequest({ message: "A stream takes no limit. after=-N starts N events back." })
      return yield* follower(filter, request.headers["last-event-id"] || after)
    }).pipe(Effect.catchTag("StoreError", unavailable))

/** It is the store's count, so it is the same on every relay. While the store is busy or away, the last one stands. */
const countSetAside = Effect.gen(function* () {
  const [store, { setAside }] = [yield* Store, yield* Metrics]
  // As the relay's own work, so that a scraper takes no process from those who ask.
  const shares = yield* Effect.locally(Effect.zipRight(store.refresh, store.setAside("agent")), currentAsker, undefined)
  setAside.set(shares.reduce((sum, share) => sum + (share.setAside ?? 0), 0))
})

export const watchRoutes = HttpApiBuilder.group(RelayApi, "watch", (handlers) =>
  Effect.gen(function* () {
    const health = yield* makeHealthCheck
    const streams = makeShare(places(limits.liveReaders), (count) => `${count} open streams`)
    // One count at a time, so that scrapes do not pile up behind a busy store.
    const oneCount = yield* Effect.makeSemaphore(1)
    const recount = Effect.ignore(within("1 second", oneCount.withPermitsIfAvailable(1)(countSetAside)))
    return handlers
      .handle("live", following(streams, liveEvents))
      .handle("feed", following(streams, liveFeed))
      .handle("health", () => health)
      .handle("metrics", () =>
        Effect.gen(function* () {
          const [{ registry }, policy] = [yield* Metrics, yield* TeamPolicy]
          const [, machines] = yield* Effect.all([recount, Effect.zipRight(policy.refresh, machineMetrics)], {
            concurrency: 2
          })
          return [yield* Effect.promise(() => registry.metrics()), machines].join("\n")
        })
      )
  })
)
