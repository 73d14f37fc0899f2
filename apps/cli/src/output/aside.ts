import { Home } from "@hookline/home"
import { type Answers, relayBeingRead } from "@hookline/record"
import * as Effect from "effect/Effect"
import { plural } from "./format.ts"
import { say } from "./print.ts"
import { shortPath } from "./text.ts"

/** Says how many payloads are missing from the figures, if any are. */
export const sayAside = (keptAside: number): Effect.Effect<void, never, Answers | Home> =>
  Effect.gen(function* () {
    if (keptAside === 0) return
    const where = (yield* relayBeingRead) ? "on the relay" : `in ${shortPath((yield* Home).aside)}`
    yield* say(`\n${plural(keptAside, "unreadable payload")} kept aside ${where}.`)
  })
