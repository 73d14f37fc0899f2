import * as Clock from "effect/Clock"
import * as Effect from "effect/Effect"

/** The Clock's time, in the form that events have. */
export const currentInstant: Effect.Effect<string> = Effect.map(Clock.currentTimeMillis, (now) =>
  new Date(now).toISOString()
)

/** Milliseconds since the process started. `performance` says the same, but a short run notices its loading. */
export const uptimeMs = (): number => process.uptime() * 1000

/** Lets waiting callbacks run, such as that for Ctrl-C, in the midst of synchronous work. */
export const letOthersRun: Effect.Effect<void> = Effect.async((resume) => void setImmediate(() => resume(Effect.void)))
