// What the system says of the processes that ran hooks.
import { readFileSync } from "node:fs"
import { unlessThrown } from "@hookline/core/support"
import * as Effect from "effect/Effect"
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

/** A process, with its start in epoch milliseconds. That may be up to a second late. */
export interface RunningProcess {
  readonly pid: number
  readonly parent: number
  readonly startedAt: number
  readonly command: string
}

/** The processes in what `ps` prints. An age is written as `[[days-]hours:]minutes:seconds`. */
export const processesIn = (listing: string, now: number): ReadonlyArray<RunningProcess> =>
  Array.from(listing.matchAll(/^ *(\d+) +(\d+) +(?:(?:(\d+)-)?(\d+):)?(\d+):(\d+) (.*)$/gm), (match) => {
    const [pid = 0, parent = 0, days = 0, hours = 0, minutes = 0, seconds = 0] = match
      .slice(1, 7)
      .map((part) => Number(part ?? 0))
    const ageMs = 1000 * (((days * 24 + hours) * 60 + minutes) * 60 + seconds)
    return { pid, parent, startedAt: now - ageMs, command: match[7] ?? "" }
  })

/** The processes that run now. There are none on a system without `ps`. */
export const runningProcesses: Effect.Effect<ReadonlyArray<RunningProcess>> = Effect.async((resume) => {
  const args = ["-A", "-ww", ...["pid=", "ppid=", "etime=", "args="].flatMap((column) => ["-o", column])]
  const options = { timeout: 5000, maxBuffer: 2 ** 26, windowsHide: true }
  process
    .getBuiltinModule("node:child_process")
    .execFile("/bin/ps", args, options, (_, listing) => resume(Effect.succeed(processesIn(listing, Date.now()))))
})
