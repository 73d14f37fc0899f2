import type { TranslatorService } from "@hookline/core"
import { Dialect, toolExample } from "@hookline/core/adapter"
import * as Schema from "effect/Schema"
import { hooks, modelHooks } from "./hooks.ts"
import { Payload } from "./payload.ts"
import { cwdOf } from "./tools.ts"

/** Gemini CLI's hook payloads and replies. */
export const translator: TranslatorService = Dialect.translator({
  agent: "gemini",
  variables: ["GEMINI_CLI_HOME", "GEMINI_CLI_SYSTEM_SETTINGS_PATH", "GEMINI_CLI_TRUSTED_FOLDERS_PATH"],
  // With nothing on stdout, Gemini CLI would take stray text on stderr for the reply.
  neutral: "{}",
  projectVariable: "GEMINI_PROJECT_DIR",
  noticeKey: "systemMessage",
  schema: Schema.suspend(() => Payload),
  folderOf: ({ cwd }) => cwd,
  common: (hook) => ({
    session: hook.session_id,
    time: hook.timestamp,
    cwd: cwdOf(hook),
    model: hook.llm_request?.model
  }),
  hooks: { ...hooks, ...modelHooks },
  render: Dialect.topLevelReplies({ deny: "deny", input: "tool_input", demandMark: Dialect.demandMark }),
  // No `withInput`: the docs say that a rewrite is merged over the original, but 0.72.0 replaces the whole input.
  example: toolExample("BeforeTool", { shell: "run_shell_command", read: "read_file", edit: "write_file" })
})
