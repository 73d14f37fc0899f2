// A plugin's services with limits around them, so that whatever one does, the others are still asked.
import {
  Event,
  FileError,
  type Finding,
  type Format,
  type GuardContext,
  type GuardService,
  type History,
  type HistoryBatch,
  type HostService,
  type InstallerService,
  type LoadedPlugin,
  messageOf,
  PayloadError,
  type Plugin,
  type PluginContext,
  PluginError,
  PluginOptions,
  pass,
  type TranslatorService
} from "@hookline/core"
import { faultInEvent, loadPlugin, textReply, withShape } from "@hookline/core/adapter"
import * as Cause from "effect/Cause"
import * as Effect from "effect/Effect"
import * as Either from "effect/Either"
import * as Exit from "effect/Exit"
import * as Option from "effect/Option"
import * as Runtime from "effect/Runtime"
import * as Schema from "effect/Schema"
import * as Scope from "effect/Scope"
import * as Stream from "effect/Stream"
import { within } from "./deadline.ts"

/** Says what a plugin did wrong, completing "Plugin <id> ...". */
export type Complain = (what: string) => void

const limitSeconds = 2
const tooSlow = `no answer within ${limitSeconds} seconds`

let sandbox: { call?: () => unknown } | undefined

/** No timer fires during an endless loop or a runaway regular expression, but V8 can end a script. */
const stoppable = <A>(call: () => A): A => {
  const vm = process.getBuiltinModule("node:vm")
  sandbox ??= vm.createContext()
  sandbox.call = call
  try {
    return vm.runInContext("call()", sandbox, { timeout: limitSeconds * 1000 })
  } catch (error) {
    throw Object(error).code === "ERR_SCRIPT_EXECUTION_TIMEOUT" ? new Error(tooSlow) : error
  }
}

/** Runs an effect in a fiber that can be left behind, and stops a loop before its first wait. */
const apart = <A, E, R>(make: () => Effect.Effect<A, E, R>): Effect.Effect<A, E, R> =>
  Effect.flatMap(Effect.runtime<R>(), (runtime) =>
    Effect.async<A, E>((resume) => {
      const fiber = Either.try({
        try: () => stoppable(() => Runtime.runFork(runtime)(Effect.interruptible(Effect.suspend(make)))),
        catch: (error) => resume(Effect.die(error))
      })
      if (Either.isLeft(fiber)) return undefined
      fiber.right.addObserver(resume)
      return Effect.sync(() => fiber.right.unsafeInterruptAsFork(fiber.right.id()))
    })
  )

/** Fails with a message for whatever goes wrong. */
const limited = <A, E, R>(make: () => Effect.Effect<A, E, R>, seconds = limitSeconds): Effect.Effect<A, string, R> =>
  apart(make).pipe(
    Effect.catchAllCause((cause) => Effect.fail(messageOf(Cause.squash(cause)))),
    within(seconds),
    Effect.interruptible
  )

const asFinding = (id: string) => (why: string) =>
  Effect.succeed<ReadonlyArray<Finding>>([{ level: "problem", message: `Plugin ${id} failed in check: ${why}` }])

/** Provides a plugin's options to one of its calls. */
type Given = <A, E>(call: Effect.Effect<A, E>) => Effect.Effect<A, E>

/** The analysis is shared, so each guard gets a copy that it may change. */
const withOwnTouches = ({ touches, ...context }: GuardContext): GuardContext => ({
  ...context,
  touches: touches && (() => structuredClone(touches()))
})

const containGuard = (id: string, guard: GuardService, given: Given): GuardService => ({
  decide: (event, context) =>
    given(apart(() => guard.decide(structuredClone(withShape(event)), withOwnTouches(context)))),
  onError: (context) => given(apart(() => guard.onError?.(context) ?? Effect.succeed("pass"))),
  check: (context) => Effect.catchAll(given(limited(() => guard.check?.(context) ?? Effect.succeed([]))), asFinding(id))
})

