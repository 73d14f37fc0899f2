import { fileURLToPath } from "node:url"
import { describeTool, kindsByName, type Tool } from "@hookline/core"
import {
  type Fields,
  fieldsOf,
  mcpServerOf,
  numberOf,
  stringOf,
  textOf,
  trailingExitCode
} from "@hookline/core/adapter"
import { unlessThrown } from "@hookline/core/support"

const kindOf = kindsByName({
  shell: ["bash", "powershell"],
  read: ["read"],
  edit: ["write", "edit"],
  search: ["grep", "find", "ls"]
})

export const toolNames: ReadonlyArray<string> = [...kindOf.names, "codemode"]

const oddSpaces = /[\u00A0\u2000-\u200A\u202F\u205F\u3000]/g

/** The file that pi opens: it drops an `@` before a path, makes all spaces plain ones, and takes a `file:` URL. */
const pathsIn = (input: unknown): ReadonlyArray<string> | undefined => {
  const path = stringOf(fieldsOf(input).path)?.replace(oddSpaces, " ").replace(/^@/, "")
  if (!path) return undefined
  return [(path.startsWith("file://") && unlessThrown(() => fileURLToPath(path))) || path]
}

export const toolOf = (id: unknown, given: unknown, input: unknown, cwd: string | undefined): Tool => {
  const name = stringOf(given)
  const [server, kind] = [mcpServerOf(name), kindOf(name)]
  const shell = name === "powershell" ? name : undefined
  return describeTool({
    ...{ id: stringOf(id), name, input, cwd, server, shell },
    kind: server ? "mcp" : kind,
    paths: kind && pathsIn(input)
  })
}

/** A call with its result. Outside hooks, only the last line of a failed command's text has its exit code. */
export const finished = (tool: Tool, { content, structuredContent, isError, durationMs }: Fields): Tool => {
  const text = textOf(content)
  const reported = numberOf(fieldsOf(structuredContent).exit_code)
  const exitCode =
    tool.kind === "shell" ? (reported ?? (isError ? trailingExitCode(text, /exited with code (\d+)$/) : 0)) : undefined
  const common = { ...tool, exitCode, durationMs: numberOf(durationMs) }
  if (isError !== true) return { ...common, outcome: "ok", output: text }
  const isStopped = /(^|\n)(Command|Operation) aborted\s*$/.test(text?.slice(-100) ?? "")
  return { ...common, outcome: isStopped ? "cancelled" : "failed", error: text }
}
