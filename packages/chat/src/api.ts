import * as Endpoint from "@effect/platform/HttpApiEndpoint"
import * as HttpApiGroup from "@effect/platform/HttpApiGroup"
import * as HttpApiSchema from "@effect/platform/HttpApiSchema"
import * as OpenApi from "@effect/platform/OpenApi"
import * as Schema from "effect/Schema"
import { Array as List, Literal, optional, Struct, String as Text } from "effect/Schema"
import { ChatChoices, Message, NewSession, Permission, Prompt, Reply, Session, Todo } from "./wire.ts"

const sessionID = HttpApiSchema.param("sessionID", Text)
const messageID = HttpApiSchema.param("messageID", Text)
const requestID = HttpApiSchema.param("requestID", Text)

const directory = optional(Text)
const limit = optional(Schema.NumberFromString.pipe(Schema.int(), Schema.nonNegative()))
const Done = Literal(true)
const EventStream = HttpApiSchema.Text({ contentType: "text/event-stream" })

export const Renaming = Struct({ title: optional(Text) })
export const Replying = Struct({ reply: Reply, message: optional(Text) })
export const Responding = Struct({ response: Reply })

/** The status and OpenCode's name for each reason of a `ChatError`. */
export const refusals = {
  invalid: { status: 400, name: "BadRequest" },
  notFound: { status: 404, name: "NotFoundError" },
  overloaded: { status: 429, name: "TooManyRequests" },
  unavailable: { status: 503, name: "UnknownError" }
} as const

/** OpenCode's form, with the `message` that the relay's other errors have. */
const refusal = <Name extends string>({ name, status }: { readonly name: Name; readonly status: number }) =>
  Struct({ name: Literal(name), data: Struct({ message: Text }), message: Text }).annotations(
    HttpApiSchema.annotations({ status, description: name })
  )

/** The routes of OpenCode's server that a chat needs, and `GET /chat/options`. It checks no one's right to use them. */
export class ChatApi extends HttpApiGroup.make("chat")
  .add(Endpoint.get("health", "/global/health").addSuccess(Struct({ healthy: Done, version: Text })))
  .add(Endpoint.get("options", "/chat/options").addSuccess(ChatChoices))
  .add(Endpoint.get("events", "/event").addSuccess(EventStream))
  .add(Endpoint.get("globalEvents", "/global/event").addSuccess(EventStream))
  .add(
    Endpoint.post("create", "/session").setUrlParams(Struct({ directory })).setPayload(NewSession).addSuccess(Session)
  )
  .add(
    Endpoint.get("list", "/session")
      .setUrlParams(Struct({ directory, limit, search: optional(Text) }))
      .addSuccess(List(Session))
  )
  .add(
    Endpoint.get("status", "/session/status").addSuccess(
      Schema.Record({ key: Text, value: Struct({ type: Literal("busy") }) })
    )
  )
  .add(Endpoint.get("get")`/session/${sessionID}`.addSuccess(Session))
  .add(Endpoint.patch("update")`/session/${sessionID}`.setPayload(Renaming).addSuccess(Session))
  .add(Endpoint.del("delete")`/session/${sessionID}`.addSuccess(Done))
  .add(Endpoint.post("promptAsync")`/session/${sessionID}/prompt_async`.setPayload(Prompt))
  .add(Endpoint.post("prompt")`/session/${sessionID}/message`.setPayload(Prompt).addSuccess(Message))
  .add(
    Endpoint.get("messages")`/session/${sessionID}/message`
      .setUrlParams(Struct({ limit, before: optional(Text) }))
      .addSuccess(List(Message))
  )
  .add(Endpoint.get("message")`/session/${sessionID}/message/${messageID}`.addSuccess(Message))
  .add(Endpoint.post("abort")`/session/${sessionID}/abort`.addSuccess(Done))
  .add(Endpoint.get("todo")`/session/${sessionID}/todo`.addSuccess(List(Todo)))
  .add(Endpoint.get("permissions", "/permission").addSuccess(List(Permission)))
  .add(Endpoint.post("reply")`/permission/${requestID}/reply`.setPayload(Replying).addSuccess(Done))
  .add(Endpoint.post("respond")`/session/${sessionID}/permissions/${requestID}`.setPayload(Responding).addSuccess(Done))
  .addError(refusal(refusals.invalid))
  .addError(refusal(refusals.notFound))
  .addError(refusal(refusals.overloaded))
  .addError(refusal(refusals.unavailable))
  .annotate(OpenApi.Description, "Chat with an agent, by the routes and events of OpenCode's server") {}
