import * as HttpApiBuilder from "@effect/platform/HttpApiBuilder"
import type { HttpServerRequest } from "@effect/platform/HttpServerRequest"
import * as HttpServerResponse from "@effect/platform/HttpServerResponse"
import type { Reply } from "@hookline/core"
import { isLoopback } from "@hookline/core/support"
import type { PostedHook } from "@hookline/hook-runtime"
import { type Poster, Reader, takePostedHook, takeReport, type WriteError } from "@hookline/record"
import { Store } from "@hookline/store"
import * as Effect from "effect/Effect"
import * as Option from "effect/Option"
import { Caller, notInForce } from "../access/roles.ts"
import { RelayApi } from "../api.ts"
import { BadRequest, NotFound, TooLarge, unavailable } from "../errors.ts"
import { makeIntakes } from "../http/intake.ts"
import { Metrics } from "../metrics.ts"
import { isShared, limits, Options } from "../options.ts"
import { TeamPolicy } from "../team-policy.ts"

/** A header is one line of ASCII, and proxies refuse a long one. */
const asHeader = (text: string): string =>
  Buffer.from(text.slice(0, 1000))
    .toString("latin1")
    .replace(/[^ -$&-~]/g, (byte) => `%${byte.charCodeAt(0).toString(16).toUpperCase().padStart(2, "0")}`)

const toResponse = ({ stdout, stderr, exitCode }: Reply) =>
  HttpServerResponse.text(stdout, {
    contentType: stdout.startsWith("{") ? "application/json" : "text/plain; charset=utf-8",
    headers: { "x-hookline-exit-code": String(exitCode), ...(stderr && { "x-hookline-stderr": asHeader(stderr) }) }
  })

const hookRefusal = ({ reason, message }: WriteError) => {
  if (reason === "unknown agent") return new NotFound({ message })
  return reason === "not loaded" ? unavailable({ message }) : new BadRequest({ message })
}

export const ingestRoutes = HttpApiBuilder.group(RelayApi, "ingest", (handlers) =>
  Effect.gen(function* () {
    const [intake, metrics, reader] = [yield* makeIntakes, yield* Metrics, yield* Reader]
    const policy = yield* TeamPolicy
    const isPersonal = !isShared(yield* Options) && (yield* Store).engine === "sqlite"
    // This machine's own hooks stay its own, or its history would count them a second time.
    const isOwn = ({ remoteAddress, headers }: HttpServerRequest) =>
      isPersonal && Option.exists(remoteAddress, isLoopback) && !(headers["x-forwarded-for"] ?? headers.forwarded)

    // No other process can start while the store is away, and the agent gets its answer even if one has died.
    const takeHook = (hook: PostedHook, from: Poster) =>
      reader.apart && hook.payload.length > limits.largeHookBytes && !from.isStoreAway
        ? Effect.catchTag(reader.apart.takeHook(hook, from), "StoreError", () => takePostedHook(hook, from))
        : takePostedHook(hook, from)

    return handlers
      .handleRaw("hook", ({ path: { agent }, urlParams: { event }, request }) =>
        Effect.gen(function* () {
          const [payload, { name, isRemembered }] = [yield* intake.hook, yield* Caller]
          const from = { sender: isOwn(request) ? undefined : name, isStoreAway: isRemembered }
          const { reply, events, applied } = yield* Effect.mapError(
            takeHook({ agent, event, payload }, from),
            hookRefusal
          )
          metrics.events.inc({ result: "stored" }, events)
          for (const action of applied) metrics.decisions.inc({ applied: action })
          return toResponse(reply)
        }).pipe(Effect.scoped)
      )
      .handleRaw("batch", () =>
        Effect.gen(function* () {
          const [body, { name, isRevoked }] = [yield* intake.batch, yield* Caller]
          // Checked once more, since the body may have been minutes in coming.
          if (yield* isRevoked) return yield* notInForce
          const { accepted, kept, stored } = yield* Effect.mapError(reader.takeBatch(body, name), (error) => {
            if (error._tag === "StoreError") return unavailable(error)
            const { reason, message, refused } = error
            metrics.events.inc({ result: "refused" }, refused?.length ?? 0)
            return reason === "too large" ? new TooLarge({ message }) : new BadRequest({ message, refused })
          })
          metrics.events.inc({ result: "stored" }, stored)
          metrics.events.inc({ result: "known" }, kept - stored)
          return { accepted, stored }
        }).pipe(Effect.scoped)
      )
      .handle("policy", () =>
        Effect.map(policy.current, (text) =>
          text === undefined
            ? HttpServerResponse.empty()
            : HttpServerResponse.text(text, { contentType: "application/yaml; charset=utf-8" })
        )
      )
      .handleRaw("report", () =>
        Effect.flatMap(Effect.all([Caller, intake.report]), ([{ name }, body]) =>
          Effect.mapError(takeReport(name, body), (error) =>
            error._tag === "WriteError" ? new BadRequest({ message: error.message }) : unavailable(error)
          )
        ).pipe(Effect.scoped)
      )
  })
)
