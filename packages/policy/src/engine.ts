import { FileSystem } from "@effect/platform/FileSystem"
import {
  type Event,
  Guard,
  type GuardContext,
  Host,
  isCallRequest,
  type Plugin,
  type PluginContext
} from "@hookline/core"
import * as Effect from "effect/Effect"
import * as Layer from "effect/Layer"
import { layerFindings, noticeAbout } from "./findings.ts"
import { type Judgement, judgeCall } from "./judge.ts"
import { makeLayerLoader, type PolicyLayer, type PolicyOptions } from "./layers/layers.ts"
import { callOf, foldersTouched } from "./match/call.ts"
import { spelledLike } from "./match/names.ts"
import { actsOnTurns } from "./rule.ts"
import { findersFor, machineOf, placeOf, siteOf, spelled } from "./site.ts"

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

/** So that a call which concerns no command costs nothing more. */
const mayHaveWork = (layers: ReadonlyArray<PolicyLayer>, { hits, call }: Judgement): boolean =>
  hits.some(({ rule }) => rule.run) ||
  layers.some(({ commands, hooksFrom }) => commands === "allowed" && hooksFrom.length > 0) ||
  (!isCallRequest(call.event) && layers.some(({ rules }) => rules.some(actsOnTurns)))

/** Builds an engine. It keeps checked policies in memory, so use one for many events. */
export const makePolicyEngine = (options: PolicyOptions): Effect.Effect<PolicyEngine, never, PluginContext> =>
  Effect.gen(function* () {
    const fs = yield* FileSystem
    const machine = machineOf(yield* Host, options.home)
    const loader = makeLayerLoader(options)

    const judge: PolicyEngine["judge"] = (event, context = {}, given) =>
      Effect.gen(function* () {
        const site = siteOf(machine, event, context, loader.deletions())
        const { session, cwd, disk, checkoutOf, filesFor } = site
        const isNamed = (context.project ?? event.cwd) !== undefined
        const own = given ?? (yield* loader.load(isNamed ? [session, cwd].flatMap(filesFor) : [], context.teamPolicy))
        const place = placeOf(machine, site, context)
        const call = callOf(event, place, checkoutOf, context.opaque)
        const touched = isCallRequest(event)
          ? [spelledLike(disk.real(cwd), [cwd], machine.system), ...foldersTouched(call)]
          : []
        const visited = touched.flatMap((folder) => (call.isLate(50) ? [] : filesFor(folder)))
        const layers = yield* loader.visit(own, [...new Set(visited)])
        const judgement = yield* judgeCall(layers, call)
        const { planner } = context
        if (planner && mayHaveWork(layers, judgement)) {
          const { workFor } = yield* Effect.promise(() => import("./work/plan.ts"))
          planner.add(yield* workFor(layers, judgement, planner.changed))
        }
        const notice = noticeAbout(layers, event, context.agents)
        return notice ? { ...judgement, decision: { ...judgement.decision, notice } } : judgement
      }).pipe(Effect.provideService(FileSystem, fs))

    return {
      layers: (folder, teamPolicy) =>
        Effect.suspend(() => {
          const folders = folder ? [spelled(folder, machine)] : []
          return loader.load(folders.flatMap(findersFor(machine, folders, loader.deletions()).filesFor), teamPolicy)
        }).pipe(Effect.provideService(FileSystem, fs)),
      judge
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
      check: ({ project, agents }) => Effect.map(engine.layers(project), (layers) => layerFindings(layers, agents)),
      onError: ({ project, teamPolicy }) =>
        Effect.map(engine.layers(project, teamPolicy), (layers) =>
          layers.some(({ onError }) => onError === "deny") ? "deny" : "pass"
        )
    }))
  )
})
