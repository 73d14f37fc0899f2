import type { SinkError } from "@hookline/core"
import * as Effect from "effect/Effect"
import { ask, type RelayLink, unexpected } from "./link.ts"

/** Tells a relay this machine's state. One from an earlier release has no route for that, which is no failure. */
export const sendReport = (link: RelayLink, report: object): Effect.Effect<void, SinkError> =>
  Effect.flatMap(
    ask(link, "v1/machine", {
      method: "POST",
      headers: { "content-type": "application/json" },
      body: JSON.stringify(report)
    }),
    (answer) => (answer.status === 204 || answer.status === 404 ? Effect.void : Effect.fail(unexpected(answer)))
  )
