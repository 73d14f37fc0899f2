import { definePlugin, defineSource, Installer, type Plugin, type ReadableSource } from "@hookline/core"
import * as Layer from "effect/Layer"
import { history } from "./history.ts"
import { installer } from "./installer.ts"
import { toolNames } from "./tools.ts"
import { translator } from "./translator.ts"

/** Reads Gemini CLI's hook payloads and its history. */
export const source: ReadableSource = defineSource({ translator, history })

/** Gemini CLI. */
export const plugin: Plugin = definePlugin({
  id: "gemini",
  agent: {
    name: "Gemini CLI",
    tools: toolNames,
    testedVersion: "0.72.0",
    terminal: {
      resume: (session) => ["gemini", "--resume", session],
      start: (prompt) => ["gemini", "--prompt-interactive", prompt]
    },
    commandGaps: [
      "A raised timeout applies from the next session.",
      "A subagent's calls run commands as its parent's do."
    ],
    gaps: [
      "No hook runs in a folder that Gemini CLI does not trust.",
      "`ask` becomes a denial, since asking ends a headless run mid-turn. A hook cannot approve.",
      "A call with invalid arguments fires no hook, and one that the user refuses stays `unknown`, until its history is read.",
      "A subagent's calls cannot be told from its parent's until its history is read.",
      "A turn's text arrives as one message, with no model name or token usage; its history adds them."
    ]
  },
  translator,
  source: () => source,
  installer: Layer.succeed(Installer, installer),
  runner: {
    programs: ["gemini"],
    acp: ["--acp"],
    install: "Install it with `npm install -g @google/gemini-cli`.",
    signIn: "Run `gemini` in a terminal and sign in, or set GEMINI_API_KEY."
  }
})
