import type { SinkError } from "@hookline/core"
import * as Effect from "effect/Effect"
import { ask, type RelayLink, unexpected } from "./link.ts"

/** The text of the team's policy, or undefined if the relay says that there is none. */
export const fetchTeamPolicy = (link: RelayLink): Effect.Effect<string | undefined, SinkError> =>
  Effect.flatMap(ask(link, "v1/policy"), (answer) => {
    if (answer.status === 204) return Effect.succeed(undefined)
    const isPolicy = answer.status === 200 && answer.headers.get("content-type")?.includes("yaml")
    return isPolicy ? Effect.succeed(answer.text) : Effect.fail(unexpected(answer))
  })
