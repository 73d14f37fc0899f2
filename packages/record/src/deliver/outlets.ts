import { type Event, type FileError, Host, Registry, SinkError, type SinkService } from "@hookline/core"
import { loadSettings, type Services, type SettingValues } from "@hookline/home"
import { isSwitchedOff, makeOtlpSink, tracesUrl } from "@hookline/sink-otlp"
import { makeRelaySink, type RelaySinkOptions } from "@hookline/sink-relay"
import { hashToken, type Outlet, Store, type StoreService } from "@hookline/store"
import * as Chunk from "effect/Chunk"
import * as Effect from "effect/Effect"
import * as Redacted from "effect/Redacted"
import * as Stream from "effect/Stream"
import { addressOf, isExporting, proxiesInForce, savedVariablesFor, type Variables, variablesFor } from "./variables.ts"

type Reading<A> = Effect.Effect<A, FileError, Services>

/** The file's token and its switches belong to the file's address or, if it has none, to the one that `init` saved. */
const linkFrom = ({ forward = {} }: SettingValues, env: Variables, saved: Variables): RelaySinkOptions | undefined => {
  const [url, owner] = [env.HOOKLINE_FORWARD_URL || forward.url, forward.url || saved.HOOKLINE_FORWARD_URL]
  const own = !owner || addressOf(owner) === addressOf(url) ? forward : {}
  const token = Redacted.make((env.HOOKLINE_FORWARD_TOKEN || own.token || "").trim())
  return url ? { url, token, content: own.content, allowHttp: own.allow_http } : undefined
}

/** The team's relay, if there is one. The variables, which suit CI, beat the file. */
export const forwardingOf = (settings: SettingValues): Reading<RelaySinkOptions | undefined> =>
  Effect.gen(function* () {
    const link = linkFrom(settings, yield* variablesFor("relay", settings), yield* savedVariablesFor("relay", settings))
    return link && { ...link, proxies: yield* proxiesInForce }
  })

/** A cursor is named for its receiver, so that a new one gets everything. A password or a query stays out of the name. */
const nameFor = (kind: string, url: string): string => {
  const { host, pathname } = URL.canParse(url) ? new URL(url) : { host: "", pathname: "" }
  return `${kind} ${host && host + pathname.replace(/(?<!\/)\/+$/, "")}`.trim()
}

/** A store that knows the token is the relay's own, which would file every event again under that token's name. */
const unlessOwnRelay = ({ tokens }: StoreService, link: RelaySinkOptions): SinkService => {
  const message =
    "The token was made in this very store, so forwarding would count everything twice. Unset `forward` here, or HOOKLINE_DATABASE_URL."
  return {
    write: (events) =>
      tokens.find(hashToken(Redacted.value(link.token))).pipe(
        Effect.mapError((cause) => new SinkError({ message: cause.message })),
        Effect.flatMap((own) =>
          own ? new SinkError({ message, needsAttention: true }) : makeRelaySink(link).write(events)
        )
      )
  }
}

/** The events of a session that were stored before one of them. */
const storedBefore = (store: StoreService, { id, agent, session, origin }: Event) =>
  session === undefined
    ? Effect.succeed([])
    : store.events({ agent, session, machine: origin?.machine }).pipe(
        Stream.filter((event) => event.origin?.machine === origin?.machine),
        Stream.takeWhile((event) => event.id !== id),
        Stream.runCollect,
        Effect.map(Chunk.toReadonlyArray)
      )

/** Few enough for one request, so that a retry repeats no span that the collector has taken. */
const eventsForCollector = 400

const collectorOf = (
  settings: SettingValues,
  env: Variables
): Effect.Effect<ReadonlyArray<Outlet>, FileError, Services | Store> =>
  Effect.map(
    Effect.all([Store, savedVariablesFor("collector", settings), proxiesInForce]),
    ([store, saved, proxies]) => {
      const { endpoint, ...switches } = settings.otlp ?? {}
      const owner = endpoint || saved.OTEL_EXPORTER_OTLP_TRACES_ENDPOINT || saved.OTEL_EXPORTER_OTLP_ENDPOINT
      const isOwn = !owner || addressOf(tracesUrl({ endpoint, env: saved })) === addressOf(tracesUrl({ endpoint, env }))
      const { content, headers, allow_http: allowHttp }: typeof switches = isOwn ? switches : {}
      const options = {
        endpoint,
        content,
        headers,
        allowHttp,
        env,
        proxies,
        earlier: (event: Event) => storedBefore(store, event),
        withoutCopies: store.firstStored
      }
      return isExporting(settings)
        ? [
            {
              name: nameFor("collector", tracesUrl(options)),
              sink: makeOtlpSink(options),
              batchSize: eventsForCollector
            }
          ]
        : []
    }
  )

/** Everything that this process delivers to: the team's relay, a collector, and each plugin's Sink. */
export const outletsOf: Effect.Effect<ReadonlyArray<Outlet>, FileError, Services | Store> = Effect.gen(function* () {
  const settings = yield* loadSettings
  const forwarding = yield* forwardingOf(settings)
  const store = yield* Store
  return [
    ...(forwarding
      ? [{ name: nameFor("relay", forwarding.url), sink: unlessOwnRelay(store, forwarding), takesCorrections: true }]
      : []),
    ...(isSwitchedOff(yield* Host) ? [] : yield* collectorOf(settings, yield* variablesFor("collector", settings))),
    ...(yield* Registry).plugins.flatMap(({ id, sink }) => (sink ? { name: `plugin ${id}`, sink } : []))
  ]
})

/** The names of those, and of the ones that this process's own variables hide or switch off. */
export const knownOutlets: Effect.Effect<ReadonlyArray<string>, FileError, Services | Store> = Effect.gen(function* () {
  const settings = yield* loadSettings
  const relays = [{}, yield* savedVariablesFor("relay", settings)].flatMap((env) => linkFrom(settings, env, {}) ?? [])
  const [saved, own] = [yield* savedVariablesFor("collector", settings), yield* variablesFor("collector", settings)]
  const outlets = [
    ...(yield* outletsOf),
    ...(yield* collectorOf(settings, own)),
    // With nothing saved and no setting, the address would only be the default.
    ...(Object.keys(saved).length > 0 ? yield* collectorOf(settings, saved) : [])
  ]
  return [...new Set([...outlets.map(({ name }) => name), ...relays.map(({ url }) => nameFor("relay", url))])]
})
