import { describeTool, exitResult, kindsByName, type Tool, type ToolResult } from "@hookline/core"
import { anyShellIn, fieldsOf, mcpServerOf, ownFolder, stringOf } from "@hookline/core/adapter"

export const kindOf = kindsByName({
  shell: ["run_shell_command", "monitor"],
  read: ["read_file", "zoom_image"],
  edit: ["write_file", "edit", "notebook_edit"],
  search: ["glob", "grep_search", "list_directory"],
  fetch: ["web_fetch", "web_search"],
  subagent: ["agent"]
})

/** Where a call runs: a shell call may name a folder of its own. */
export const cwdOf = (name: string | undefined, input: unknown, cwd: string | undefined): string | undefined =>
  (kindOf(name) === "shell" && ownFolder(input, "directory", cwd)) || cwd

/** Most tools are reached through `tool_call`. Hooks see the inner call, and the other routes the wrapper. */
export const toolOf = (id: unknown, given: unknown, input: unknown, cwd: string | undefined): Tool => {
  const [name, inner] = [stringOf(given), fieldsOf(input)]
  if (name === "tool_call" && stringOf(inner.name)) return toolOf(id, inner.name, inner.arguments, cwd)
  const server = mcpServerOf(name)
  const kind = server ? "mcp" : kindOf(name)
  const shell = kind === "shell" ? anyShellIn(cwd) : undefined
  return describeTool({ id: stringOf(id), name, kind, input, cwd, server, shell })
}

/** Qwen Code's own lines after a command's output. The last count, as the output may hold look-alikes. */
const trailer = /\nError: .*\nExit Code: (-?\d+|\(none\))\nSignal: .*\nProcess Group PGID: /g

export const resultOf = ({ kind }: Tool, text: string | undefined, hasFailed: boolean): ToolResult => {
  const end = kind === "shell" ? [...(text ?? "").matchAll(trailer)].at(-1) : undefined
  const exitCode = Number(end?.[1])
  if (!end || Number.isNaN(exitCode) || (hasFailed && exitCode === 0))
    return hasFailed ? { outcome: "failed", error: text } : { outcome: "ok", output: text }
  const output = end.input.slice(0, end.index).replace(/^Command: .*?\nDirectory: [^\n]*\nOutput: (\(empty\)$)?/s, "")
  return exitResult(exitCode, output)
}
