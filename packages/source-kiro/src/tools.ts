import { describeTool, exitResult, kindsByName, type Tool, type ToolResult } from "@hookline/core"
import { parseEmbedded, recordsOf, shellIn, textOf, trailingExitCode } from "@hookline/core/adapter"
import { isRecord, isString } from "effect/Predicate"
import type { Payload } from "./payload.ts"

const kindByName = kindsByName({
  shell: ["execute_bash", "execute_pwsh", "shell"],
  read: ["read_file", "read_files", "read", "fs_read"],
  edit: ["fs_write", "fs_append", "str_replace", "write"],
  delete: ["delete_file"],
  search: ["list_directory", "grep_search", "file_search", "grep", "glob"],
  fetch: ["web_fetch", "remote_web_search"],
  subagent: ["invoke_sub_agent", "subagent"]
})

export const toolNames: ReadonlyArray<string> = kindByName.names

const kindOf = (name = "") => {
  if (/^(mcp_|@[^/]+\/)/.test(name)) return "mcp"
  return /^subagent_(?!response$)/.test(name) ? "subagent" : kindByName(name)
}

/** V2 has `@server/tool`. V3's `mcp_server_tool` can be split only where neither part holds an underscore. */
const serverOf = (name = ""): string | undefined => (/^@([^/]+)\//.exec(name) ?? /^mcp_([^_]+)_[^_]+$/.exec(name))?.[1]

/** V2 and Classic read several files in one call. */
const operationPaths = (input: unknown): ReadonlyArray<string> | undefined =>
  isRecord(input) && Array.isArray(input.operations)
    ? recordsOf(input.operations)
        .flatMap(({ path, image_paths }) => [path, image_paths].flat())
        .filter(isString)
    : undefined

export const toolOf = ({ tool_name: name, tool_input, cwd }: Payload): Tool => {
  const [kind, input] = [kindOf(name), parseEmbedded(tool_input)] as const
  const shell = name === "execute_pwsh" ? "powershell" : name === "shell" ? shellIn(cwd) : undefined
  const paths = kind === "read" ? operationPaths(input) : undefined
  return describeTool({ name, kind, input, cwd, shell, paths, server: serverOf(name) })
}

/** The status is text: "exit status: 3" in V2, "3" in Classic, and a signal's name for a command that was killed. */
const commandResult = ({ exit_status, stdout, stderr }: Readonly<Record<string, unknown>>): ToolResult => {
  const text = [stdout, stderr].filter(Boolean).join("\n")
  if (/^signal/.test(String(exit_status))) return { outcome: "failed", error: text || String(exit_status) }
  return exitResult(trailingExitCode(String(exit_status), /(-?\d+)$/), text)
}

/** V3 sends prose, V2 `items`, and only Classic a success flag. Without one, nothing says that a call went well. */
export const resultOf = (response: unknown, { kind }: Tool): ToolResult => {
  if (!isRecord(response)) {
    const text = textOf(response)
    return exitResult(kind === "shell" ? trailingExitCode(text, /^Exit Code: (-?\d+)$/) : undefined, text)
  }
  if (response.success === false) return { outcome: "failed", error: textOf(response.error) }
  const parts = Array.isArray(response.items)
    ? response.items.map((item) => (isRecord(item) ? (item.Text ?? item.Json) : item))
    : [response.result].flat()
  const [first] = parts
  if (kind === "shell" && isRecord(first) && "exit_status" in first) return commandResult(first)
  if (isRecord(first) && first.isError === true) return { outcome: "failed", error: textOf(parts) }
  return { outcome: response.success === true && kind !== "shell" ? "ok" : "unknown", output: textOf(parts) }
}
