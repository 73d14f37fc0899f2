import type { ExampleCall, TranslatorService } from "@hookline/core"
import { Dialect } from "@hookline/core/adapter"
import { shellQuote } from "@hookline/core/install"
import * as Schema from "effect/Schema"
import { hooks } from "./hooks.ts"
import { Payload } from "./payload.ts"

/** Codex has no tool that reads text, so it reads through the shell. */
const exampleTool = (call: ExampleCall): object =>
  call.kind === "edit"
    ? {
        tool_name: "apply_patch",
        tool_input: { command: `*** Begin Patch\n*** Add File: ${call.path}\n+\n*** End Patch` }
      }
    : {
        tool_name: "Bash",
        tool_input: { command: call.kind === "shell" ? call.command : `cat ${shellQuote(call.path)}` }
      }

/** Codex's hook payloads and replies. */
export const translator: TranslatorService = Dialect.translator({
  agent: "codex",
  variables: ["CODEX_HOME"],
  // Plain output from a prompt's hook reaches the model.
  neutral: "",
  // No `noticeKey`: `codex exec` does not show a `systemMessage`.
  schema: Schema.suspend(() => Payload),
  common: (hook) => ({ ...Dialect.common(hook), turn: hook.turn_id }),
  hooks,
  // Codex ignores a reply that has one key too many, and then runs the tool.
  render: Dialect.topLevelReplies(),
  example: (call) => ({
    event: "PreToolUse",
    payload: { hook_event_name: "PreToolUse", session_id: "example", cwd: call.cwd, ...exampleTool(call) }
  })
})
