import { type Event, Host, Registry, SinkError, type SinkService } from "@hookline/core"
import type { Settings } from "@hookline/hook-runtime"
import { isSwitchedOff, makeOtlpSink, tracesUrl } from "@hookline/sink-otlp"
import { makeRelaySink, type RelaySinkOptions } from "@hookline/sink-relay"
import { cursorOf, hashToken, type Outlet, Store, type StoreError, type StoreService } from "@hookline/store"
import * as Chunk from "effect/Chunk"
import * as Effect from "effect/Effect"
import * as Redacted from "effect/Redacted"
import * as Stream from "effect/Stream"

/** The team's relay, if there is one. The variables, which suit CI, beat the file. */
export const forwardingOf = ({ forward = {} }: Settings): Effect.Effect<RelaySinkOptions | undefined, never, Host> =>
  Effect.map(Host, ({ env }) => {
    const url = env.HOOKLINE_FORWARD_URL || forward.url
    const token = Redacted.make((env.HOOKLINE_FORWARD_TOKEN || forward.token || "").trim())
    return url ? { url, token, content: forward.content, allowHttp: forward.allow_http } : undefined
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

const collectorOf = ({ otlp = {} }: Settings): Effect.Effect<ReadonlyArray<Outlet>, never, Host | Store> =>
  Effect.zipWith(Host, Store, ({ env }, store) => {
    const { enabled = otlp.endpoint !== undefined, allow_http: allowHttp, ...rest } = otlp
    const options = { ...rest, allowHttp, env, earlier: (event: Event) => storedBefore(store, event) }
    return enabled
      ? [{ name: nameFor("collector", tracesUrl(options)), sink: makeOtlpSink(options), batchSize: eventsForCollector }]
      : []
  })

/** Everything that follows the store: the team's relay, a collector, and each plugin's Sink. */
export const outletsOf = (settings: Settings): Effect.Effect<ReadonlyArray<Outlet>, never, Host | Registry | Store> =>
  Effect.gen(function* () {
    const forwarding = yield* forwardingOf(settings)
    const store = yield* Store
    return [
      ...(forwarding ? [{ name: nameFor("relay", forwarding.url), sink: unlessOwnRelay(store, forwarding) }] : []),
      ...(isSwitchedOff(yield* Host) ? [] : yield* collectorOf(settings)),
      ...(yield* Registry).plugins.flatMap(({ id, sink }) => (sink ? { name: `plugin ${id}`, sink } : []))
    ]
  })

/** The place up to which every outlet has had the log. Pruning spares what lies beyond it. */
export const deliveredUpTo = (
  settings: Settings
): Effect.Effect<number | undefined, StoreError, Host | Registry | Store> =>
  // A variable that switches exporting off does so for this process alone.
  Effect.zipWith(outletsOf(settings), collectorOf(settings), (active, collector) => [...active, ...collector]).pipe(
    Effect.flatMap(Effect.forEach(({ name }) => cursorOf(name))),
    Effect.map((cursors) => (cursors.length > 0 ? Math.min(...cursors.map(({ place }) => place)) : undefined)),
    // A plugin that did not load may have a Sink.
    Effect.zipWith(Registry, (place, { failures }) => (failures.length > 0 ? 0 : place))
  )
