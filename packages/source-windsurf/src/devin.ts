import { describeTool, type Envelope, exitResult, kindsByName, type Tool, type ToolResult } from "@hookline/core"
import { Dialect, type HookDefinition, mcpServerOf, shellIn, textOf, trailingExitCode } from "@hookline/core/adapter"
import { cwdOf, type Payload } from "./payload.ts"

const kindOf = kindsByName({
  shell: ["exec"],
  read: ["read", "notebook_read"],
  edit: ["write", "edit", "apply_patch", "notebook_edit"],
  search: ["glob", "grep"],
  subagent: ["run_subagent"]
})

export const toolNames: ReadonlyArray<string> = kindOf.names

const toolOf = (hook: Payload, envelope: Envelope): Tool => {
  const { tool_use_id: id, tool_name: name, tool_input: input } = hook
  const [cwd, server] = [cwdOf(hook, envelope), mcpServerOf(name)]
  const kind = server ? "mcp" : kindOf(name)
  return describeTool({ id, name, kind, input, cwd, server, shell: kind === "shell" ? shellIn(cwd) : undefined })
}

/** `success` says that the tool ran. How a command ended is in the last line of its output. */
const resultOf = ({ tool_response: { success, output, error } = {} }: Payload, { kind }: Tool): ToolResult => {
  const text = textOf(output)
  const exitCode = kind === "shell" ? trailingExitCode(text, /^Exit code: (-?\d+)$/) : undefined
  if (success === false) return { outcome: "failed", exitCode, error: error ?? text }
  return success && kind !== "shell" ? { outcome: "ok", output: text } : exitResult(exitCode, text)
}

const finishedTool = (hook: Payload, envelope: Envelope): Tool => {
  const tool = toolOf(hook, envelope)
  return { ...tool, ...resultOf(hook, tool) }
}

/** The events that every release of Devin Local knows. In some, any other key disables the whole file. */
export const devinHooks: Readonly<Record<string, HookDefinition<Payload>>> = {
  SessionStart: { records: ["session.started"], enforces: ["context"] },
  SessionEnd: { records: ["session.ended"] },
  UserPromptSubmit: {
    records: ["prompt.submitted"],
    enforces: ["deny", "context"],
    read: ({ prompt: text }) => [{ type: "prompt.submitted", text }]
  },
  PreToolUse: { ...Dialect.toolHook("tool.requested", toolOf), enforces: ["deny", "rewrite"] },
  PostToolUse: { ...Dialect.toolHook("tool.finished", finishedTool), enforces: ["context"] },
  PermissionRequest: { ...Dialect.toolHook("permission.requested", toolOf), enforces: ["deny", "ask", "allow"] },
  Stop: {
    records: ["message", "turn.ended"],
    enforces: ["keep-working"],
    read: ({ last_assistant_message: text, stop_hook_active: continued }) => [
      ...(text ? [{ type: "message", text } as const] : []),
      { type: "turn.ended", status: "ok", continued }
    ]
  },
  PostCompaction: { records: ["other"], read: ({ summary: text }) => [{ type: "other", text }] }
}
