// What this machine knows of a session that runs on it, and that is no part of the record: its agent's process, and
// where its history is. Each session has a small file in `live/`, and an empty one while its history is due:
// `.ended` after a turn, and `.active` within one. That one stays until the turn ends, with a note of what was read.
import { hostname } from "node:os"
import { join } from "node:path"
import { FileSystem } from "@effect/platform/FileSystem"
import { type Event, Registry } from "@hookline/core"
import { groupBy } from "@hookline/core/derive"
import { canonicalJson, compact, hashOf, namesInFolder, writeAtomically } from "@hookline/core/support"
import { Home } from "@hookline/home"
import type { Spooled } from "@hookline/hook-runtime"
import * as Clock from "effect/Clock"
import * as Effect from "effect/Effect"
import * as Option from "effect/Option"
import { isRecord, isString } from "effect/Predicate"
import * as Record from "effect/Record"
import * as Schema from "effect/Schema"

const Presence = Schema.Struct({
  agent: Schema.String,
  session: Schema.String,
  /** The variables that move its agent's folders. */
  env: Schema.Record({ key: Schema.String, value: Schema.String }),
  /** The files that its hooks named as its history, or as a subagent's. */
  transcripts: Schema.Array(Schema.String),
  host: Schema.String,
  /** The processes above the last hook that traced them, the type of that hook's event, and whose ids they are. */
  trace: Schema.optional(Schema.Struct({ parents: Schema.Array(Schema.Int), by: Schema.String, boot: Schema.String })),
  /** The agent's process. */
  pid: Schema.optional(Schema.Int)
})
export type Presence = typeof Presence.Type

type Named = Pick<Presence, "agent" | "session">

/** Sessions are shown for a day. */
export const dayMs: number = 24 * 60 * 60_000

const mostTranscripts = 200

/** The name that a session's files in `live/` have, without their endings. */
const nameOf = ({ agent, session }: Named): string => hashOf(agent, session)

export const presenceAt = (name: string): Effect.Effect<Presence | undefined, never, FileSystem | Home> =>
  Effect.flatMap(Effect.all([FileSystem, Home]), ([fs, { live }]) =>
    fs.readFileString(join(live, `${name}.json`))
  ).pipe(
    Effect.flatMap((text) => Schema.decode(Schema.parseJson(Presence))(text)),
    Effect.orElseSucceed(() => undefined)
  )

export const presenceOf = (session: Named): Effect.Effect<Presence | undefined, never, FileSystem | Home> =>
  presenceAt(nameOf(session))

/** A drain can outlive its home, with the store still open. What it wrote then would bring the home back. */
export const isPurged: Effect.Effect<boolean, never, FileSystem | Home> = Effect.flatMap(
  Effect.all([FileSystem, Home]),
  ([fs, { spool }]) => Effect.match(fs.exists(spool), { onSuccess: (exists) => !exists, onFailure: () => false })
)

const transcriptsIn = ({ raw }: Event): ReadonlyArray<string> =>
  Object.entries(isRecord(raw) ? raw : {}).flatMap(([key, value]) =>
    /transcript_?path$/i.test(key) && isString(value) && value ? value : []
  )

/**
 * An agent may run each hook through a shell or a wrapper that ends with it. So its own process is taken to be the
 * nearest that was above two hooks of different kinds.
 */
const withCaller = (known: Presence, { caller, events: [event] }: Spooled): Presence => {
  if (!caller?.parents || !event || event.subagent) return known
  const parents = caller.parents.split(" ").map(Number).filter(Number.isSafeInteger)
  const { trace, pid } = known
  const shared = trace?.by === event.type ? undefined : parents.find((one) => one > 1 && trace?.parents.includes(one))
  if (caller.boot === undefined) return { ...known, pid: shared ?? pid }
  const kept = shared ?? parents.find((one) => one === pid)
  return { ...known, trace: { parents, by: event.type, boot: caller.boot }, pid: kept }
}

