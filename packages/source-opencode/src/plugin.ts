import { definePlugin, defineSource, Installer, type Plugin, type ReadableSource } from "@hookline/core"
import * as Layer from "effect/Layer"
import { opencode } from "./editions.ts"
import { historyOf } from "./history.ts"
import { installer } from "./installer.ts"
import { jsonOutputOf } from "./stream.ts"
import { summaryIn } from "./summary.ts"
import { toolNames } from "./tools.ts"
import { translator } from "./translator.ts"

/** Reads OpenCode's hook payloads, its JSON output and its history. */
export const source: ReadableSource = defineSource({
  translator,
  formats: [jsonOutputOf(opencode)],
  history: historyOf(opencode)
})

/** OpenCode. */
export const plugin: Plugin = definePlugin({
  id: "opencode",
  agent: {
    name: "OpenCode",
    tools: toolNames,
    testedVersion: "1.19.5 and 2.2.5",
    terminal: {
      resume: (session) => ["opencode", "--session", session],
      start: (prompt) => ["opencode", "--prompt", prompt]
    },
    summaryIn,
    commandGaps: [
      "OpenCode 1 cannot be sent back to work, so there a command at the end of a turn runs in the background and is only recorded.",
      "Context from a session's start comes with the first prompt, and in OpenCode 1 a resumed session has no start.",
      "In OpenCode 1 no command runs after a call that could not be made, such as a read of a missing file. In 2 the model does not get its output.",
      "OpenCode 2 gives commands the variables of whichever client started its background service."
    ],
    gaps: [
      "`--pure` skips the plugin. OpenCode 2 has been run only with a private server, and not with its background service.",
      "Only OpenCode 2 can ask, approve or keep the agent working. In OpenCode 1, `ask` becomes a denial that says why.",
      "`opencode run --auto` answers every question with yes, hookline's included.",
      "A denied prompt fails with a generic error, without the reason.",
      "There is no event for the end of a session.",
      "The model call that writes a session's title is not counted, so its tokens are missing."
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
