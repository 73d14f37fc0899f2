import * as Context from "effect/Context"
import type * as Effect from "effect/Effect"
import type { Decision } from "./decision.ts"
import type { Event } from "./event.ts"
import type { Finding } from "./installer.ts"
import type { Touches } from "./touches.ts"
import type { Planner } from "./work.ts"

/** What a Guard knows besides the event. */
export interface GuardContext {
  /** The folder that the agent is working on. */
  readonly project?: string | undefined
  /** The other roots of its workspace. */
  readonly roots?: ReadonlyArray<string> | undefined
  /** The session's working folder, from which a call's own may be given. */
  readonly folder?: string | undefined
  /** One of the agent's variables: `""` if it is not set, undefined if that cannot be known. The default is this process's. */
  readonly variable?: ((name: string) => string | undefined) | undefined
  /** The ids of the agents that are loaded. */
  readonly agents?: ReadonlyArray<string> | undefined
  /** Globs for the files that hold the agents' hooks, or can switch them off. */
  readonly agentFiles?: (() => ReadonlyArray<string>) | undefined
  /** The variables that move the agents' own folders, as the agent has them. One that is not set is empty. */
  readonly agentFolders?: ReadonlyMap<string, string> | undefined
  /** The event is another machine's, or from the past, so what this machine has spent says nothing about it. */
  readonly isElsewhere?: boolean | undefined
  /** Why the event holds only a part of the call. */
  readonly opaque?: string | undefined
  /** The file of the team's policy, on the relay that serves it. A machine has its own copy. */
  readonly teamPolicy?: string | undefined
  /** The commands and paths of the call, as the policy reads them. They are worked out when first asked for. */
  readonly touches?: (() => Touches) | undefined
  /** Takes the commands that the event calls for. Without one, none will run. */
  readonly planner?: Planner | undefined
}

/** What a Guard does: judge events. */
export interface GuardService {
  /** The event is not yet redacted. A failure or a hang counts as an internal error, never as a decision. */
  readonly decide: (event: Event, context: GuardContext) => Effect.Effect<Decision, unknown>
  /** What an internal error means while this guard is loaded. The default is `pass`. */
  readonly onError?: (context: GuardContext) => Effect.Effect<"pass" | "deny">
  /** What `doctor` should say about it. */
  readonly check?: (context: GuardContext) => Effect.Effect<ReadonlyArray<Finding>>
}

/** An event to a decision. */
export class Guard extends Context.Tag("@hookline/core/Guard")<Guard, GuardService>() {}
