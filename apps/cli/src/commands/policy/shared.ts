import type * as Args from "@effect/cli/Args"
import type * as Options from "@effect/cli/Options"
import { flawsIn, layerFindings } from "@hookline/policy"
import type { OpenPolicy } from "@hookline/standard"
import * as Effect from "effect/Effect"
import { Failure } from "../../errors.ts"
import { flag, optionalArgument, textFlag } from "../../flags.ts"
import { say } from "../../output/print.ts"

const alone = "A policy file to use alone, in place of those that apply here"

export const fileFlag: Options.Options<string | undefined> = textFlag("file", "FILE", alone)
export const fileArgument: Args.Args<string | undefined> = optionalArgument("file", alone)
export const strictFlag: Options.Options<boolean> = flag(
  "strict",
  "Also fail if there is no policy, or if it only audits"
)

export const noPolicy = "No policy applies here. `hookline policy init` writes one."

/** Says what is broken, untrusted or paused, since a result would mislead without that. */
export const sayFindings = ({ layers, agents }: OpenPolicy): Effect.Effect<unknown> =>
  Effect.forEach(layerFindings(layers, agents), ({ message, fix }) => say(fix ? `${message} ${fix}` : message))

/** Exits 1 if a file has problems, which have been shown already. */
export const failIfBroken = ({ layers }: OpenPolicy): Effect.Effect<void, Failure> =>
  layers.some(({ problems }) => problems.length > 0) ? new Failure({ message: "" }) : Effect.void

/** The same if a rule can never match. `strict` is for CI, where a policy that is missing or only audits would pass. */
export const failIfFlawed = ({ layers, agents }: OpenPolicy, strict: boolean): Effect.Effect<void, Failure> => {
  if (layers.some((layer) => layer.problems.length + flawsIn(layer, agents).length > 0))
    return new Failure({ message: "" })
  const isEnforcing = layers.some(
    ({ audit, declared, hooksFrom }) =>
      !audit && (hooksFrom.length > 0 || declared.some(({ mode }) => mode !== "audit"))
  )
  const why = layers.length === 0 ? "there is no policy" : "the policy has no rule, only audits, or is paused"
  return strict && !isEnforcing ? new Failure({ message: `No rule is enforced here: ${why}.` }) : Effect.void
}
