import { describeTool, kindsByName, type Tool, type ToolResult } from "@hookline/core"
import { parseEmbedded, shellIn, textOf } from "@hookline/core/adapter"
import { isNumber, isRecord } from "effect/Predicate"
import { cwdOf, type Payload } from "./payload.ts"

/** The lower-case names are the model's own, which Cursor's history and older builds use. */
const kindOf = kindsByName({
  shell: ["Shell", "run_terminal_cmd", "run_terminal_command"],
  read: ["Read", "TabRead", "read_file"],
  edit: ["Write", "StrReplace", "ApplyPatch", "TabWrite", "edit_file", "search_replace"],
  delete: ["Delete", "delete_file"],
  search: ["Grep", "Glob", "List", "grep_search", "list_dir", "codebase_search"],
  fetch: ["Fetch", "WebFetch", "WebSearch", "web_search"],
  mcp: ["ListMcpResources", "FetchMcpResource"],
  subagent: ["Task"]
})

export const toolNames: ReadonlyArray<string> = kindOf.names

/** The payload's call. A specific event passes the name and input that the generic one has for the same action. */
export const toolOf = (hook: Payload, name = hook.tool_name, input = hook.tool_input): Tool => {
  const cwd = cwdOf(hook)
  const kind = name?.startsWith("MCP:") ? "mcp" : kindOf(name)
  const shell = kind === "shell" ? shellIn(cwd) : undefined
  return describeTool({ id: hook.tool_use_id, name, kind, input, cwd, server: hook.mcp_server_name, shell })
}

/** Cursor reports success for a command that exited non-zero, and for an MCP result that is an error. */
export const resultOf = (output: unknown): ToolResult => {
  const result = parseEmbedded(output)
  if (!isRecord(result)) return { outcome: "ok", output: textOf(result) }
  const exitCode = isNumber(result.exitCode) ? result.exitCode : undefined
  const text = [textOf(result.output ?? result.stdout ?? result), result.stderr].filter(Boolean).join("\n")
  return exitCode || result.isError === true
    ? { outcome: "failed", error: text || undefined, exitCode }
    : { outcome: "ok", output: text, exitCode }
}
