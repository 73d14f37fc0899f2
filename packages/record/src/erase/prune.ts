import type { FileSystem } from "@effect/platform/FileSystem"
import { pruneShelves } from "@hookline/acp-bridge"
import { agentSessionsOf, pruneChats } from "@hookline/chat"
import { type FileError, Host } from "@hookline/core"
import { compact } from "@hookline/core/support"
import { Home, pruneErrors, storeCopies } from "@hookline/home"
import { pruneAside } from "@hookline/hook-runtime"
import { eventMatches, type Pruned, type PruneOptions, type Session, Store, type StoreError } from "@hookline/store"
import * as Effect from "effect/Effect"

/** What was deleted from a home. */
export interface PrunedHome extends Pruned {
  /** The chats that lost messages. */
  readonly chats?: number | undefined
  /** The unreadable payloads. */
  readonly aside?: number | undefined
}

/** What to delete from a home. */
export interface HomePruning extends PruneOptions {
  readonly sparesChats?: boolean | undefined
}

/** An error is logged up to a hook's deadline after the event that caused it. */
const errorDelayMs = 15_000

/** Tells which of the files beside the store a filter selects. They know less of their session than the store does. */
const selectorOf = (filter: PruneOptions, sessions: ReadonlyArray<Session>) => {
  const { agent, session, project, user, repo, machine } = filter
  const isNarrow = [session, project, user, repo, machine || undefined].some((value) => value !== undefined)
  const isByFolder = project !== undefined && [session, user, repo, machine].every((value) => !value)
  const isOf = (owner: string | undefined) => agent === undefined || owner === undefined || owner === agent
  const ids = [session, ...sessions.map((found) => found.session)].filter((id) => id !== undefined && id !== "")
  const localIds = new Set([
    machine ? undefined : session,
    ...sessions.map((found) => (found.machine ? undefined : found.session))
  ])
  // The store may no longer know the session, and so cannot complete the start of its id.
  const start = !machine && sessions.length === 0 && session !== undefined && session.length >= 8 ? session : undefined
  const isNamed = (id: string) => localIds.has(id) || (start !== undefined && id.startsWith(start))
  return {
    conversation: (kept: { readonly agent: string; readonly ids: ReadonlyArray<string>; readonly cwd: string }) =>
      isOf(kept.agent) && (!isNarrow || kept.ids.some(isNamed) || (isByFolder && eventMatches({ project }, kept))),
    payload: (kept: { readonly agent?: string | undefined; readonly text?: string | undefined }) =>
      isOf(kept.agent || undefined) &&
      (!isNarrow || [...ids, ...(isByFolder ? [project] : [])].some((name) => kept.text?.includes(`"${name}`))),
    error: (time: number) =>
      (!isNarrow && agent === undefined) ||
      sessions.some(
        ({ startedAt, endedAt }) =>
          time >= Date.parse(startedAt) - errorDelayMs && time <= Date.parse(endedAt) + errorDelayMs
      )
  }
}

type Pruning = Effect.Effect<PrunedHome, FileError | StoreError, FileSystem | Home | Store>

const pruneSelected = ({ sparesChats, ...options }: HomePruning): Pruning =>
  Effect.gen(function* () {
    const [store, home] = [yield* Store, yield* Home]
    const { until = Number.POSITIVE_INFINITY, dryRun, upTo: _upTo, quick: _quick, ...whose } = options
    const isForAll = Object.values(whose).every((value) => !value)
    const selects = selectorOf(whose, isForAll ? [] : yield* store.sessions({ ...whose, folderOnly: true }))
    // The files go first: only the store can say whose they are, should this be run again.
    const chats = sparesChats ? 0 : yield* pruneChats(home.chats, { selects: selects.conversation, until, dryRun })
    const aside = yield* pruneAside((kept) => Date.parse(kept.receivedAt) < until && selects.payload(kept), dryRun)
    if (!dryRun) {
      yield* pruneShelves(home.acp, selects.conversation, until)
      yield* pruneErrors((time) => time < until && selects.error(time))
    }
    return compact({ ...(yield* store.prune(options)), chats: chats || undefined, aside: aside || undefined })
  })

const together = (a: PrunedHome, b: PrunedHome): PrunedHome =>
  compact({
    ...{ sessions: a.sessions + b.sessions, events: a.events + b.events, spared: a.spared + b.spared },
    ...{ unerased: a.unerased ?? b.unerased, chats: a.chats ?? b.chats },
    aside: (a.aside ?? 0) + (b.aside ?? 0) || undefined
  })

/** Deletes what a filter selects from the store, the chats, the payloads kept aside, ACP's sessions and the error log. */
export const pruneHome = (options: HomePruning): Pruning =>
  Effect.gen(function* () {
    const sessions = options.session ? yield* agentSessionsOf((yield* Home).chats, options.session) : []
    if (sessions.length === 0) return yield* pruneSelected(options)
    // The chat goes with its last session, since only it can name the others, should this be run again.
    const each = yield* Effect.forEach(sessions, (session, place) =>
      pruneSelected({ ...options, session, sparesChats: options.sparesChats || place < sessions.length - 1 })
    )
    return each.reduce(together)
  })

/** The store's files in the home that pruning does not reach: old copies, and the file that PostgreSQL has replaced. */
export const oldStores: Effect.Effect<ReadonlyArray<string>, never, FileSystem | Home | Host | Store> = Effect.gen(
  function* () {
    const { database } = yield* Home
    const isReplaced = (yield* Store).engine === "postgres" && (yield* (yield* Host).exists(database))
    return [...(isReplaced ? [database] : []), ...(yield* storeCopies)]
  }
)
