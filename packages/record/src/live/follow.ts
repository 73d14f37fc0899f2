// Most agents' hooks carry no tokens, so a hooked session's own history is imported as it works.
import { dirname, isAbsolute, join } from "node:path"
import { FileSystem } from "@effect/platform/FileSystem"
import { type FileError, type History, type HistoryUnit, Host, Registry } from "@hookline/core"
import { blockingStat } from "@hookline/core/support"
import { loadSettings, logError, readErrors, type Services } from "@hookline/home"
import { isRunning } from "@hookline/hook-runtime"
import type { StoreError } from "@hookline/store"
import * as Clock from "effect/Clock"
import * as Effect from "effect/Effect"
import * as Stream from "effect/Stream"
import { Recorder } from "../write/recorder.ts"
import { changedAt, type LiveFile, liveFiles, type Presence, presenceAt } from "./presence.ts"

/** Agents write a turn's last reply, or their totals, a moment after its hook has returned. */
const settlingMs = 3000

/** After so long without a hook, only a session's history can say whether its turn goes on. */
const quietMs = 5000

const textAt = (path: string) =>
  Effect.flatMap(FileSystem, (fs) => Effect.orElseSucceed(fs.readFileString(path), () => undefined))

/** The marks of the sessions whose history is due. */
export const dueHistories: Effect.Effect<ReadonlyArray<LiveFile>, never, Services> = Effect.flatMap(
  liveFiles,
  (files) =>
    Effect.filter(files, ({ path, ending }) =>
      ending === "active" ? Effect.map(textAt(path), (text) => text === "") : Effect.succeed(ending === "ended")
    )
)

const hasDied = (name: string) =>
  Effect.map(presenceAt(name), (presence) => presence?.pid !== undefined && !isRunning(presence.pid))

/** A line for each file, with the time of its last change. */
const noteOf = (paths: ReadonlyArray<string>) =>
  Effect.map(
    Effect.forEach(paths, (path) => Effect.map(changedAt(path), (time) => `${time} ${path}`)),
    (lines) => lines.join("\n")
  )

/**
 * Some agents fire no hook when a person stops a turn or refuses a call. So a session that has gone quiet within a turn
 * is due again whenever its history has changed. Says whether any is.
 */
export const markQuietHistories: Effect.Effect<boolean, never, Services> = Effect.gen(function* () {
  const [fs, now] = [yield* FileSystem, yield* Clock.currentTimeMillis]
  let isAnyDue = false
  for (const { path, name, ending } of yield* liveFiles) {
    const isQuiet = ending === "active" && (now - (yield* changedAt(path)) >= quietMs || (yield* hasDied(name)))
    const note = isQuiet ? yield* textAt(path) : undefined
    if (note === undefined) continue
    if (note && note === (yield* noteOf(note.split("\n").map((line) => line.replace(/^\d+ /, ""))))) continue
    // It also sets the time, so that a history which cannot be followed is not tried every second.
    yield* Effect.ignore(Effect.zipRight(fs.truncate(path), fs.utimes(path, now / 1000, now / 1000)))
    isAnyDue = true
  }
  return isAnyDue
})

/** A short id could be a part of any path. */
const isTelling = (session: string): boolean => /^\w[\w.:-]{7,}$/.test(session)

const isFile = (path: string) =>
  Effect.flatMap(FileSystem, (fs) => fs.stat(path)).pipe(
    Effect.match({ onSuccess: ({ type }) => type === "File", onFailure: () => false })
  )

/** The files that its hooks named, and its subagents' beside them. Failing those, the ones that bear its id. */
const unitsOf = (history: History, { session, transcripts, env }: Presence) =>
  Effect.gen(function* () {
    const findIn = (paths: ReadonlyArray<string>) =>
      Effect.map(Effect.allSuccesses([...new Set(paths)].map(history.find)), (found) => found.flat())
    const files = yield* Effect.filter(transcripts.filter(isAbsolute), isFile)
    const named = yield* findIn([
      ...files,
      ...(isTelling(session) ? files.map((file) => join(dirname(file), session)) : [])
    ])
    if (named.length > 0 || !isTelling(session)) return named
    return (yield* findIn(yield* history.roots)).filter(({ path }) => path.includes(session))
  }).pipe(
    Effect.updateService(Host, (host) => ({ ...host, env: { ...host.env, ...env } })),
    Effect.updateService(FileSystem, (fs) => ({ ...fs, stat: blockingStat }))
  )

/** A history that has only some units. A last line that the agent is still writing is no damage. */
const narrowed = (history: History, units: ReadonlyArray<HistoryUnit>): History => ({
  ...history,
  find: () => Effect.succeed(units),
  read: (unit, checkpoint) =>
    Stream.map(history.read(unit, checkpoint), (batch) => (batch.isUnfinished ? { ...batch, skipped: [] } : batch))
})

/** No one watches, so `doctor` gets to hear of it. A file that stays unreadable is tried again and again. */
const logOnce = (messages: ReadonlyArray<string>) =>
  Effect.gen(function* () {
    const logged = messages.length > 0 ? (yield* readErrors).map(({ message }) => message) : []
    for (const message of messages) if (!logged.includes(message)) yield* logError(message)
  })

/** Gives a note of the files as they were before it read them. It is empty if the session has no history. */
const followSession = (presence: Presence) =>
  Effect.gen(function* () {
    const all = (yield* Registry).plugins.flatMap(({ source }) => source?.history ?? [])
    const notes: Array<string> = []
    for (const history of all.filter(({ agent }) => agent === presence.agent)) {
      const units = yield* unitsOf(history, presence)
      if (units.length === 0) continue
      notes.push(yield* noteOf(units.map(({ path }) => path)))
      // With a path, what an older reader imported of other sessions is left to `backfill`.
      const summaries = yield* (yield* Recorder).backfill([narrowed(history, units)], { path: "." })
      const faults = summaries.flatMap(({ reasons, errors }) => [...reasons, ...errors.map(({ message }) => message)])
      yield* logOnce(faults.map((fault) => `Left out of a session's history: ${fault}`))
    }
    return notes.join("\n")
  })

/** Imports what is new in the histories that are due. One whose turn has only just ended stays due. */
export const followHistories: Effect.Effect<void, FileError | StoreError, Recorder | Services> = Effect.gen(
  function* () {
    const [fs, marks] = [yield* FileSystem, yield* dueHistories]
    const isWanted = marks.length > 0 && (yield* loadSettings).follow_history !== false
    for (const { path, name, ending } of marks) {
      const [markedAt, now] = [yield* changedAt(path), yield* Clock.currentTimeMillis]
      const presence = isWanted ? yield* presenceAt(name) : undefined
      const note = presence && (yield* followSession(presence))
      const maySettle = note && ending === "ended" && Math.abs(now - markedAt) < settlingMs
      if (maySettle || (yield* changedAt(path)) !== markedAt) continue
      yield* Effect.ignore(
        note && ending === "active" ? fs.writeFileString(path, note, { flag: "r+" }) : fs.remove(path)
      )
    }
  }
)
