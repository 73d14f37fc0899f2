import { definePlugin, defineSource, Installer, type Plugin, type ReadableSource } from "@hookline/core"
import { Dialect } from "@hookline/core/adapter"
import * as Layer from "effect/Layer"
import { history } from "./history.ts"
import { installer } from "./installer.ts"
import { streamJson } from "./stream.ts"
import { kindOf } from "./tools.ts"
import { translator } from "./translator.ts"

/** Reads Grok Build's hook payloads, its headless output and its history. */
export const source: ReadableSource = defineSource({ translator, formats: [streamJson], history })

/** Grok Build. */
export const plugin: Plugin = definePlugin({
  id: "grok",
  agent: {
    name: "Grok Build",
    tools: kindOf.names,
    testedVersion: "1.0.41",
    terminal: { resume: (session) => ["grok", "--resume", session], start: (prompt) => ["grok", prompt] },
    commandGaps: [
      "The model gets no output from a command at the start or at a prompt.",
      "It runs most of Claude Code's hooks by itself, and `hooks_from` leaves those out.",
      "It lets itself be sent back 8 times in a turn, whatever `attempts` says."
    ],
    gaps: [
      "Where it approves calls by itself, `ask` becomes a denial. A hook cannot approve.",
      "A call with invalid arguments fires no hook, and is not listed until its history is read.",
      "A subagent is a session of its own, and its tokens count in its parent's."
    ]
  },
  translator,
  source: () => source,
  installer: Layer.succeed(Installer, installer),
  runner: {
    programs: ["grok"],
    acp: ["agent", "stdio"],
    mendCall: Dialect.withoutBytes,
    install: "Install it with `npm install -g @xai-official/grok`.",
    signIn: "Run `grok login`."
  }
})
