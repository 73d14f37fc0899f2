import { join } from "node:path"
import type { RunnerService, Tool } from "@hookline/core"
import type { Headless, PlanEntry, Progress } from "@hookline/core/adapter"
import { isRecord, isString } from "effect/Predicate"
import { cleared, compacted, noticeOf } from "./notices.ts"
import { decodeOutput, type Output } from "./output.ts"
import { toolOf } from "./tools.ts"
import { contextAfter } from "./usage.ts"

const line = (value: object): string => `${JSON.stringify(value)}\n`

const approval = ({ request_id, request = {} }: Output, cwd: string | undefined): Progress => ({
  type: "approval",
  tool: toolOf({ ...request, tool_input: request.input }, cwd),
  answer: (message) => {
    const response =
      message === undefined ? { behavior: "allow", updatedInput: request.input } : { behavior: "deny", message }
    return line({ type: "control_response", response: { subtype: "success", request_id, response } })
  }
})

const toEntry = ({ content, status }: Readonly<Record<string, unknown>>): PlanEntry => ({
  content: String(content),
  status: status === "completed" || status === "in_progress" ? status : "pending"
})

/** An edit's diff and a to-do list are in the call's input. */
const shownBy = ({ id = "", name, input, paths: [path] = [] }: Tool): ReadonlyArray<Progress> => {
  if (!isRecord(input)) return []
  if (name === "TodoWrite" && Array.isArray(input.todos))
    return [{ type: "plan", entries: input.todos.filter(isRecord).map(toEntry) }]
  const [before, after] = [input.old_string, input.new_string ?? input.content]
  return path && isString(after)
    ? [{ type: "diff", call: id, path, before: isString(before) ? before : undefined, after }]
    : []
}

const follow: Headless["follow"] = () => {
  let cwd: string | undefined
  let used = 0
  /** Deltas have shown the block that the next whole line repeats. */
  let isShown = false
  let hasReplied = false
  let isReset = false
  const subagents = new Set<string | undefined>()

  /** A subagent in the background outlasts a result, and its report starts a further turn. */
  const workOf = ({ type, subtype, task_id: task, task_type: kind }: Output): ReadonlyArray<Progress> => {
    if (subtype === "task_started" && kind === "local_agent") subagents.add(task)
    if (subtype === "task_notification") subagents.delete(task)
    if (subtype === "init") return [{ type: "busy", isBusy: true }]
    return type === "result" ? [{ type: "busy", isBusy: subagents.size > 0 }] : []
  }

  /** A reset counts once the new session has begun, since only then is there one to go on with. */
  const noticesOf = ({ type, subtype, agent_id, parent_tool_use_id }: Output): ReadonlyArray<Progress> => {
    if (agent_id ?? parent_tool_use_id) return []
    if (subtype === "compact_boundary") return [{ type: "text", text: compacted }]
    if (type === "conversation_reset") isReset = true
    if (subtype !== "init" || !isReset) return []
    isReset = false
    return [
      { type: "text", text: cleared },
      { type: "plan", entries: [] }
    ]
  }

  const reply = ({ message, parent_tool_use_id: parent }: Output): ReadonlyArray<Progress> => {
    const speaks = !parent && !isShown && message?.model !== "<synthetic>"
    hasReplied ||= message?.model !== "<synthetic>"
    if (!parent) {
      isShown = false
      used = contextAfter(message?.usage)
    }
    return (isString(message?.content) ? [] : (message?.content ?? [])).flatMap((block): ReadonlyArray<Progress> => {
      if (block.type === "tool_use")
        return shownBy(toolOf({ tool_name: block.name, tool_input: block.input, tool_use_id: block.id }, cwd))
      const text = block.text ?? block.thinking
      return speaks && text ? [{ type: block.text ? "text" : "thought", text }] : []
    })
  }

  return (record) => {
    const output = decodeOutput(record)
    const { text, thinking } = output.event?.delta ?? {}
    const size = Math.max(0, ...Object.values(output.modelUsage ?? {}).map(({ contextWindow = 0 }) => contextWindow))
    cwd = output.cwd ?? cwd
    if (output.request?.subtype === "can_use_tool") return [approval(output, cwd)]
    if (output.type === "assistant") return reply(output)
    // A command that Claude Code runs itself, such as /cost, has its answer only in the result.
    const answer = output.type === "result" && !output.is_error && !hasReplied && !isShown && output.result
    const work = [...(answer ? [{ type: "text" as const, text: answer }] : []), ...noticesOf(output), ...workOf(output)]
    if (size > 0) return [...work, { type: "context", used, size, costUsd: output.total_cost_usd }]
    const delta = text ?? thinking
    if (!delta || output.parent_tool_use_id) return work
    isShown = true
    return [{ type: text ? "text" : "thought", text: delta }]
  }
}

const streaming = ["--input-format", "stream-json", "--output-format", "stream-json", "--verbose"]

/** Runs Claude Code headless, with its approvals on stdio. */
export const runner: RunnerService = {
  programs: ["claude"],
  install: "Install it with `npm install -g @anthropic-ai/claude-code`.",
  signIn: "Run `claude` in a terminal and use /login, or set ANTHROPIC_API_KEY.",
  noticeOf,
  headless: {
    modes: [
      { id: "default", name: "Ask" },
      { id: "acceptEdits", name: "Accept edits" },
      { id: "plan", name: "Plan" }
    ],
    models: ["Opus", "Sonnet", "Haiku"].map((name) => ({ id: name.toLowerCase(), name })),
    takesMcpServers: true,
    interrupt: line({ type: "control_request", request_id: "interrupt", request: { subtype: "interrupt" } }),
    start: ({ prompt, session, resume, mode, model, mcpServers, scratch }) => ({
      args: [
        ...["-p", ...streaming, "--include-partial-messages"],
        // An approval cannot carry an answer. Without the tool, the model asks in plain text.
        ...["--disallowedTools", "AskUserQuestion"],
        ...["--permission-prompt-tool", "stdio", "--permission-mode", mode],
        ...(resume ? ["--resume", resume] : ["--session-id", session]),
        ...(model ? ["--model", model] : []),
        ...(mcpServers.length > 0 ? ["--mcp-config", join(scratch, "mcp.json")] : [])
      ],
      files: {
        [join(scratch, "mcp.json")]: JSON.stringify({
          mcpServers: Object.fromEntries(mcpServers.map(({ name, ...server }) => [name, server]))
        })
      },
      input: line({ type: "user", message: { role: "user", content: prompt } })
    }),
    follow
  }
}
