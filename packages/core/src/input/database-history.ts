// What the readers of agents' databases share. Core itself opens none.
import { FileSystem } from "@effect/platform/FileSystem"
import * as Effect from "effect/Effect"
import * as Option from "effect/Option"
import * as Stream from "effect/Stream"
import { letOthersRun } from "../clock.ts"
import { FileError, messageOf } from "../errors.ts"
import type { Event } from "../event.ts"
import { fileError } from "../files.ts"
import type { HistoryBatch, HistoryUnit } from "../history.ts"
import type { PluginContext } from "../host.ts"
import { Host } from "../host.ts"
import { makeUnknownCounter, type NoteUnknown } from "./unknown-kinds.ts"

/** The error for history that is there, but that this release cannot read. */
export const unknownLayout = (path: string, detail: string): FileError =>
  new FileError({
    path,
    reason: `has a layout that hookline does not know: ${detail}`,
    fix: "Upgrade hookline, or report it with the agent's version."
  })

const fixes: ReadonlyArray<readonly [RegExp, string]> = [
  [/locked|busy/, "Another program is holding it. Try again, or close the agent first."],
  [/malformed|not a database/, "It is damaged; `sqlite3 FILE .recover` can salvage a copy for --path."],
  [/readonly|unable to open/i, "Check its permissions. SQLite must be able to create an index file in its folder."]
]

/** Names the database, the cause and the fix. */
export const databaseError =
  (path: string) =>
  (cause: unknown): FileError => {
    if (cause instanceof FileError) return cause
    const message = messageOf(cause)
    if (/no such (column|table)/.test(message)) return unknownLayout(path, message)
    const fix = /^\/mnt\/[a-z]\/Users\//.test(path)
      ? "Locks are unreliable between WSL and Windows. Close the agent first, or run hookline on Windows."
      : fixes.find(([pattern]) => pattern.test(message))?.[1]
    return new FileError({ path, reason: `cannot be read: ${message}`, fix, cause })
  }

const isAbsent = (error: { readonly _tag: string; readonly reason?: string }): boolean =>
  error.reason === "NotFound" || error.reason === "BadResource"

/** The paths in a folder, sorted. Unlike the Host's list, it fails for one that cannot be read. */
export const listFolder = (folder: string): Effect.Effect<ReadonlyArray<string>, FileError, PluginContext> =>
  Effect.gen(function* () {
    const [fs, { path }] = [yield* FileSystem, yield* Host]
    const names = yield* Effect.catchIf(fs.readDirectory(folder), isAbsent, () => Effect.succeed([]))
    return names.toSorted().map((name) => path.join(folder, name))
  }).pipe(Effect.mapError(fileError(folder, "read")))

const statOf = (file: string) =>
  Effect.flatMap(FileSystem, (fs) => fs.stat(file)).pipe(
    Effect.map((info) => (info.type === "File" ? info : undefined)),
    Effect.catchIf(isAbsent, () => Effect.succeed(undefined)),
    Effect.mapError(fileError(file, "read"))
  )

/** A file as a unit, if it exists. A database's newest rows are in its log; an empty log, left by a reader, is no change. */
export const unitAt = (path: string): Effect.Effect<ReadonlyArray<HistoryUnit>, FileError, FileSystem> =>
  Effect.gen(function* () {
    const file = yield* statOf(path)
    if (file === undefined) return []
    const log = yield* statOf(`${path}-wal`)
    const parts = log?.size ? [file, log] : [file]
    const revision = parts.map(({ size, mtime }) => `${size}@${Option.getOrUndefined(mtime)?.getTime()}`).join(" ")
    return [{ path, revision, bytes: parts.reduce((sum, { size }) => sum + Number(size), 0) }]
  })

/** Notes a damaged record, which is then skipped. It gives undefined, which can stand for the record. */
export type ReportDamage = (where: string, why: string) => undefined

/** How far a reader has come. The checkpoint is a function, since most are never stored. */
export interface ReadPosition {
  readonly progress: number
  readonly checkpoint?: (() => string) | undefined
}

/** Gives out a unit's events a few at a time, and now and then its position after them. */
export type UnitReader = (
  report: ReportDamage,
  noteUnknown: NoteUnknown
) => Iterable<ReadonlyArray<Event> | ReadPosition>

const eventsPerBatch = 1000

function* gather(reader: UnitReader): Generator<HistoryBatch> {
  const events: Array<Event> = []
  const skipped: Array<string> = []
  const unknown = makeUnknownCounter()
  let position: ReadPosition = { progress: 0 }
  const take = (progress: number): HistoryBatch => ({
    events: events.splice(0),
    skipped: skipped.splice(0),
    unknown: unknown.take(),
    checkpoint: position.checkpoint?.(),
    progress
  })
  const report: ReportDamage = (where, why) => void skipped.push(`${where.replaceAll("\n", "\\n")}: ${why}`)
  for (const step of reader(report, unknown.note)) {
    if ("progress" in step) position = step
    else for (const event of step) events.push(event)
    if (events.length >= eventsPerBatch) yield take(position.progress)
  }
  yield take(1)
}

/** Runs a reader, one batch at a time and only when asked. */
export const toBatches = (path: string, reader: UnitReader): Stream.Stream<HistoryBatch, FileError> =>
  Stream.unfoldEffect(gather(reader), (batches) =>
    Effect.try({ try: () => batches.next(), catch: databaseError(path) }).pipe(
      // SQLite blocks, so without a turn of the event loop Ctrl-C would go unheard.
      Effect.zipLeft(letOthersRun),
      Effect.map((next) => (next.done ? Option.none() : Option.some([next.value, batches] as const)))
    )
  )
