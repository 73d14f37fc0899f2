import { posix, win32 } from "node:path"
import * as Either from "effect/Either"
import { isRecord, isString } from "effect/Predicate"
import type { Tool, ToolKind, ToolResult } from "./event.ts"
import { parseJson } from "./input/json.ts"
import { type Fields, fieldsOf, stringOf } from "./input/values.ts"
import { ownPathSystem } from "./paths/spelling.ts"
import { isWindowsPath, windowsPath, windowsPathFrom } from "./paths/windows.ts"

const windowsRoot = /^([a-z]:[\\/]|\\\\)/i

/** One spelling for a Windows path that arrives as `/c:/x` or `c:\x`. Other paths are unchanged. */
export const nativePath = (path: string): string => {
  const drive = /^\/?([a-z]):([\\/].*)$/is.exec(path)
  return drive ? win32.normalize(`${drive[1]?.toUpperCase()}:${drive[2]}`) : path
}

/** Node would take a URL, or a share with forward slashes, for a path of Linux. */
const windowsFolder = (cwd: string): string =>
  ((isWindowsPath(cwd) || ownPathSystem.platform === "win32") && /^(file:|\/\/)/i.test(cwd) && windowsPath(cwd)) ||
  nativePath(cwd)

/** A path made absolute by the rules of the system that it came from, where its folder is known. */
export const resolvePath = (path: string, cwd: string | undefined): string => {
  const target = nativePath(path)
  if (windowsRoot.test(target) || target.startsWith("~")) return target
  const folder = cwd === undefined ? "" : windowsFolder(cwd)
  const rules = windowsRoot.test(folder) ? win32 : posix
  const namesDrive = rules === win32 && (/^[a-z]:/i.test(target) || windowsPath(target) !== undefined)
  if (namesDrive) return windowsPathFrom(target, folder)
  return rules.isAbsolute(target) ? rules.normalize(target) : rules.join(folder, target)
}

/** The language of a shell tool that runs PowerShell on Windows under a POSIX name. Only its folder gives that away. */
export const shellIn = (cwd: string | undefined): "powershell" | undefined =>
  windowsRoot.test(windowsFolder(cwd ?? "")) ? "powershell" : undefined

/** The same for a tool that on Windows runs whichever of PowerShell, cmd and Git Bash the user has chosen. */
export const anyShellIn = (cwd: string | undefined): "unknown" | undefined => shellIn(cwd) && "unknown"

/** A finished call that has an exit code: any but 0 is a failure, whatever the agent calls it. */
export const exitResult = (exitCode: number | undefined, text: string | undefined): ToolResult =>
  exitCode
    ? { outcome: "failed", exitCode, error: text }
    : { outcome: exitCode === 0 ? "ok" : "unknown", exitCode, output: text }

/** The exit code in the last line of some output. `pattern` captures its digits. */
export const trailingExitCode = (text: string | undefined, pattern: RegExp): number | undefined => {
  const trimmed = text?.trimEnd() ?? ""
  const code = Number(pattern.exec(trimmed.slice(trimmed.lastIndexOf("\n") + 1).slice(-200))?.[1])
  return Number.isSafeInteger(code) ? code : undefined
}

const patchHeader = /^[ \t]*\*\*\* (?:(?:Add|Update|Delete) File|Move to): (.+)$/gm

/** The files that an `apply_patch` text adds, changes, moves or deletes. */
export const patchPaths = (patch: string): ReadonlyArray<string> =>
  Array.from(patch.matchAll(patchHeader), (match) => (match[1] ?? "").trim())

