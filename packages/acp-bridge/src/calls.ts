// A tool call as ACP describes it, in hookline's terms.
import type { ToolKind as AcpKind } from "@agentclientprotocol/sdk"
import { describeTool, type Tool, type ToolKind, type ToolResult } from "@hookline/core"
import { type Fields, fieldsOf, recordsOf, stringOf, textOf } from "@hookline/core/adapter"
import { isNumber, isRecord, isString } from "effect/Predicate"

const kinds = new Map<unknown, ToolKind>([
  ["execute", "shell"],
  ["read", "read"],
  ["edit", "edit"],
  ["move", "edit"],
  ["delete", "delete"],
  ["search", "search"],
  ["fetch", "fetch"]
])

/** The protocol's name for a kind, if it has one. */
export const acpKindOf = (kind: string): AcpKind | undefined =>
  [...kinds].find(([, own]) => own === kind)?.[0] as AcpKind | undefined

/** Whether a call says what sort of thing it does, in a way that rules can use. */
export const hasKind = (call: Fields): boolean => kinds.has(call.kind)

/** The files that a location or a diff names. In protocol 2 a diff lists them under `changes`. */
export const pathsIn = (item: Fields): ReadonlyArray<string> =>
  [item, ...recordsOf(item.changes)].flatMap(({ path, oldPath }) => [path, oldPath]).filter(isString)

/** `call` is all of a call's updates merged. */
export const toolOf = (call: Fields, cwd: string | undefined): Tool => {
  const hasDiff = recordsOf(call.content).some(({ type }) => type === "diff")
  const kind = kinds.get(call.kind) ?? (hasDiff ? "edit" : "other")
  const name = stringOf(call.name) ?? stringOf(kind === "other" ? call.title : call.kind) ?? "other"
  const native = { id: stringOf(call.toolCallId), name, kind, input: call.rawInput, cwd }
  const tool = describeTool(native)
  // Some agents give a command only as the title, and a file only as a location or a diff.
  if (kind === "shell")
    return tool.command ? tool : describeTool({ ...native, command: stringOf(call.title)?.replace(/^`|`$/g, "") })
  const paths = [...recordsOf(call.locations), ...recordsOf(call.content)].flatMap(pathsIn)
  if (kind === "other" || paths.length === 0) return tool
  const located = describeTool({ ...native, paths })
  return { ...located, paths: [...new Set([...(tool.paths ?? []), ...(located.paths ?? [])])] }
}

/** The end of a command's output says the most. */
const mostPrinted = 256 * 1024

/** Some agents send a command's output only in pieces for an editor's terminal. They are gathered as `rawOutput.printed`. */
export const withPrinted = <Update extends Fields>(call: Fields | undefined, update: Update): Update => {
  const { terminal_output: piece, terminal_output_delta: delta = piece } = fieldsOf(update._meta)
  const printed = [fieldsOf(call?.rawOutput).printed, fieldsOf(delta).data]
    .filter(isString)
    .join("")
    .slice(-mostPrinted)
  const given = update.rawOutput ?? call?.rawOutput ?? {}
  return printed && isRecord(given) ? { ...update, rawOutput: { ...given, printed } } : update
}

/** The protocol has no place for it, so agents put it somewhere in `rawOutput`. */
const exitCodeIn = (value: unknown, depth = 3): number | undefined => {
  if (depth === 0 || typeof value !== "object" || value === null) return undefined
  const own = isRecord(value) ? [value.exitCode, value.exit_code, value.exit] : []
  return [...own, ...Object.values(value).map((inner) => exitCodeIn(inner, depth - 1))].find(isNumber)
}

/** How a completed or failed call ended. `cut` says that it was refused, or that its turn was cancelled while it ran. */
export const resultOf = (call: Fields, cut?: "denied" | "cancelled"): ToolResult => {
  const output = fieldsOf(call.rawOutput)
  const blocks = recordsOf(call.content).filter(({ type }) => type === "content")
  const text =
    blocks.length > 0
      ? textOf(blocks.map(({ content }) => content))
      : textOf(output.error ?? output.output ?? output.printed ?? stringOf(output.message) ?? call.rawOutput)
  const exitCode = call.kind === "execute" ? exitCodeIn(output) : undefined
  // A refusal of one call may take the others that wait with it.
  const wasRejected = call.status === "failed" && text?.startsWith("The user rejected permission")
  if (cut === "denied" || output.code === "denied" || output.code === "rejected" || (!cut && wasRejected))
    return { outcome: "denied", error: text }
  // Agents call a command that they killed completed, and give it no exit code.
  if (cut && (call.status === "failed" || (call.kind === "execute" && exitCode === undefined)))
    return { outcome: cut, error: text }
  return call.status === "failed" || exitCode
    ? { outcome: "failed", error: text, exitCode }
    : { outcome: "ok", output: text, exitCode }
}
