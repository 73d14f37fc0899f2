import * as HttpApiBuilder from "@effect/platform/HttpApiBuilder"
import type { HttpServerRequest } from "@effect/platform/HttpServerRequest"
import { pose } from "@hookline/record"
import * as Effect from "effect/Effect"
import { makeShare, places, type Share, takePlace } from "../access/shares.ts"
import { RelayApi } from "../api.ts"
import { BadRequest, refusalOf, unavailable } from "../errors.ts"
import { makeHealthCheck } from "../health.ts"
import { Metrics } from "../metrics.ts"
import { limits } from "../options.ts"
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

export const watchRoutes = HttpApiBuilder.group(RelayApi, "watch", (handlers) =>
  Effect.gen(function* () {
    const health = yield* makeHealthCheck
    const streams = makeShare(places(limits.liveReaders), (count) => `${count} open streams`)
    return handlers
      .handle("live", following(streams, liveEvents))
      .handle("feed", following(streams, liveFeed))
      .handle("health", () => health)
      .handle("metrics", () => Effect.flatMap(Metrics, ({ registry }) => Effect.promise(() => registry.metrics())))
  })
)
