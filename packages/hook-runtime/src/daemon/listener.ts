import type * as Effect from "effect/Effect"
import type { DecideContext } from "../decide/guards.ts"
import type { Ruling } from "../decide/request.ts"

/** What the daemon does for hooks, however they reach it. */
export interface Desk {
  readonly build: string
  readonly script: string
  /** Puts off the idle end, and sees to it that a drain follows. */
  readonly noteWork: () => void
  /** With no ruling, the hook has a new process decide, and that starts the next daemon. */
  readonly decide: (bytes: Uint8Array) => Promise<Ruling | undefined>
  /** The variables that belong in a record, if there are outside plugins and they load. */
  readonly variables: () => Promise<ReadonlyArray<string> | undefined>
}

/** The files in the home that lead hooks to a daemon. */
interface Signpost {
  readonly isOurs: () => boolean
  readonly files: ReadonlyArray<string>
}

/** The way by which hooks reach the daemon. */
export interface Listener {
  /** Whether a daemon of this build answers already. */
  readonly isTaken: (desk: Pick<Desk, "build">) => Effect.Effect<boolean, never, DecideContext>
  readonly listen: (desk: Desk) => Effect.Effect<Signpost, unknown, DecideContext>
}
