import { fileURLToPath } from "node:url"
import type { Place, Plugin } from "@hookline/core"
import { loadPlugin } from "@hookline/core/adapter"
import { describe } from "vitest"
import { hookFixtures, sessionFixtures } from "./fixtures.ts"
import { makeSandbox } from "./harness.ts"
import { checkHistory } from "./histories.ts"
import { checkInstalls, type ExistingSettings } from "./installs.ts"
import { checkReplies, type ReadReply } from "./replies.ts"
import { checkSession } from "./sessions.ts"
import { checkTranslation } from "./translation.ts"

/** An adapter's fixtures, and how its agent reads a reply. */
export interface ConformanceOptions {
  /** The folder that holds `hooks`, and may hold `sessions` and `settings`. */
  readonly fixtures: URL
  readonly readReply: ReadReply
  readonly settings?: ReadonlyArray<ExistingSettings>
  /** Where the agent has settings. The default is both. */
  readonly scopes?: ReadonlyArray<Place["scope"]>
}

/** Declares the vitest suite that every agent's plugin must pass. Call it at the top of a test file. */
export const conformance = (plugin: Plugin, options: ConformanceOptions): void => {
  describe(`${plugin.id} conforms`, async () => {
    const folder = fileURLToPath(options.fixtures)
    const { translator, source, installer } = await makeSandbox().run(loadPlugin(plugin))
    if (!translator || !source || !installer) throw new Error("An agent needs a Translator, a Source and an Installer")
    const hooks = hookFixtures(folder, translator.agent)
    checkTranslation(translator, source, hooks)
    checkReplies(translator, hooks, options.readReply)
    for (const session of sessionFixtures(folder, translator.agent)) {
      checkSession(translator, session)
      if (source.history) checkHistory(translator, source.history, session)
      else if (session.history) throw new Error(`sessions/${session.name} has a history, and the plugin reads none`)
    }
    checkInstalls({ translator, installer }, folder, options.settings ?? [], options.scopes ?? ["user", "project"])
  })
}
