import * as HttpApiBuilder from "@effect/platform/HttpApiBuilder"
import * as HttpServerResponse from "@effect/platform/HttpServerResponse"
import * as OpenApi from "@effect/platform/OpenApi"
import { Reader } from "@hookline/record"
import { Store } from "@hookline/store"
import * as Clock from "effect/Clock"
import * as Effect from "effect/Effect"
import { Caller, spentLink } from "../access/roles.ts"
import { createBrowserToken, isBrowserToken, listTokens } from "../access/tokens.ts"
import { RelayApi } from "../api.ts"
import { unavailable } from "../errors.ts"
import { isChatOn, isShared, Options } from "../options.ts"
import { within } from "../patience.ts"
import { timeZoneAt } from "../time-zone.ts"

const describeApi = (version: string): string => {
  const document = OpenApi.fromApi(RelayApi, { additionalPropertiesStrategy: "allow" })
  // Effect gives every unknown value the same `$id`, which validators refuse.
  return JSON.stringify({ ...document, info: { ...document.info, version } }, (key, value) =>
    key === "$id" ? undefined : value
  )
}

export const serviceRoutes = HttpApiBuilder.group(RelayApi, "service", (handlers) =>
  Effect.gen(function* () {
    const [options, store, reader] = yield* Effect.all([Options, Store, Reader])
    const { version } = options
    const description = yield* Effect.cached(Effect.sync(() => describeApi(version)))
    return handlers
      .handle("healthz", () =>
        Effect.as(within("5 seconds", Effect.zip(store.end, reader.ping)), { ok: true, version })
      )
      .handle("openapi", () =>
        Effect.map(description, (text) => HttpServerResponse.text(text, { contentType: "application/json" }))
      )
      .handle("me", () =>
        Effect.gen(function* () {
          const { name, role } = yield* Caller
          const hasSenders = (yield* Effect.mapError(listTokens, unavailable)).some((token) => token.role === "ingest")
          const [team, chat] = [hasSenders || isShared(options), role === "admin" && isChatOn(options)]
          return { name, role, version, team, chat, ...timeZoneAt(yield* Clock.currentTimeMillis) }
        })
      )
      .handle("signIn", () =>
        Effect.gen(function* () {
          const wasUnused = yield* Effect.mapError(store.tokens.remove((yield* Caller).name), unavailable)
          if (!wasUnused) return yield* spentLink
          return { token: yield* Effect.mapError(createBrowserToken, unavailable) }
        })
      )
      .handle("signOut", () =>
        Effect.gen(function* () {
          const caller = yield* Caller
          // One that was pasted in may also be a script's or a whole team's, and its holder could not make another.
          const revoked = isBrowserToken(caller)
          if (revoked) yield* Effect.mapError(store.tokens.remove(caller.name), unavailable)
          return { revoked }
        })
      )
  })
)
