// What the system says of the processes that ran hooks.
import { readFileSync } from "node:fs"
import { unlessThrown } from "@hookline/core/support"
import { hasProperty } from "effect/Predicate"

/** The fields after a process's name. Only Linux has them. */
const statOf = (pid: number): ReadonlyArray<string> | undefined =>
  unlessThrown(() =>
    readFileSync(`/proc/${pid}/stat`, "latin1")
      .replace(/^.*\) /s, "")
      .split(" ")
  )

/** Tells one container's process ids from another's. The launcher makes the same mark. */
export const bootMark = (): string => statOf(1)?.[19] ?? "-"

/** Whether a process runs. One that has ended, and that its parent has yet to collect, does not. */
export const isRunning = (pid: number): boolean => {
  try {
    process.kill(pid, 0)
  } catch (error) {
    return hasProperty(error, "code") && error.code === "EPERM"
  }
  return statOf(pid)?.[0] !== "Z"
}
