// The route table. Each group names the role that it needs.
import * as HttpApi from "@effect/platform/HttpApi"
import { get, type HttpApiEndpoint, post } from "@effect/platform/HttpApiEndpoint"
import * as HttpApiGroup from "@effect/platform/HttpApiGroup"
import * as HttpApiSchema from "@effect/platform/HttpApiSchema"
import { Description, Summary, Title } from "@effect/platform/OpenApi"
import { ChatApi } from "@hookline/chat"
import { filters, MachineReport, type Query, type QueryName, queries, RotatedToken } from "@hookline/record"
import { HealthReport } from "@hookline/standard"
import * as Schema from "effect/Schema"
import { TurnsEndWithToken } from "./access/chat-turns.ts"
import { AdminRole, AnyRole, type Caller, HookRole, IngestRole, ReadRole, SignInCode } from "./access/roles.ts"
import { ChatGate } from "./chat.ts"
import {
  BadRequest,
  type Forbidden,
  NotFound,
  Overloaded,
  TooLarge,
  TooSlow,
  type Unauthorized,
  Unavailable
} from "./errors.ts"

const agent = HttpApiSchema.param("agent", Schema.String)
const textOf = (contentType: string) => HttpApiSchema.Text({ contentType })
const text = (description: string) => Schema.optional(Schema.String).annotations({ description })

const ingest = HttpApiGroup.make("ingest")
  .add(
    post("hook")`/hooks/${agent}`
      .setUrlParams(Schema.Struct({ event: text("The native event, for payloads that do not name it") }))
      .setPayload(Schema.Object)
      .addSuccess(Schema.Unknown)
      .addError(NotFound)
      .middleware(HookRole)
      .annotate(Summary, "Record and decide one native hook payload")
      .annotate(
        Description,
        "The body is the hook's stdout, as JSON or plain text. See the headers x-hookline-exit-code and x-hookline-stderr."
      )
  )
  .add(
    post("batch", "/v1/events")
      .setPayload(textOf("application/x-ndjson"))
      .addSuccess(Schema.Struct({ accepted: Schema.Int, stored: Schema.Int }))
      .middleware(IngestRole)
      .annotate(Summary, "Store a batch of events, one a line. It is answered once durable, and harmless to repeat")
  )
  .add(
    get("policy", "/v1/policy")
      .addSuccess(textOf("application/yaml"))
      .addSuccess(HttpApiSchema.NoContent)
      .middleware(IngestRole)
      .annotate(Summary, "The team's policy, or 204 if there is none")
  )
  .add(
    post("report", "/v1/machine")
      .setPayload(MachineReport)
      .addSuccess(HttpApiSchema.NoContent)
      .middleware(IngestRole)
      .annotate(Summary, "Say in what state the machine that holds this token is")
  )
  .addError(TooLarge)
  .addError(TooSlow)
  .addError(Overloaded)

/** The parameters of a query's route. Its `id` is in the path. */
type UrlParams<Q extends Query> = Omit<Q["input"], "id"> &
  typeof filters &
  (Q["delivery"] extends "paged" ? typeof paging : unknown)

type Endpoint<Q> = Q extends Query
  ? HttpApiEndpoint<
      Q["name"],
      "GET",
      Q["input"] extends { readonly id: unknown } ? { readonly id: string } : never,
      Schema.Simplify<Schema.Struct.Type<UrlParams<Q>>>,
      never,
      never,
      Q["output"]["Type"],
      Forbidden | NotFound | Overloaded | Unauthorized,
      Caller
    >
  : never

const paging = {
  cursor: text("The last answer's x-next-cursor header. It and a link header are there while rows remain")
}

const endpointOf = ({ name, summary, route, role, input: { id: subject, ...input }, output, delivery }: Query) => {
  const params = { ...input, ...filters, ...(delivery === "paged" && paging) }
  const endpoint = get(name, route as `/${string}`)
  return (subject ? endpoint.setPath(Schema.Struct({ id: Schema.String })) : endpoint)
    .setUrlParams(Schema.Struct(params) as unknown as Schema.Schema<Record<string, string>>)
    .addSuccess(output)
    .addError(NotFound)
    .addError(Overloaded)
    .middleware({ read: ReadRole, admin: AdminRole }[role] as typeof ReadRole)
    .annotate(Summary, summary)
}

