import { existsSync } from "node:fs"
import { join, resolve } from "node:path"
import { FileSystem } from "@effect/platform/FileSystem"
import { type Event, Guard, type GuardContext, Host, type Plugin, type PluginContext } from "@hookline/core"
import * as Effect from "effect/Effect"
import * as Layer from "effect/Layer"
import { layerFindings } from "./findings.ts"
import { type Judgement, judge } from "./judge.ts"
import { makeLayerLoader, type PolicyLayer, type PolicyOptions, upward } from "./layers/layers.ts"
import { localDisk, type Place } from "./match/place.ts"
import { absolute } from "./shell/command.ts"

/** The policies of one home. */
export interface PolicyEngine {
  /** The layers that apply in a folder, as their files are now. */
  readonly layers: (folder: string | undefined, teamPolicy?: string) => Effect.Effect<ReadonlyArray<PolicyLayer>>
  /** The decision about an event, and how it came about. Giving the layers spares looking at their files again. */
  readonly judge: (
    event: Event,
    context?: GuardContext,
    layers?: ReadonlyArray<PolicyLayer>
  ) => Effect.Effect<Judgement>
}

/** Builds an engine. It keeps checked policies in memory, so use one for many events. */
export const makePolicyEngine = (options: PolicyOptions): Effect.Effect<PolicyEngine, never, PluginContext> =>
  Effect.gen(function* () {
    const fs = yield* FileSystem
    const host = yield* Host
    const load = makeLayerLoader(options)
    const layers: PolicyEngine["layers"] = (folder, teamPolicy) =>
      Effect.provideService(load(folder, teamPolicy), FileSystem, fs)
    const home = absolute(host.home, "/")
    const machine = {
      home,
      hooklineHome: absolute(resolve(options.home), "/"),
      temp: absolute(host.env.TMPDIR || host.env.TEMP || "/tmp", "/"),
      disk: localDisk
    }
    const repositoryOf = (start: string) =>
      upward(start).find((folder) => existsSync(join(folder, ".git")) && absolute(folder, "/") !== home)

    const placeOf = (event: Event, named: string | undefined, found: ReadonlyArray<PolicyLayer>): Place => {
      const cwd = event.cwd ?? named ?? process.cwd()
      // Some agents name only the folder of the call, so the project is found in one way for all. A home is none.
      const policyRoot = found.find(({ root }) => root !== undefined && root !== home)?.root
      const project = absolute(repositoryOf(named ?? cwd) ?? policyRoot ?? named ?? cwd, "/")
      const caseless = host.platform === "darwin" || /^\/[A-Z]:/.test(project)
      return { ...machine, project, cwd: absolute(cwd, project), caseless }
    }
    return {
      layers,
      judge: (event, { project, teamPolicy } = {}, given) =>
        Effect.flatMap(given ? Effect.succeed(given) : layers(project ?? event.cwd, teamPolicy), (found) =>
          judge(found, event, placeOf(event, project, found))
        )
    }
  })

/** The policy files as a Guard. An edit applies at the next call. */
export const policyPlugin = (options: PolicyOptions): Plugin => ({
  id: "policy",
  apiVersion: 1,
  guard: Layer.effect(
    Guard,
    Effect.map(makePolicyEngine(options), (engine) => ({
      decide: (event, context) => Effect.map(engine.judge(event, context), ({ decision }) => decision),
      check: ({ project }) => Effect.map(engine.layers(project), layerFindings),
      onError: ({ project, teamPolicy }) =>
        Effect.map(engine.layers(project, teamPolicy), (layers) =>
          layers.some(({ onError }) => onError === "deny") ? "deny" : "pass"
        )
    }))
  )
})
