import { definePlugin, defineSource, Installer, type Plugin, type ReadableSource } from "@hookline/core"
import * as Layer from "effect/Layer"
import { history } from "./history.ts"
import { installer } from "./installer.ts"
import { runner } from "./runner.ts"
import { jsonOutput } from "./stream.ts"
import { toolNames } from "./tools.ts"
import { translator } from "./translator.ts"

/** Reads pi's events, its JSON output and its history. */
export const source: ReadableSource = defineSource({ translator, formats: [jsonOutput], history })

/** pi. */
export const plugin: Plugin = definePlugin({
  id: "pi",
  agent: {
    name: "pi",
    tools: toolNames,
    testedVersion: "1.10.0",
    terminal: { resume: (session) => ["pi", "--session", session], start: (prompt) => ["pi", prompt] },
    summaryIn: ({ type, text }) => (type === "compaction.started" ? text : undefined),
    commandGaps: [
      "Context from a session's start comes with the next prompt.",
      "No command runs for a prompt that starts with `/`, or after a call with invalid arguments."
    ],
    gaps: [
      "`--no-extensions` skips the extension.",
      "pi has no approvals of its own, so there is nothing to approve. Headless, `ask` becomes a denial that says why.",
      "The user's own `!` commands are neither recorded nor judged.",
      "The tokens of a compaction are missing until `backfill`."
    ]
  },
  translator,
  source: () => source,
  installer: Layer.succeed(Installer, installer),
  runner: () => runner
})
