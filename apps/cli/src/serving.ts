import * as Effect from "effect/Effect"
import { say } from "./output/print.ts"

/** Only the commands that serve pay for the server's code. */
export const loadRelay: Effect.Effect<typeof import("@hookline/relay")> = Effect.promise(
  () => import("@hookline/relay")
)

/** Waits for a signal. For a server that is how it ends well, so the exit code is 0. */
export const untilStopped: Effect.Effect<never> = Effect.zipRight(say("Ctrl-C stops it."), Effect.never).pipe(
  Effect.onInterrupt(() =>
    Effect.sync(() => {
      process.exitCode = 0
    })
  )
)
