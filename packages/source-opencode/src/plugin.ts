import { definePlugin, defineSource, Installer, type Plugin, type ReadableSource } from "@hookline/core"
import * as Layer from "effect/Layer"
import { history } from "./history.ts"
import { installer } from "./installer.ts"
import { jsonOutput } from "./stream.ts"
import { toolNames } from "./tools.ts"
import { translator } from "./translator.ts"

/** Reads OpenCode's hook payloads, its JSON output and its history. */
export const source: ReadableSource = defineSource({ translator, formats: [jsonOutput], history })

/** OpenCode. */
export const plugin: Plugin = definePlugin({
  id: "opencode",
  agent: {
    name: "OpenCode",
    tools: toolNames,
    testedVersion: "1.19.5",
    terminal: {
      resume: (session) => ["opencode", "--session", session],
      start: (prompt) => ["opencode", "--prompt", prompt]
    },
    // It stores the summary as the model's next reply.
    summaryIn: ({ type, text }, previous) =>
      type === "message" && previous?.type === "compaction.started" ? text : undefined,
    commandGaps: [
      "It cannot be sent back to work, so a command at the end of a turn runs in the background and is only recorded.",
      "Context from a session's start comes with the first prompt, and a resumed session has no start.",
      "No command runs after a call that OpenCode could not make, such as a read of a missing file."
    ],
    gaps: [
      "OpenCode 2 does not run the plugin, and neither does `--pure`.",
      "A plugin cannot ask, approve or keep the agent working: `ask` becomes a denial that says why.",
      "A denied prompt fails with a generic error, without the reason.",
      "There is no event for the end of a session.",
      "The model call that writes a session's title is not reported, so its tokens are missing."
    ]
  },
  translator,
  source: () => source,
  installer: Layer.succeed(Installer, installer),
  runner: {
    programs: ["opencode"],
    acp: ["acp"],
    install: "Install it with `npm install -g opencode-ai`.",
    signIn: "Run `opencode auth login` in a terminal."
  }
})