const orElse =
  <A>(complain: Complain, name: string, fallback: A) =>
  (why: string): A => {
    complain(`failed in ${name}: ${why}`)
    return fallback
  }

const containInstaller = (id: string, installer: InstallerService, complain: Complain): InstallerService => {
  const or = <A, R>(name: string, fallback: A, make: () => Effect.Effect<A, never, R>) =>
    Effect.catchAll(limited(make), (why) => Effect.succeed(orElse(complain, name, fallback)(why)))
  const protects = (host: HostService) =>
    Either.getOrElse(
      Either.try({ try: () => stoppable(() => (installer.protects?.(host) ?? []).map(String)), catch: messageOf }),
      orElse(complain, "protects", [])
    )
  return {
    ...installer,
    ...(installer.protects && { protects }),
    detect: or("detect", false, () => installer.detect),
    files: (place) => or("files", [], () => installer.files(place)),
    plan: (request) =>
      Effect.mapError(
        limited(() => installer.plan(request), 15),
        (why) => new PluginError({ plugin: id, reason: why.replace(`${id}: `, "") })
      ),
    check: (place, version) =>
      Effect.catchAll(
        limited(() => installer.check?.(place, version) ?? Effect.succeed([]), 15),
        asFinding(id)
      )
  }
}

/** For what is asked about every agent's records: after one failure the answer is no. */
const untilItFails = <A>(complain: Complain, name: string, test: (value: A) => boolean): ((value: A) => boolean) => {
  let hasFailed = false
  return (value) => {
    try {
      return !hasFailed && test(value)
    } catch (error) {
      hasFailed = true
      return orElse(complain, name, false)(messageOf(error))
    }
  }
}

const containTranslator = (translator: TranslatorService, complain: Complain): TranslatorService => {
  const { agent, neutral, hooks, variables } = translator
  if (typeof neutral !== "string" || !Array.isArray(variables) || !hooks)
    throw new Error("its translator is not the result of defineTranslator")
  const or = <A>(name: string, fallback: A, call: () => A): A =>
    Either.getOrElse(Either.try({ try: () => stoppable(call), catch: messageOf }), orElse(complain, name, fallback))
  const refusal = (why: string) => new PayloadError({ reason: `could not be translated: plugin ${agent} ${why}` })
  // One event that the store refuses would hold up every agent's.
  const areEvents = Schema.is(Schema.Array(Event))
  return {
    ...translator,
    claims: untilItFails(complain, "claims", (envelope) => stoppable(() => translator.claims(envelope))),
    translate: (envelope) =>
      Either.try(() => stoppable(() => translator.translate(envelope))).pipe(
        Either.getOrElse(
          (error): ReturnType<TranslatorService["translate"]> => Either.left(refusal(`failed: ${messageOf(error)}`))
        ),
        Either.filterOrLeft(
          (events): boolean => areEvents(events),
          () => refusal("gave an invalid event")
        )
      ),
    reply: (envelope, decision) =>
      or("reply", { reply: textReply(neutral), applied: pass }, () => translator.reply(envelope, decision)),
    folderOf: (envelope) => or("folderOf", undefined, () => translator.folderOf(envelope)),
    opaqueOf: (envelope) => or("opaqueOf", undefined, () => translator.opaqueOf?.(envelope)),
    rootsOf: (envelope) => or("rootsOf", [], () => translator.rootsOf?.(envelope) ?? []),
    withInput: (envelope, input) => or("withInput", envelope, () => translator.withInput(envelope, input)),
    example: (call) => or("example", { event: "", payload: {} }, () => translator.example(call))
  }
}

const containFormat = (format: Format, complain: Complain): Format => ({
  runKey: format.runKey,
  recognises: untilItFails(complain, "recognises", (record) => format.recognises(record)),
  // Opened at the first record, where a throw spoils only that record.
  open: (options) => {
    let reader: ReturnType<Format["open"]> | undefined
    return {
      read: (record) => {
        reader ??= format.open(options)
        return reader.read(record)
      },
      finish: () => reader?.finish?.() ?? Either.right([])
    }
  }
})

