import { definePlugin, defineSource, Installer, type Plugin, type ReadableSource } from "@hookline/core"
import * as Layer from "effect/Layer"
import { history } from "./history.ts"
import { installer } from "./installer.ts"
import { streamJson } from "./stream.ts"
import { kindOf } from "./tools.ts"
import { translator } from "./translator.ts"

/** Reads Factory Droid's hook payloads, its headless output and its history. */
export const source: ReadableSource = defineSource({ translator, formats: [streamJson], history })

/** Factory Droid. */
export const plugin: Plugin = definePlugin({
  id: "droid",
  agent: {
    name: "Factory Droid",
    tools: kindOf.names,
    testedVersion: "0.215.0",
    terminal: { resume: (session) => ["droid", "--resume", session], start: (prompt) => ["droid", prompt] },
    commandGaps: ["No command runs after a call that failed, nor on a prompt under `droid exec`."],
    gaps: [
      "`ask` becomes a denial, since under `droid exec` the call would run.",
      "A failed call fires no closing hook, and stays `unknown` until its history is read.",
      "Under `droid exec` no hook sees the prompt, so a rule cannot stop it.",
      "Its hooks report a failed turn as a good one, and have no text, model or tokens; its history adds them."
    ]
  },
  translator,
  source: () => source,
  installer: Layer.succeed(Installer, installer),
  runner: {
    programs: ["droid"],
    acp: ["exec", "--output-format", "acp"],
    install: "Install it with `npm install -g droid`.",
    signIn: "Run `droid` in a terminal and sign in, or set FACTORY_API_KEY."
  }
})
