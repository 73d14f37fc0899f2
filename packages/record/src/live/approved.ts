// No hook says that a call was approved. A command that has started below its agent's process since the question does.
import type { Moment } from "@hookline/core/derive"
import type { RunningProcess } from "@hookline/hook-runtime"

/** `ps` counts whole seconds. */
const slackMs = 1000

/** The parts of a command that no shell would quote anew, and that are long enough to tell it from others. */
const fragmentsOf = (command: string): ReadonlyArray<string> =>
  command
    .split(/\[REDACTED\]|[^\w ./=:,@%+-]/)
    .map((part) => part.trim())
    .filter((part) => part.length >= 6)

const isBelow = (process: RunningProcess, pid: number, byId: ReadonlyMap<number, RunningProcess>): boolean => {
  let above: RunningProcess | undefined = process
  for (let depth = 0; above && depth < 32; depth++) {
    if (above.parent === pid) return true
    above = byId.get(above.parent)
  }
  return false
}

/** When the command that an agent has asked about was started, if it runs. */
export const startOf = (
  { event }: Pick<Moment, "event">,
  command: string,
  agent: number,
  processes: ReadonlyArray<RunningProcess>
): number | undefined => {
  const [askedAt, fragments] = [Date.parse(event.time), fragmentsOf(command)]
  const byId = new Map(processes.map((one) => [one.pid, one]))
  const found = processes.find(
    (one) =>
      one.startedAt >= askedAt - slackMs &&
      fragments.some((fragment) => one.command.includes(fragment)) &&
      isBelow(one, agent, byId)
  )
  return found && Math.max(found.startedAt, askedAt)
}
