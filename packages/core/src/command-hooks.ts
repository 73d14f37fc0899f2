// The hooks that people have written for one agent, described so that they can run in another.
import type * as Effect from "effect/Effect"
import type { Decision } from "./decision.ts"
import type { Event, EventType } from "./event.ts"
import type { Host } from "./host.ts"
import type { Touches } from "./touches.ts"

/** One hook in an agent's settings. */
export interface CommandHook {
  /** Stands for it in the record, as a rule's id does. It quotes nothing of the command. */
  readonly name: string
  /** The file that lists it. */
  readonly file: string
  /** A repository brought it or switched it on, so it needs the user's trust. */
  readonly isFromProject: boolean
  /** The agent's own name for the event. */
  readonly event: string
  /** The events for which it runs. None if it cannot be carried over. */
  readonly types: ReadonlyArray<EventType>
  readonly matcher?: string | undefined
  /** A further condition, in the agent's own terms. */
  readonly condition?: string | undefined
  /** Shell text or, with `args`, a program. */
  readonly command: string
  readonly args?: ReadonlyArray<string> | undefined
  /** The variables that its settings add. */
  readonly env: Readonly<Record<string, string>>
  /** Those of them that a repository or a plugin sets. Trust covers these, and not the user's own. */
  readonly ownEnv?: Readonly<Record<string, string>> | undefined
  /** A folder that it expects to exist. */
  readonly dataFolder?: string | undefined
  readonly timeoutMs: number
  readonly background: boolean
  /** A failure to run denies, whatever `on_error` says. */
  readonly failsClosed: boolean
  /** Why it cannot run in other agents, why it works in none, or what of it is lost. */
  readonly flaw?: { readonly kind: "unsupported" | "broken" | "partial"; readonly reason: string } | undefined
}

/** One run of a hook, as its own agent would make it. */
export interface HookInput {
  readonly stdin: string
  readonly env: Readonly<Record<string, string>>
}

/** How a command ended. */
export interface HookOutput {
  readonly exitCode: number
  readonly stdout: string
  readonly stderr: string
}

/** What is known of an event besides its fields. */
export interface HookOccasion {
  readonly event: Event
  readonly project: string
  readonly touches: () => Touches
}

/** How to find one agent's hooks, and to speak to them as that agent does. */
export interface CommandHooks {
  /** All that the user and a project have, except hookline's own. */
  readonly list: (project: string) => Effect.Effect<ReadonlyArray<CommandHook>, never, Host>
  /** None if the hook does not match. Several for a call that this agent would have made as several. */
  readonly inputsFor: (hook: CommandHook, occasion: HookOccasion) => ReadonlyArray<HookInput>
  /** What the hook wants, in terms of the event. */
  readonly decisionOf: (hook: CommandHook, output: HookOutput, event: Event) => Decision
}
