import type { Host } from "@hookline/core"
import { type Filter, Store, type StoreError } from "@hookline/store"
import * as Arr from "effect/Array"
import * as Effect from "effect/Effect"
import * as Either from "effect/Either"
import * as Schema from "effect/Schema"
import { Cause, unknownNameOf } from "../paths/cause.ts"
import { findPaths, type Path } from "../paths/paths.ts"
import { findRecoveries, Recovery } from "../paths/recoveries.ts"
import { type Similar, similarPrograms } from "../paths/similar.ts"
import { adviceFor, isAdvisable } from "./advice.ts"
import { Alias, isAliasFor, ruleOf } from "./alias.ts"
import { meaningOf, meaningOfTool } from "./meaning.ts"
import { isInNested, isInside, projectOf } from "./project.ts"

/** A fix for a path, with its evidence. */
export const Proposal = Schema.Struct({
  /** The path's. */
  id: Schema.String,
  pattern: Schema.String,
  cause: Cause,
  /** Absent where no other form is known to mean the same. */
  alias: Schema.optional(Alias),
  /** The project that the other form is for, if it is not for all. A path may have a proposal for each. */
  project: Schema.optional(Schema.String),
  /** A line for AGENTS.md. It is absent only from an alias that was asked for after one failure. */
  advice: Schema.optional(Schema.String),
  evidence: Schema.Struct({
    failures: Schema.Int,
    sessions: Schema.Int,
    agents: Schema.Array(Schema.String),
    /** What agents did about it themselves. */
    recovery: Schema.optional(Recovery),
    /** Where the same program is on `PATH` under another name. */
    installed: Schema.optional(Schema.String)
  })
})
export type Proposal = typeof Proposal.Type

/** What the proposals must fit. */
export interface ProposalOptions {
  /** The user's aliases. Where there is one for a path, the fix follows it. */
  readonly own?: ReadonlyArray<Alias> | undefined
  /** Gives one proposal for each path: the one that holds in this project. */
  readonly project?: string | undefined
  /** Proposes an alias for a path with one failure too, for a user who has named that path. */
  readonly evenOnce?: boolean | undefined
}

/** One failure makes no lesson. */
export const leastFailures = 2

/** Whether what a cause calls unknown has also worked: in one project, or else anywhere in the record. */
export const isContradicted = (cause: Cause, project?: string): Effect.Effect<boolean, StoreError, Store> =>
  Effect.gen(function* () {
    const { hasWorked } = yield* Effect.promise(() => import("./worked.ts"))
    return yield* hasWorked(cause, yield* (yield* Store).inProject(project))
  })

const loadOwnFailures = Effect.promise(() => import("./own-failures.ts"))

/** Whether the program of another form has gone missing too. */
export const isMissingToo = (form: string): Effect.Effect<boolean, StoreError, Store> =>
  Effect.flatMap(loadOwnFailures, ({ isGone }) => isGone(form))

/** A form to use in place of the one that fails. */
interface Form {
  readonly to: string
  readonly isSame: boolean
  readonly project?: string | undefined
  readonly recovery?: Recovery | undefined
  readonly installed?: string | undefined
}

const formsIn = ({ kind }: Cause, recovery: Recovery): Effect.Effect<ReadonlyArray<Form>, never, Host> =>
  Effect.gen(function* () {
    const { change, folders } = recovery
    const meaning = change && (kind === "missing-tool" ? meaningOfTool : meaningOf)(change)
    if (!meaning) return []
    const form = { to: change.to, isSame: meaning.isSame, recovery }
    if (!meaning.isLocal) return [form]
    return (yield* Effect.forEach(folders, projectOf)).flatMap((project) => (project ? { ...form, project } : []))
  })

const formsOnPath = (from: string, programs: ReadonlyArray<Similar>): ReadonlyArray<Form> =>
  programs.flatMap(({ name, path }) => {
    const meaning = meaningOf({ from, to: name })
    return meaning && !meaning.isLocal ? { to: name, isSame: meaning.isSame, installed: path } : []
  })

