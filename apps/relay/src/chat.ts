import { resolve } from "node:path"
import { FileSystem } from "@effect/platform/FileSystem"
import * as HttpApiMiddleware from "@effect/platform/HttpApiMiddleware"
import * as HttpServerRequest from "@effect/platform/HttpServerRequest"
import { Chat } from "@hookline/chat"
import { type Guard, Host } from "@hookline/core"
import { Home, loadSettings, type Services } from "@hookline/home"
import { Recorder } from "@hookline/record"
import { Store } from "@hookline/store"
import * as Effect from "effect/Effect"
import * as Layer from "effect/Layer"
import * as Schema from "effect/Schema"
import { BadRequest, Forbidden, Overloaded, RelayError, TooLarge, TooSlow } from "./errors.ts"
import { readBody } from "./http/body.ts"
import { isChatOn, limits, Options } from "./options.ts"
import { Upkeep } from "./upkeep.ts"

/** Refuses chat where it is off, and gives its routes a request whose body is already read, within the limit. */
export class ChatGate extends HttpApiMiddleware.Tag<ChatGate>()("ChatGate", {
  provides: HttpServerRequest.HttpServerRequest,
  failure: Schema.Union(BadRequest, Forbidden, Overloaded, TooLarge, TooSlow)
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

const existingFolder = (path: string) =>
  Effect.gen(function* () {
    const found = yield* Effect.orElseSucceed((yield* FileSystem).stat(path), () => undefined)
    if (found?.type === "Directory") return resolve(path)
    return yield* new RelayError({ message: `${path} is not a folder. Give --allow-dir one that exists.` })
  })

/** An agent that lists its environment would show the database's password to a model. */
const withoutDatabaseUrl = Layer.effect(
  Host,
  Effect.map(Host, (host) =>
    host.env.HOOKLINE_DATABASE_URL
      ? { ...host, env: { ...host.env, HOOKLINE_DATABASE_URL: undefined, PGPASSWORD: undefined } }
      : host
  )
)

/** Chats are recorded by way of the spool, as hooks are, so that they are redacted alike and never wait for the store. */
export const chatLayer: Layer.Layer<Chat, RelayError, Guard | Options | Services | Store | Upkeep> = Layer.unwrapEffect(
  Effect.gen(function* () {
    const { version, allowedFolders = [] } = yield* Options
    const [store, { drainNow }] = [yield* Store, yield* Upkeep]
    return Chat.layer({
      version,
      folder: (yield* Home).chats,
      folders: [process.cwd(), ...(yield* Effect.forEach(allowedFolders, existingFolder))],
      settings: Effect.provide(loadSettings, yield* Effect.context<FileSystem | Home>()),
      latest: (agent, session, since) =>
        Effect.map(Effect.zipRight(drainNow, store.feed({ agent, session, machine: "", since })), ({ sessions }) =>
          sessions.flatMap(({ entries }) => entries)
        ),
      // Without a machine, the key is of a session on this one.
      recorded: (agent, session) =>
        Effect.map(Effect.zipRight(drainNow, store.conversation({ agent, session })), (events) =>
          events.some(({ sessionInferred }) => !sessionInferred)
            ? { folder: events.find(({ cwd }) => cwd)?.cwd, events }
            : undefined
        )
    })
  })
).pipe(Layer.provide([Recorder.sink(), withoutDatabaseUrl]))
