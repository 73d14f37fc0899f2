import { join } from "node:path"
import type { FileSystem } from "@effect/platform/FileSystem"
import { Host } from "@hookline/core"
import { Home, workingProject } from "@hookline/home"
import { repositoryAt } from "@hookline/hook-runtime"
import { findUnsoundAliases, isAliasFor, listAliases, Proposal, proposeFixes, ruleIdOf } from "@hookline/insights"
import type { Filter } from "@hookline/store"
import * as Effect from "effect/Effect"
import * as Schema from "effect/Schema"
import { type Answering, defineList, fromStart } from "../define.ts"
import { catchUpOnFailures } from "./paths.ts"

/** The file in which the working project keeps its advice for agents. */
export const adviceFile: Effect.Effect<string, never, Host> = Effect.map(workingProject, (folder) =>
  join(folder, "AGENTS.md")
)

/** The working project as the record names it, which for a worktree is the repository's main folder. */
export const adviceProject: Effect.Effect<string, never, FileSystem | Host> = Effect.flatMap(workingProject, (folder) =>
  Effect.map(repositoryAt(folder), ({ checkout = folder }) => checkout)
)

/** The fixes that are not yet among the user's aliases, or in the working project's advice. */
export const openFixes = (filter: Filter, asAdvice: boolean, evenOnce = false): Answering<ReadonlyArray<Proposal>> =>
  Effect.gen(function* () {
    const { root } = yield* Home
    const aliases = yield* listAliases(root)
    const advised = (yield* (yield* Host).readText(yield* adviceFile)) ?? ""
    yield* catchUpOnFailures
    const unsound = (yield* findUnsoundAliases(root)).map(({ alias }) => ruleIdOf(alias))
    const own = aliases.filter((alias) => !unsound.includes(ruleIdOf(alias)))
    const offered = yield* proposeFixes(filter, {
      own,
      evenOnce,
      project: asAdvice ? (filter.project ?? (yield* workingProject)) : undefined
    })
    return offered.filter(({ alias, advice, cause, project }) =>
      !asAdvice && aliases.some((each) => isAliasFor(each, cause) && [undefined, project].includes(each.project))
        ? false
        : (alias && !asAdvice) || (advice !== undefined && !advised.includes(advice))
    )
  })

export const fixes = defineList({
  name: "fixes",
  command: "pave",
  summary: "Propose fixes for what keeps failing",
  route: "/v1/fixes",
  role: "read",
  input: {},
  /** Only `hookline pave` applies any. */
  output: () => Schema.Array(Schema.Struct({ ...Proposal.fields, applied: Schema.Boolean })),
  ...fromStart((filter) =>
    Effect.map(openFixes(filter, false), (all) => all.map((fix) => ({ ...fix, applied: false })))
  )
})
