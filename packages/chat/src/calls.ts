// A tool call as ACP describes it, as a part's state and as a question.
import type { ToolCallUpdate } from "@agentclientprotocol/sdk"
import { acpKindOf, resultOf, toolOf, withPrinted } from "@hookline/acp-bridge"
import type { Event, Tool } from "@hookline/core"
import { isRecord, isString } from "effect/Predicate"
import type { Permission, ToolState } from "./wire.ts"

/** A part is sent whole at each change. The record has the rest. */
const outputLimit = 256 * 1024

const shortened = (text: string): string =>
  text.length > outputLimit ? `${text.slice(0, outputLimit)}\n[${text.length - outputLimit} more characters]` : text

const outputOf = ({ content, rawOutput }: ToolCallUpdate): string => {
  const texts = (content ?? []).flatMap((item) =>
    item.type === "content" && item.content.type === "text" ? item.content.text : []
  )
  const raw = isRecord(rawOutput)
    ? [
        rawOutput.error ?? rawOutput.message,
        rawOutput.output ?? rawOutput.content ?? rawOutput.printed,
        rawOutput.stdout,
        rawOutput.stderr
      ]
    : [rawOutput]
  return shortened((texts.length > 0 ? texts : raw.filter(isString).filter(Boolean)).join("\n"))
}

/** What an update leaves out stays as it was. So does a diff, which agents replace with a word of success. */
export const mergeCall = (call: ToolCallUpdate | undefined, update: ToolCallUpdate): ToolCallUpdate => {
  const given = Object.entries(withPrinted(call, update)).filter(([, value]) => value !== null && value !== undefined)
  const merged: ToolCallUpdate = { ...call, ...Object.fromEntries(given), toolCallId: update.toolCallId }
  const content = merged.content ?? []
  const diffs = content.some(({ type }) => type === "diff") ? [] : call?.content?.filter(({ type }) => type === "diff")
  return { ...merged, content: [...(diffs ?? []), ...content] }
}

const describe = (call: ToolCallUpdate, cwd: string) => {
  const { name, kind, command, paths = [] } = toolOf(call, cwd)
  const input: ToolState["input"] = { ...(command && { command }), ...(isRecord(call.rawInput) && call.rawInput) }
  const diffs = (call.content ?? []).flatMap((item) =>
    item.type === "diff" ? { path: item.path, before: item.oldText ?? undefined, after: item.newText } : []
  )
  return {
    // OpenCode's clients know a shell by this name.
    name: kind === "shell" ? "bash" : name,
    subjects: command ? [command] : paths,
    input,
    title: command ?? call.title ?? name,
    metadata: { kind, exitCode: resultOf(call).exitCode, ...(diffs.length > 0 && { diffs }) }
  }
}

/** `call` is all of a call's updates merged. */
export const toolPartOf = (
  call: ToolCallUpdate,
  cwd: string,
  time: { readonly start: number; readonly end: number }
): { readonly tool: string; readonly state: ToolState } => {
  const { name: tool, subjects: _, ...known } = describe(call, cwd)
  if (call.status === "completed" || call.status === "failed") {
    const { outcome, error } = resultOf(call)
    const ended = { ...known, metadata: { ...known.metadata, outcome }, time }
    return call.status === "completed"
      ? { tool, state: { status: "completed", ...ended, output: outputOf(call) } }
      : { tool, state: { status: "error", ...ended, error: outputOf(call) || shortened(error || "The call failed.") } }
  }
  return call.status === "in_progress"
    ? { tool, state: { status: "running", ...known, time: { start: time.start } } }
    : { tool, state: { status: "pending", ...known, raw: "" } }
}

/** An ended call as the record has it, which also knows what hooks said and did. */
export const asRecorded = (state: ToolState, { tool, decision }: Event): ToolState => {
  if (!tool?.outcome || (state.status !== "completed" && state.status !== "error")) return state
  const { input, title, time } = state
  const { outcome, error } = tool
  const metadata = { ...state.metadata, exitCode: state.metadata.exitCode ?? tool.exitCode, outcome, decision }
  if (outcome !== "denied" && outcome !== "cancelled") return { ...state, metadata }
  // The record may keep no content.
  const told = state.status === "error" ? state.error : "The call was refused."
  const reason = decision?.applied === "deny" ? decision.reason : undefined
  const why = outcome === "denied" ? (reason ?? error ?? told) : error || "The call was stopped."
  return { status: "error", input, title, time, metadata, error: shortened(why) }
}

/** A denied call of which the agent told only the reason. */
export const unannounced = (toolCallId: string, message: string): ToolCallUpdate => ({
  toolCallId,
  title: "Blocked by a hook",
  status: "failed",
  rawOutput: { code: "denied", message }
})

/** The same once the record has said which call it was. */
export const named = (call: ToolCallUpdate, { name, kind, input, command, paths = [] }: Tool): ToolCallUpdate => ({
  ...call,
  title: command ?? name,
  kind: acpKindOf(kind) ?? "other",
  rawInput: command === undefined ? input : { command },
  locations: paths.map((path) => ({ path }))
})

export const questionOf = (call: ToolCallUpdate, cwd: string): Omit<Permission, "id" | "sessionID" | "tool"> => {
  const { name, subjects, input, title, metadata } = describe(call, cwd)
  const patterns = subjects.length > 0 ? subjects : [isString(input.url) ? input.url : title]
  const permission = metadata.kind === "edit" ? "edit" : name
  return { permission, patterns, always: patterns, metadata: { ...metadata, title, input } }
}
