// Another agent's call as the calls that Claude Code would have made. It goes by kind and shape, and names no agent.
import type { Event, Tool } from "@hookline/core"
import { type Fields, fieldsOf, resolvePath } from "@hookline/core/adapter"
import { compact } from "@hookline/core/support"
import { isString } from "effect/Predicate"
import { type PatchedFile, patchedFiles } from "./patch.ts"

/** A call in Claude Code's terms, with what it would have returned. */
export interface ClaudeCall {
  readonly name: string
  readonly input: Fields
  readonly response: unknown
}

const textAt = ({ input }: Tool, key: RegExp): string | undefined =>
  Object.entries(fieldsOf(input)).flatMap(([name, value]) => (key.test(name) && isString(value) ? value : []))[0]

const write = (filePath: string, content: string): ClaudeCall => ({
  name: "Write",
  input: { file_path: filePath, content },
  response: { type: "create", filePath, content, structuredPatch: [] }
})

const edit = (filePath: string, oldString = "", newString = "", replaceAll = false): ClaudeCall => ({
  name: "Edit",
  input: { file_path: filePath, old_string: oldString, new_string: newString, replace_all: replaceAll },
  response: { filePath, oldString, newString, replaceAll, structuredPatch: [] }
})

/** Claude Code has no tool that deletes. A guard of the file should still see that coming, but a formatter nothing after it. */
const deletion = (path: string, { type }: Event) => (type === "tool.finished" ? [] : [edit(path)])

const ofPatch = ({ path, change, before, after }: PatchedFile, paths: ReadonlyArray<string>, event: Event) => {
  const resolved = resolvePath(path, event.cwd)
  // The call may have named a folder of its own, which its paths know of.
  const file = paths.includes(resolved) ? resolved : (paths.find((each) => each.endsWith(`/${path}`)) ?? resolved)
  if (change === "delete") return deletion(file, event)
  return [change === "add" ? write(file, after) : edit(file, before, after)]
}

const edits = (tool: Tool, event: Event): ReadonlyArray<ClaudeCall> => {
  const { paths = [], input } = tool
  const [content, before] = [textAt(tool, /^(contents?|(file_)?text)$/), textAt(tool, /^old_?(str|string|text)$/i)]
  if (content !== undefined && before === undefined) return paths.map((path) => write(path, content))
  const texts = before === undefined ? [input, ...Object.values(fieldsOf(input))].filter(isString) : []
  const patched = texts.flatMap(patchedFiles)
  if (patched.length > 0) return patched.flatMap((file) => ofPatch(file, paths, event))
  const { replace_all, replaceAll, allow_multiple } = fieldsOf(input)
  const isEvery = [replace_all, replaceAll, allow_multiple].includes(true)
  return paths.map((path) => edit(path, before, textAt(tool, /^new_?(str|string|text)$/i), isEvery))
}

const mcpName = ({ name, server }: Tool): string => {
  if (name.startsWith("mcp__")) return name
  const bare = name.replace(/^(mcp[_:]|@)/i, "")
  const owner = server ?? /^[^-_/]+/.exec(bare)?.[0] ?? ""
  const hasOwner = bare.replace(/\W/g, "_").startsWith(`${owner.replace(/\W/g, "_")}_`)
  return `mcp__${owner}__${hasOwner ? bare.slice(owner.length + 1) : bare}`
}

const byKind = (tool: Tool, event: Event): ReadonlyArray<ClaudeCall> => {
  const { name, kind, command, paths = [], output = "" } = tool
  const input = fieldsOf(tool.input)
  const one = (claudeName: string, more: Fields = {}, response: unknown = output) => [
    { name: claudeName, input: { ...input, ...compact(more) }, response }
  ]
  switch (kind) {
    case "shell": {
      const response = { stdout: output, stderr: "", interrupted: false, isImage: false }
      const own = compact({ command: command ?? "", description: input.description })
      return [{ name: tool.shell === "powershell" ? "PowerShell" : "Bash", input: own, response }]
    }
    case "read":
      return paths.map((filePath) => ({
        name: "Read",
        input: { file_path: filePath },
        response: { type: "text", file: { filePath, content: output } }
      }))
    case "edit":
      return edits(tool, event)
    case "delete":
      return paths.flatMap((path) => deletion(path, event))
    case "search":
      return one(/glob|list|file_search/i.test(name) ? "Glob" : "Grep", { path: paths[0] })
    case "fetch":
      return /search/i.test(name)
        ? one("WebSearch")
        : one("WebFetch", { url: input.url ?? /https?:\/\/\S+/.exec(textAt(tool, /^prompt$/) ?? "")?.[0] })
    case "subagent":
      return one("Agent", { subagent_type: textAt(tool, /^(sub)?agent_(type|name)$/) })
    case "mcp":
      return one(mcpName(tool), {}, [{ type: "text", text: output }])
    default:
      return one(name)
  }
}

/** One call for each file that a call changes or reads, since Claude Code's tools take one. */
export const claudeCalls = (event: Event): ReadonlyArray<ClaudeCall> => (event.tool ? byKind(event.tool, event) : [])
