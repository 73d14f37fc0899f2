import type { FileSystem } from "@effect/platform/FileSystem"
import type * as HttpApp from "@effect/platform/HttpApp"
import { HttpServerRequest } from "@effect/platform/HttpServerRequest"
import * as HttpServerResponse from "@effect/platform/HttpServerResponse"
import * as NodeHttpServerRequest from "@effect/platform-node/NodeHttpServerRequest"
import { messageOf } from "@hookline/core"
import * as Cause from "effect/Cause"
import * as Effect from "effect/Effect"
import { isTagged } from "effect/Predicate"
import { makeHostCheck } from "../access/hosts.ts"
import { Metrics } from "../metrics.ts"
import { Options } from "../options.ts"
import { loadPage } from "../page.ts"
import { watchStream } from "./streams.ts"

type Response = HttpServerResponse.HttpServerResponse

const safetyHeaders = {
  "content-security-policy":
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; font-src 'self'; connect-src 'self'; " +
    "base-uri 'none'; form-action 'none'; frame-ancestors 'none'",
  "cross-origin-opener-policy": "same-origin",
  "cross-origin-resource-policy": "same-origin",
  "referrer-policy": "no-referrer",
  "x-content-type-options": "nosniff",
  "cache-control": "no-store"
}

const byStatus: Readonly<Record<number, Readonly<Record<string, string>>>> = {
  401: { "www-authenticate": "Bearer" },
  408: { connection: "close" },
  429: { "retry-after": "1" },
  503: { "retry-after": "2" }
}

const refusal = (status: number, message: string): Response => HttpServerResponse.unsafeJson({ message }, { status })

const explain = (cause: Cause.Cause<unknown>): Effect.Effect<Response> => {
  if (Cause.isInterruptedOnly(cause)) return Effect.failCause(cause as Cause.Cause<never>)
  const error = Cause.squash(cause)
  if (isTagged(error, "RouteNotFound"))
    return Effect.succeed(refusal(404, "There is no such route. /openapi.json lists them."))
  return Effect.as(
    Effect.logError(`A request failed: ${messageOf(error)}`),
    refusal(500, "The relay failed. Its log says why.")
  )
}

/** What surrounds every route: the Host and Origin checks, the page's files, headers, counting, and the end of streams. */
export const withFront = <R>(
  routes: HttpApp.Default<unknown, R>,
  stopping: Effect.Effect<void>
): Effect.Effect<HttpApp.Default<never, R>, never, FileSystem | Metrics | Options> =>
  Effect.gen(function* () {
    const objection = makeHostCheck(yield* Options)
    const metrics = yield* Metrics
    const page = yield* loadPage
    const answer = (request: HttpServerRequest) => {
      const problem = objection(request.headers)
      if (problem) return Effect.succeed(refusal(403, problem))
      const file = /^(GET|HEAD)$/.test(request.method) ? page.get(request.url.replace(/\?.*/s, "")) : undefined
      return file ? Effect.succeed(file) : Effect.catchAllCause(routes, explain)
    }
    return Effect.gen(function* () {
      const request = yield* HttpServerRequest
      const start = performance.now()
      const response = yield* answer(request)
      const { status, headers } = response
      metrics.requests.inc({ status })
      metrics.requestSeconds.inc({ status }, (performance.now() - start) / 1000)
      return HttpServerResponse.setHeaders(
        watchStream(response, NodeHttpServerRequest.toServerResponse(request), stopping),
        {
          ...safetyHeaders,
          ...byStatus[status],
          ...headers
        }
      )
    })
  })
