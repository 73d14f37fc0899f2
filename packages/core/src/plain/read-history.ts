import { resolve, sep } from "node:path"
import * as Effect from "effect/Effect"
import * as Option from "effect/Option"
import * as Stream from "effect/Stream"
import { FileError } from "../errors.ts"
import type { Event } from "../event.ts"
import type { History, HistoryUnit } from "../history.ts"
import { Host, type PluginContext } from "../host.ts"
import { Counting, landmarksOf } from "../pipeline/counting.ts"
import { type Parcel, unpack } from "../pipeline/receipts.ts"
import type { SourceService } from "../source.ts"
import { type Checkpoint, isCheckpoint, openLedger } from "./checkpoint.ts"
import { localMachine } from "./local-files.ts"
import { makeRecall } from "./recall.ts"

/** How to read history. */
export interface HistoryOptions {
  /** A file or folder to read, in place of those where the agent keeps its history. */
  readonly path?: string | undefined
  /** Only events from this time on: a Date, ISO 8601 text or epoch milliseconds. */
  readonly since?: Date | string | number | undefined
  /** Only the session with this whole id, its subagents included. */
  readonly session?: string | undefined
  /** Goes on with new events, until the loop is left or `signal` is aborted. */
  readonly follow?: boolean | undefined
  /** Leaves out what an earlier read with this object has given, and notes in it what this one gives. */
  readonly checkpoint?: Checkpoint | undefined
  /** Ends the reading, without an error. */
  readonly signal?: AbortSignal | undefined
  /** Told of each damaged record or file, which is then skipped. The default is a warning on stderr. */
  readonly onUnreadable?: ((error: FileError) => void) | undefined
}

const optionNames = ["path", "since", "session", "follow", "checkpoint", "signal", "onUnreadable"]

/** A slip in the options would otherwise give too much or too little, and say nothing. */
const faultIn = (options: HistoryOptions): string | undefined => {
  const { since, session, checkpoint } = options
  const unknown = Object.keys(options).find((name) => !optionNames.includes(name))
  if (unknown) return `There is no option "${unknown}". The options are ${optionNames.join(", ")}.`
  const isTime = typeof since !== "string" || /^\d{4}-\d\d-\d\d/.test(since)
  if (since !== undefined && (!isTime || Number.isNaN(new Date(since).getTime())))
    return `\`since\` is no time: ${since}. Give a Date, or text such as 2026-11-01.`
  if (session !== undefined && (typeof session !== "string" || !session)) return "`session` must be a session's id."
  if (checkpoint !== undefined && !isCheckpoint(checkpoint))
    return "`checkpoint` must be `{}` at first, and later that same object or its parsed JSON."
  return undefined
}

/** Looking costs a `stat` for each file. File watchers miss changes on network and WSL drives. */
const followInterval = "1 second"

/** By this much, the clock that dated a file may be behind the agent's. */
const clockSlackMs = 24 * 60 * 60 * 1000

const aborted = (signal: AbortSignal | undefined): Effect.Effect<void> =>
  Effect.async((resume) => {
    const stop = () => resume(Effect.void)
    if (signal?.aborted) stop()
    signal?.addEventListener("abort", stop)
    return Effect.sync(() => signal?.removeEventListener("abort", stop))
  })

