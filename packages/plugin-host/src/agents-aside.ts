// A plugin that only adds an agent is remembered as one, so that work which is not about that agent need not import it.
import { readFileSync } from "node:fs"
import type { FileSystem } from "@effect/platform/FileSystem"
import type { AgentInfo, LoadedPlugin } from "@hookline/core"
import { hashOf, unlessThrown, writeAtomically } from "@hookline/core/support"
import { Home, type HomePaths, type PluginEntry } from "@hookline/home"
import * as Effect from "effect/Effect"
import * as Schema from "effect/Schema"
import { pluginLocation, revisionOf } from "./locate.ts"

const Names = Schema.Array(Schema.String)

/** What is kept of a plugin between runs. */
export const Remembered = Schema.parseJson(
  Schema.Struct({
    module: Schema.String,
    files: Names,
    revision: Schema.String,
    /** With these options it is an agent and nothing more. */
    onlyAgent: Schema.optional(
      Schema.Struct({
        options: Schema.String,
        id: Schema.String,
        agent: Schema.Struct({ name: Schema.String, tools: Schema.optional(Names) })
      })
    )
  })
)

/** The file in which an entry is remembered. */
const memoryOf = (home: HomePaths, use: string): string => home.pluginTrial(hashOf(pluginLocation(home.root, use)))

/** Whether a plugin can change nothing about another agent's calls or about the record. */
const isOnlyAgent = ({ agent, guard, sink, translator, installer }: LoadedPlugin): boolean =>
  agent !== undefined &&
  !guard &&
  !sink &&
  !installer?.protects &&
  (!translator ||
    (translator.neverClaims === true && translator.variables.every((name) => name === translator.projectVariable)))

/** Notes what a plugin that has just loaded turned out to be, unless that is known already. */
export const rememberAgent = (
  entry: PluginEntry,
  trial: Pick<typeof Remembered.Type, "module" | "files" | "revision">,
  plugin: LoadedPlugin
): Effect.Effect<void, never, FileSystem | Home> =>
  Effect.flatMap(Home, (home) => {
    if (!isOnlyAgent(plugin) || agentAside(home, entry)) return Effect.void
    const onlyAgent = { options: hashOf(entry.options ?? {}), id: plugin.id, agent: plugin.agent }
    return Effect.ignore(writeAtomically(memoryOf(home, entry.use), JSON.stringify({ ...trial, onlyAgent }), 0o600))
  })

/** An agent whose plugin has not been imported. */
export interface AgentAside {
  readonly id: string
  readonly agent: AgentInfo
}

/** The agent that an entry adds, if it added nothing else when it was last loaded, and has not changed since. */
export const agentAside = (home: HomePaths, { use, options = {} }: PluginEntry): AgentAside | undefined => {
  const last = unlessThrown(() => Schema.decodeSync(Remembered)(readFileSync(memoryOf(home, use), "utf8")))
  if (last?.onlyAgent?.options !== hashOf(options) || last.revision !== revisionOf(last.files)) return undefined
  const { id, agent } = last.onlyAgent
  return { id, agent: { name: agent.name, ...(agent.tools && { tools: agent.tools }) } }
}
