// What of a chat may be written to disk.
import { type CaptureSettings, plainToolName, redactValue, tracksTool } from "@hookline/core/redact"
import type { Message, Part, PartOf } from "./wire.ts"

const notKept = "[not recorded]"

const withoutContent = (part: Part): Part => {
  if (part.type === "text" || part.type === "reasoning") return { ...part, text: notKept }
  if (part.type === "file") return { ...part, url: "", filename: notKept }
  if (part.type !== "tool") return part
  const { kind, exitCode, outcome, decision: whole } = part.state.metadata
  const decision = whole && { action: whole.action, applied: whole.applied, rule: whole.rule, audit: whole.audit }
  const tool = plainToolName({ name: part.tool, kind })
  const state = { ...part.state, input: {}, title: tool, metadata: { kind, exitCode, outcome, decision } }
  if (state.status === "completed") return { ...part, tool, state: { ...state, output: notKept } }
  return { ...part, tool, state: state.status === "error" ? { ...state, error: notKept } : state }
}

const isTracked = ({ tool, state }: PartOf<"tool">, names: CaptureSettings["track_tools"]): boolean =>
  tracksTool(names)({ name: tool, kind: state.metadata.kind })

/** A message with its secrets replaced, and without the content that the settings leave out of the record. */
export const captureMessage = ({ info, parts }: Message, { capture, track_tools }: CaptureSettings): Message => {
  const kept = parts.map((part) => {
    if (capture === "metadata" || (part.type === "tool" && !isTracked(part, track_tools))) return withoutContent(part)
    // Encoded data would hide its secrets.
    return part.type === "file" && part.url.startsWith("data:") ? { ...part, url: "" } : part
  })
  const error = capture === "metadata" && info.role === "assistant" && info.error
  const data = { providerID: info.agent, message: notKept }
  return redactValue({ info: error ? { ...info, error: { ...error, data } } : info, parts: kept })
}

export const captureChat = <Chat extends { readonly title?: unknown; readonly todos: unknown }>(
  chat: Chat,
  { capture }: CaptureSettings
): Chat => ({
  ...chat,
  ...(capture === "metadata" ? { title: undefined, todos: [] } : redactValue({ title: chat.title, todos: chat.todos }))
})
