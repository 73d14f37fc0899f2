import { dirname, join } from "node:path"
import { type Envelope, type Event, Host, type TranslatorService } from "@hookline/core"
import * as Effect from "effect/Effect"
import { Home } from "../home.ts"

const hasProjectPolicy = (folder: string): Effect.Effect<boolean, never, Home | Host> =>
  Effect.gen(function* () {
    const policy = join(folder, ".hookline", "policy.yaml")
    if (policy !== (yield* Home).policy && (yield* (yield* Host).exists(policy))) return true
    return dirname(folder) !== folder && (yield* hasProjectPolicy(dirname(folder)))
  })

/**
 * The folder that the agent is working on. Where it has no variable for that, the hook's own folder comes before the
 * call's if it has a policy: a command run in `/tmp` must not escape the project's rules.
 */
export const projectOf = (
  sender: TranslatorService,
  envelope: Envelope,
  event: Event | undefined
): Effect.Effect<string | undefined, never, Home | Host> =>
  Effect.gen(function* () {
    const declared = sender.projectVariable && envelope.env[sender.projectVariable]
    if (declared) return declared
    const { cwd } = envelope
    return cwd !== undefined && cwd !== event?.cwd && (yield* hasProjectPolicy(cwd)) ? cwd : (event?.cwd ?? cwd)
  })