/** A route for each query in the record's table. The types follow that table too, which a loop cannot show. */
const record = Object.values<Query>(queries).reduce<HttpApiGroup.HttpApiGroup.AnyWithProps>(
  (group, query) => group.add(endpointOf(query)) as never,
  HttpApiGroup.make("record") as never
) as unknown as HttpApiGroup.HttpApiGroup<"record", Endpoint<(typeof queries)[QueryName]>, never, AdminRole | ReadRole>

const { limit: _, ...followed } = filters

const watch = HttpApiGroup.make("watch")
  .add(
    get("live", "/v1/events")
      .setUrlParams(
        Schema.Struct({
          ...followed,
          after: text("A place in the log to start after; negative counts back from its end")
        })
      )
      .addSuccess(textOf("text/event-stream"))
      .addError(NotFound)
      .addError(Overloaded)
      .annotate(Summary, "Events as they are stored. Last-Event-ID resumes")
  )
  .add(
    get("feed", "/v1/feed")
      .setUrlParams(Schema.Struct({ ...followed, after: text("The id of an earlier frame, to go on from") }))
      .addSuccess(textOf("text/event-stream"))
      .addError(NotFound)
      .addError(Overloaded)
      .annotate(
        Summary,
        "The latest calls, prompts and endings, each once, and then what changes. Last-Event-ID resumes"
      )
  )
  .add(get("health", "/v1/health").addSuccess(HealthReport).annotate(Summary, "What `hookline doctor` finds"))
  .add(
    get("metrics", "/metrics").addSuccess(textOf("text/plain; version=0.0.4")).annotate(Summary, "Prometheus metrics")
  )
  .middleware(ReadRole)

const service = HttpApiGroup.make("service")
  .add(
    get("healthz", "/healthz")
      .addSuccess(Schema.Struct({ ok: Schema.Boolean, version: Schema.String }))
      .annotate(Summary, "200 while the store answers. It needs no token")
  )
  .add(
    get("openapi", "/openapi.json").addSuccess(Schema.Unknown).middleware(AnyRole).annotate(Summary, "This document")
  )
  .add(
    get("me", "/v1/me")
      .addSuccess(
        Schema.Struct({
          name: Schema.String,
          role: Schema.String,
          version: Schema.String,
          team: Schema.Boolean,
          chat: Schema.Boolean,
          timeZone: text("The name of the zone in which the relay counts days, if it has one"),
          utcOffset: Schema.String.annotations({ description: "That zone's offset now, such as +01:00" })
        })
      )
      .middleware(AnyRole)
      .annotate(Summary, "Whose token this is, and what it can do here")
  )
  .add(
    post("signIn", "/v1/sign-in")
      .addSuccess(Schema.Struct({ token: Schema.String }))
      .middleware(SignInCode)
      .annotate(Summary, "Exchange the one-time code of `hookline ui` for a token")
  )
  .add(
    post("signOut", "/v1/sign-out")
      .addSuccess(Schema.Struct({ revoked: Schema.Boolean }))
      .middleware(AnyRole)
      .annotate(Summary, "Revoke this token if it came from /v1/sign-in. Any other stays valid")
  )

const tokens = HttpApiGroup.make("tokens")
  .add(
    post("rotate")`/v1/tokens/${HttpApiSchema.param("name", Schema.String)}/rotate`
      .addSuccess(RotatedToken)
      .addError(NotFound)
      .annotate(Summary, "Give a token a new secret under the same name and role. The old one stops at once")
  )
  .middleware(AdminRole)

/** Every route of the relay. `HttpApiClient.make(RelayApi)` gives a client. */
export class RelayApi extends HttpApi.make("relay")
  .add(ingest)
  .add(record)
  .add(watch)
  .add(service)
  .add(tokens)
  // The last middleware runs first.
  .add(ChatApi.middleware(TurnsEndWithToken).middleware(ChatGate).middleware(AdminRole))
  .addError(BadRequest)
  .addError(Unavailable)
  .annotate(Title, "hookline relay")
  .annotate(Description, "Send a token as a Bearer header or as the Basic password.") {}
