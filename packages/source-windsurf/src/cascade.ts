import { describeTool, type Envelope, type Tool } from "@hookline/core"
import { Dialect, type HookDefinition, type Observation, shellIn, textOf } from "@hookline/core/adapter"
import { compact, hashOf } from "@hookline/core/support"
import { cwdOf, type Payload } from "./payload.ts"

type Info = NonNullable<Payload["tool_info"]>
type Hooks = Readonly<Record<string, HookDefinition<Payload>>>

/** Cascade names no tools: the event implies one. */
type ToolOf = (info: Info, cwd: string | undefined) => Tool

const file =
  (name: string, kind: "read" | "edit"): ToolOf =>
  ({ file_path, edits }, cwd) =>
    describeTool({ name, kind, input: compact({ file_path, edits }), cwd })

const command: ToolOf = ({ command_line, cwd: folder }, cwd) => {
  const input = compact({ command_line, cwd: folder })
  return describeTool({ name: "run_command", kind: "shell", input, cwd, command: command_line, shell: shellIn(cwd) })
}

const mcp: ToolOf = ({ mcp_tool_name: name, mcp_tool_arguments: input, mcp_server_name: server }, cwd) =>
  describeTool({ name, kind: "mcp", input, server, cwd })

/** Spelled as Devin names the call, since it may report one through both files. */
const mergeOf = ({ kind, server, name, input = {} }: Tool): Observation["merge"] =>
  kind === "mcp" ? { fingerprint: hashOf(`mcp__${server}__${name}`, input) } : undefined

/** The two hooks around one tool. There is no failure event, so `outcome` is all that reaching the second one proves. */
const around = (action: string, toolOf: ToolOf, outcome: "ok" | "unknown"): Hooks => {
  const observe = (type: "tool.requested" | "tool.finished") => (hook: Payload, envelope: Envelope) => {
    const info = hook.tool_info ?? {}
    const tool = toolOf(info, cwdOf(hook, envelope))
    const result = type === "tool.finished" ? { outcome, output: textOf(info.mcp_result) } : {}
    return [{ type, tool: { ...tool, ...result }, merge: mergeOf(tool) }]
  }
  return {
    [`pre_${action}`]: { records: ["tool.requested"], enforces: ["deny"], read: observe("tool.requested") },
    [`post_${action}`]: { records: ["tool.finished"], standsAlone: true, read: observe("tool.finished") }
  }
}

/** Each hook is a new process and cannot know that it is the first. So every prompt gives a start, all with one id. */
const start = ({ trajectory_id: session }: Payload): ReadonlyArray<Observation> =>
  session ? [{ type: "session.started", synthetic: true, identity: `start\n${session}`, raw: undefined }] : []

/** Cascade's twelve events. */
export const cascadeHooks: Hooks = {
  pre_user_prompt: {
    records: ["session.started", "prompt.submitted"],
    enforces: ["deny"],
    read: (hook, { payload }) => [
      ...start(hook),
      { type: "prompt.submitted", text: hook.tool_info?.user_prompt, raw: payload }
    ]
  },
  ...around("read_code", file("read_code", "read"), "ok"),
  ...around("write_code", file("write_code", "edit"), "ok"),
  ...around("run_command", command, "unknown"),
  ...around("mcp_tool_use", mcp, "unknown"),
  post_cascade_response: {
    records: ["message", "turn.ended"],
    standsAlone: true,
    // An echo, because it is Markdown for the whole turn, and Devin's own stop has the plain reply.
    read: (hook) => [...Dialect.lastMessage(hook.tool_info?.response), { type: "turn.ended" }]
  },
  post_cascade_response_with_transcript: {
    records: ["turn.ended"],
    // Both response events fire for one turn.
    read: () => [{ type: "turn.ended", merge: { echo: true } }]
  },
  post_setup_worktree: { records: ["other"] }
}
