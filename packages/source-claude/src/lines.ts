// Transcripts and `stream-json` hold the same `user` and `assistant` lines, under slightly different keys.

import type { Tool, ToolResult } from "@hookline/core"
import { Field, type Observation, textOf } from "@hookline/core/adapter"
import { withFields } from "@hookline/core/support"
import * as Schema from "effect/Schema"
import { asTyped, isCaveat, isLocal, promptOf } from "./prompt.ts"
import { badOutcomeOf, exitCodeOf, requestOf, toolOf } from "./tools.ts"
import { Diagnostics, replyReports, Tokens } from "./usage.ts"

const Block = Schema.Struct({
  type: Field.text,
  text: Field.text,
  thinking: Field.text,
  id: Field.text,
  name: Field.text,
  input: Field.unknown,
  tool_use_id: Field.text,
  content: Field.unknown,
  is_error: Field.flag
})
type Block = typeof Block.Type

export const Message = Schema.Struct({
  id: Field.text,
  model: Field.text,
  stop_reason: Field.text,
  content: Field.maybe(Schema.Union(Schema.String, Schema.Array(Block))),
  usage: Field.maybe(Tokens),
  diagnostics: Diagnostics
})

export const PermissionDecision = Field.struct({ decision: Field.text })

/** A `user` or `assistant` line, in common terms. */
export interface Line {
  readonly type: string | undefined
  readonly session: string | undefined
  readonly uuid: string | undefined
  readonly message: typeof Message.Type | undefined
  readonly cwd: string | undefined
  readonly turn: string | undefined
  readonly inSubagent: boolean
  /** Claude Code wrote it itself. */
  readonly isInjected: boolean
  readonly permission: (call: string | undefined) => string | undefined
  /** How a call was cut short, if Claude Code says so. */
  readonly callEnded: (call: string | undefined) => string | undefined
  readonly durationMs?: (call: string | undefined) => number | undefined
}

const blocksOf = ({ message }: Line): ReadonlyArray<Block> =>
  typeof message?.content === "string" ? [{ type: "text", text: message.content }] : (message?.content ?? [])

const userText = (line: Line, text: string, followsCaveat: boolean): Observation => {
  if (text.startsWith("[Request interrupted")) return { type: "turn.ended", status: "cancelled" }
  if (text.startsWith("Operation stopped by hook: ")) return { type: "notification", text }
  if (line.isInjected || isLocal(text, followsCaveat)) return { type: "other" }
  return line.inSubagent ? { type: "subagent.started", text } : promptOf(asTyped(text), line.turn)
}

const resultOf = ({ content, is_error, tool_use_id: call }: Block, line: Line): ToolResult => {
  const text = textOf(content)
  if (!is_error) return { outcome: "ok", output: text }
  // The model is told that the user rejected it, though it was running.
  if (line.callEnded(call)?.startsWith("stopped")) return { outcome: "cancelled" }
  const presumed = badOutcomeOf(text)
  if (presumed === "cancelled") return { outcome: presumed, error: text }
  const permission = line.permission(call)
  const outcome = permission === "accept" ? "failed" : permission === "reject" ? "denied" : presumed
  return { outcome, error: text, exitCode: exitCodeOf(text) }
}

/** Reads lines in order. A result names only its call's id, so the calls that are open are remembered. */
export const makeLineReader = (): ((line: Line) => ReadonlyArray<Observation>) => {
  const open = new Map<string | undefined, Tool>()
  let lastText = ""

  const assistant = (line: Line): ReadonlyArray<Observation> => {
    const model = line.message?.model
    // An API error dressed as a reply.
    if (model === "<synthetic>") return [{ type: "other", error: textOf(line.message?.content) }]
    const observations = blocksOf(line).flatMap((block, index): ReadonlyArray<Observation> => {
      const merge = { key: line.uuid && `${line.uuid}/${index}` }
      if (block.type === "text") return block.text?.trim() ? [{ type: "message", text: block.text, merge }] : []
      if (block.type === "thinking") return block.thinking ? [{ type: "thought", text: block.thinking, merge }] : []
      if (block.type !== "tool_use" || !block.name) return []
      const tool = toolOf({ tool_name: block.name, tool_input: block.input, tool_use_id: block.id }, line.cwd)
      open.set(block.id, tool)
      return [requestOf(tool)]
    })
    return [...observations, ...replyReports(line.message, line.session)].map((observation) => ({
      model,
      ...observation
    }))
  }

  const user = (line: Line): ReadonlyArray<Observation> => {
    const blocks = blocksOf(line)
    const results = blocks.filter(({ type }) => type === "tool_result")
    const followsCaveat = isCaveat(lastText)
    lastText = blocks.flatMap(({ text }) => text ?? []).join("\n")
    if (results.length === 0) return [userText(line, lastText, followsCaveat)]
    return results.map((block) => {
      const id = block.tool_use_id
      const tool = open.get(id) ?? { id, name: "unknown", kind: "other" }
      open.delete(id)
      return {
        type: "tool.finished",
        tool: { ...tool, ...resultOf(block, line), durationMs: line.durationMs?.(id) }
      }
    })
  }

  // A fork keeps each line's `uuid`, but gives its copies the id of its own first prompt.
  return (line) =>
    (line.type === "assistant" ? assistant(line) : user(line)).map((observation) => {
      const original = observation.merge?.original ?? line.uuid
      return withFields(observation, { merge: withFields(observation.merge, { original }) })
    })
}
