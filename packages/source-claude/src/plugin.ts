import { definePlugin, defineSource, Installer, type Plugin, type ReadableSource } from "@hookline/core"
import * as Layer from "effect/Layer"
import { history } from "./history.ts"
import { installer } from "./installer.ts"
import { runner } from "./runner.ts"
import { streamJson } from "./stream.ts"
import { summaryIn } from "./summary.ts"
import { terminal } from "./terminal.ts"
import { toolNames } from "./tools.ts"
import { translator } from "./translator.ts"

/** Reads Claude Code's hook payloads, its `stream-json` output and its transcripts. */
export const source: ReadableSource = defineSource({ translator, formats: [streamJson], history })

/** Claude Code. */
export const plugin: Plugin = definePlugin({
  id: "claude",
  agent: {
    name: "Claude Code",
    tools: toolNames,
    usageWindowHours: 5,
    testedVersion: "2.1.358",
    terminal,
    summaryIn,
    commandGaps: [
      "`hooks_from: claude` does nothing here, since it runs those hooks itself.",
      "It lets itself be sent back 8 times in a row without making a call, whatever `attempts` says."
    ],
    gaps: [
      "A file named with `@` in a prompt reaches the model without a hook.",
      "Under `claude -p`, `ask` denies, and the hook for a failed turn is often lost.",
      "`--bare` runs no hooks."
    ]
  },
  translator,
  source: () => source,
  installer: Layer.succeed(Installer, installer),
  runner: () => runner
})
