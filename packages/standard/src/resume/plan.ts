// Works out how to go on with a recorded session. It starts nothing, so the record can be closed before the agent runs.
import type { FileSystem } from "@effect/platform/FileSystem"
import { type Entry, Host, Registry } from "@hookline/core"
import { type Answering, type QueryFailure, queries } from "@hookline/record"
import { handOver, type RecordedSession } from "@hookline/share"
import type { Filter, Session } from "@hookline/store"
import * as Effect from "effect/Effect"
import * as Option from "effect/Option"
import { agentNamed, askCommand, asking, type KnownAgent, whyNotInstalled } from "./agent.ts"
import { ResumeError } from "./errors.ts"
import { folderForAgent, foldersOf, isFolder } from "./folder.ts"

/** What the user asks of `resume`. */
export interface ResumeRequest {
  /** A session's id, or its start. */
  readonly id: string
  /** Tells apart sessions with one id. */
  readonly owner: Filter
  /** The agent to hand the work to. The session's own resumes it if it can, and otherwise gets the brief too. */
  readonly target?: string | undefined
  /** Starts the agent in the current folder, and not in the session's. */
  readonly here?: boolean | undefined
}

/** How a session is taken up. */
export interface ResumePlan {
  /** The program and its arguments. */
  readonly command: ReadonlyArray<string>
  /** Absent for the current folder. */
  readonly folder: string | undefined
  /** Why the command cannot work on this machine now, each with its fix. It may still work elsewhere. */
  readonly obstacles: ReadonlyArray<string>
  /** What the user might not expect. */
  readonly notes: ReadonlyArray<string>
  /** What to try if the agent fails. */
  readonly ifItFails?: string | undefined
}

type Found = RecordedSession & Pick<Session, "machine" | "parentSession">

const read = (id: string, owner: Filter): Answering<Found> =>
  Effect.map(queries.session.answer(owner, { id, entries: "true" }), (found) => ({
    ...found,
    events: found.events as ReadonlyArray<Entry>
  }))

/** A fork has a parent too, and is resumed by itself. Only a subagent is named in its parent's events. */
const mainSessionOf = (session: Found, seen: ReadonlyArray<string> = []): Answering<Found> =>
  Effect.gen(function* () {
    const { agent, machine = "", parentSession } = session
    if (!parentSession || seen.includes(parentSession)) return session
    const parent = yield* read(parentSession, { agent, machine }).pipe(
      Effect.catchTag("QueryError", () => Effect.succeed(undefined))
    )
    return parent?.events.some(({ subagent }) => subagent === session.session)
      ? yield* mainSessionOf(parent, [...seen, parentSession])
      : session
  })

/** Names the agents that could take over, or else those that could be installed. */
const offerOthers = ({ session, machine }: Found): Effect.Effect<string, never, Host | Registry> =>
  Effect.gen(function* () {
    const { plugins } = yield* Registry
    const able = plugins.filter(({ agent }) => agent?.terminal?.start).map(({ id }) => agentNamed(plugins, id))
    const installed = yield* Effect.filter(able, (agent) =>
      askCommand(agent, () => agent.terminal?.start?.("Hello")).pipe(
        Effect.flatMap((command = []) => whyNotInstalled(agent, command)),
        Effect.match({ onSuccess: (why) => !why, onFailure: () => false })
      )
    )
    const ids = (installed.length > 0 ? installed : able).map(({ id }) => id).join(", ")
    return `\`--in AGENT${machine ? " --here" : ""}\` starts a new session with a brief of ${session.slice(0, 40)}, where AGENT is one of ${ids}.`
  })

/** Some text could pass for a flag, or for a path in the agent's own files. */
const isPlainId = (id: string): boolean => /^\w[\w.:@+=-]{0,199}$/.test(id)

const folderObstacles = (
  folder: string | undefined,
  { machine }: Found
): Effect.Effect<ReadonlyArray<string>, never, FileSystem> =>
  Effect.gen(function* () {
    if (folder === undefined) return []
    // A sender does not get to choose where an agent runs on this machine.
    if (machine)
      return [`The session's folder is on ${machine}. Go to your own copy of the project, and add \`--here\`.`]
    return (yield* isFolder(folder))
      ? []
      : [`The session's folder, ${folder}, is not there. Bring it back, or go to another and add \`--here\`.`]
  })

const noFolder = "The record names no folder for this session, so the agent starts in the current one."

type Planning<A> = Effect.Effect<A, ResumeError, FileSystem | Host | Registry>

