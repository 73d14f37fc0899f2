import { Host } from "@hookline/core"
import { pose, withRecord } from "@hookline/record"
import { commandText, planResume, type ResumePlan, startAgent } from "@hookline/standard"
import * as Effect from "effect/Effect"
import { type CliCommand, defineCommand } from "../command.ts"
import { argument, flag, pluginNamed, textFlag } from "../flags.ts"
import { print, say } from "../output/print.ts"

/** From here on an exit code stands for a signal, such as that of Ctrl-C. */
const firstSignalCode = 128

/** Ctrl-C belongs to the agent, so it must not keep the agent's exit code from becoming ours. */
const attend = (plan: ResumePlan) =>
  Effect.gen(function* () {
    const code = yield* startAgent(plan)
    if (plan.ifItFails && code > 0 && code < firstSignalCode) yield* say(plan.ifItFails)
    process.exitCode = code
  }).pipe(Effect.uninterruptible)

export const resume: CliCommand = defineCommand(
  {
    name: "resume",
    summary: "Go on with a session, in its own agent or another",
    details:
      "The agent starts in the session's folder, and its exit code is passed on. Another agent gets a brief that is " +
      "made from the record: the goal, the latest summary, the files changed, what failed, and the last exchange.",
    examples: ["hookline resume 5e253d5d", "hookline resume 5e253d5d --in codex", "hookline resume 5e253d5d --print"]
  },
  {
    id: argument("session", "A session's id, or its start"),
    target: textFlag("in", "AGENT", "Hand the work to this agent"),
    prints: flag("print", "Print the command, and start nothing"),
    here: flag("here", "Start the agent in the current folder"),
    source: textFlag("source", "ID", "The session's agent, where two have the same id"),
    machine: textFlag("machine", "NAME", "The session's machine, where two have the same id")
  },
  ({ id, target, prints, here, source, machine }) =>
    Effect.gen(function* () {
      if (target !== undefined) yield* pluginNamed(target)
      const plan = yield* withRecord(
        Effect.flatMap(pose({}, { source, machine }), ({ filter }) => planResume({ id, owner: filter, target, here }))
      )
      yield* Effect.forEach([...plan.notes, ...(prints ? plan.obstacles : [])], say)
      yield* prints ? print(commandText(plan, (yield* Host).platform)) : attend(plan)
    })
)
