import { definePlugin, defineSource, Installer, type Plugin, type ReadableSource } from "@hookline/core"
import * as Layer from "effect/Layer"
import { history } from "./history.ts"
import { installer } from "./installer.ts"
import { streamJson } from "./stream.ts"
import { toolNames } from "./tools.ts"
import { translator } from "./translator.ts"

/** Reads Antigravity's hook payloads, its headless output and its history. */
export const source: ReadableSource = defineSource({ translator, formats: [streamJson], history })

/** Antigravity: its CLI, `agy`, and its editor. */
export const plugin: Plugin = definePlugin({
  id: "antigravity",
  agent: {
    name: "Antigravity",
    tools: toolNames,
    terminal: { resume: (session) => ["agy", "--conversation", session] },
    commandGaps: [
      "A command after a call runs, but the model does not get its output.",
      "There is no start of a session, and a command cannot refuse a prompt."
    ],
    gaps: [
      "Hooks cannot be installed on Windows.",
      "Hooks have no output, exit code, text or tokens, so a command stays `unknown` until `backfill`.",
      "A prompt that repeats an earlier one word for word is missing until `backfill`, as is every prompt before version 1.4.7.",
      "A turn that the user stops has no end, and a subagent is a session with no link to its parent.",
      "A hook cannot reliably approve a call, and rewrites only commands.",
      "Its history names no folder, and that of older versions has no tokens."
    ]
  },
  translator,
  source: () => source,
  installer: Layer.succeed(Installer, installer),
  runner: {
    programs: ["agy"],
    acp: ["acp"],
    install: "Install Antigravity's CLI: see https://antigravity.google.",
    signIn: "Run `agy` in a terminal and sign in."
  }
})
