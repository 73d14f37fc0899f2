// What guards are told besides the event.
import { type Envelope, type Event, type GuardContext, Host, Registry, type TranslatorService } from "@hookline/core"
import { installedPaths } from "@hookline/core/install"
import { Home } from "@hookline/home"
import { OutsidePlugins } from "@hookline/plugin-host"
import { withTouches } from "@hookline/policy"
import * as Effect from "effect/Effect"
import { projectOf } from "./project.ts"

/** An agent's variables but its project's, which it gives to hooks, and not always to its shell. */
export const folderVariablesOf = ({ variables, projectVariable }: TranslatorService): ReadonlyArray<string> =>
  variables.filter((name) => name !== projectVariable)

/** What the loaded plugins say of their agents. `env` holds variables of the agent's that this process lacks. */
export const agentsContext = (
  env: Envelope["env"] = {}
): Effect.Effect<
  Required<Pick<GuardContext, "agents" | "agentFiles" | "agentFolders">>,
  never,
  Home | Host | Registry
> =>
  Effect.map(
    Effect.all([Registry, Host, Home, OutsidePlugins]),
    ([{ plugins, translators }, host, { root }, { aside = [] }]) => {
      let files: ReadonlyArray<string> | undefined
      const asAgentSeesIt = () => ({ ...host, env: { ...host.env, ...env } })
      const names = translators.flatMap(folderVariablesOf)
      return {
        agentFolders: new Map(names.map((name) => [name, env[name] ?? host.env[name] ?? ""])),
        agents: [...translators.map(({ agent }) => agent), ...aside],
        agentFiles: () => {
          // One agent may be started without the variable that moves another's folder.
          files ??= [
            ...plugins.flatMap(({ installer }) => installer?.protects?.(asAgentSeesIt()) ?? []),
            ...installedPaths(root)
          ]
          return files
        }
      }
    }
  )

/** A context that can also tell the commands and paths of one event. */
export const contextFor = (event: Event, context: GuardContext): Effect.Effect<GuardContext, never, Home | Host> =>
  Effect.zipWith(Host, Home, (host, { root }) => withTouches(event, context, host, root))

/** The context of a hook's events. */
export const hookContext = (
  sender: TranslatorService,
  envelope: Envelope,
  event: Event | undefined,
  { teamPolicy, variable, isElsewhere }: Pick<GuardContext, "teamPolicy" | "variable" | "isElsewhere">
): Effect.Effect<GuardContext, never, Home | Host | Registry> =>
  Effect.zipWith(projectOf(sender, envelope, event), agentsContext(envelope.env), (project, agents) => ({
    ...{ project, teamPolicy, variable, isElsewhere, ...agents },
    roots: sender.rootsOf?.(envelope),
    opaque: sender.opaqueOf?.(envelope),
    folder: sender.folderOf(envelope)
  }))
