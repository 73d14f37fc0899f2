// A reader that comes right after a turn must not miss its tokens, whether or not the drain has got to them.
import type { FileError } from "@hookline/core"
import { Host } from "@hookline/core"
import { Home, type Services, unlessLocked } from "@hookline/home"
import type { Store, StoreError } from "@hookline/store"
import * as Context from "effect/Context"
import * as Effect from "effect/Effect"
import { tell } from "../notices.ts"
import type { Recorder } from "../write/recorder.ts"
import { followHistories, markQuietHistories } from "./follow.ts"
import { liveFiles } from "./presence.ts"
import { saveTally } from "./tally.ts"

/** For a program that has left out the agents' histories, so as to start sooner: how Node starts one that follows them. */
export class Follower extends Context.Reference<Follower>()("@hookline/record/Follower", {
  defaultValue: (): ReadonlyArray<string> | undefined => undefined
}) {}

const followElsewhere = (args: ReadonlyArray<string>) =>
  Effect.flatMap(Effect.all([Home, Host]), ([{ root }, { env }]) =>
    Effect.async<boolean>((resume, signal) => {
      const options = { env: { ...env, HOOKLINE_HOME: root }, stdio: "ignore", windowsHide: true, signal } as const
      process
        .getBuiltinModule("node:child_process")
        .spawn(process.execPath, args, options)
        .on("error", () => resume(Effect.succeed(false)))
        .on("exit", (code) => resume(Effect.succeed(code === 0)))
    })
  ).pipe(
    Effect.flatMap((isDone) =>
      isDone ? Effect.void : tell("The last turn's tokens may be missing. `hookline doctor` says why.")
    )
  )

type Following = Effect.Effect<void, FileError | StoreError, Recorder | Services>

const follow: Following = Effect.flatMap(Follower, (args) => (args ? followElsewhere(args) : followHistories))

const hasEndedTurn = Effect.map(liveFiles, (files) => files.some(({ ending }) => ending === "ended"))

/** Follows the histories that are due, if a turn has ended in any, or may have ended without a hook. */
export const catchUpOnHistories: Following = Effect.flatMap(
  Effect.all([markQuietHistories, hasEndedTurn]),
  (reasons) => (reasons.includes(true) ? follow : Effect.void)
)

/** For a server, which leaves the turns that a hook has ended to that hook's drain. */
export const catchUpOnQuietSessions: Following = Effect.asVoid(Effect.whenEffect(follow, markQuietHistories))

/** For a server that owns the spool, and so stands in for the hooks' drains. */
export const catchUpOnEndedTurns: Effect.Effect<void, FileError | StoreError, Recorder | Services | Store> =
  Effect.flatMap(Home, ({ followLock }) =>
    Effect.asVoid(Effect.whenEffect(unlessLocked(followLock, Effect.zipRight(follow, saveTally)), hasEndedTurn))
  )
