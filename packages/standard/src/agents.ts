import type { AgentInfo, Host, LoadedPlugin } from "@hookline/core"
import { type FileWithHooks, type Installable, installStatus, type Site } from "@hookline/core/install"
import { Home, homeFolders, type Services, workingProject } from "@hookline/home"
import * as Effect from "effect/Effect"

/** An agent that takes hooks. */
export interface Agent extends Installable, AgentInfo {
  readonly id: string
}

/** The agents among some plugins. */
export const agentsOf = (plugins: ReadonlyArray<LoadedPlugin>): ReadonlyArray<Agent> =>
  plugins.flatMap(({ id, agent, translator, installer }) =>
    translator && installer ? { id, name: id, ...agent, translator, installer } : []
  )

/** Where hooks are installed for the user, or for the project that they are standing in. */
export const siteOf = (scope: Site["scope"]): Effect.Effect<Site, never, Home | Host> =>
  Effect.zipWith(Home, workingProject, ({ root }, project) => ({ home: root, scope, project }))

/** The user's settings alone, as they hold outside any project. */
export const siteOfMachine: Effect.Effect<Site, never, Home> = Effect.map(Home, ({ root }) => ({
  home: root,
  scope: "user",
  project: root
}))

/** The user's settings and, unless they are the same, the project's. */
export const bothSites: Effect.Effect<ReadonlyArray<Site>, never, Home | Host> = Effect.zipWith(
  homeFolders,
  siteOf("user"),
  (homes, user) => (homes.includes(user.project) ? [user] : [user, { ...user, scope: "project" }])
)

/** The files of the user's and the project's that hold an agent's hooks. */
export const hookFilesOf = (
  agent: Agent
): Effect.Effect<ReadonlyArray<FileWithHooks & Pick<Site, "scope">>, never, Services> =>
  Effect.flatMap(
    bothSites,
    Effect.forEach((site) =>
      Effect.map(installStatus(agent, site), ({ files }) => files.map((file) => ({ ...file, scope: site.scope })))
    )
  ).pipe(Effect.map((lists) => lists.flat()))
