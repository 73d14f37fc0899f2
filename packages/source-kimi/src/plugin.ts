import { definePlugin, defineSource, Installer, type Plugin, type ReadableSource } from "@hookline/core"
import * as Layer from "effect/Layer"
import { history } from "./history.ts"
import { installer } from "./installer.ts"
import { streamJson } from "./stream.ts"
import { kindOf, mendCall } from "./tools.ts"
import { translator } from "./translator.ts"

/** Reads Kimi Code's hook payloads, its headless output and its history. */
export const source: ReadableSource = defineSource({ translator, formats: [streamJson], history })

/** Kimi Code. */
export const plugin: Plugin = definePlugin({
  id: "kimi",
  agent: {
    name: "Kimi Code",
    tools: kindOf.names,
    testedVersion: "2.1.0",
    terminal: { resume: (session) => ["kimi", "--session", session] },
    commandGaps: [
      "The model gets a command's output only at a prompt and at the end of a turn.",
      "It is sent back once for each prompt, whatever `attempts` says, and in version 2.1 the end of a subagent counts as the end of a turn.",
      "It waits at most 10 minutes for a hook, and then goes on."
    ],
    gaps: [
      "`ask` and a rewrite become denials. A hook cannot approve.",
      "In version 2.1 a subagent's calls cannot be told from its parent's until its history is read, and its end counts as the end of a turn.",
      "Its hooks have no replies, model or tokens; its history adds them. A result is cut at 2,000 characters.",
      "Headless, no hook reports the end of the session."
    ]
  },
  translator,
  source: () => source,
  installer: Layer.succeed(Installer, installer),
  runner: {
    programs: ["kimi"],
    acp: ["acp"],
    mendCall,
    install: "Install it with `npm install -g @moonshot-ai/kimi-code`.",
    signIn: "Run `kimi login`."
  }
})
