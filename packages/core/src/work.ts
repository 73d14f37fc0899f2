// Deciding only says which commands an event calls for, as plain data. Running them is left to the hook's own process.
import type { EventType } from "./event.ts"

/** The events on which a command can run. The others arrive in pieces, or only in an agent's history. */
export const commandEvents: ReadonlyArray<EventType> = [
  "session.started",
  "session.ended",
  "prompt.submitted",
  "tool.requested",
  "tool.finished",
  "permission.requested",
  "turn.ended",
  "compaction.started",
  "subagent.started",
  "subagent.ended",
  "notification"
]

/** What one rule wants done about one event. */
export interface Task {
  readonly rule: string
  /** Tells the rule from one with the same id in another file. */
  readonly key: string
  /** As it is written, and as shell text that takes `files` as its arguments. A `keep_working` rule has none. */
  readonly command?: { readonly text: string; readonly script: string } | undefined
  readonly folder: string
  readonly files: ReadonlyArray<string>
  /** For a rule that waits for files to change: whether some have. */
  readonly hasChanged?: boolean | undefined
  /** What the model is told before the output. */
  readonly reason?: string | undefined
  readonly timeoutMs: number
  readonly attempts: number
  /** What a failure does to a call or a prompt. */
  readonly action: "deny" | "ask" | "pass"
  readonly givesOutput: boolean
  readonly background: boolean
  /** `hookline allow` cannot lift its denial. */
  readonly isBinding: boolean
}

/** What the policies in force want run for one event. */
export interface Work {
  readonly tasks: ReadonlyArray<Task>
  /** The agents whose own hooks should run too. */
  readonly hooksFrom: ReadonlyArray<string>
  /** The project's root. */
  readonly root: string
  /** Some rule acts at the end of a turn, and needs to know of the prompts and edits before it. */
  readonly followsTurns: boolean
  /** `binding` is a denial that `hookline allow` cannot lift. */
  readonly onError: "pass" | "deny" | "binding"
}

/** Given to guards only where commands can run: for a real hook, on the agent's own machine. */
export interface Planner {
  readonly add: (work: Work) => void
  /** By a task's key, the files that have changed since it was last satisfied. */
  readonly changed?: Readonly<Record<string, ReadonlyArray<string>>> | undefined
}
