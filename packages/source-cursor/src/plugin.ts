import { definePlugin, defineSource, Installer, type Plugin, type ReadableSource } from "@hookline/core"
import * as Layer from "effect/Layer"
import { installer } from "./installer.ts"
import { runner } from "./runner.ts"
import { streamJson } from "./stream/format.ts"
import { terminal } from "./terminal.ts"
import { toolNames } from "./tools.ts"
import { translator } from "./translator.ts"

/** Reads Cursor's hook payloads and its `stream-json` output. */
export const source: ReadableSource = defineSource({ translator, formats: [streamJson] })

/** Cursor: the editor and `cursor-agent`. */
export const plugin: Plugin = definePlugin({
  id: "cursor",
  agent: {
    name: "Cursor",
    tools: toolNames,
    terminal,
    commandGaps: [
      "It runs the hooks in Claude Code's settings itself, with a payload of its own. `hooks_from` adds only those of plugins.",
      "It lets itself be sent back 5 times, whatever `attempts` says.",
      "A command that wants to ask denies."
    ],
    gaps: [
      "Only shell and MCP calls can be asked about; for other tools, and for a command in the sandbox, `ask` denies.",
      "A command on Cursor's allowlist is reported to run although a hook asks, and no payload shows that: use `deny` for it.",
      "Some built-in tools, such as semantic search and to-do lists, fire no hook.",
      "A subagent's calls arrive as a session of their own, with no link to the parent.",
      "`cursor-agent -p` fires no prompt, response or stop hook."
    ]
  },
  translator,
  source: () => source,
  installer: Layer.succeed(Installer, installer),
  runner: () => runner
})
