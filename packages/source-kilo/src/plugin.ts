import { definePlugin, defineSource, Installer, type Plugin, type ReadableSource } from "@hookline/core"
import { historyOf, jsonOutputOf, kilo, summaryIn, toolNames } from "@hookline/source-opencode/family"
import * as Layer from "effect/Layer"
import { installer } from "./installer.ts"
import { translator } from "./translator.ts"

/** Reads Kilo's hook payloads, its JSON output and its history. */
export const source: ReadableSource = defineSource({
  translator,
  formats: [jsonOutputOf(kilo)],
  history: historyOf(kilo)
})

/** Kilo. */
export const plugin: Plugin = definePlugin({
  id: "kilo",
  agent: {
    name: "Kilo",
    tools: [...toolNames, "background_process"],
    testedVersion: "7.7.7",
    terminal: {
      resume: (session) => ["kilo", "--session", session],
      start: (prompt) => ["kilo", "--prompt", prompt]
    },
    summaryIn,
    commandGaps: [
      "It cannot be sent back to work, so a command at the end of a turn runs in the background and is only recorded.",
      "Context from a session's start comes with the first prompt, and a resumed session has no start.",
      "No command runs after a call that Kilo could not make, such as a read of a missing file."
    ],
    gaps: [
      "`--pure` skips the plugin, and the editor extension before version 7 has no plugins.",
      "A plugin cannot ask, approve or keep the agent working: `ask` becomes a denial that says why.",
      "A denied prompt fails with a generic error, without the reason.",
      "There is no event for the end of a session.",
      "The model call that writes a session's title is not reported, so its tokens are missing.",
      "Its headless output looks like OpenCode's, so `ingest` needs `--source kilo`."
    ]
  },
  translator,
  source: () => source,
  installer: Layer.succeed(Installer, installer),
  runner: {
    programs: ["kilo", "kilocode"],
    acp: ["acp"],
    install: "Install it with `npm install -g @kilocode/cli`.",
    signIn: "Run `kilo auth login` in a terminal."
  }
})
