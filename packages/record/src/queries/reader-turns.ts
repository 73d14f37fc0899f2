// Nothing can stop a statement of SQLite, so whoever shares a process with a heavy question waits for it.
import type { NonEmptyReadonlyArray } from "effect/Array"
import * as Effect from "effect/Effect"
import * as Exit from "effect/Exit"
import type * as Scope from "effect/Scope"
import type { Job } from "./reader-jobs.ts"
import { ping, type Send } from "./reader-process.ts"

/** Lets each name do only so much at once. The rest waits, and keeps no other name waiting. */
export const makeTurns = (
  atOnce: number
): ((name: string) => <A, E, R>(work: Effect.Effect<A, E, R>) => Effect.Effect<A, E, R>) => {
  const turns = new Map<string, Effect.Semaphore>()
  return (name) => {
    const turn = turns.get(name) ?? Effect.unsafeMakeSemaphore(atOnce)
    turns.set(name, turn)
    return turn.withPermits(1)
  }
}

/** Fewer than a process has connections to PostgreSQL. */
const jobsAtOnce = 4

/** Keeps all of an asker's jobs in one process, so that the others stay free. */
export const shareProcesses = (
  processes: NonEmptyReadonlyArray<Send>
): Effect.Effect<(asker: string) => Send, never, Scope.Scope> =>
  Effect.map(Effect.scope, (scope) => {
    const inTurn = makeTurns(jobsAtOnce)
    /** Those with jobs under way, in the order in which they began. */
    const busy = new Map<string, { readonly send: Send; jobs: number }>()
    /** An idle one, or else the one that has been busy for the shortest time. */
    const freest = (): Send => {
      const taken = new Set(Array.from(busy.values(), ({ send }) => send))
      return processes.find((send) => !taken.has(send)) ?? [...taken].at(-1) ?? processes[0]
    }
    const enter = (asker: string) =>
      Effect.sync(() => {
        const seat = busy.get(asker) ?? { send: freest(), jobs: 0 }
        busy.set(asker, seat)
        seat.jobs++
        return seat
      })
    return (asker) =>
      <A>(job: Job) =>
        Effect.acquireUseRelease(
          enter(asker),
          ({ send }) => inTurn(asker)(send<A>(job)),
          (seat, exit) => {
            const leave = Effect.sync(() => {
              if (--seat.jobs === 0) busy.delete(asker)
            })
            if (!Exit.isInterrupted(exit)) return leave
            // A job that was given up may still be running.
            const free = Effect.ignore(Effect.interruptible(seat.send(ping)))
            return Effect.asVoid(Effect.forkIn(Effect.ensuring(free, leave), scope))
          }
        )
  })
