import { describeTool, exitResult, kindsByName, type Tool, type ToolResult } from "@hookline/core"
import { Dialect, type Fields, fieldsOf, numberOf, recordsOf, shellIn, stringOf, textOf } from "@hookline/core/adapter"

export const kindOf = kindsByName({
  shell: ["run_terminal_command", "monitor"],
  read: ["read_file", "hashline_read"],
  edit: ["write", "search_replace", "hashline_edit", "apply_patch"],
  search: ["list_dir", "grep", "hashline_grep"],
  fetch: ["web_fetch", "web_search"],
  subagent: ["spawn_subagent"]
})

/** An MCP call is wrapped in `use_tool`. Hooks have the inner name, but still the wrapped input. */
export const toolOf = (id: unknown, given: unknown, outer: unknown, cwd: string | undefined): Tool => {
  const { tool_name, tool_input, target_directory } = fieldsOf(outer)
  const name = (given === "use_tool" && stringOf(tool_name)) || stringOf(given)
  const server = /^(.+?)__/.exec(name ?? "")?.[1]
  const [kind, input] = [server ? "mcp" : kindOf(name), (name === tool_name && tool_input) || outer] as const
  const listed = name === "list_dir" ? stringOf(target_directory) : undefined
  const [paths, shell] = [listed ? [listed] : undefined, kind === "shell" ? shellIn(cwd) : undefined]
  return describeTool({ id: stringOf(id), name, kind, input, cwd, server, paths, shell })
}

/** Reads a result, which is tagged with its `type`. A file tool's has one key that names how it went. */
export const resultOf = (given: unknown): ToolResult => {
  const result = Dialect.withoutBytes(given)
  const text = textOf(
    fieldsOf(result.output).OkayOutput ?? fieldsOf(result.output).Error ?? result.output ?? result.stdout
  )
  if (result.is_error || result.timed_out || result.signal) return { outcome: "failed", error: text }
  if (result.type === "Bash") return exitResult(numberOf(result.exit_code), text)
  const [variant, value] = Object.entries(result).find(([key]) => /^[A-Z]/.test(key)) ?? []
  const { message, content, tool_output_for_prompt } = fieldsOf(value)
  const said = textOf(message ?? content ?? tool_output_for_prompt ?? value) ?? text
  if (!variant || /(Content|Applied)$/.test(variant)) return { outcome: "ok", output: said }
  const isBad = /No[tM]|Error|Denied|Invalid|Multiple|Already|IsA|TooL/.test(variant)
  return isBad ? { outcome: "failed", error: said } : { outcome: "unknown", output: said }
}

/** How a call ended, by the ACP update that closes it. */
export const endOf = ({ status, content, rawOutput }: Fields): ToolResult => {
  const text = textOf(recordsOf(content).find(({ type }) => type === "content")?.content)
  const result = rawOutput ? resultOf(rawOutput) : { output: text }
  if (status === "completed") return result.outcome === "failed" ? result : { ...result, outcome: "ok" }
  const outcome = /^(Hook denied|User rejected)/.test(text ?? "") ? "denied" : "failed"
  return { outcome, error: text ?? result.error ?? result.output, exitCode: result.exitCode }
}

export const hasEnded = ({ status }: Fields): boolean => status === "completed" || status === "failed"

/** A turn's status by its reason to stop. */
export const statusOf = (reason: unknown): "ok" | "cancelled" | "failed" =>
  reason === "end_turn" ? "ok" : reason === "cancelled" ? "cancelled" : "failed"
