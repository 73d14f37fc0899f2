import type { Decision, GuardContext, Reply } from "@hookline/core"
import type { Planner } from "@hookline/core/adapter"
import type { Plan } from "../run/plan.ts"
import type { SpoolHeader } from "../spool/encode.ts"
import type { Verdict } from "../spool/read.ts"

/** What is known so far of the commands that a hook's events call for. */
export interface Commands extends Pick<Planner, "changed"> {
  /** Once they have run: what they want, by the place of their event among the payload's. */
  readonly results?: Readonly<Record<number, Decision>> | undefined
}

/** A hook's request, as the spool record has it. */
export interface Request extends SpoolHeader, Pick<GuardContext, "teamPolicy" | "variable" | "isElsewhere"> {
  readonly payload: Uint8Array
  /** The payload is known to be all that was sent, so one that ends early is broken, not late. */
  readonly hasArrived?: boolean | undefined
  /** Whether `hookline allow` plays a part: not for a trial, and not for another machine's call. The default is no. */
  readonly isAllowable?: (() => boolean) | undefined
  /** Only for a real hook on the agent's own machine. Without it, no command is planned. */
  readonly commands?: Commands | undefined
  /** What went wrong with guards that were asked elsewhere. */
  readonly failure?: string | undefined
}

/** The reply for the agent. There is a verdict to record whenever a guard had an opinion. */
export interface Ruling {
  readonly reply: Reply
  readonly verdict?: Verdict | undefined
  /** The reply has something to say, although there may be no verdict. */
  readonly hasNotice?: boolean | undefined
  /** Commands must run first. The reply is for when they cannot. */
  readonly plans?: ReadonlyArray<Plan> | undefined
  /** It does not count until the launcher has asked again with these variables. */
  readonly needs?: ReadonlyArray<string> | undefined
}
