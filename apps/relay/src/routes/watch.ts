import * as HttpApiBuilder from "@effect/platform/HttpApiBuilder"
import type { HttpServerRequest } from "@effect/platform/HttpServerRequest"
import { Registry } from "@hookline/core"
import type { Services } from "@hookline/home"
import { pose } from "@hookline/record"
import { agentsOf, examine, type HealthReport, toReport } from "@hookline/standard"
import { Store, type StoreError } from "@hookline/store"
import * as Effect from "effect/Effect"
import { RelayApi } from "../api.ts"
import { BadRequest, refusalOf, unavailable } from "../errors.ts"
import { Metrics } from "../metrics.ts"
import { isShared, Options } from "../options.ts"
import { Upkeep } from "../upkeep.ts"
import { type Follower, liveEvents, liveFeed } from "./live.ts"

/** A team's agents are on other machines, so all that is known of them is when they were last heard from. */
const lastHeard = Effect.gen(function* () {
  const [store, { plugins, failures }] = yield* Effect.all([Store, Registry])
  const agents = yield* Effect.forEach(agentsOf(plugins), ({ id, name }) =>
    Effect.map(store.lastHookEvent(id), (last) => {
      const lastEvent = last && { type: last.type, time: last.time }
      return { id, name, found: last !== undefined, files: [], lastEvent, findings: [] }
    })
  )
  const findings = failures.map(({ message }) => ({
    level: "problem" as const,
    message: `A plugin did not load: ${message}`
  }))
  return toReport({ home: "", findings, agents })
})

const examineHere = Effect.flatMap(Registry, ({ plugins }) => Effect.map(examine(agentsOf(plugins)), toReport))

const following =
  (follower: Follower) =>
  ({ request }: { readonly request: HttpServerRequest }) =>
    Effect.gen(function* () {
      const { after, ...typed } = Object.fromEntries(new URL(request.url, "http://relay").searchParams)
      const { filter } = yield* Effect.mapError(pose({}, typed), refusalOf)
      if (filter.limit !== undefined)
        return yield* new BadRequest({ message: "A stream takes no limit. after=-N starts N events back." })
      return yield* follower(filter, request.headers["last-event-id"] || after)
    }).pipe(Effect.catchTag("StoreError", unavailable))

export const watchRoutes = HttpApiBuilder.group(RelayApi, "watch", (handlers) =>
  Effect.gen(function* () {
    const check: Effect.Effect<HealthReport, StoreError, Services | Store> = isShared(yield* Options)
      ? lastHeard
      : examineHere
    const { drainNow } = yield* Upkeep
    // The checks start programs, so callers share one run.
    const health = yield* Effect.cachedWithTTL(
      Effect.uninterruptible(Effect.zipRight(Effect.ignore(drainNow), check)),
      "3 seconds"
    )
    return handlers
      .handle("live", following(liveEvents))
      .handle("feed", following(liveFeed))
      .handle("health", () => Effect.mapError(health, unavailable))
      .handle("metrics", () => Effect.flatMap(Metrics, ({ registry }) => Effect.promise(() => registry.metrics())))
  })
)
