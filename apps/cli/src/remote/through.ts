import { Answers, connectToRelay, QueryError } from "@hookline/record"
import * as Effect from "effect/Effect"
import { Rewording, say } from "../output/print.ts"
import type { ThroughRelay } from "../source.ts"
import { hintsFor } from "./hints.ts"
import { adoptZone } from "./zone.ts"

export const throughRelay: ThroughRelay = (url, use) =>
  Effect.gen(function* () {
    const { address, answers, ...zone } = yield* connectToRelay(url)
    const [note, reword] = [adoptZone(zone), hintsFor(address)]
    if (note) yield* say(note)
    return yield* use.pipe(
      Effect.provideService(Answers, answers),
      Effect.provideService(Rewording, reword),
      Effect.mapError((error) =>
        error instanceof QueryError
          ? new QueryError({ reason: error.reason, parameter: error.parameter, problem: reword(error.problem) })
          : error
      )
    )
  })
