import type { TranslatorService } from "@hookline/core"
import { questionTools } from "@hookline/core/derive"
import { decodeText, namesInFolder } from "@hookline/core/support"
import { Home, mayNotify } from "@hookline/home"
import * as Effect from "effect/Effect"
import type { DecideContext } from "./decide/guards.ts"
import { backlogLimit, endsTurn, guardsCalls, mayAsk } from "./launcher.ts"
import type { Verdict } from "./spool/read.ts"

const namesQuestion = (payload: Uint8Array): boolean =>
  new RegExp(`"(${questionTools})"`, "i").test(decodeText(payload))

/** Whether a drain should follow a hook: at the end of a turn, for a backlog, or to send a notice. */
export const isDrainDue = (
  translator: TranslatorService | undefined,
  { event, payload }: { readonly event?: string | undefined; readonly payload: Uint8Array },
  verdict: Verdict | undefined
): Effect.Effect<boolean, never, DecideContext> =>
  Effect.gen(function* () {
    const capability = event === undefined ? undefined : translator?.hooks[event]
    if (capability && endsTurn(capability)) return true
    if ((yield* namesInFolder((yield* Home).spool)).length % backlogLimit === backlogLimit - 1) return true
    const isStopped = verdict?.decision.applied === "deny" || verdict?.decision.applied === "ask"
    const mayWait = capability && (mayAsk(capability) || (guardsCalls(capability) && namesQuestion(payload)))
    return (isStopped || mayWait === true) && (yield* mayNotify)
  })
