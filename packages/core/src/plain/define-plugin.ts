import type * as Context from "effect/Context"
import * as Effect from "effect/Effect"
import * as Layer from "effect/Layer"
import { hasProperty, isRecord } from "effect/Predicate"
import { Decision, pass } from "../decision.ts"
import { messageOf, PluginError } from "../errors.ts"
import type { Event } from "../event.ts"
import { Guard, type GuardContext, type GuardService } from "../guard.ts"
import { Host } from "../host.ts"
import { defineSource } from "../input/formats.ts"
import {
  type Edit,
  type Finding,
  Installer,
  type InstallerService,
  type InstallRequest,
  type Place,
  type SettingsFile
} from "../installer.ts"
import { type AgentInfo, type Plugin, PluginOptions, type Provider } from "../plugin.ts"
import { Runner, type RunnerService } from "../runner.ts"
import { Sink, SinkError, type SinkService } from "../sink.ts"
import { Source, type SourceService } from "../source.ts"
import { editDistance } from "../suggest.ts"
import type { Touches } from "../touches.ts"
import { Translator, type TranslatorService } from "../translator.ts"
import { defineHistory, type HistoryDefinition, type PlainHistory } from "./define-history.ts"
import type { Awaitable, PlainHost } from "./roots.ts"

/** Any part of a decision. Nothing at all is no opinion. */
// biome-ignore lint/suspicious/noConfusingVoidType: a function with no opinion need not return
export type Opinion = Partial<Decision> | undefined | void

/** What a plugin's plain functions are told of its entry in the settings. */
export interface Configured {
  readonly options: Context.Tag.Service<PluginOptions>
}

/** A service as plain code, as a function that makes it from the plugin's options, or as a Layer. */
export type Part<Plain, Id> = Plain | ((configured: Configured) => Plain) | Provider<Id>

/** A hook's second argument. */
export interface HookContext extends GuardContext, Configured {
  /** The commands and paths of the call, as the policy reads them. They are worked out when first asked for. */
  readonly touches: () => Touches
}

/** A Guard as a function. */
export type PlainGuard<Seen = Event> = (event: Seen, context: HookContext) => Awaitable<Opinion>

/** A Sink as a function. If it throws, the batch comes again later, with the same ids. */
export type PlainSink = (events: ReadonlyArray<Event>, configured: Configured) => Awaitable<unknown>

/** An Installer as functions. See {@link InstallerService} for what each is for. */
export interface PlainInstaller extends Pick<InstallerService, "harmless" | "options" | "protects" | "releases"> {
  readonly detect: (host: PlainHost) => Awaitable<boolean>
  readonly files: (place: Place, host: PlainHost) => Awaitable<ReadonlyArray<SettingsFile>>
  readonly plan: (request: InstallRequest, host: PlainHost) => Awaitable<ReadonlyArray<Edit>>
  readonly check?: (place: Place, host: PlainHost, version?: string) => Awaitable<ReadonlyArray<Finding>>
}

/** A plugin, with each service as plain code or as a Layer. */
export interface PluginDefinition {
  readonly id: string
  /** The version of the contract that it was written for. Absent means 1, in every release. */
  readonly apiVersion?: number
  readonly agent?: AgentInfo
  readonly translator?: Part<TranslatorService, Translator>
  /** The agent's own record on disk, for `backfill`. */
  readonly history?: HistoryDefinition | (((configured: Configured) => HistoryDefinition) & Pick<PlainHistory, "find">)
  /** For formats besides hooks and history. Without one, a plain `translator` and the `history` make the Source. */
  readonly source?: Part<SourceService, Source>
  readonly installer?: Part<PlainInstaller, Installer>
  readonly runner?: Part<RunnerService, Runner>
  /** Sees every event about which its agent takes an answer, unless the policy has denied it. */
  readonly guard?: PlainGuard | Provider<Guard>
  readonly sink?: PlainSink | Provider<Sink>
  /** Gives a plain `sink` each prompt, message, call and report of tokens once, and not every observation. */
  readonly countOnce?: boolean
}

const attempt = <A>(call: () => Awaitable<A>): Effect.Effect<A, unknown> =>
  Effect.tryPromise({ try: async () => call(), catch: (cause) => cause })

/** A slip such as `{ decision: "block" }` must not count as having no opinion. */
const toDecision = (id: string, opinion: unknown): Decision => {
  if (opinion === undefined || opinion === null) return pass
  if (isRecord(opinion) && Object.keys(opinion).every((key) => key in Decision.fields))
    return { rule: id, ...opinion, action: (opinion as Partial<Decision>).action ?? "pass" }
  throw new Error(`it returned ${JSON.stringify(opinion)}, not a decision such as { action: "deny", reason: "..." }`)
}

/** Empty lists would let everything through. */
const unanalysed = (): never => {
  throw new Error("touches() needs the policy's analysis. Ask the hook through the Decider, or the testkit's askHook")
}

const toGuard = (id: string, guard: PlainGuard, configured: Configured): GuardService => ({
  decide: (event, { touches = unanalysed, ...context }) =>
    attempt(async () => toDecision(id, await guard(event, { ...context, touches, ...configured })))
})

