import { describeTool, exitResult, kindsByName, type Tool } from "@hookline/core"
import { anyShellIn, embeddedFields, ownFolder, stringOf, textOf } from "@hookline/core/adapter"
import { isNumber } from "effect/Predicate"
import type { Result } from "./payload.ts"

const kindOf = kindsByName({
  shell: ["bash", "powershell", "shell"],
  read: ["read"],
  edit: ["write", "edit", "multiedit", "apply_patch", "patch"],
  search: ["glob", "grep", "list"],
  fetch: ["webfetch", "websearch"],
  subagent: ["task", "subagent"]
})

/** The names of the built-in tools. */
export const toolNames: ReadonlyArray<string> = kindOf.names

/** A call as OpenCode names it, and the project that it was made in. */
export interface ToolUse {
  readonly id: string | undefined
  readonly name: string | undefined
  readonly input: unknown
  readonly cwd: string | undefined
  /** The configured MCP servers. */
  readonly servers: ReadonlyArray<string> | undefined
}

/** `<server>_<tool>` can only be split by knowing the servers. */
const serverOf = ({ name, servers = [] }: ToolUse): string | undefined =>
  servers
    .toSorted((a, b) => b.length - a.length)
    .find((server) => name?.startsWith(`${server.replace(/[^\w-]/g, "_")}_`))

/** Where a call runs: a shell call may name a folder of its own. */
export const cwdOf = ({ name, input, cwd }: ToolUse): string | undefined =>
  (kindOf(name) === "shell" && ownFolder(input, "workdir", cwd)) || cwd

export const toolOf = (use: ToolUse): Tool => {
  // A call that OpenCode cannot make is turned into a call to `invalid`, which names the tool that was meant.
  if (use.name === "invalid")
    return describeTool({ ...use, name: stringOf(embeddedFields(use.input).tool) ?? use.name, kind: "other" })
  const builtIn = kindOf(use.name)
  const server = builtIn ? undefined : serverOf(use)
  const shell = use.name === "powershell" ? use.name : builtIn === "shell" ? anyShellIn(use.cwd) : undefined
  return describeTool({ ...use, kind: server ? "mcp" : builtIn, server, shell })
}

/** What OpenCode calls a success, which includes a non-zero exit, a killed command and an unknown tool. */
export const completed = (use: ToolUse, result: Result = {}): Tool => {
  const tool: Tool = Array.isArray(result.content) ? { ...toolOf(use), kind: "mcp", command: undefined } : toolOf(use)
  const output = textOf(result.content ?? result.output)
  if (use.name === "invalid" || result.isError) return { ...tool, outcome: "failed", error: output }
  const exit = result.metadata?.exit
  if (tool.kind !== "shell") return { ...tool, outcome: "ok", output }
  if (isNumber(exit)) return { ...tool, ...exitResult(exit, output) }
  const killed = output?.includes("User aborted the command") ? "cancelled" : "failed"
  return { ...tool, outcome: exit === null ? killed : "unknown", output }
}

/** The session of a task that is over. One that was sent to the background returns while it is still running. */
export const endedSubagent = ({ kind, output = "" }: Tool, result: Result | undefined): string | undefined =>
  kind === "subagent" && !/^<task [^>]*state="running"/.test(output) ? result?.metadata?.sessionId : undefined

const refusal = /^(Error: )?The user (rejected permission|has specified a rule|dismissed)/

/** Only its text tells a refusal or an abort from a failure. */
export const errored = (use: ToolUse, error = ""): Tool => ({
  ...toolOf(use),
  outcome: refusal.test(error)
    ? "denied"
    : /^Tool execution (aborted|was interrupted)/.test(error)
      ? "cancelled"
      : "failed",
  error: error || undefined
})
