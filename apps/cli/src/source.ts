// Which record a command reads: this machine's, or with `--relay` a relay's.
import * as Options from "@effect/cli/Options"
import type { Services } from "@hookline/home"
import { type Answers, type AskingFailure, withOwnAnswers } from "@hookline/record"
import * as Context from "effect/Context"
import * as Effect from "effect/Effect"
import * as Option from "effect/Option"
import { textFlag } from "./flags.ts"

export const relayFlag: Options.Options<string | undefined> = textFlag(
  "relay",
  "URL",
  "Read this relay's record, with the token in HOOKLINE_RELAY_TOKEN"
)

/** For a query that has no route. */
export const refusedRelayFlag = (name: string): Options.Options<string | undefined> =>
  Options.filterMap(
    textFlag("relay", "URL", "Refused, since this reads this machine's files"),
    (url) => (url === undefined ? Option.some(url) : Option.none()),
    `--relay cannot be used with ${name}, which reads this machine's files. Run it where the agent worked`
  )

/** Runs with the answers of the relay at an address. */
export type ThroughRelay = <A, E>(
  url: string,
  use: Effect.Effect<A, E, Answers | Services>
) => Effect.Effect<A, E | AskingFailure, Services>

/** The everyday readers' bundle has no client for a relay, so that it loads no slower. `--relay` starts the whole program. */
export class RelayClient extends Context.Reference<RelayClient>()("@hookline/cli/RelayClient", {
  defaultValue: (): ThroughRelay => () => Effect.dieMessage("This part of the program cannot read a relay.")
}) {}

export const withAnswers = <A, E>(
  relay: string | undefined,
  use: Effect.Effect<A, E, Answers | Services>
): Effect.Effect<A, E | AskingFailure, Services> =>
  relay === undefined ? withOwnAnswers(use) : Effect.flatMap(RelayClient, (through) => through(relay, use))
