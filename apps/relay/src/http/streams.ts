import * as HttpBody from "@effect/platform/HttpBody"
import * as HttpServerResponse from "@effect/platform/HttpServerResponse"
import type * as Effect from "effect/Effect"
import * as Stream from "effect/Stream"

type Response = HttpServerResponse.HttpServerResponse

/** Ends a streamed response cleanly once something has happened. Any other response stays as it is. */
export const endStreamWhen = (response: Response, signal: Effect.Effect<unknown>): Response =>
  response.body._tag === "Stream"
    ? HttpServerResponse.setBody(
        response,
        HttpBody.stream(Stream.interruptWhen(response.body.stream, signal), response.body.contentType)
      )
    : response
