import { describeTool, kindsByName, type Tool, type ToolResult } from "@hookline/core"
import { type Fields, fieldsOf, stringOf, textOf } from "@hookline/core/adapter"
import { hashOf } from "@hookline/core/support"
import { isNumber } from "effect/Predicate"

const kindOf = kindsByName({
  shell: ["shell"],
  read: ["read"],
  edit: ["edit", "write"],
  delete: ["delete"],
  search: ["grep", "glob", "ls", "semSearch"],
  fetch: ["webSearch", "webFetch"],
  mcp: ["mcp"],
  subagent: ["task"]
})

/** One `tool_call` line's view of a call. */
export interface StreamCall {
  readonly tool: Tool
  readonly hasArguments: boolean
  readonly result: ToolResult
}

const besideTheCase = ["isBackground", "pid", "sandboxPolicy", "terminalsFolder", "planUri"]
const refusals = /^rejected$|permissionDenied$/i

/** An MCP block nests its text twice. */
const outputOf = (body: Fields): string | undefined => {
  if (Array.isArray(body.content)) return body.content.map((block) => textOf(fieldsOf(block).text ?? block)).join("\n")
  if ("exitCode" in body)
    return stringOf(body.interleavedOutput) ?? [body.stdout, body.stderr].filter(Boolean).join("\n")
  return stringOf(body.content) ?? stringOf(body.diffString) ?? JSON.stringify(body)
}

const resultOf = (result: Fields): ToolResult => {
  const name = Object.keys(result).find((key) => !besideTheCase.includes(key))
  if (name === undefined) return { outcome: "ok" }
  const body = fieldsOf(result[name])
  const exitCode = isNumber(body.exitCode) ? body.exitCode : undefined
  if (name === "success" && body.isError !== true && !exitCode)
    return { outcome: "ok", output: outputOf(body), exitCode }
  const texts = [body.errorMessage, body.error, body.modelVisibleError, body.reason, body.stderr]
  const error = texts.map(stringOf).find(Boolean) ?? ((name === "success" || exitCode) && outputOf(body))
  return { outcome: refusals.test(name) ? "denied" : "failed", error: error || name, exitCode }
}

/** The tool is under the key that ends in `ToolCall`, which has siblings. Times are numbers as text. */
export const readCall = (id: string | undefined, value: unknown, cwd: string | undefined): StreamCall => {
  const call = fieldsOf(value)
  const key = Object.keys(call).find((name) => name.endsWith("ToolCall"))
  const body = fieldsOf(call[key ?? "function"])
  const name = key?.slice(0, -"ToolCall".length) ?? stringOf(body.name) ?? "unknown"
  const input = body.args ?? body.arguments
  const args = fieldsOf(input)
  const took = Number(call.completedAtMs) - Number(call.startedAtMs)
  return {
    tool: describeTool({ id, name, kind: kindOf(name), input, cwd, server: stringOf(args.providerIdentifier) }),
    hasArguments: input !== undefined,
    result: { ...resultOf(fieldsOf(body.result)), durationMs: took >= 0 ? took : undefined }
  }
}

/** An MCP call as its hooks have it, so that the two pair. */
export const fingerprintOf = ({ name, input }: Tool): string | undefined =>
  name === "mcp" ? hashOf(`MCP:${fieldsOf(input).toolName}`, fieldsOf(input).args ?? {}) : undefined
