import type { Enforcement, Outcome, Tool, ToolResult } from "@hookline/core"
import type { HookDefinition, Observation } from "@hookline/core/adapter"
import { hashOf } from "@hookline/core/support"
import { type Payload, turnOf } from "./payload.ts"
import { resultOf, toolOf } from "./tools.ts"

const finished = (hook: Payload, tool: Tool, result: ToolResult): Observation => ({
  type: "tool.finished",
  tool: { ...tool, durationMs: hook.duration, ...result }
})

/** One action raises a generic event and a specific one. The specific one only adds to the same call. */
const echo = (observation: Observation): ReadonlyArray<Observation> => [{ ...observation, merge: { echo: true } }]

const shell = (hook: Payload): Tool => toolOf(hook, "Shell", { command: hook.command })
const mcp = (hook: Payload): Tool => toolOf(hook, hook.tool_name && `MCP:${hook.tool_name}`)
const file = (hook: Payload, name: string): Tool => toolOf(hook, name, { file_path: hook.file_path, edits: hook.edits })
const read = (hook: Payload): Tool => file(hook, "Read")

/** A specific hook that comes before a call. */
const restating = (callOf: (hook: Payload) => Tool, enforces: ReadonlyArray<Enforcement>): HookDefinition<Payload> => ({
  records: ["tool.requested"],
  enforces,
  read: (hook) => echo({ type: "tool.requested", tool: callOf(hook) })
})

const failureOf = (hook: Payload): Outcome => {
  if (hook.failure_type === "permission_denied") return "denied"
  return hook.is_interrupt ? "cancelled" : "failed"
}

const statuses = new Map<unknown, Observation["status"]>([
  ["completed", "ok"],
  ["aborted", "cancelled"],
  ["error", "failed"]
])

/** The response and the stop both carry the turn's counts, so they share a key. */
const usage = (hook: Payload): ReadonlyArray<Observation> => {
  const { input_tokens: total, output_tokens: output } = hook
  const { cache_read_tokens: cacheRead, cache_write_tokens: cacheWrite } = hook
  if (total === undefined && output === undefined) return []
  // Undocumented. Where the input count is large enough to hold the cached tokens, it is taken to include them.
  const cached = (cacheRead ?? 0) + (cacheWrite ?? 0)
  const input = total !== undefined && total >= cached ? total - cached : total
  const key = turnOf(hook) ?? hashOf(total, output, cacheRead, cacheWrite)
  return [{ type: "usage.reported", usage: { scope: "turn", key, input, output, cacheRead, cacheWrite } }]
}

/** All of Cursor's events. Installing any other key would disable the whole file. */
export const hooks: Readonly<Record<string, HookDefinition<Payload>>> = {
  sessionStart: { records: ["session.started"], enforces: ["context"] },
  sessionEnd: { records: ["session.ended"], read: (hook) => [{ type: "session.ended", error: hook.error_message }] },
  beforeSubmitPrompt: {
    records: ["prompt.submitted"],
    enforces: ["deny", "context"],
    read: (hook) => [
      { type: "prompt.submitted", text: hook.prompt, merge: { key: turnOf(hook) && hashOf(turnOf(hook), hook.prompt) } }
    ]
  },
  preToolUse: {
    records: ["tool.requested"],
    enforces: ["deny", "allow", "context", "rewrite"],
    read: (hook) => [{ type: "tool.requested", tool: toolOf(hook) }]
  },
  postToolUse: {
    records: ["tool.finished"],
    enforces: ["context"],
    read: (hook) => [finished(hook, toolOf(hook), resultOf(hook.tool_output))]
  },
  postToolUseFailure: {
    records: ["tool.finished"],
    enforces: ["context"],
    read: (hook) => [finished(hook, toolOf(hook), { outcome: failureOf(hook), error: hook.error_message })]
  },
  beforeShellExecution: restating(shell, ["deny", "ask", "allow"]),
  afterShellExecution: {
    records: ["tool.finished"],
    // It has no exit code.
    read: (hook) => echo(finished(hook, shell(hook), { outcome: "unknown", output: hook.output }))
  },
  beforeMCPExecution: restating(mcp, ["deny", "ask", "allow"]),
  afterMCPExecution: {
    records: ["tool.finished"],
    read: (hook) => echo(finished(hook, mcp(hook), resultOf(hook.result_json)))
  },
  beforeReadFile: restating(read, ["deny", "allow"]),
  afterFileEdit: {
    records: ["tool.finished"],
    read: (hook) => echo(finished(hook, file(hook, "Write"), { outcome: "ok" }))
  },
  subagentStart: {
    records: ["subagent.started"],
    enforces: ["deny"],
    read: (hook) => [{ type: "subagent.started", subagent: hook.subagent_id, text: hook.task }]
  },
  subagentStop: {
    records: ["subagent.ended"],
    read: (hook) => [
      { type: "subagent.ended", subagent: hook.subagent_id, status: statuses.get(hook.status), text: hook.summary }
    ]
  },
  afterAgentResponse: {
    records: ["message", "usage.reported"],
    read: (hook) => [{ type: "message", text: hook.text }, ...usage(hook)]
  },
  afterAgentThought: { records: ["thought"], read: ({ text }) => [{ type: "thought", text }] },
  preCompact: { records: ["compaction.started"] },
  stop: {
    records: ["turn.ended", "usage.reported"],
    enforces: ["keep-working"],
    read: (hook) => [
      { type: "turn.ended", status: statuses.get(hook.status), continued: (hook.loop_count ?? 0) > 0 },
      ...usage(hook)
    ]
  },
  // Tab completion is guarded, but is not the agent at work, so it is not counted among the calls.
  beforeTabFileRead: {
    records: ["other"],
    enforces: ["deny"],
    read: (hook) => [{ type: "other", tool: file(hook, "TabRead") }]
  },
  afterTabFileEdit: {
    records: ["other"],
    read: (hook) => [{ type: "other", tool: { ...file(hook, "TabWrite"), outcome: "ok" } }]
  },
  workspaceOpen: { records: ["other"] }
}
