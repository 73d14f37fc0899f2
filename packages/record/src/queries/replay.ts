import type { Decision, GuardContext } from "@hookline/core"
import { strength, toEvent } from "@hookline/core/adapter"
import type { Call } from "@hookline/core/derive"
import type { Services } from "@hookline/home"
import { agentsContext } from "@hookline/hook-runtime"
import type { PolicyEngine, PolicyLayer } from "@hookline/policy"
import * as Chunk from "effect/Chunk"
import * as Effect from "effect/Effect"
import * as Stream from "effect/Stream"

/** What a rule would have done to a call. */
export interface Would {
  readonly action: string
  readonly rule: string
  readonly reason: string | undefined
}

/** A rule in audit mode counts as if it were enforced, since that is what a replay is for. */
const wouldOf = (decision: Decision): Would | undefined => {
  const { audit, input, context } = decision
  const { action, rule, reason } =
    audit && (!decision.rule || strength(audit.action) > strength(decision.action)) ? audit : decision
  const effect = action !== "pass" ? action : input ? "rewrite" : context ? "context" : action
  return rule === undefined ? undefined : { action: effect, rule, reason }
}

/** Judges a recorded call as a request, under the policies of its own folder. */
const replayer = (engine: PolicyEngine, agents: GuardContext) => {
  // What the agent's variables were is not recorded, nor what a budget had counted by then.
  const context = { ...agents, variable: () => "", isElsewhere: true }
  const layersByFolder = new Map<string | undefined, ReadonlyArray<PolicyLayer>>()
  return ({ agent, session, subagent, time, cwd, model, tool }: Call) =>
    Effect.gen(function* () {
      const layers = layersByFolder.get(cwd) ?? (yield* engine.layers(cwd))
      layersByFolder.set(cwd, layers)
      const request = {
        type: "tool.requested",
        session,
        subagent,
        cwd,
        model,
        tool: { ...tool, outcome: undefined }
      } as const
      const event = toEvent(request, { agent, via: "hook", receivedAt: time, identity: "replay" })
      const { decision, hits } = yield* engine.judge(event, context, layers)
      const command = hits.find(({ rule }) => rule.run)?.rule
      const would = wouldOf(decision)
      return command && (would?.action ?? "pass") === "pass"
        ? { action: "run", rule: command.id, reason: command.reason }
        : would
    })
}

/** Recorded calls, each with what the policy would have done to it. Nothing is run or changed. */
export const replayCalls = <E, R>(
  engine: PolicyEngine,
  recorded: Stream.Stream<Call, E, R>
): Stream.Stream<Call & { readonly would: Would | undefined }, E, R | Services> =>
  Stream.flatMap(agentsContext(), (agents) => {
    const judge = replayer(engine, agents)
    return Stream.mapChunksEffect(recorded, (calls) =>
      Effect.map(
        Effect.forEach(calls, (call) => Effect.map(judge(call), (would) => ({ ...call, would }))),
        Chunk.unsafeFromArray
      )
    )
  })
