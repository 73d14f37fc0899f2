// From a question as it was typed to what the store is asked. Every app comes this way, so all refuse alike.
import { resolve } from "node:path"
import { Host, Registry } from "@hookline/core"
import { expandHome, isWindowsPath, spellPath, suggest, withProgress } from "@hookline/core/support"
import { type Filter, type OnPath, type SessionKey, Store } from "@hookline/store"
import * as Clock from "effect/Clock"
import * as Effect from "effect/Effect"
import * as ParseResult from "effect/ParseResult"
import * as Schema from "effect/Schema"
import { parseTime } from "../time/time.ts"
import type { Answering, Input } from "./define.ts"
import { ambiguous, QueryError } from "./errors.ts"
import { type Fields, filters } from "./parameters.ts"

/** Parameters as they were typed. */
export type Typed = Readonly<Record<string, unknown>>

/** A question that has been checked. */
export interface Question<F extends Fields> {
  readonly filter: Filter
  readonly input: Input<F>
}

const decode = <F extends Fields>(fields: F, typed: Typed): Effect.Effect<Input<F>, QueryError> => {
  const names = Object.keys(fields)
  const unknown = Object.keys(typed).find((name) => !names.includes(name))
  if (unknown !== undefined)
    return new QueryError({ reason: "invalid", parameter: unknown, problem: `is unknown. ${suggest(unknown, names)}` })
  const schema = Schema.Struct(fields) as Schema.Schema.Any as Schema.Schema<Input<F>, unknown>
  return Effect.mapError(Schema.decodeUnknown(schema)(typed), (error) => {
    const [issue] = ParseResult.ArrayFormatter.formatErrorSync(error)
    return new QueryError({ reason: "invalid", parameter: issue?.path.join("."), problem: `${issue?.message}.` })
  })
}

const checkAgent = (id: string): Answering<void> =>
  Effect.gen(function* () {
    const agents = (yield* Registry).plugins.flatMap((plugin) => (plugin.agent ? plugin.id : []))
    // An agent may be in the record without its plugin being loaded.
    if (agents.includes(id) || (yield* (yield* Store).findSessions("", { agent: id })).length > 0) return
    const problem = `There is no agent "${id}". The agents are ${agents.join(", ")}.`
    return yield* new QueryError({ reason: "invalid", problem })
  })

/** How a user names the store's own machine. No token can have this name. */
const thisMachine = "."

const sessionsNamed = (prefix: string, { agent, machine, user, repo }: Filter) =>
  Effect.flatMap(Store, (store) => store.findSessions(prefix, { agent, machine, user, repo }))

const atMostOne = (prefix: string, found: ReadonlyArray<SessionKey>): Answering<SessionKey | undefined> => {
  if (found.length <= 1) return Effect.succeed(found[0])
  const local = found.some(({ machine }) => machine) ? ` on ${thisMachine}` : ""
  const candidates = found.map((key) => `${key.session} (${key.agent}${key.machine ? ` on ${key.machine}` : local})`)
  return ambiguous(prefix, "sessions", "Give more of the id, the source or the machine", candidates)
}

/** The one session that an id or its start names. Where other machines have sent the same id, it is this machine's. */
export const oneSession = (prefix: string, owner: Filter): Answering<SessionKey> =>
  Effect.gen(function* () {
    const all = yield* sessionsNamed(prefix, owner)
    const local = all.filter((key) => !key.machine)
    const areCopies = local.length === 1 && all.every(({ session }) => session === local[0]?.session)
    const problem = `There is no session "${prefix}". \`hookline sessions\` lists them.`
    return (
      (yield* atMostOne(prefix, areCopies ? local : all)) ?? (yield* new QueryError({ reason: "missing", problem }))
    )
  })

/** A relay may hold work from Windows, whatever its own system. */
const folderOf = (typed: string): string => {
  const spelled = spellPath(typed)
  return isWindowsPath(spelled) ? spelled : spellPath(resolve(spelled))
}

/** Only a path that starts with a dot or `~` is taken from here. Any other fits in every worktree, and on a relay. */
const patternOf = (whole: string): string => (/^\.\.?([\\/]|$)/.test(whole) ? resolve(whole) : whole)

/** All of a question that needs no store. Its project is not yet a whole path, and its path names no calls. */
const readQuestion = <F extends Fields>(fields: F, typed: Typed): Effect.Effect<Question<F>, QueryError, Host> =>
  Effect.gen(function* () {
    const input = yield* decode({ ...fields, ...filters }, typed)
    const { source, session, project, since, until, limit, user, machine, repo, tool, kind, outcome } = input as Input<
      typeof filters
    >
    const { path, branch, rule } = input as Input<typeof filters>
    const [host, now] = [yield* Host, new Date(yield* Clock.currentTimeMillis)]
    const filter: Filter = {
      ...{ agent: source, session, user, repo, tool, kind, outcome, branch, rule },
      path: path === undefined ? undefined : { pattern: patternOf(expandHome(path, host)), calls: [] },
      machine: machine === thisMachine ? "" : machine,
      project: project && expandHome(project, host),
      since: since === undefined ? undefined : parseTime(since, "start", now),
      until: until === undefined ? undefined : parseTime(until, "end", now),
      limit: limit === undefined ? undefined : Number(limit)
    }
    return { filter, input: input as Input<F> }
  })

const onPath = (pattern: string): Answering<OnPath> =>
  Effect.flatMap(Store, (store) => Effect.zipRight(withProgress("Indexing", store.index), store.onPath(pattern)))

/** Checks the filters and a query's own parameters, and finds the session that a prefix names. */
export const pose = <F extends Fields>(fields: F, typed: Typed): Answering<Question<F>> =>
  Effect.gen(function* () {
    const { filter: read, input } = yield* readQuestion(fields, typed)
    const { agent, session, project, path } = read
    if (agent !== undefined) yield* checkAgent(agent)
    const filter: Filter = {
      ...read,
      path: path && (yield* onPath(path.pattern)),
      ...(project && (yield* (yield* Store).inProject(folderOf(project))))
    }
    // A session that is not there yet may still be followed.
    const key = session === undefined ? undefined : yield* atMostOne(session, yield* sessionsNamed(session, filter))
    return { filter: { ...filter, session: key?.session ?? session }, input }
  })

/** Settles what depends on the machine that asks: `~`, the working folder and the clock. The relay does the rest. */
export const poseForRelay = <F extends Fields>(fields: F, typed: Typed): Effect.Effect<Question<F>, QueryError, Host> =>
  Effect.map(readQuestion(fields, typed), ({ filter: { project, ...filter }, input }) => ({
    // Windows would put its own drive before another machine's folder.
    filter: { ...filter, project: project && (project.startsWith("/") ? project : folderOf(project)) },
    input
  }))
