import { describeTool, kindsByName, type Tool, type ToolResult } from "@hookline/core"
import {
  type Fields,
  mcpServerOf,
  ownFolder,
  parseEmbedded,
  recordsOf,
  stringOf,
  textOf,
  trailingExitCode
} from "@hookline/core/adapter"
import { isRecord } from "effect/Predicate"

export const kindOf = kindsByName({
  shell: ["Bash"],
  read: ["Read", "ReadMediaFile"],
  edit: ["Write", "Edit"],
  search: ["Glob", "Grep"],
  fetch: ["FetchURL", "WebSearch"],
  subagent: ["Agent", "AgentSwarm"]
})

/** Where a call runs: a shell call may name a folder of its own. */
export const cwdOf = (name: string | undefined, input: unknown, cwd: string | undefined): string | undefined =>
  (kindOf(name) === "shell" && ownFolder(input, "cwd", cwd)) || cwd

export const toolOf = (id: unknown, given: unknown, input: unknown, cwd: string | undefined): Tool => {
  const [name, server] = [stringOf(given), mcpServerOf(stringOf(given))]
  return describeTool({ id: stringOf(id), name, kind: server ? "mcp" : kindOf(name), input, cwd, server })
}

/** Without `hasFailed`, which its headless output lacks, only some failures show in the text. */
export const resultOf = ({ kind }: Tool, content: unknown, hasFailed: boolean | undefined): ToolResult => {
  const text = textOf(content)
  if (hasFailed === false) return { outcome: "ok", output: text }
  const exitCode = kind === "shell" ? trailingExitCode(text, /Command failed with exit code: (-?\d+)\.$/) : undefined
  if (/^Tool "[^"]*" was not run because the user rejected/.test(text ?? "")) return { outcome: "denied", error: text }
  return hasFailed || exitCode ? { outcome: "failed", error: text, exitCode } : { outcome: "unknown", output: text }
}

/**
 * Over ACP a call's input is only JSON text in its content until it has been approved, which is too late for a rule.
 * And a search is called a read, which would not be paired with its hooks.
 */
export const mendCall = (update: Fields): Fields => {
  const hasEnded = update.status === "completed" || update.status === "failed"
  const rawInput = update.rawInput ?? parseEmbedded(textOf(recordsOf(update.content)[0]?.content))
  if (hasEnded || !isRecord(rawInput)) return update
  return { ...update, rawInput, ...(update.kind === "read" && "pattern" in rawInput && { kind: "search" }) }
}
