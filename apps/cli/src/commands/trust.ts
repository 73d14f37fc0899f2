import { Registry } from "@hookline/core"
import {
  agentsOf,
  checkWaits,
  offerProjectTrust,
  offerTeamTrust,
  surveyCommands,
  type TrustOffer
} from "@hookline/standard"
import * as Effect from "effect/Effect"
import { type CliCommand, defineCommand } from "../command.ts"
import { canAsk, confirmEach } from "../confirm.ts"
import { Failure } from "../errors.ts"
import { flag, jsonFlag } from "../flags.ts"
import { print, printJson, say } from "../output/print.ts"
import { renderFinding } from "../output/setup.ts"
import { inert, oneLine, shortPath } from "../output/text.ts"

/** Whole, and with every line under its rule, so that no part of a command can pass for something else. */
const listCommands = ({ commands }: TrustOffer): string =>
  [
    "These commands will run, with your rights:",
    ...commands.map(
      ({ rule, command }) =>
        `  ${oneLine(rule)}: ${inert(command.replace(/[\x1b\x9b]/g, "\uFFFD"))
          .trim()
          .replaceAll("\n", "\n    | ")}`
    )
  ].join("\n")

const outcomeOf = ({ file, granted }: TrustOffer, team: boolean, revoke: boolean): string => {
  const name = inert(shortPath(file))
  if (revoke)
    return team ? "The team's policy runs no commands here." : `${name} is no longer trusted, and can only deny or ask.`
  const first = team
    ? "The team's policy may run commands here, those that it gains later too."
    : `Trusted ${name}, until it changes.`
  return [first, ...granted.map((each) => `  Now in force: ${oneLine(each)}`)].join("\n")
}

export const trust: CliCommand = defineCommand(
  {
    name: "trust",
    summary: "Let this project's policy do more than deny and ask",
    details:
      "Read it first: it can then run commands, approve calls, rewrite them and instruct the model. With hooks_from, the project's hooks for that agent are trusted too. Any change to either ends its trust.",
    examples: ["hookline trust", "hookline trust --revoke", "hookline trust --team"]
  },
  {
    team: flag("team", "Let the team's policy run commands on this machine, now and after it changes"),
    revoke: flag("revoke", "End the trust"),
    json: jsonFlag
  },
  ({ team, revoke, json }) =>
    Effect.gen(function* () {
      const offer = yield* (team ? offerTeamTrust : offerProjectTrust)(!revoke)
      const [granted, commands] = revoke ? [[], []] : [offer.granted, offer.commands]
      if (commands.length > 0 && !json) {
        yield* print(listCommands(offer))
        if (canAsk() && (yield* confirmEach([offer], () => "Trust them?")).length === 0)
          return yield* new Failure({ message: "Nothing was trusted." })
      }
      yield* offer.apply
      if (json) return yield* printJson({ file: offer.file, trusted: !revoke, granted, commands })
      yield* print(outcomeOf({ ...offer, granted }, team, revoke))
      const survey = yield* surveyCommands()
      for (const agent of commands.length > 0 ? agentsOf((yield* Registry).plugins) : [])
        yield* Effect.forEach(yield* checkWaits(agent, survey), (finding) => say(renderFinding(finding)))
    })
)
