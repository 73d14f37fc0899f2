import type { FileSystem } from "@effect/platform/FileSystem"
import { pruneChats } from "@hookline/chat"
import { type FileError, Host } from "@hookline/core"
import { writeAtomically } from "@hookline/core/support"
import type { Services } from "@hookline/home"
import { Home, loadSettings, type SettingValues } from "@hookline/home"
import type { Diagnosis } from "@hookline/hook-runtime"
import { Store, type StoreError } from "@hookline/store"
import * as Clock from "effect/Clock"
import * as Effect from "effect/Effect"
import { deliveredUpTo } from "../deliver/undelivered.ts"
import { counted, IsWatched, tell } from "../notices.ts"
import { parseTime } from "../time/time.ts"
import { pruneHome } from "./prune.ts"

/** The time before which nothing is kept, if the settings have a retention. */
export const keptSince = ({ retention }: SettingValues): number | undefined =>
  retention ? parseTime(retention, "start") : undefined

/** From telling the user that chats will go, to the first one going. */
const graceMs = 7 * 24 * 60 * 60 * 1000

/** The time from which the retention applies to chats. It is written once the user has been told. */
const chatsExpireFrom: Effect.Effect<number | undefined, never, Home | Host> = Effect.gen(function* () {
  const text = yield* (yield* Host).readText((yield* Home).chatsExpire)
  return Date.parse(text?.trim() ?? "") || undefined
})

/** Notes that the user has been told that the retention applies to chats, and from when. */
export const expireChatsFrom = (time: number): Effect.Effect<void, FileError, FileSystem | Home> =>
  Effect.flatMap(Home, ({ chatsExpire }) => writeAtomically(chatsExpire, new Date(time).toISOString(), 0o600))

/** For an upgrade from format 1, whose release ignored `config.yml`: its retention deletes nothing before the notice. */
export const holdNewRetention = (settings: SettingValues): Effect.Effect<void, FileError, FileSystem | Home> =>
  Effect.flatMap(Home, ({ config, retentionHeld: path }) =>
    config.endsWith(".yml") && keptSince(settings) !== undefined ? writeAtomically(path, "", 0o600) : Effect.void
  )

const isHeld = Effect.flatMap(Effect.all([Host, Home]), ([{ exists }, home]) => exists(home.retentionHeld))

const noticeOf = (until: number, from: number) =>
  Effect.gen(function* () {
    const [folder, day] = [(yield* Home).chats, new Date(from).toISOString().slice(0, 10)]
    if (yield* isHeld) {
      const { events } = yield* (yield* Store).prune({ until, dryRun: true })
      return {
        message: `config.yml is read now. From ${day}, its retention deletes old events and chats: ${counted(events, "event")} so far.`,
        fix: "To keep them, lengthen `retention`. `hookline prune` deletes them now."
      }
    }
    const due = yield* pruneChats(folder, { selects: () => true, until, dryRun: true })
    if (due === 0) return undefined
    return {
      message: `From ${day}, the retention deletes old chats too: ${counted(due, "chat")} so far.`,
      fix: `To keep them, copy ${folder} or lengthen \`retention\`. \`hookline prune\` deletes them now.`
    }
  })

/**
 * Deletes what is past the retention, but nothing that is undelivered, and no chat before the user has been told.
 * Without `isKeeper`, it spares what came to PostgreSQL with a token: the settings may be those of someone who only looks.
 */
export const applyRetention = (isKeeper: boolean): Effect.Effect<void, FileError | StoreError, Services | Store> =>
  Effect.gen(function* () {
    const [store, until] = [yield* Store, keptSince(yield* loadSettings)]
    if (until === undefined) return yield* store.finishErasing
    const [from, now] = [yield* chatsExpireFrom, yield* Clock.currentTimeMillis]
    const machine = isKeeper || store.engine === "sqlite" ? undefined : ""
    const sparesChats = from === undefined || now < from
    if (!sparesChats || !(yield* isHeld))
      yield* pruneHome({ until, machine, upTo: yield* deliveredUpTo, quick: true, sparesChats })
    const notice = from === undefined && (yield* IsWatched) && (yield* noticeOf(until, now + graceMs))
    if (notice) yield* Effect.zipRight(tell(`${notice.message} ${notice.fix}`), expireChatsFrom(now + graceMs))
  })

/** Reports chats that are about to go, and events that outlive the retention because they are undelivered. */
export const checkRetention: Effect.Effect<
  ReadonlyArray<Diagnosis>,
  FileError | StoreError,
  Services | Store
> = Effect.gen(function* () {
  const [until, from] = [keptSince(yield* loadSettings), yield* chatsExpireFrom]
  if (until === undefined) return []
  const notice = from !== undefined && (yield* Clock.currentTimeMillis) < from && (yield* noticeOf(until, from))
  const { spared } = yield* (yield* Store).prune({ until, upTo: yield* deliveredUpTo, dryRun: true })
  const kept: Diagnosis = {
    level: "problem",
    message: `Past the retention, but kept until delivered: ${counted(spared, "event")}.`,
    fix: "`hookline flush` says what holds them up."
  }
  return [...(notice ? [{ level: "note" as const, ...notice }] : []), ...(spared > 0 ? [kept] : [])]
})
