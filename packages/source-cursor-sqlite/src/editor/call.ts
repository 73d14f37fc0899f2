import type { Outcome, Tool, ToolResult } from "@hookline/core"
import { embeddedFields, type Fields, fieldsOf, numberOf, parseEmbedded, textOf } from "@hookline/core/adapter"
import { isRecord } from "effect/Predicate"
import { describeStored } from "../tools.ts"
import { firstText } from "../values.ts"
import { type BinaryResult, readBinary } from "./binary.ts"

/** For records without a known name. One number serves several names, all of one kind. */
const namesByNumber: Readonly<Record<number, string>> = {
  3: "grep_search",
  5: "read_file",
  6: "list_dir",
  7: "edit_file",
  8: "file_search",
  9: "codebase_search",
  11: "delete_file",
  12: "reapply",
  15: "run_terminal_cmd",
  18: "web_search",
  19: "call_mcp_tool",
  32: "task",
  38: "edit_file_v2",
  39: "list_dir_v2",
  40: "read_file_v2",
  41: "ripgrep_raw_search",
  42: "glob_file_search",
  44: "list_mcp_resources",
  45: "read_mcp_resource",
  48: "task_v2",
  49: "call_mcp_tool",
  57: "web_fetch",
  63: "get_mcp_tools"
}

/** Undefined while the call runs. `completed` alone is no success: a refused or failing command has it too. */
const outcomeOf = (call: Fields, result: Fields, binary: BinaryResult, shell?: ToolResult): Outcome | undefined => {
  const detail = fieldsOf(call.additionalData).status
  const says = (status: string) => call.status === status || detail === status
  if (says("rejected") || call.userDecision === "rejected" || result.rejected === true) return "denied"
  if (binary.outcome === "denied") return "denied"
  if (says("cancelled")) return "cancelled"
  if (call.status === "error" || call.error || binary.outcome === "failed") return "failed"
  if (shell && (shell.exitCode || detail === "error")) return "failed"
  return call.status === "completed" ? "ok" : undefined
}

const textKeys = ["output", "contents", "result"]

/** A result's text, and what remains of the result without it. */
const splitResult = (result: unknown): readonly [text: string | undefined, rest: Fields | undefined] => {
  if (!isRecord(result)) return [textOf(result), undefined]
  const key = textKeys.find((name) => typeof result[name] === "string")
  if (key === undefined) return [textOf(result), undefined]
  const { [key]: text, ...rest } = result
  return [textOf(key === "result" ? parseEmbedded(text) : text), rest]
}

export interface EditorCall {
  /** It has no outcome while it runs. */
  readonly tool: Tool
  readonly fingerprint?: string | undefined
  /** The record without what `tool` now holds. */
  readonly rest: Fields
}

/** The call in a bubble's `toolFormerData`. Many bubbles have a stub there with an error status, which is no call. */
export const readCall = (call: Fields, bubbleId: string, cwd: string | undefined): EditorCall | undefined => {
  const alias = namesByNumber[numberOf(call.tool) ?? 0]
  const name = firstText(call.name) ?? alias ?? (call.tool ? `tool_${call.tool}` : undefined)
  if (name === undefined) return undefined

  const { rawArgs, params: storedParams, result: storedResult, toolCallBinary } = call
  const [args, params, result] = [parseEmbedded(rawArgs), parseEmbedded(storedParams), parseEmbedded(storedResult)]
  const input = isRecord(args) || Object.keys(fieldsOf(params)).length === 0 ? args || params : params
  const id = firstText(call.toolCallId) ?? bubbleId
  const { tool, fingerprint } = describeStored({ id, name, alias, input, params: fieldsOf(params) }, cwd)

  const binary = !result && typeof toolCallBinary === "string" ? readBinary(toolCallBinary) : {}
  const fields = fieldsOf(result)
  const code = numberOf(fields.exitCodeV2) ?? numberOf(fields.exitCode) ?? binary.exitCode
  const shell = tool.kind === "shell" ? { exitCode: code } : undefined
  const outcome = outcomeOf(call, fields, binary, shell)
  const [stored, restOfResult] = splitResult(result)
  const text = stored || binary.text || undefined
  const { modelVisibleErrorMessage, clientVisibleErrorMessage } = embeddedFields(call.error)
  const message = firstText(modelVisibleErrorMessage, clientVisibleErrorMessage, call.error)
  const textIsError = outcome === "failed" && message === undefined
  return {
    tool: {
      ...tool,
      outcome,
      output: textIsError ? undefined : text,
      error: textIsError ? text : message,
      // A refused command never ran, though Cursor gives it the exit code 1.
      exitCode: outcome === "denied" ? undefined : shell?.exitCode,
      durationMs: binary.durationMs
    },
    fingerprint,
    rest: {
      ...call,
      // It repeats the rest, and secrets in base64 would escape redaction.
      toolCallBinary: undefined,
      rawArgs: (input !== args && args) || undefined,
      params: input === params || storedParams === rawArgs ? undefined : params,
      result: restOfResult
    }
  }
}