const toSink = (sink: PlainSink, configured: Configured, countOnce: boolean | undefined): SinkService => ({
  countOnce,
  write: (events) =>
    attempt(() => sink(events, configured)).pipe(
      Effect.mapError((cause) => new SinkError({ message: messageOf(cause), cause })),
      Effect.asVoid
    )
})

const toInstaller = (plugin: string, { detect, files, plan, check, ...rest }: PlainInstaller): InstallerService => {
  for (const [name, part] of Object.entries({ detect, files, plan }))
    if (typeof part !== "function") throw new TypeError(`An installer needs the function \`${name}\``)
  const withHost = <A>(call: (host: PlainHost) => Awaitable<A>) =>
    Effect.flatMap(Host, (host) => attempt(() => call(host))).pipe(
      Effect.mapError((cause) => new PluginError({ plugin, reason: messageOf(cause), cause }))
    )
  return {
    ...rest,
    detect: Effect.orDie(withHost(detect)),
    files: (place) => Effect.orDie(withHost((host) => files(place, host))),
    plan: (request) => withHost((host) => plan(request, host)),
    check: (place, version) => Effect.orDie(withHost((host) => check?.(place, host, version) ?? []))
  }
}

/** Effect 4's Layers count too, so that loading can refuse them by name. */
const isLayer = <Id>(value: unknown): value is Provider<Id> =>
  Layer.isLayer(value) || hasProperty(value, "~effect/Layer")

const provide = <Id, Service, Plain>(
  tag: Context.Tag<Id, Service>,
  given: Plain | Provider<Id>,
  toService: (plain: Plain, configured: Configured) => Service
): Provider<Id> =>
  isLayer<Id>(given)
    ? given
    : Layer.effect(
        tag,
        Effect.map(PluginOptions, (options) => toService(given, { options }))
      )

const made = <Plain extends object>(
  plain: Plain | ((configured: Configured) => Plain),
  configured: Configured
): Plain => (typeof plain === "function" ? plain(configured) : plain)

/** A service that is used as it is given needs no building, which every start would wait for. */
const provideAsIs = <Id, Service extends object>(
  tag: Context.Tag<Id, Service>,
  given: Part<Service, Id>
): Provider<Id> =>
  typeof given === "function" || isLayer<Id>(given) ? provide(tag, given, made<Service>) : Layer.succeed(tag, given)

const fields = ["agent", "translator", "history", "source", "installer", "runner", "guard", "sink", "countOnce"]

/** A part under a wrong name, or in a wrong form, would load and never be used. */
const refuseSlips = (definition: PluginDefinition): void => {
  for (const key of Object.keys(definition).filter((one) => !fields.includes(one))) {
    const meant = key === "hooks" ? "translator" : fields.find((field) => editDistance(key, field) === 1)
    if (meant) throw new TypeError(`definePlugin takes no \`${key}\`. Did you mean \`${meant}\`?`)
  }
  for (const name of ["guard", "sink"] as const) {
    const part = definition[name]
    if (part && typeof part !== "function" && !isLayer(part)) throw new TypeError(`A ${name} must be a function`)
  }
  if (definition.countOnce && isLayer(definition.sink))
    throw new TypeError("Where the sink is a Layer, `countOnce` belongs beside its `write`")
  if (definition.history && definition.source)
    throw new TypeError("With a `source`, the history belongs in it: defineSource({ history })")
}

/** A Source may be written as the definition of one. */
const toSource = (id: string, source: SourceService): SourceService => {
  const history = source.history && { history: defineHistory(source.history, id) }
  return "read" in source ? { ...source, ...history } : defineSource({ ...(source as object), ...history })
}

/** Builds a Plugin from plain functions, Promises and Layers, in any mix. Make it a module's default export. */
export const definePlugin = (definition: PluginDefinition): Plugin => {
  refuseSlips(definition)
  const { id, apiVersion = 1, agent, translator, history, installer, runner, guard, sink, countOnce } = definition
  const hooks = isLayer<Translator>(translator) ? undefined : translator
  const ownSource = (configured: Configured) =>
    defineSource({
      ...(hooks && { translator: made<TranslatorService>(hooks, configured) }),
      ...(history && { history: defineHistory(made<HistoryDefinition>(history, configured), id) })
    })
  const source = definition.source ?? ((hooks || history) && ownSource)
  return {
    id,
    apiVersion,
    ...(agent && { agent }),
    ...(translator && { translator: provideAsIs(Translator, translator) }),
    ...(source && {
      source: provide(Source, source, (plain, configured) => toSource(id, made<SourceService>(plain, configured)))
    }),
    ...(runner && { runner: provideAsIs(Runner, runner) }),
    ...(installer && {
      installer: provide(Installer, installer, (plain, configured) =>
        toInstaller(id, made<PlainInstaller>(plain, configured))
      )
    }),
    ...(guard && { guard: provide(Guard, guard, (plain: PlainGuard, configured) => toGuard(id, plain, configured)) }),
    ...(sink && { sink: provide(Sink, sink, (plain: PlainSink, configured) => toSink(plain, configured, countOnce)) })
  }
}
