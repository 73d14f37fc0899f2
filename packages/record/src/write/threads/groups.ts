import type { History } from "@hookline/core"
import type { UnitJob } from "@hookline/store"

/** A file costs about as much to open as this many bytes do to read. */
const bytesPerUnit = 8 * 1024
const workPerGroup = 1024 * 1024

/** Units of one history that follow each other. */
export interface Group {
  /** Undefined for a history that only this thread has. */
  readonly plugin: string | undefined
  readonly jobs: Array<UnitJob>
  /** In bytes. */
  work: number
}

/** Puts small units together, so that a thread takes and hands over many at once. */
export const groupsOf = (
  jobs: ReadonlyArray<UnitJob>,
  pluginOf: (history: History) => string | undefined
): ReadonlyArray<Group> => {
  const groups: Array<Group> = []
  for (const job of jobs) {
    const [last, plugin, work] = [groups.at(-1), pluginOf(job.history), job.unit.bytes + bytesPerUnit]
    if (last && last.plugin === plugin && last.work < workPerGroup) {
      last.jobs.push(job)
      last.work += work
    } else groups.push({ plugin, jobs: [job], work })
  }
  return groups
}