/** The plan with the session's own agent. `isLost` says that the agent does not have the session here. */
const ownPlan = (
  session: Found,
  agent: KnownAgent,
  here: boolean
): Planning<ResumePlan & { readonly isLost: boolean }> =>
  Effect.gen(function* () {
    const { session: id, machine, events } = session
    const others = yield* offerOthers(session)
    const refuse = (why: string) => new ResumeError({ message: `${why} ${others}` })
    if (events.some(({ sessionInferred }) => sessionInferred))
      return yield* refuse(`${agent.name} gave this session no id, so it cannot be asked to resume it.`)
    if (!isPlainId(id)) return yield* refuse("This session's id is not safe to pass to a program.")
    const command = yield* askCommand(agent, () => agent.terminal?.resume?.(id))
    if (!command) return yield* refuse(`hookline knows no command with which ${agent.name} resumes a session.`)

    if (machine) {
      const obstacles = [`This session ran on ${machine}, and only ${agent.name} there can resume it. ${others}`]
      return { command, folder: here ? undefined : foldersOf(session)[0], obstacles, notes: [], isLost: true }
    }
    const found = yield* folderForAgent(agent, session)
    const folder = here ? undefined : Option.getOrElse(found, () => foldersOf(session)[0])
    const [isLost, missing] = [Option.isNone(found), yield* whyNotInstalled(agent, command)]
    // It is started all the same, since a wrapper may give it another folder for its files.
    const warning = `${agent.name}'s own copy of this session is not where it keeps them. It may have deleted it.`
    return {
      ...{ command, folder, isLost },
      obstacles: [...(yield* folderObstacles(folder, session)), ...(missing ? [`${missing} Or ${others}`] : [])],
      notes: [...(isLost ? [warning] : []), ...(here || folder ? [] : [noFolder])],
      ifItFails: `If ${agent.name} could not find the session, ${others}`
    }
  })

/** Linux takes 128 KB in one argument, but a brief is to be short. `cmd` takes 8,191 characters in all, escapes included. */
const briefLength = { usual: 16_000, windows: 3500 }

/** An agent from npm is a batch file on Windows, where a line end would cut the brief off, and a quote could end it. */
const forBatchFile = (brief: string): string => brief.replace(/\n+/g, "¶").replaceAll('"', "'")

const handOverPlan = (session: Found, from: KnownAgent, to: KnownAgent, here: boolean): Planning<ResumePlan> =>
  Effect.gen(function* () {
    const isWindows = (yield* Host).platform === "win32"
    const maxLength = isWindows ? briefLength.windows : briefLength.usual
    const brief = yield* asking(from, () => handOver(session, { ...from, maxLength }))
    if (brief === undefined)
      return yield* new ResumeError({
        message:
          "The record has no prompt, reply or edit of this session, so there is nothing to hand over. With " +
          "`capture: metadata` in config.yaml none is kept. Without `--in`, the session's own agent may still resume it."
      })
    const command = yield* askCommand(to, () => to.terminal?.start?.(isWindows ? forBatchFile(brief) : brief))
    if (!command)
      return yield* new ResumeError({
        message: `hookline knows no command that starts ${to.name} with a prompt. ${yield* offerOthers(session)}`
      })
    const [folder, missing] = [here ? undefined : foldersOf(session)[0], yield* whyNotInstalled(to, command)]
    const obstacles = [...(yield* folderObstacles(folder, session)), ...(missing ? [missing] : [])]
    return { command, folder, obstacles, notes: here || folder ? [] : [noFolder] }
  })

const withNote = (plan: ResumePlan, note: string): ResumePlan => ({ ...plan, notes: [note, ...plan.notes] })

/** Finds the session, and the command that goes on with it. */
export const planResume = ({
  id,
  owner,
  target,
  here = false
}: ResumeRequest): Effect.Effect<ResumePlan, ResumeError | QueryFailure, Effect.Effect.Context<Answering<unknown>>> =>
  Effect.gen(function* () {
    const [{ plugins }, session] = [yield* Registry, yield* read(id, owner)]
    const agent = agentNamed(plugins, session.agent)
    if (target !== undefined && target !== agent.id)
      return yield* handOverPlan(session, agent, agentNamed(plugins, target), here)

    const main = yield* mainSessionOf(session)
    const planning = ownPlan(main, agent, here)
    const own = target === undefined ? yield* planning : Option.getOrUndefined(yield* Effect.option(planning))
    if (own && (target === undefined || !own.isLost))
      return main === session
        ? own
        : withNote(own, `That is a subagent's session, so this resumes the one that started it, ${main.session}.`)
    return withNote(
      yield* handOverPlan(session, agent, agent, here),
      `${agent.name} cannot resume this session here, so it starts a new one with a brief.`
    )
  })
