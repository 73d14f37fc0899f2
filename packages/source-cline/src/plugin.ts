import { definePlugin, defineSource, Installer, type Plugin, type ReadableSource } from "@hookline/core"
import * as Layer from "effect/Layer"
import { history } from "./history.ts"
import { installer } from "./installer.ts"
import { jsonOutput } from "./stream.ts"
import { toolNames } from "./tools.ts"
import { translator } from "./translator.ts"

/** Reads Cline's hook payloads, its JSON output and its history. */
export const source: ReadableSource = defineSource({ translator, formats: [jsonOutput], history })

/** Cline. */
export const plugin: Plugin = definePlugin({
  id: "cline",
  agent: {
    name: "Cline",
    tools: toolNames,
    testedVersion: "3.0.76",
    terminal: {
      resume: (session) => ["cline", "--id", session],
      // With a prompt and no mode, it would start in the one that approves everything.
      start: (prompt) => ["cline", "--tui", "--act", prompt]
    },
    summaryIn: ({ type, text }) => (type === "compaction.started" ? text : undefined),
    commandGaps: [
      "It waits three seconds for a hook. A call whose command takes longer is put off, and the model is told to make it again.",
      "Later output reaches the model at the next hook, and a slower command cannot refuse a prompt.",
      "It cannot be sent back to work, so a command at the end of a turn runs in the background and is only recorded."
    ],
    gaps: [
      "Only the CLI is supported, and not the editor extension.",
      "`ask` becomes a denial that says why, and hookline does not approve calls or keep the agent working.",
      "Each command of a call that has several is listed as a call. One denial stops them all, and a rewrite becomes a denial.",
      "There is no event for a permission prompt or the end of a session.",
      "Its history leaves out reasoning tokens, so only hooks count those.",
      "Its headless output names no session, so `ingest` needs `--session`."
    ]
  },
  translator,
  source: () => source,
  installer: Layer.succeed(Installer, installer),
  runner: {
    programs: ["cline"],
    acp: ["--acp"],
    install: "Install it with `npm install -g cline`.",
    signIn: "Run `cline auth` in a terminal."
  }
})
