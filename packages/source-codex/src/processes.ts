// A command that outlasts its first wait goes on under a process id. The model then waits for it, or types into it,
// with `write_stdin`, and the last of those has the command's exit code.
import { exitResult } from "@hookline/core"
import { fieldsOf, type Observation } from "@hookline/core/adapter"
import type { PlacedCall } from "./naming.ts"
import type { Ending } from "./results.ts"
import { isPoll } from "./tools.ts"

/** A call's result as an observation. */
export const finished = ({ tool, cwd }: PlacedCall, { presumed, process: _, ...end }: Ending): Observation => ({
  type: "tool.finished",
  cwd,
  tool: { ...tool, ...end },
  merge: { presumed }
})

interface Running {
  readonly call: PlacedCall
  readonly since: number
  output: string
  /** The model has sent it Ctrl-C. */
  isStopped?: boolean
}

export interface Processes {
  /** What a call's end says about that call, and about any command that it waited for. `now` is in milliseconds. */
  readonly settle: (call: PlacedCall, end: Ending, now: number) => ReadonlyArray<Observation>
  /** The call that started a command which had not ended. */
  readonly find: (isWanted: (call: PlacedCall) => boolean) => PlacedCall | undefined
}

/** A server can print without end, and the cause of a failure comes last. */
const longestOutput = 100_000

/** Follows one rollout's commands. `reportsCommands` is whether Codex writes an item for each one that ends. */
export const makeProcesses = (reportsCommands: () => boolean): Processes => {
  const running = new Map<string, Running>()

  const ofInput = (call: PlacedCall, end: Ending, now: number): ReadonlyArray<Observation> => {
    const { session_id: id, chars } = fieldsOf(call.tool.input)
    const command = running.get(String(id))
    const { exitCode, durationMs, output = end.error ?? "" } = end
    const wasHeard = exitCode !== undefined || end.process !== undefined
    const typed = finished(call, wasHeard ? { outcome: "ok", output, durationMs } : end)
    // Waiting counts only when it fails, or when it alone shows that a command did.
    const isLost = !command && Boolean(exitCode) && !reportsCommands()
    const own = isLost || end.presumed === "failed" ? [finished(call, end)] : isPoll(call.tool) ? [] : [typed]
    if (!command) return own
    if (end.outcome === "cancelled")
      return [...own, finished(command.call, { outcome: "unknown", presumed: "cancelled", output: command.output })]
    if (wasHeard) command.output = (command.output + output).slice(-longestOutput)
    command.isStopped ||= String(chars).includes("\u0003")
    if (exitCode === undefined) return own
    running.delete(String(id))
    const stopped = command.isStopped && exitCode !== 0 && ({ outcome: "cancelled" } as const)
    const took = now >= command.since ? now - command.since : undefined
    return [...own, finished(command.call, { ...exitResult(exitCode, command.output), ...stopped, durationMs: took })]
  }

  return {
    settle: (call, end, now) => {
      if (call.tool.name === "write_stdin") return ofInput(call, end, now)
      if (end.process === undefined) return [finished(call, end)]
      running.set(end.process, { call, since: now - (end.durationMs ?? 0), output: end.output ?? "" })
      return [finished(call, { ...end, durationMs: undefined })]
    },
    find: (isWanted) => [...running.values()].findLast(({ call }) => isWanted(call))?.call
  }
}
