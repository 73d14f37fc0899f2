import { dirname, join } from "node:path"
import { type AgentInfo, type Finding, Host, type Installable, Registry, type Site } from "@hookline/core"
import { Home } from "@hookline/hook-runtime"
import * as Effect from "effect/Effect"
import type { UsageError } from "./errors.ts"
import { pluginNamed } from "./flags.ts"
import { style } from "./output/style.ts"
import { inert } from "./output/text.ts"

/** An agent that takes hooks. */
export interface Agent extends Installable, AgentInfo {
  readonly id: string
}

/** The agents that `--source` names, or all. */
export const agentsNamed = (
  ids: ReadonlyArray<string> = []
): Effect.Effect<ReadonlyArray<Agent>, UsageError, Registry> =>
  Effect.gen(function* () {
    const plugins = ids.length > 0 ? yield* Effect.forEach(new Set(ids), pluginNamed) : (yield* Registry).plugins
    return plugins.flatMap(({ id, agent, translator, installer }) =>
      translator && installer ? { id, name: id, ...agent, translator, installer } : []
    )
  })

/** The repository that the user is standing in, else the working folder. A home that is a repository is not one. */
const projectRoot: Effect.Effect<string, never, Host> = Effect.gen(function* () {
  const host = yield* Host
  for (let folder = process.cwd(); folder !== dirname(folder) && folder !== host.home; folder = dirname(folder)) {
    if (yield* host.exists(join(folder, ".git"))) return folder
  }
  return process.cwd()
})

export const siteOf = (scope: Site["scope"]): Effect.Effect<Site, never, Home | Host> =>
  Effect.zipWith(Home, projectRoot, ({ root }, project) => ({ home: root, scope, project }))

/** The user's settings and, unless they are the same, the project's. */
export const bothSites: Effect.Effect<ReadonlyArray<Site>, never, Home | Host> = Effect.zipWith(
  Host,
  siteOf("user"),
  ({ home }, user) => (user.project === home ? [user] : [user, { ...user, scope: "project" }])
)

/** A finding and its fix, indented under what it is about. */
export const renderFinding = ({ level, message, fix }: Finding): string =>
  `  ${level === "problem" ? style.red("✗") : style.yellow("!")} ${inert(message)}${fix ? `\n    ${inert(fix)}` : ""}`
