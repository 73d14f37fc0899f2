// Carries out one event's plan: the rules' commands in their order, and then other agents' hooks, all at once.
import { type Decision, pass } from "@hookline/core"
import { combineDecisions, enforceable, type Task } from "@hookline/core/adapter"
import { Home } from "@hookline/home"
import * as Effect from "effect/Effect"
import type { DecideContext } from "../decide/guards.ts"
import { dialectOf } from "./borrowed.ts"
import { type Errand, sendOff } from "./detached.ts"
import { ancestryVariable, type Job, type Patience, runJob } from "./job.ts"
import { addNote, type Note, readProgress } from "./notes.ts"
import type { BorrowedHook, Plan } from "./plan.ts"
import { afterFault, isFault, ruleMark, signed, verdictOf } from "./verdicts.ts"

/** As often as Claude Code lets a hook send it back. */
const hookAttempts = 8

/** Agents cut longer context, and keep its start. */
const room = { each: 4000, all: 8000 }

const jobOfTask = ({ rule, command, files, folder, timeoutMs }: Task, { event }: Plan): ReadonlyArray<Job> =>
  command ? [{ rule, ...command, args: files, folder, timeoutMs, stdin: `${JSON.stringify(event)}\n`, env: {} }] : []

const jobsOfHook = ({ hook, inputs }: BorrowedHook, { root }: Plan): ReadonlyArray<Job> => {
  const { name: rule, command, args, timeoutMs, dataFolder } = hook
  const words = args ? { script: 'exec "$@"', args: [command, ...args] } : { script: command, args: [] }
  const text = [command, ...(args ?? [])].join(" ")
  return inputs.map((input) => ({ rule, text, ...words, ...input, folder: root, timeoutMs, dataFolder }))
}

/** What the commands of a plan want, together. `script` starts a process for those that no one waits for. */
export const perform = (
  plan: Plan,
  patience: Patience,
  script: string
): Effect.Effect<Decision, never, DecideContext> =>
  Effect.gen(function* () {
    const [{ event, onError }, { runs }, clock] = [plan, yield* Home, yield* Effect.clock]
    const isEnd = event.type === "turn.ended"
    const note = (what: Note) => isEnd && addNote(runs, event, what, clock.unsafeCurrentTimeMillis())
    note({ is: "end" })
    const { sentBack } = isEnd ? readProgress(runs, event) : { sentBack: () => 0 }
    const ancestors = process.env[ancestryVariable]?.split("\n") ?? []
    const tasks = plan.tasks.filter(({ rule, hasChanged }) => hasChanged !== false && !ancestors.includes(rule))
    const hooks = plan.hooks.filter(({ hook }) => !ancestors.includes(hook.name))
    const waits = ({ background }: { readonly background: boolean }) => plan.isAwaited && !background
    const share = Math.min(room.each, Math.floor(room.all / (tasks.length + hooks.length)))

    /** Without a count that reaches the disk, only the agent's own flag can end the loop. */
    const counted = (decision: Decision, rule: string, key: string, attempts: number): Decision => {
      if (!decision.keepWorking) return decision
      if (sentBack(key) < attempts && (note({ is: "sent", key }) || event.continued === false)) return decision
      return { ...pass, notice: `hookline: Rule ${rule} still fails, and the agent is not sent back again.` }
    }

    const ofTask = (task: Task) =>
      Effect.gen(function* () {
        const { rule, key, attempts } = task
        const [job] = jobOfTask(task, plan)
        if (!job) {
          note({ is: "passed", key })
          const demand = { ...pass, rule, keepWorking: `${task.reason} ${ruleMark}${rule})` }
          return sentBack(key) > 0 ? pass : counted(demand, rule, key, attempts)
        }
        const result = yield* runJob(job, event, patience)
        if (result.exitCode === 0) note({ is: "passed", key })
        return counted(verdictOf(task, result, event, onError, share), rule, key, attempts)
      })

    const ofHook = (borrowed: BorrowedHook) =>
      Effect.gen(function* () {
        const [{ hook }, dialect] = [borrowed, yield* dialectOf(borrowed.agent)]
        const decisions = yield* Effect.forEach(jobsOfHook(borrowed, plan), (job) =>
          Effect.map(runJob(job, event, patience), (result) => {
            const wanted = hook.failsClosed && onError === "pass" ? "deny" : onError
            if (isFault(result) && (result.exitCode !== 0 || wanted !== "pass"))
              return afterFault(event, hook.name, result.fault, wanted)
            return signed(
              dialect?.decisionOf(hook, { ...result, exitCode: result.exitCode ?? 1 }, event) ?? pass,
              hook.name,
              share
            )
          })
        )
        return counted(combineDecisions(decisions), hook.name, hook.name, hookAttempts)
      })

    // Only a pass clears this, so a run that is interrupted or cut off is made again.
    for (const { key } of tasks.filter(waits)) note({ is: "failed", key })
    const decisions: Array<Decision> = []
    const isDenied = () => decisions.some(({ action }) => action === "deny")
    for (const task of tasks.filter(waits)) if (!isDenied()) decisions.push(yield* ofTask(task))
    const awaited = isDenied() ? [] : hooks.filter(({ hook }) => waits(hook))
    decisions.push(...(yield* Effect.forEach(awaited, ofHook, { concurrency: "unbounded" })))
    const jobs: Errand["jobs"] = [
      ...tasks.flatMap((task) =>
        waits(task) ? [] : jobOfTask(task, plan).map((job) => ({ ...job, key: isEnd ? task.key : undefined }))
      ),
      ...hooks.flatMap((borrowed) => (waits(borrowed.hook) ? [] : jobsOfHook(borrowed, plan)))
    ]
    if (jobs.length > 0 && !isDenied()) yield* sendOff({ event, jobs }, script)
    const wanted = combineDecisions(decisions)
    // An agent that would ask at a later hook runs no command there, and would have nothing to ask.
    return wanted.action === "ask" && !plan.canAsk ? { ...wanted, ...enforceable(wanted, ["deny"]) } : wanted
  })
