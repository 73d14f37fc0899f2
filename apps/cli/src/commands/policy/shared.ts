import { resolve } from "node:path"
import * as Args from "@effect/cli/Args"
import type * as Options from "@effect/cli/Options"
import { Home } from "@hookline/hook-runtime"
import { layerFindings, makePolicyEngine, type PolicyEngine, type PolicyLayer } from "@hookline/policy"
import type { Services } from "@hookline/standard"
import * as Effect from "effect/Effect"
import * as Option from "effect/Option"
import { Failure } from "../../errors.ts"
import { textFlag } from "../../flags.ts"
import { say } from "../../output/print.ts"

const alone = "A policy file to use alone, in place of those that apply here"

export const fileFlag: Options.Options<string | undefined> = textFlag("file", "FILE", alone)

export const fileArgument: Args.Args<string | undefined> = Args.text({ name: "file" }).pipe(
  Args.withDescription(alone),
  Args.optional,
  Args.map(Option.getOrUndefined)
)

export const noPolicy = "No policy applies here. `hookline policy init` writes one."

interface Opened {
  readonly engine: PolicyEngine
  readonly layers: ReadonlyArray<PolicyLayer>
}

/** The policies of the working folder, or one file, which must exist. */
export const openPolicy = (file?: string): Effect.Effect<Opened, Failure, Services> =>
  Effect.gen(function* () {
    const engine = yield* makePolicyEngine({ home: (yield* Home).root, file })
    const layers = yield* engine.layers(process.cwd())
    if (file !== undefined && layers.length === 0)
      return yield* new Failure({ message: `${resolve(file)} does not exist.` })
    return { engine, layers }
  })

/** Says what is broken, untrusted or paused, since a result would mislead without that. */
export const sayFindings = (layers: ReadonlyArray<PolicyLayer>): Effect.Effect<void> =>
  Effect.forEach(layerFindings(layers), ({ message, fix }) => say(fix ? `${message} ${fix}` : message), {
    discard: true
  })

/** Exits 1 if a file has problems, which have been shown already. */
export const failIfBroken = (layers: ReadonlyArray<PolicyLayer>): Effect.Effect<void, Failure> =>
  layers.some(({ problems }) => problems.length > 0) ? Effect.fail(new Failure({ message: "" })) : Effect.void
