import { dirname, join } from "node:path"
import type { Envelope, Event, TranslatorService } from "@hookline/core"
import { isEntry, pathKey, spellPath, yamlFiles } from "@hookline/core/support"
import { Home } from "@hookline/home"
import * as Effect from "effect/Effect"

const hasProjectPolicy = (folder: string, ownPolicy: string): boolean => {
  const [policy] = yamlFiles(join(folder, ".hookline", "policy.yaml"))
  if (isEntry(policy) && pathKey(policy) !== pathKey(ownPolicy)) return true
  return dirname(folder) !== folder && hasProjectPolicy(dirname(folder), ownPolicy)
}

/**
 * The folder that the agent is working on: where it has no variable for that, the session's or the hook's,
 * and first one with a policy. The call's is the last resort, since a call must not make another folder the project.
 */
export const projectOf = (
  sender: TranslatorService,
  envelope: Envelope,
  event: Event | undefined
): Effect.Effect<string | undefined, never, Home> =>
  Effect.gen(function* () {
    const declared = sender.projectVariable && envelope.env[sender.projectVariable]
    if (declared) return declared
    const folders = [...new Set([sender.folderOf(envelope), envelope.cwd])].filter((folder) => folder !== undefined)
    const { policy } = yield* Home
    return folders.find((folder) => hasProjectPolicy(spellPath(folder), policy)) ?? folders[0] ?? event?.cwd
  })
