import {
  describeTool,
  exitResult,
  kindsByName,
  type Outcome,
  type Tool,
  type ToolKind,
  type ToolResult
} from "@hookline/core"
import { parseEmbedded, recordsOf, shellIn, stringOf, textOf, trailingExitCode } from "@hookline/core/adapter"
import { hashOf } from "@hookline/core/support"
import { isRecord } from "effect/Predicate"
import type { Payload } from "./payload.ts"

/** The CLI's own names, then those of its PascalCase dialect, then VS Code's. */
const kindByName = kindsByName({
  shell: ["bash", "powershell", "Bash", "run_in_terminal"],
  read: ["view", "Read", "read_file"],
  edit: [
    ...["create", "edit", "apply_patch", "str_replace_editor", "Write", "Edit"],
    ...["create_file", "replace_string_in_file", "multi_replace_string_in_file", "insert_edit_into_file"]
  ],
  search: ["grep", "rg", "glob", "Grep", "Glob", "grep_search", "file_search", "semantic_search", "list_dir"],
  fetch: ["web_fetch", "web_search", "WebFetch", "WebSearch", "fetch_webpage"],
  subagent: ["task", "Agent", "runSubagent"]
})

export const toolNames: ReadonlyArray<string> = kindByName.names

/** The CLI joins server and tool with a dash, which no built-in name has. VS Code starts with `mcp_`. */
const isMcp = (name = ""): boolean => /^mcp_|[-/]/.test(name)

const kindOf = (name: string | undefined, input: unknown): ToolKind | undefined => {
  const kind = isMcp(name) ? "mcp" : kindByName(name)
  // `str_replace_editor` also shows files.
  return kind === "edit" && isRecord(input) && input.command === "view" ? "read" : kind
}

/** Either part may hold dashes itself, so only a name with one, or the built-in server's, can be split. */
const serverOf = (name = ""): string | undefined =>
  /^github-mcp-server(?=-)|^[^/]+(?=\/)|^[^-]+(?=-[^-]+$)/.exec(name)?.[0]

/** VS Code edits several files in one call. */
const replacedPaths = (input: unknown): ReadonlyArray<string> | undefined =>
  isRecord(input) && Array.isArray(input.replacements)
    ? recordsOf(input.replacements).flatMap(({ filePath }) => stringOf(filePath) ?? [])
    : undefined

export const toolOf = (hook: Payload): Tool => {
  const { toolName: name, toolUseId: id, cwd } = hook
  const input = parseEmbedded(hook.toolArgs ?? hook.toolInput)
  const kind = kindOf(name, input)
  const shell = name === "powershell" ? name : kind === "shell" && name !== "bash" ? shellIn(cwd) : undefined
  const paths = kind === "edit" ? replacedPaths(input) : undefined
  return describeTool({ id, name, kind, input, cwd, shell, paths, server: serverOf(name) })
}

const nativeNames = new Map([
  ["AskUserQuestion", "ask_user"],
  ["TodoWrite", "update_todo"]
])

/**
 * The dialects rename tools but keep their arguments. With no call ids, all the arguments are needed to tell two
 * edits of one file apart. The kind is left out, since ACP calls a search a read.
 */
export const fingerprintOf = ({ name, kind, command, input }: Tool): string =>
  hashOf(kind === "mcp" || kind === "other" ? (nativeNames.get(name) ?? name) : "", command ?? input ?? {})

const badOutcomes = new Map<unknown, Outcome>([
  ["failure", "failed"],
  ["denied", "denied"],
  ["rejected", "denied"],
  ["aborted", "cancelled"],
  ["cancelled", "cancelled"]
])

const interrupted = /^(The )?(operation|tool (call|execution)) (was )?(aborted|cancell?ed|interrupted) by (the )?user/i

/** The outcome behind a hook's `resultType`, or behind an error's `code` in the history. */
export const badOutcomeOf = (code: string | undefined, text = ""): Outcome | undefined => {
  const outcome = badOutcomes.get(code)
  return outcome === "failed" && interrupted.test(text) ? "cancelled" : outcome
}

/** The exit code at the end of a command's output. */
export const exitCodeIn = (text: string | undefined): number | undefined =>
  trailingExitCode(text, /<[^<>]* with exit code (-?\d+)>$/)

/** Copilot calls a non-zero exit a success; only the text's tail tells. A background command has no such tail. */
export const resultOf = ({ toolResult, toolResponse }: Payload, { kind }: Tool): ToolResult => {
  const text = toolResult?.textResultForLlm ?? textOf(toolResponse)
  const outcome = badOutcomeOf(toolResult?.resultType, text)
  if (outcome) return { outcome, error: text }
  if (kind !== "shell") return { outcome: "ok", output: text }
  return exitResult(exitCodeIn(text), text)
}