/** What some records of one session add to what was known of it. */
export const withRecords = (known: Presence, records: ReadonlyArray<Spooled>): Presence => {
  const hooks = records.filter(({ caller }) => caller)
  const named = hooks.flatMap(({ events }) => events.flatMap(transcriptsIn))
  return compact({
    ...hooks.reduce(withCaller, known),
    env: Record.filter(hooks.at(-1)?.env ?? known.env, isString),
    transcripts: [...new Set([...known.transcripts, ...named])].slice(-mostTranscripts)
  })
}

const endsWork = ({ type }: Event): boolean => type === "turn.ended" || type === "session.ended"

const noteSession = (records: ReadonlyArray<Spooled>) =>
  Effect.gen(function* () {
    if (yield* isPurged) return
    const [fs, { live }, { translators }] = yield* Effect.all([FileSystem, Home, Registry])
    const events = records.flatMap((record) => record.events)
    const { agent, session = "" } = events[0] as Event
    const path = join(live, nameOf({ agent, session }))
    const known = yield* presenceOf({ agent, session })
    const now = withRecords(known ?? { agent, session, env: {}, transcripts: [], host: hostname() }, records)
    if (canonicalJson(now) !== canonicalJson(known)) yield* writeAtomically(`${path}.json`, JSON.stringify(now), 0o600)
    const hooks = Object.values(translators.find((translator) => translator.agent === agent)?.hooks ?? {})
    if (hooks.some((hook) => hook.records.includes("usage.reported")) || !records.some(({ caller }) => caller)) return
    const mark = (ending: string, { receivedAt }: Event) =>
      Effect.zipRight(
        fs.writeFileString(`${path}.${ending}`, "", { mode: 0o600 }),
        fs.utimes(`${path}.${ending}`, new Date(receivedAt), new Date(receivedAt))
      )
    const [end, last] = [events.findLast(endsWork), events.at(-1) as Event]
    if (end) yield* mark("ended", end)
    yield* last.receivedAt === end?.receivedAt ? fs.remove(`${path}.active`, { force: true }) : mark("active", last)
  })

/** Notes the sessions of some records from the spool. It is only an aid, so it never keeps them from being stored. */
export const notePresence = (batch: ReadonlyArray<Spooled>): Effect.Effect<void, never, FileSystem | Home | Registry> =>
  Effect.flatMap(Clock.currentTimeMillis, (now) => {
    const isRecent = ({ events: [event] }: Spooled) =>
      event?.session && event.origin?.machine === undefined && now - Date.parse(event.receivedAt) < dayMs
    const sessions = groupBy(batch.filter(isRecent), ({ events: [event] }) => `${event?.agent} ${event?.session}`)
    return Effect.forEach(sessions.values(), (records) => Effect.ignore(noteSession(records)), { discard: true })
  })

/** A file in `live/`. */
export interface LiveFile {
  readonly path: string
  /** Without its ending. */
  readonly name: string
  readonly ending: string
}

export const liveFiles: Effect.Effect<ReadonlyArray<LiveFile>, never, FileSystem | Home> = Effect.flatMap(
  Home,
  ({ live }) =>
    Effect.map(namesInFolder(live), (names) =>
      names.flatMap((file) => {
        const [, name, ending] = /^([\da-f]{24})\.(json|active|ended|notice|line)$/.exec(file) ?? []
        return name && ending ? { path: join(live, file), name, ending } : []
      })
    )
)

/** When a file last changed, in epoch milliseconds, or 0 if it is gone. */
export const changedAt = (path: string): Effect.Effect<number, never, FileSystem> =>
  Effect.flatMap(FileSystem, (fs) => fs.stat(path)).pipe(
    Effect.map(({ mtime }) => Option.getOrUndefined(mtime)?.getTime() ?? 0),
    Effect.orElseSucceed(() => 0)
  )

/** Removes the files that no board or notice can need any more. */
export const sweepLive: Effect.Effect<void, never, FileSystem | Home> = Effect.gen(function* () {
  const [fs, now] = [yield* FileSystem, yield* Clock.currentTimeMillis]
  for (const { path, ending } of yield* liveFiles) {
    const keptMs = ending === "notice" ? 60 * 60_000 : 3 * dayMs
    if (now - (yield* changedAt(path)) > keptMs) yield* Effect.ignore(fs.remove(path))
  }
})
