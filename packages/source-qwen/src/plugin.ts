import { definePlugin, defineSource, Installer, type Plugin, type ReadableSource } from "@hookline/core"
import * as Layer from "effect/Layer"
import { history } from "./history.ts"
import { installer } from "./installer.ts"
import { streamJson } from "./stream.ts"
import { kindOf } from "./tools.ts"
import { translator } from "./translator.ts"

/** Reads Qwen Code's hook payloads, its headless output and its history. */
export const source: ReadableSource = defineSource({ translator, formats: [streamJson], history })

/** Qwen Code. */
export const plugin: Plugin = definePlugin({
  id: "qwen",
  agent: {
    name: "Qwen Code",
    tools: kindOf.names,
    testedVersion: "0.24.4",
    terminal: {
      resume: (session) => ["qwen", "--resume", session],
      start: (prompt) => ["qwen", "--prompt-interactive", prompt]
    },
    commandGaps: ["It lets itself be sent back 8 times in a row, whatever `attempts` says."],
    gaps: [
      "A rewrite becomes a denial that names the right form. Headless and over ACP, `ask` denies.",
      "A call with invalid arguments fires no hook, and one that the user refuses is not listed, until its history is read.",
      "Headless, no hook reports a failed turn or the end of the session.",
      "`--bare` and `--safe-mode` run no hooks."
    ]
  },
  translator,
  source: () => source,
  installer: Layer.succeed(Installer, installer),
  runner: {
    programs: ["qwen"],
    acp: ["--acp"],
    install: "Install it with `npm install -g @qwen-code/qwen-code`.",
    signIn: "Run `qwen` in a terminal and sign in, or set OPENAI_API_KEY."
  }
})
