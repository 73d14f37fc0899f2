import { type FailureGroup, type FailureLabeller, type Filter, Store, type StoreError } from "@hookline/store"
import * as Clock from "effect/Clock"
import * as Effect from "effect/Effect"
import * as Schema from "effect/Schema"
import { Cause, causeVersion, decodeCause, describeCause, encodeCause, hasId, idOf } from "./cause.ts"

/** The last seven days beside the seven before them. */
export const Trend = Schema.Struct({
  direction: Schema.Literal("new", "rising", "steady", "falling", "quiet"),
  lastWeek: Schema.Int,
  weekBefore: Schema.Int
})
export type Trend = typeof Trend.Type

/** What failures took, each from its start until the next attempt at the same thing. */
export const PathCost = Schema.Struct({ calls: Schema.Int, durationMs: Schema.Number, tokens: Schema.Number })
export type PathCost = typeof PathCost.Type

/** Failures with one cause: something that agents keep trying, and that does not work here. */
export const Path = Schema.Struct({
  id: Schema.String,
  pattern: Schema.String,
  cause: Cause,
  count: Schema.Int,
  sessions: Schema.Int,
  agents: Schema.Array(Schema.String),
  cost: PathCost,
  /** It happened once, and lists for people put it behind the others. */
  folded: Schema.optional(Schema.Literal(true)),
  /** This and the trend take no notice of a time filter. */
  firstSeen: Schema.String,
  lastSeen: Schema.String,
  trend: Trend,
  /** The latest of them, with the call's id. */
  example: Schema.Struct({
    id: Schema.String,
    agent: Schema.String,
    session: Schema.String,
    machine: Schema.optional(Schema.String),
    input: Schema.String,
    error: Schema.String
  })
})
export type Path = typeof Path.Type

const week = 7 * 86_400_000

/** So few single paths are in nobody's way. */
const mostSinglesShown = 3

const trendOf = ({ firstSeen, since: [fortnight, lastWeek] }: FailureGroup, now: number): Trend => {
  const counts = { lastWeek, weekBefore: fortnight - lastWeek }
  const change = lastWeek - counts.weekBefore
  if (lastWeek === 0) return { direction: "quiet", ...counts }
  if (firstSeen >= now - week) return { direction: "new", ...counts }
  // Counts like these differ by about their square root through chance alone, and large ones with the amount of work.
  if (Math.abs(change) <= Math.max(Math.sqrt(fortnight), fortnight / 10)) return { direction: "steady", ...counts }
  return { direction: change > 0 ? "rising" : "falling", ...counts }
}

const toPath = (group: FailureGroup, now: number): Path => {
  const { single, repeated } = group.among
  const { pattern, time, ...example } = group.latest
  const cause = decodeCause(pattern)
  return {
    id: idOf(cause),
    pattern: describeCause(cause),
    cause,
    count: group.count,
    sessions: group.sessions,
    agents: group.agents,
    cost: group.setback,
    ...(group.count === 1 && repeated > 0 && single > mostSinglesShown && { folded: true }),
    firstSeen: new Date(group.firstSeen).toISOString(),
    lastSeen: new Date(time).toISOString(),
    trend: trendOf(group, now),
    example
  }
}

/** Narrows a filter to the calls of a path. */
export const filterFor = ({ cause }: Path, filter: Filter, limit?: number): Filter => ({
  ...filter,
  outcome: cause.kind === "denied" ? "denied" : "failed",
  limit
})

const load = Effect.promise(async () => (await import("./label.ts")).labelOf)

/** Works out the cause of each new failure. `findPaths` does so itself; a writer may, to spare it the wait. */
export const findCauses = (onProgress?: FailureLabeller["onProgress"]): Effect.Effect<void, StoreError, Store> =>
  Effect.flatMap(Store, ({ failures }) => failures.label({ version: causeVersion, load, onProgress }))

/** Failed calls by cause, most costly first. With `outcome: "denied"`, denied calls instead. */
export const findPaths = (filter: Filter = {}): Effect.Effect<ReadonlyArray<Path>, StoreError, Store> =>
  Effect.gen(function* () {
    const { failures } = yield* Store
    yield* findCauses()
    const now = yield* Clock.currentTimeMillis
    return (yield* failures.groups(filter, [now - 2 * week, now - week])).map((group) => toPath(group, now))
  })

/** The id that a path has now, for one that an earlier release gave it. Any other text stays as it is. */
export const currentId = (
  paths: ReadonlyArray<Pick<Path, "id" | "cause">>,
  text: string
): Effect.Effect<string, StoreError, Store> =>
  Effect.gen(function* () {
    const id = text.trim().toLowerCase()
    if (!/^[\da-f]{8}$/.test(id) || paths.some((path) => path.id === id)) return text
    const patterns = yield* (yield* Store).failures.successors(id)
    const heirs = patterns.flatMap((pattern) => paths.filter(({ cause }) => encodeCause(cause) === pattern))
    return (heirs[0] ?? paths.find(({ cause }) => hasId(cause, id)))?.id ?? text
  })

/** The paths that some text names: by the start of an id, else by program, else by any part of the pattern. */
export const pathsNamed = <P extends Pick<Path, "id" | "pattern" | "cause">>(
  paths: ReadonlyArray<P>,
  text: string
): ReadonlyArray<P> => {
  const wanted = text.trim().toLowerCase()
  const tests: ReadonlyArray<(path: P) => boolean> = [
    ({ id }) => wanted.length >= 4 && id.startsWith(wanted),
    ({ pattern }) => pattern.toLowerCase() === wanted,
    ({ cause }) => cause.program.toLowerCase() === wanted,
    ({ pattern }) => pattern.toLowerCase().includes(wanted)
  ]
  return (wanted && tests.map((test) => paths.filter(test)).find((found) => found.length > 0)) || []
}
