import { describeTool, exitResult, kindsByName, type Tool, type ToolResult } from "@hookline/core"
import { fieldsOf, shellIn, stringOf, textOf, trailingExitCode } from "@hookline/core/adapter"

export const kindOf = kindsByName({
  shell: ["Execute"],
  read: ["Read"],
  edit: ["Create", "Edit", "MultiEdit", "ApplyPatch"],
  search: ["LS", "Grep", "Glob"],
  fetch: ["FetchUrl", "WebSearch"],
  subagent: ["Task"]
})

export const toolOf = (id: unknown, given: unknown, input: unknown, cwd: string | undefined): Tool => {
  const [name, { directory_path, folder }] = [stringOf(given), fieldsOf(input)]
  const server = /^(.+?)___/.exec(name ?? "")?.[1]
  const kind = server ? "mcp" : kindOf(name)
  const searched = kind === "search" ? stringOf(directory_path ?? folder) : undefined
  const [paths, shell] = [searched ? [searched] : undefined, kind === "shell" ? shellIn(cwd) : undefined]
  return describeTool({ id: stringOf(id), name, kind, input, cwd, server, paths, shell })
}

const exitLine = /\[Process exited with code (-?\d+)\]$/

export const resultOf = ({ kind }: Tool, content: unknown, hasFailed: boolean): ToolResult => {
  const text = textOf(content)
  const exitCode = kind === "shell" ? trailingExitCode(text, exitLine) : undefined
  if (hasFailed && !exitCode) return { outcome: "failed", error: text }
  if (exitCode === undefined) return { outcome: "ok", output: text }
  const output = text?.trimEnd().replace(exitLine, "")
  return exitResult(exitCode, output?.replace(/^Error: Command failed \(exit code: -?\d+\)\n/, "").trimEnd())
}
