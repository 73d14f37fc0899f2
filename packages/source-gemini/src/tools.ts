import { describeTool, exitResult, kindsByName, messageOf, type Tool, type ToolResult } from "@hookline/core"
import { embeddedFields, ownFolder, shellIn, textOf } from "@hookline/core/adapter"
import { isString } from "effect/Predicate"
import type { Payload } from "./payload.ts"

const kindOf = kindsByName({
  shell: ["run_shell_command", "powershell"],
  read: ["read_file", "read_many_files"],
  edit: ["write_file", "replace"],
  search: ["glob", "grep_search", "search_file_content", "list_directory"],
  fetch: ["web_fetch", "google_web_search"],
  subagent: ["invoke_agent", "delegate_to_agent"]
})

export const toolNames: ReadonlyArray<string> = kindOf.names

/** Where a call runs: a shell call may name a folder of its own. */
export const cwdOf = ({ tool_name: name, tool_input: input, cwd }: Payload): string | undefined =>
  (kindOf(name) === "shell" && (ownFolder(input, "dir_path", cwd) ?? ownFolder(input, "directory", cwd))) || cwd

export const toolOf = (hook: Payload): Tool => {
  const { tool_name: name, tool_input: input, cwd } = hook
  // `mcp_<server>_<tool>` cannot be split, since both halves may hold underscores.
  const server = hook.mcp_context?.server_name
  const kind = server || name?.startsWith("mcp_") ? "mcp" : kindOf(name)
  const shell = name === "powershell" ? name : kind === "shell" ? shellIn(cwd) : undefined
  // Older versions have `paths` and `absolute_path`.
  const { include, paths: listed, absolute_path: single } = embeddedFields(input)
  const named = (name === "read_many_files" ? [listed, include] : name === "read_file" ? [single] : [])
    .flat()
    .filter(isString)
  return describeTool({ name, kind, input, cwd, server, shell, paths: named.length > 0 ? named : undefined })
}

const unwrap = (text: string): string => text.replace(/^<\/?untrusted_context(?: [^>\n]*)?>$\n?/gm, "").trimEnd()

/** Gemini CLI's own last lines of a shell result. They are read from the end, as the output may hold look-alikes. */
const trailer =
  /(?:\nExit Code: (-?\d+))?(\nSignal: \w+)?(?:\nBackground PIDs: [\d, ]+)?(?:\nProcess Group PGID: \d+)?$/

/** Until early 2026 a result had every line, with `(none)` where there was nothing to say. */
const olderTrailer =
  /\nError: (.*)\nExit Code: (-?\d+|\(none\))\nSignal: (\S+)(?:\nBackground PIDs: .*)?(?:\nProcess Group PGID: .*)?$/

const olderShellResult = (text: string): ToolResult | undefined => {
  const [lines, error, code, signal] = (text.startsWith("Command: ") && olderTrailer.exec(text)) || []
  if (!lines) return undefined
  const start = /\nDirectory: .*\n(?:Output|Stdout): /.exec(text)
  const output = text.slice(start ? start.index + start[0].length : 0, -lines.length).replace(/^\(empty\)$/, "")
  if (code !== "(none)") return exitResult(Number(code), output)
  return { outcome: "failed", output, error: error === "(none)" ? `Signal: ${signal}` : error }
}

/** A shell call that exits non-zero, is killed or is cancelled reports no error. Only its text says so. */
const shellResult = (text: string): ToolResult => {
  if (text.startsWith("Command was cancelled by user")) return { outcome: "cancelled", error: text }
  if (text.startsWith("Command was automatically cancelled")) return { outcome: "failed", error: text }
  // Such as a command that was moved to the background.
  if (!text.startsWith("Output: ")) return olderShellResult(text) ?? { outcome: "unknown", output: text }
  const [lines = "", code = "0", signal] = trailer.exec(text) ?? []
  const output = text.slice("Output: ".length, text.length - lines.length).replace(/^\(empty\)$/, "")
  return signal ? { outcome: "failed", output, error: signal.trim() } : exitResult(Number(code), output)
}

/** A subagent that gives up or times out reports no error either. */
const subagentResult = (text: string): ToolResult => {
  const reason = /^Subagent .*\nTermination Reason: (\w+)/.exec(text)?.[1] ?? "GOAL"
  if (reason === "GOAL") return { outcome: "ok", output: text }
  return { outcome: reason === "ABORTED" ? "cancelled" : "failed", error: text }
}

const readText = ({ kind }: Tool, text: string): ToolResult => {
  if (kind === "shell") return shellResult(text)
  return kind === "subagent" ? subagentResult(text) : { outcome: "ok", output: text }
}

export const resultOf = (tool: Tool, response: Payload["tool_response"]): Tool => {
  if (!response) return { ...tool, outcome: "unknown" }
  const result = readText(tool, unwrap(textOf(response.llmContent) ?? ""))
  return { ...tool, ...result, ...(response.error ? { outcome: "failed", error: messageOf(response.error) } : {}) }
}