const read = (history: History, options: HistoryOptions) =>
  Effect.gen(function* () {
    const { path, session, follow, signal, checkpoint = follow ? {} : undefined } = options
    const { onUnreadable = ({ message }) => process.emitWarning(message) } = options
    const since = options.since === undefined ? "" : new Date(options.since).toISOString()
    const tooOld = since ? Math.min(Date.parse(since), Date.now()) - clockSlackMs : 0
    const ledger = checkpoint && openLedger(checkpoint, history, { since, session })
    const isWanted = (event: Event) => event.time >= since && (session ?? event.session) === event.session
    const isLeftOut = (event: Event) => !isWanted(event) || ledger?.wasGiven(event) === true
    const [counting, services] = [yield* Effect.serviceOption(Counting), yield* Effect.context<PluginContext>()]
    const past = Option.isSome(counting) ? makeRecall(history, isLeftOut) : undefined
    let isBusy = true
    if (past && Option.isSome(counting))
      counting.value({
        ...{ agent: history.agent, since, session, signal, handed: ledger?.handed, isBusy: () => isBusy },
        isReadEarlier: (other) => past.placeOf(other) < past.placeOf(session),
        recall: (events) => Effect.provide(past.recall(events), services)
      })

    const said = new Set<string>()
    const report = (error: FileError) =>
      void (!said.has(error.message) && said.add(error.message) && onUnreadable(error))

    const parcelsIn = (unit: HistoryUnit): Stream.Stream<Parcel<Event>, never, PluginContext> => {
      let position = ledger?.placeOf(unit)?.position
      const pass = ledger?.open(unit)
      return history.read(unit, position).pipe(
        Stream.takeWhile(() => !signal?.aborted),
        Stream.mapConcat((batch): ReadonlyArray<Parcel<Event>> => {
          // A later read has the line whole, or else reports it.
          for (const why of ledger && batch.isUnfinished ? [] : batch.skipped)
            report(new FileError({ path: unit.path, reason: `is damaged: ${why}` }))
          position = batch.checkpoint ?? position
          past?.note(unit, landmarksOf(batch.events.filter(isLeftOut)))
          if (session) past?.locate(unit, batch.events)
          pass?.note(batch.events)
          const events = batch.events.filter(isWanted)
          if (!pass && !signal) return [{ items: events, receipts: [] }]
          return events.flatMap((event) => {
            const receipt = pass?.send(event)
            return pass && !receipt ? [] : { items: [event], receipts: receipt ? [receipt] : [] }
          })
        }),
        Stream.onDone(() => Effect.sync(() => signal?.aborted || pass?.finish(position))),
        Stream.catchAll((error) => Stream.execute(Effect.sync(() => report(error))))
      )
    }

    const round = (isFirst: boolean) =>
      Effect.gen(function* () {
        if (!isFirst) yield* Effect.race(Effect.sleep(followInterval), aborted(signal))
        const roots = path === undefined ? yield* history.roots : [resolve(path)]
        const units = new Map((yield* Effect.forEach(roots, history.find)).flat().map((unit) => [unit.path, unit]))
        const changed = [...units.values()].filter((unit) => ledger?.placeOf(unit)?.revision !== unit.revision)
        const isTooOld = ({ changedAt = tooOld }: HistoryUnit) => changedAt < tooOld
        past?.order([...units.keys()])
        for (const unit of isFirst ? units.values() : []) {
          const landmarks = ledger?.landmarks.get(unit.path)
          if (landmarks) past?.note(unit, landmarks)
          else if (isTooOld(unit)) past?.skip(unit)
        }
        isBusy = true
        const end = Effect.sync(() => {
          isBusy = false
          // With no files at all, a drive may only be missing.
          if (units.size > 0 && !signal?.aborted)
            ledger?.keepOnly((file) => units.has(file) || !roots.some((root) => file.startsWith(root + sep)))
        })
        return Stream.fromIterable(changed.filter((unit) => !isTooOld(unit))).pipe(
          Stream.flatMap((unit) => Stream.suspend(() => (signal?.aborted ? Stream.empty : parcelsIn(unit)))),
          Stream.concat(Stream.execute(end))
        )
      }).pipe(Stream.unwrap)

    const later = Stream.repeatEffectOption(
      Effect.suspend(() => (follow && !signal?.aborted ? Effect.void : Effect.fail(Option.none())))
    )
    return Stream.concat(
      round(true),
      Stream.flatMap(later, () => round(false))
    ).pipe(
      Stream.rechunk(1),
      Stream.takeWhile(() => !signal?.aborted),
      unpack
    )
  })

/** The events in an agent's history on this machine, as a Stream that needs no services. They are not redacted. */
export const streamHistory = (
  { history }: SourceService,
  options: HistoryOptions = {}
): Stream.Stream<Event, FileError> =>
  Effect.gen(function* () {
    const [{ path }, fault] = [options, faultIn(options)]
    if (fault) return yield* Effect.die(new TypeError(fault))
    if (!history)
      return yield* new FileError({ path: path ?? "History", reason: "is not among what this source reads" })
    if (path !== undefined && !(yield* (yield* Host).exists(path)))
      return yield* new FileError({ path, reason: "does not exist" })
    return yield* read(history, options)
  }).pipe(Stream.unwrap, Stream.provideSomeLayer(localMachine()))