const propose = (
  path: Path,
  filter: Filter,
  { own = [], project: here, evenOnce }: ProposalOptions
): Effect.Effect<ReadonlyArray<Proposal>, StoreError, Store | Host> =>
  Effect.gen(function* () {
    const { id, pattern, cause, count, sessions, agents } = path
    const least = evenOnce ? 1 : leastFailures
    if (count < least || !isAdvisable(cause)) return []
    const { ownFailures, isInstalledSince } = yield* loadOwnFailures
    const failures = yield* ownFailures(cause, filter)
    const [last] = failures
    if (!last || failures.length < least) return []
    if (cause.kind === "missing-program" && (yield* isInstalledSince(cause, last))) return []
    const isLesson = failures.length >= leastFailures
    const folders = failures.flatMap(({ cwd }) => cwd ?? [])
    const from = unknownNameOf(cause)
    const changes = (yield* findRecoveries(path, filter)).recoveries.filter(({ change }) => change)
    const onPath = cause.kind === "missing-program" && changes.length === 0 ? yield* similarPrograms(from) : []
    // It has been installed since.
    if (onPath.some(({ name }) => name === from)) return []
    const seen = [
      ...(yield* Effect.forEach(changes, (each) => formsIn(cause, each))).flat(),
      ...formsOnPath(from, onPath)
    ]
    const learned = yield* Effect.filter(seen, ({ to, project }) =>
      Effect.gen(function* () {
        if (filter.withoutNested && here && project && (yield* isInNested(project, here))) return false
        return !(yield* isMissingToo(to))
      })
    )
    const chosen = own.filter((alias) => isAliasFor(alias, cause) && !from.startsWith(`${alias.to} `))
    const all: ReadonlyArray<Form> = [
      ...chosen.map(({ to, project, tool }) => ({
        ...learned.find((form) => form.to === to),
        to,
        project,
        isSame: !tool
      })),
      ...learned.toSorted((a, b) => Number(b.isSame) - Number(a.isSame))
    ]
    const forms = Arr.dedupeWith(all, (a, b) => a.project === b.project)
    const isHere = ({ project }: Form) => project && here && (isInside(project, here) || isInside(here, project))
    // The filter has kept to this project's sessions, so a form from one of its worktrees is its own too.
    const isOwn = ({ project }: Form) =>
      project && filter.project === here && folders.some((folder) => isInside(project, folder))
    // A project's form holds in the folders below it, such as its worktrees.
    const isCovered = (form: Form) =>
      forms.some(
        ({ to, project }) =>
          to === form.to && project && form.project && project !== form.project && isInside(form.project, project)
      )
    const wanted =
      here === undefined
        ? forms.filter((form) => !isCovered(form))
        : [forms.find(isHere) ?? forms.find(isOwn) ?? forms.find(({ project }) => !project)]
    const sound = yield* Effect.filter(
      wanted.filter((form) => form !== undefined),
      ({ project }) => Effect.negate(isContradicted(cause, project && (here ?? project)))
    )
    return sound.flatMap(({ to, isSame, project, recovery, installed }) => {
      const alias = { from, to, ...(project && { project }) }
      const usable = isSame && Either.isRight(ruleOf(alias)) ? alias : undefined
      const advice = isLesson ? adviceFor(cause, to) : undefined
      const evidence = { failures: count, sessions, agents, recovery, installed }
      return (usable ?? advice) ? { id, pattern, cause, alias: usable, project, advice, evidence } : []
    })
  })

/**
 * Fixes for the paths where a program, a tool, a flag or a subcommand does not exist, the most costly first. Each has failed
 * more than once, has never worked, and has another form. Only a form that is known to mean the same becomes an alias.
 */
export const proposeFixes = (
  filter: Filter = {},
  options: ProposalOptions = {}
): Effect.Effect<ReadonlyArray<Proposal>, StoreError, Store | Host> =>
  findPaths({ ...filter, outcome: "failed", limit: undefined }).pipe(
    Effect.flatMap(Effect.forEach((path) => propose(path, filter, options))),
    Effect.map((found) => found.flat())
  )