/** The value inside JSON text that holds an object or an array; anything else as it is. */
export const parseEmbedded = (value: unknown): unknown => {
  if (!isString(value) || !/^\s*[[{]/.test(value)) return value
  return Either.getOrElse(parseJson(value), () => value)
}

/** The fields of an object, or of JSON text that holds one. */
export const embeddedFields = (value: unknown): Fields => fieldsOf(parseEmbedded(value))

/** The folder that a shell call names for itself, under `key` in its input. Its relative paths start from there. */
export const ownFolder = (input: unknown, key: string, cwd: string | undefined): string | undefined => {
  const folder = stringOf(embeddedFields(input)[key])
  return folder && resolvePath(folder, cwd)
}

/** The readable text of a result: a string, the text of its content blocks, or else its JSON. */
export const textOf = (value: unknown): string | undefined => {
  if (value === undefined || value === null) return undefined
  if (isString(value)) return value
  if (Array.isArray(value)) return value.map(textOf).join("\n")
  if (isRecord(value) && isString(value.text)) return value.text
  if (isRecord(value) && (Array.isArray(value.content) || isString(value.content))) return textOf(value.content)
  return JSON.stringify(value)
}

/** A call in the vendor's terms. */
export interface NativeCall {
  readonly id?: string | undefined
  readonly name: string | undefined
  readonly kind: ToolKind | undefined
  /** An object, JSON text or bare patch text. */
  readonly input: unknown
  readonly cwd: string | undefined
  readonly server?: string | undefined
  /** For an input whose command is not under `command`. */
  readonly command?: string | undefined
  readonly shell?: "powershell" | "unknown" | undefined
  /** For an input whose paths are not under one of the usual keys. */
  readonly paths?: ReadonlyArray<string> | undefined
}

const pathKeys = ["file_path", "filePath", "path", "paths", "notebook_path", "target_file", "targetFile", "dir_path"]
const fileKinds: ReadonlyArray<ToolKind> = ["read", "edit", "delete", "search"]

const pathsOf = (input: unknown, kind: ToolKind): ReadonlyArray<string> => {
  const named = isRecord(input) ? pathKeys.flatMap((key) => input[key]).filter(isString) : []
  // With a path of its own, a call's text is file content, even where that looks like a patch.
  if (named.length > 0 || kind !== "edit") return named
  return (isRecord(input) ? Object.values(input) : [input]).filter(isString).flatMap(patchPaths)
}

/** A call's paths as its fingerprint has them. Stored fingerprints have Git Bash's `/c/a` as `\c\a`, and must still pair. */
export const fingerprintedPaths = ({ paths, input, kind }: Tool): Tool["paths"] => {
  if (!paths?.some((path) => windowsRoot.test(path))) return paths
  const rooted = pathsOf(input, kind).filter((given) => /^\/(?![a-z]:)/i.test(given))
  const stored = new Map(rooted.map((given) => [windowsPath(given), win32.normalize(given)]))
  return paths.map((path) => stored.get(path) ?? path)
}

/** The same facts from every agent's call: its kind, its command and its paths, those inside a patch included. */
export const describeTool = (call: NativeCall): Tool => {
  const { id, name = "", kind = "other", server, shell } = call
  const input = parseEmbedded(call.input) ?? undefined
  const command = call.command ?? (isRecord(input) ? input.command : input)
  const named = call.paths ?? (fileKinds.includes(kind) ? pathsOf(input, kind) : [])
  const paths = [...new Set(named.filter(Boolean).map((path) => resolvePath(path, call.cwd)))]
  return {
    id,
    name,
    kind,
    input,
    command: kind === "shell" && isString(command) ? command : undefined,
    shell,
    paths: paths.length > 0 ? paths : undefined,
    server: kind === "mcp" ? server : undefined
  } as Tool
}

/** Looks a tool's kind up in a table of names by kind, and has all those `names`. */
export const kindsByName = (
  table: Partial<Record<ToolKind, ReadonlyArray<string>>>
): ((name: string | undefined) => ToolKind | undefined) & { readonly names: ReadonlyArray<string> } => {
  const kinds = new Map<string | undefined, ToolKind>(
    Object.entries(table).flatMap(([kind, names]) => names.map((name) => [name, kind as ToolKind] as const))
  )
  return Object.assign((name: string | undefined) => kinds.get(name), { names: Object.values(table).flat() })
}

/** The server in a tool name of the form `mcp__server__tool`. */
export const mcpServerOf = (name: string | undefined): string | undefined => /^mcp__(.+?)__/.exec(name ?? "")?.[1]
