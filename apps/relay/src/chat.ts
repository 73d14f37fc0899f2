import * as HttpApiMiddleware from "@effect/platform/HttpApiMiddleware"
import * as HttpServerRequest from "@effect/platform/HttpServerRequest"
import * as Effect from "effect/Effect"
import * as Layer from "effect/Layer"
import * as Schema from "effect/Schema"
import { BadRequest, Forbidden, Overloaded, TooLarge } from "./errors.ts"
import { readBody } from "./http/body.ts"
import { isChatOn, limits, Options } from "./options.ts"

/** Refuses chat where it is off, and gives its routes a request whose body is already read, within the limit. */
export class ChatGate extends HttpApiMiddleware.Tag<ChatGate>()("ChatGate", {
  provides: HttpServerRequest.HttpServerRequest,
  failure: Schema.Union(BadRequest, Forbidden, Overloaded, TooLarge)
}) {}

const withBodyRead = Effect.gen(function* () {
  const request = yield* HttpServerRequest.HttpServerRequest
  const { method, headers, url } = request
  if (method === "GET" || method === "HEAD") return request
  const body = yield* readBody(limits.chatBodyBytes)
  return HttpServerRequest.fromWeb(new Request(`http://${headers.host}${url}`, { method, headers, body }))
})

const chatIsOff = new Forbidden({
  message: "Chat runs commands, so it is off while other machines can reach the relay. --chat switches it on."
})

export const chatGateLayer: Layer.Layer<ChatGate, never, Options> = Layer.effect(
  ChatGate,
  Effect.map(Options, (options) => (isChatOn(options) ? withBodyRead : Effect.fail(chatIsOff)))
)
