import { definePlugin, defineSource, Installer, type Plugin, type ReadableSource } from "@hookline/core"
import * as Layer from "effect/Layer"
import { toolNames } from "./devin.ts"
import { installer } from "./installer.ts"
import { translator } from "./translator.ts"

/** Reads Cascade's and Devin Local's hook payloads. */
export const source: ReadableSource = defineSource({ translator })

/** Windsurf, now Devin Desktop: Cascade, and Devin Local, which replaced it. */
export const plugin: Plugin = definePlugin({
  id: "windsurf",
  agent: {
    name: "Windsurf (Devin Desktop)",
    tools: [...toolNames, "run_command", "read_code", "write_code"],
    // Of its other hooks, only `PostCompaction` has a text.
    summaryIn: ({ type, text }) => (type === "other" ? text : undefined),
    commandGaps: [
      "Devin Local runs the hooks in Claude Code's settings itself, with a payload of its own. There `hooks_from` adds only those of plugins.",
      "Cascade has no start and no timeout to raise, and only a command that denies reaches its model.",
      "Where Devin Local also runs hooks in Cascade's format, a command may run once for each."
    ],
    gaps: [
      "Cascade shows no output, exit code or failure, so the outcome of its commands and MCP calls is `unknown`.",
      "Cascade has no session events: the start is derived from the first prompt, and the last activity stands as the end.",
      "Cascade can only deny. Devin Local cannot be made to ask before a call, so `ask` denies in both.",
      "In Devin Local a rejected call gets no closing event, and a subagent's calls and stop look like its parent's.",
      "If Devin Local gives Cascade-format hooks another session id than its own hooks, the two reports cannot be paired.",
      "Neither agent shows tokens. Restricted Mode runs no hooks."
    ]
  },
  translator,
  source: () => source,
  installer: Layer.succeed(Installer, installer)
})
