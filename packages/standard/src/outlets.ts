import { type Event, Host, Registry } from "@hookline/core"
import type { Settings } from "@hookline/hook-runtime"
import { isSwitchedOff, makeOtlpSink, tracesUrl } from "@hookline/sink-otlp"
import { makeRelaySink, type RelaySinkOptions } from "@hookline/sink-relay"
import { cursorOf, type Outlet, Store, type StoreError, type StoreService } from "@hookline/store"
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

const collectorOf = ({ otlp = {} }: Settings): Effect.Effect<ReadonlyArray<Outlet>, never, Host | Store> =>
  Effect.zipWith(Host, Store, ({ env }, store) => {
    const { enabled = otlp.endpoint !== undefined, allow_http: allowHttp, ...rest } = otlp
    const options = { ...rest, allowHttp, env, earlier: (event: Event) => storedBefore(store, event) }
    return enabled && !isSwitchedOff(options)
      ? [{ name: nameFor("collector", tracesUrl(options)), sink: makeOtlpSink(options) }]
      : []
  })

/** Everything that follows the store: the team's relay, a collector, and each plugin's Sink. */
export const outletsOf = (settings: Settings): Effect.Effect<ReadonlyArray<Outlet>, never, Host | Registry | Store> =>
  Effect.gen(function* () {
    const forwarding = yield* forwardingOf(settings)
    return [
      ...(forwarding ? [{ name: nameFor("relay", forwarding.url), sink: makeRelaySink(forwarding) }] : []),
      ...(yield* collectorOf(settings)),
      ...(yield* Registry).plugins.flatMap(({ id, sink }) => (sink ? { name: `plugin ${id}`, sink } : []))
    ]
  })

/** The place up to which every outlet has had the log. Pruning spares what lies beyond it. */
export const deliveredUpTo = (
  settings: Settings
): Effect.Effect<number | undefined, StoreError, Host | Registry | Store> =>
  outletsOf(settings).pipe(
    Effect.flatMap(Effect.forEach(({ name }) => cursorOf(name))),
    Effect.map((cursors) => (cursors.length > 0 ? Math.min(...cursors.map(({ place }) => place)) : undefined)),
    // A plugin that did not load may have a Sink.
    Effect.zipWith(Registry, (place, { failures }) => (failures.length > 0 ? 0 : place))
  )
