// What is found out about a failed call, and whom it is laid to.
import type { Tool } from "@hookline/core"
import type { Command } from "@hookline/policy/shell"
import type { Cause } from "./cause.ts"
import { subcommandOf } from "./commands.ts"

/** Why a call failed. */
export interface Finding {
  readonly cause: Cause
  /** The line that shows it. */
  readonly line?: string | undefined
  /** The commands of the call that may have met it. */
  readonly suspects: ReadonlyArray<Command>
  /** The output shows a failure by itself, whatever the exit code. */
  readonly isCertain?: boolean | undefined
  /** Several programs were given the word that one of them refused, and nothing says which. */
  readonly isGuess?: boolean | undefined
}

export type Subject = Pick<Cause, "program" | "subcommand">

/** Every agent has these under a name of its own. */
export const commonKinds: ReadonlyArray<string> = ["shell", "read", "edit", "delete", "search", "fetch", "subagent"]

/** Agents join an MCP tool's name to its server's in different ways. */
const toolName = ({ name, kind, server }: Tool): string => {
  if (commonKinds.includes(kind)) return kind
  if (!server) return name
  const bare = name.replace(/^mcp(_+|:)/i, "")
  return `${server}/${bare.startsWith(server) ? bare.slice(server.length).replace(/^[_/:-]+/, "") || bare : bare}`
}

export const subjectOf = (
  tool: Tool,
  suspects: ReadonlyArray<Command>,
  nameOf: (command: Command) => string | undefined = subcommandOf
): Subject => {
  const subcommands = new Set(suspects.map(nameOf))
  return {
    program: suspects[0]?.program ?? toolName(tool),
    subcommand: subcommands.size === 1 ? [...subcommands][0] : undefined
  }
}
