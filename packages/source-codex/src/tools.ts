import { describeTool, kindsByName, mcpServerOf, shellIn, type Tool, textOf } from "@hookline/core"
import { isRecord } from "effect/Predicate"
import type { Payload } from "./payload.ts"

const kindOf = kindsByName({
  shell: ["Bash", "powershell"],
  read: ["view_image"],
  edit: ["apply_patch"],
  fetch: ["web_search"],
  subagent: ["spawn_agent"]
})

export const toolOf = ({ tool_name: name, tool_input: input, tool_use_id: id, cwd }: Payload): Tool => {
  const server = mcpServerOf(name)
  const kind = server ? "mcp" : kindOf(name)
  const shell = name === "powershell" ? name : kind === "shell" ? shellIn(cwd) : undefined
  return describeTool({ id, name, kind, input, cwd, server, shell })
}

/** A shell call's response is its bare output, whatever its exit code. Other calls get a response only on success. */
export const resultOf = (tool: Tool, response: unknown): Tool => {
  const output = textOf(response)
  if (isRecord(response) && response.isError === true) return { ...tool, outcome: "failed", error: output }
  return { ...tool, outcome: tool.kind === "shell" ? "unknown" : "ok", output }
}
