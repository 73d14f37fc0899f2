import * as HttpApiBuilder from "@effect/platform/HttpApiBuilder"
import * as HttpServerResponse from "@effect/platform/HttpServerResponse"
import * as OpenApi from "@effect/platform/OpenApi"
import { Store } from "@hookline/store"
import * as Effect from "effect/Effect"
import { Caller } from "../access/roles.ts"
import { createBrowserToken, listTokens } from "../access/tokens.ts"
import { RelayApi } from "../api.ts"
import { Unauthorized, unavailable } from "../errors.ts"
import { isChatOn, isShared, Options } from "../options.ts"

export const serviceRoutes = HttpApiBuilder.group(RelayApi, "service", (handlers) =>
  Effect.map(Effect.all([Options, Store]), ([options, store]) => {
    const { version } = options
    return handlers
      .handle("healthz", () =>
        // Anyone can ask, so the cause stays in the log.
        Effect.mapBoth(store.end, {
          onSuccess: () => ({ ok: true, version }),
          onFailure: () => unavailable({ message: "The relay cannot reach its store." })
        })
      )
      .handle("openapi", () =>
        Effect.sync(() => {
          const document = OpenApi.fromApi(RelayApi, { additionalPropertiesStrategy: "allow" })
          // Effect gives every unknown value the same `$id`, which validators refuse.
          const text = JSON.stringify({ ...document, info: { ...document.info, version } }, (key, value) =>
            key === "$id" ? undefined : value
          )
          return HttpServerResponse.text(text, { contentType: "application/json" })
        })
      )
      .handle("me", () =>
        Effect.gen(function* () {
          const { name, role } = yield* Caller
          const hasSenders = (yield* Effect.mapError(listTokens, unavailable)).some((token) => token.role === "ingest")
          return {
            name,
            role,
            version,
            team: hasSenders || isShared(options),
            chat: role === "admin" && isChatOn(options)
          }
        })
      )
      .handle("signIn", () =>
        Effect.gen(function* () {
          const wasUnused = yield* Effect.mapError(store.tokens.remove((yield* Caller).name), unavailable)
          if (!wasUnused)
            return yield* new Unauthorized({ message: "This link was used. `hookline ui` makes another." })
          return { token: yield* Effect.mapError(createBrowserToken, unavailable) }
        })
      )
  })
)
