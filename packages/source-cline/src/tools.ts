// Hooks see a call's input before Cline has brought it into one form, so every form that it accepts is read.
import { describeTool, kindsByName, type Tool } from "@hookline/core"
import {
  type Fields,
  fieldsOf,
  listOf,
  numberOf,
  parseEmbedded,
  shellIn,
  stringOf,
  textOf,
  trailingExitCode
} from "@hookline/core/adapter"
import { shellQuote } from "@hookline/core/install"
import { isString } from "effect/Predicate"

const kindOf = kindsByName({
  shell: ["run_commands"],
  read: ["read_files"],
  edit: ["editor", "apply_patch"],
  search: ["search_codebase"],
  fetch: ["fetch_web_content"],
  subagent: ["spawn_agent"]
})

export const toolNames: ReadonlyArray<string> = kindOf.names

const commandsIn = (input: unknown): ReadonlyArray<string> => {
  if (isString(input) || Array.isArray(input))
    return [input].flat().flatMap((one) => (isString(one) ? one : commandsIn(one)))
  const { commands, command, cmd, args } = fieldsOf(input)
  if (commands !== undefined) return commandsIn(parseEmbedded(commands))
  const text = stringOf(command) ?? stringOf(cmd)
  return text ? [[text, ...listOf(args).map((word) => shellQuote(String(word)))].join(" ")] : []
}

const pathKeys = ["files", "paths", "file_paths", "path", "file_path", "filePath"]

const filesIn = (input: unknown): ReadonlyArray<string> =>
  isString(input)
    ? [input]
    : (Array.isArray(input) ? input : pathKeys.flatMap((key) => parseEmbedded(fieldsOf(input)[key]) ?? [])).flatMap(
        filesIn
      )

/** A call in Cline's terms. */
export interface Call {
  readonly id: unknown
  readonly name: unknown
  readonly input: unknown
  readonly cwd: string | undefined
}

/**
 * What a call does. Each of its commands runs in a shell of its own, so each is a call here, with its place in its id.
 * Joined, one's `cd` or open quote would change how the next is judged.
 */
export const toolsOf = ({ cwd, ...given }: Call): ReadonlyArray<Tool> => {
  const [id, name, input] = [stringOf(given.id), stringOf(given.name), parseEmbedded(given.input)]
  const [kind, server] = [kindOf(name), /^(.+?)__./.exec(name ?? "")?.[1]]
  const call = { id, name, input, cwd, server, kind: kind ?? (server ? "mcp" : undefined) } as const
  if (kind !== "shell") return [describeTool({ ...call, paths: kind === "read" ? filesIn(input) : undefined })]
  const [commands, shell] = [commandsIn(input), shellIn(cwd)]
  if (commands.length < 2) return [describeTool({ ...call, shell, command: commands[0] })]
  return commands.map((command, index) =>
    describeTool({ ...call, shell, command, id: id && `${id}/${index + 1}`, input: { commands: [command] } })
  )
}

const joined = (parts: ReadonlyArray<Fields>, key: string): string | undefined =>
  stringOf(parts.flatMap((part) => stringOf(textOf(part[key])) ?? []).join("\n"))

/** Its own tools answer with one `{ success, result, error }` for each thing asked, and call that a success regardless. */
const ended = (tool: Tool, output: unknown, isError: boolean): Tool => {
  const parts = [output].flat().map(fieldsOf)
  const isOwn = parts.length > 0 && parts.every((part) => "success" in part || (isError && "error" in part))
  const text = isOwn ? joined(parts, "result") : textOf(output)
  const hasFailed = isError || parts.some((part) => (isOwn ? part.success === false : part.isError === true))
  if (!hasFailed) return { ...tool, outcome: "ok", output: text, exitCode: tool.kind === "shell" ? 0 : undefined }
  const why = isOwn ? joined(parts, "error") : undefined
  const exitCode = tool.kind === "shell" ? trailingExitCode(why, /exited with code (\d+)$/) : undefined
  const isRefused =
    isError && /rejected by the user|denied by (the )?user|requires approval|disabled by policy/i.test(why ?? "")
  return { ...tool, outcome: isRefused ? "denied" : "failed", exitCode, error: exitCode ? text : (why ?? text) }
}

/** The same calls with their results. One result for several commands is about them all. */
export const resultsOf = (call: Call, { output: given, isError, durationMs }: Fields): ReadonlyArray<Tool> => {
  const [tools, output] = [toolsOf(call), parseEmbedded(given)]
  const isSplit = tools.length > 1 && listOf(output).length === tools.length
  return tools.map((tool, index) => ({
    ...ended(tool, isSplit ? listOf(output)[index] : output, isError === true),
    durationMs: numberOf(durationMs)
  }))
}
