import { runInThisContext } from "node:vm"
import { uptimeMs } from "@hookline/core/support"

const workName = "hooklineTimedWork"

/** Throws if synchronous work takes too long. A hook that times out lets the call through, and only `vm` can interrupt. */
export const withDeadline = <A>(millis: number, work: () => A): A => {
  // A script sees only globals. A context of its own would take longer to make than most work does.
  Reflect.set(globalThis, workName, work)
  try {
    return runInThisContext(`${workName}()`, { timeout: millis })
  } finally {
    Reflect.deleteProperty(globalThis, workName)
  }
}

const matchingMillis = 700

export const tooSlow = "it names too many paths to judge in time"

/** Less work than this is never late, however long a busy machine takes over it. */
const freeWork = 20_000

/** A deadline for many small steps, which ask it as they go. */
export const makeClock = (): { readonly isLate: (work?: number) => boolean; readonly ranOut: () => boolean } => {
  let [done, end, ranOut] = [0, Number.POSITIVE_INFINITY, false]
  return {
    isLate: (work = 1) => {
      done += work
      if (ranOut || done < freeWork) return ranOut
      end = Math.min(end, uptimeMs() + matchingMillis)
      ranOut = uptimeMs() > end
      return ranOut
    },
    ranOut: () => ranOut
  }
}
