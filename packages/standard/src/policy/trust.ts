// Trust is offered first and given afterwards, so that the user agrees to exactly what was shown.
import type { FileSystem } from "@effect/platform/FileSystem"
import type { FileError } from "@hookline/core"
import type { Services } from "@hookline/home"
import { ensureHome } from "@hookline/hook-runtime"
import * as Policy from "@hookline/policy"
import * as Effect from "effect/Effect"
import { type Failure, SetupError } from "../setup/steps.ts"
import { surveyCommands } from "./commands.ts"
import { openPolicy } from "./layers.ts"
import { hookText } from "./lent-hooks.ts"

/** What trusting, or ending the trust, is about. */
export interface TrustOffer {
  /** The policy, or else the project's folder. */
  readonly file: string
  /** What the policy may then do that it may not now. */
  readonly granted: ReadonlyArray<string>
  /** All that may then run. */
  readonly commands: ReadonlyArray<{ readonly rule: string; readonly command: string }>
  readonly apply: Effect.Effect<void, FileError, FileSystem>
}

const refuse = (message: string) => new SetupError({ message })

const commandsOf = (layer: Policy.PolicyLayer | undefined): TrustOffer["commands"] =>
  layer?.declared.flatMap(({ id, run }) => (run ? { rule: id, command: run } : [])) ?? []

/** For the nearest project's policy and the hooks that it has for other agents, as they are now. */
export const offerProjectTrust = (isTrusted: boolean): Effect.Effect<TrustOffer, Failure, Services> =>
  Effect.gen(function* () {
    const { layers, root, lent } = yield* surveyCommands((yield* openPolicy()).layers)
    const projects = layers.filter(({ name }) => name === "project")
    const layer = projects.findLast((each) => each.twin === undefined)
    const hooks = lent.flatMap(({ hooks }) =>
      hooks.filter(({ isFromProject, types }) => isFromProject && types.length > 0)
    )
    if (!layer && hooks.length === 0)
      return yield* refuse(
        "There is no .hookline/policy.yaml here or above. `hookline policy init --project` writes one."
      )
    const twin = layer && projects.find((each) => each.twin === layer.path)
    if (isTrusted && twin)
      return yield* refuse(`${layer.path} and ${twin.path} both exist. Move the rules into one of them first.`)
    if (isTrusted && layer && layer.problems.length > 0)
      return yield* refuse(`${layer.path} has problems, which \`hookline policy check\` shows. Fix them first.`)
    const { root: home } = yield* ensureHome
    const steps = [
      ...(layer ? [Policy.setTrust(home, layer.path, isTrusted ? layer.fileHash : undefined)] : []),
      ...lent.map(({ agent, hash }) => Policy.setHookTrust(home, root, agent, isTrusted ? hash : undefined))
    ]
    // A variable such as PATH decides what a command does, but its value may be a key.
    const withVariables = (text: string, names: ReadonlyArray<string>) =>
      [...names.map((name) => `${name}=...`), text].join(" ")
    const borrowed = hooks.map((hook) => ({
      rule: hook.name,
      command: withVariables(hookText(hook), Object.keys(hook.env))
    }))
    const offer = {
      file: layer?.path ?? root,
      granted: layer?.withheld ?? [],
      commands: [...commandsOf(layer), ...borrowed]
    }
    return { ...offer, apply: Effect.all(steps, { discard: true }) }
  })

/** For the team's policy, whatever it comes to say. A machine can opt in before it has one. */
export const offerTeamTrust = (isTrusted: boolean): Effect.Effect<TrustOffer, Failure, Services> =>
  Effect.gen(function* () {
    const layer = (yield* openPolicy()).layers.find(({ name }) => name === "team")
    const { root, teamPolicy: file } = yield* ensureHome
    return {
      file,
      granted: layer?.withheld ?? [],
      commands: commandsOf(layer),
      apply: Policy.setTeamTrust(root, isTrusted)
    }
  })