/** Nothing after a reader's fault counts as read, so that a mended reader starts there. */
const checkedBatches = <R>(batches: Stream.Stream<HistoryBatch, FileError, R>, refusal: (why: string) => FileError) => {
  let fault: string | undefined
  const check = (batch: HistoryBatch): HistoryBatch => {
    const faults = batch.events.map(faultInEvent)
    const invalid = faults.find(Boolean)
    fault ??= batch.thrown?.[0] ?? (invalid && `it gave an event that ${invalid}`)
    return fault ? { ...batch, events: batch.events.filter((_, at) => !faults[at]), checkpoint: undefined } : batch
  }
  return Stream.concat(
    Stream.map(batches, check),
    Stream.suspend(() => (fault ? Stream.fail(refusal(fault)) : Stream.empty))
  )
}

const containHistory = (id: string, history: History, complain: Complain): History => {
  const unreadable = (path: string, why: string) => new FileError({ path, reason: `stopped plugin ${id}: ${why}` })
  const attempt = <A, R>(path: string, seconds: number, make: () => Effect.Effect<A, FileError, R>) =>
    limited(() => Effect.either(make()), seconds).pipe(
      Effect.mapError((why) => unreadable(path, why)),
      Effect.flatten
    )
  return {
    agent: history.agent,
    version: history.version,
    roots: Effect.tapError(
      attempt(`${history.agent}'s history`, limitSeconds, () => history.roots),
      ({ message }) => Effect.sync(() => complain(`failed in roots: ${message}`))
    ),
    find: (root) => attempt(root, 60, () => history.find(root)),
    read: (unit, checkpoint) =>
      Stream.suspend(() => checkedBatches(history.read(unit, checkpoint), (why) => unreadable(unit.path, why))).pipe(
        Stream.catchAllCause((cause) =>
          Stream.fail(
            Option.getOrElse(Cause.failureOption(cause), () => unreadable(unit.path, messageOf(Cause.squash(cause))))
          )
        ),
        Stream.timeoutFail(() => unreadable(unit.path, "no answer within a minute"), "1 minute")
      )
  }
}

const contain = (plugin: LoadedPlugin, complain: Complain, given: Given): LoadedPlugin => {
  const { id, agent, translator, source, installer, guard, sink } = plugin
  if (translator && translator.agent !== id) throw new Error(`its id must be its agent's, "${translator.agent}"`)
  return {
    ...plugin,
    agent: agent ?? (translator || source?.history?.agent === id ? { name: id } : undefined),
    translator: translator && containTranslator(translator, complain),
    installer: installer && containInstaller(id, installer, complain),
    guard: guard && containGuard(id, guard, given),
    sink: sink && { countOnce: sink.countOnce, write: (events) => given(apart(() => sink.write(events))) },
    source: source && {
      ...source,
      formats: source.formats.map((format) => containFormat(format, complain)),
      history: source.history && containHistory(id, source.history, complain)
    }
  }
}

/** Builds a plugin's Layers within a time limit, in a scope whose closing cannot hold up the exit. */
export const loadContained = (
  plugin: Plugin,
  complain: Complain
): Effect.Effect<LoadedPlugin, string, PluginContext | Scope.Scope> =>
  Effect.gen(function* () {
    const scope = yield* Effect.acquireRelease(Scope.make(), (made) =>
      Effect.catchAll(
        limited(() => Scope.close(made, Exit.void)),
        (why) => Effect.sync(() => complain(`failed in closing: ${why}`))
      )
    )
    const given = Effect.provideService(PluginOptions, yield* PluginOptions)
    return yield* limited(() =>
      Scope.extend(loadPlugin(plugin), scope).pipe(
        Effect.mapBoth({ onFailure: ({ reason }) => reason, onSuccess: (loaded) => contain(loaded, complain, given) })
      )
    )
  })
