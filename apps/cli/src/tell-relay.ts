import type { Services } from "@hookline/home"
import { reportNow } from "@hookline/standard"
import type * as Duration from "effect/Duration"
import * as Effect from "effect/Effect"
import { bundle, version } from "./bundle.ts"
import { say } from "./output/print.ts"

/** Reports this machine's state to the team's relay, if there is one. A failure is said, and fails no command. */
export const tellRelay = (within?: Duration.DurationInput): Effect.Effect<void, never, Services> =>
  Effect.flatMap(reportNow({ bundle, version }, within), (failure) => (failure ? say(failure) : Effect.void))
