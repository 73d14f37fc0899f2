import type { TranslatorService } from "@hookline/core"
import { Dialect, toolExample } from "@hookline/core/adapter"
import * as Schema from "effect/Schema"
import { hooks } from "./hooks.ts"
import { Payload } from "./payload.ts"

/** Claude Code's hook payloads and replies. */
export const translator: TranslatorService = Dialect.translator({
  agent: "claude",
  variables: ["CLAUDE_CONFIG_DIR"],
  neutral: "{}",
  projectVariable: "CLAUDE_PROJECT_DIR",
  noticeKey: "systemMessage",
  schema: Schema.suspend(() => Payload),
  hooks,
  render: Dialect.nestedReplies,
  example: toolExample("PreToolUse", { shell: "Bash", read: "Read", edit: "Write" })
})
