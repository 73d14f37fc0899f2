import { definePlugin, defineSource, Installer, type Plugin, type ReadableSource } from "@hookline/core"
import * as Layer from "effect/Layer"
import { installer } from "./installer.ts"
import { toolNames } from "./tools.ts"
import { translator } from "./translator.ts"

/** Reads Kiro's hook payloads. */
export const source: ReadableSource = defineSource({ translator })

/** Kiro: the IDE from 1.0, and the CLI's V3, V2 and Classic engines. */
export const plugin: Plugin = definePlugin({
  id: "kiro",
  agent: {
    name: "Kiro",
    tools: toolNames,
    terminal: {
      resume: (session) => ["kiro-cli", "chat", "--resume-id", session],
      start: (prompt) => ["kiro-cli", "chat", prompt]
    },
    commandGaps: [
      "A command runs after a call, but the model does not get its output.",
      "A command cannot stop a prompt."
    ],
    gaps: [
      "V3 and V2 have no success flag, so the outcome of a call other than a command is `unknown`.",
      "Hooks show no model, tokens, permission request or subagent, and in V3 no reply.",
      "Only a call can be denied. `ask` and a rewrite deny it, and a prompt cannot be stopped.",
      "Headless runs use the V2 engine, which records only for an agent named with `--kiro-agent`.",
      "Classic names no session, so its events are grouped by folder and time.",
      "A stop does not say whether a hook has already kept the turn going.",
      "IDE 1.0.165 sends a result without its arguments, so there a command's outcome is `unknown` too.",
      "Kiro's shell on Windows is undocumented, so the installed commands suit PowerShell, `cmd` and Git Bash.",
      "V3 cuts context at 3,000 characters. IDE 0.x is not supported."
    ]
  },
  translator,
  source: () => source,
  installer: Layer.succeed(Installer, installer),
  runner: {
    programs: ["kiro-cli"],
    acp: ["acp"],
    install: "Install Kiro's CLI: see https://kiro.dev/cli.",
    signIn: "Run `kiro-cli login` in a terminal."
  }
})
