// What a command's result means for the agent, by the event that it ran for.
import { type Decision, type Event, isCallRequest, pass } from "@hookline/core"
import type { Task, Work } from "@hookline/core/adapter"
import type { Result } from "./execute.ts"
import { endOf, startOf } from "./output.ts"

/** Is in all that a rule tells the model. */
export const ruleMark = "(hookline rule: "

const isRefusable = (event: Event): boolean => isCallRequest(event) || event.type === "prompt.submitted"

/** Stops what is about to happen, sends back an agent that wants to stop, and otherwise tells the model. */
const objection = (event: Event, rule: string, text: string, action: Task["action"], isBinding: boolean): Decision => {
  if (action === "pass") return pass
  if (event.type === "turn.ended") return { ...pass, rule, keepWorking: text }
  if (!isRefusable(event)) return { ...pass, rule, context: text }
  const verdict = { action, rule, reason: text }
  return isBinding ? { ...verdict, binding: verdict } : verdict
}

/** Whether a result is no verdict. A command that said no has been heard, whatever it left running. */
export const isFault = (result: Result): result is Result & { readonly fault: string } =>
  result.fault !== undefined && [undefined, 0, 126, 127].includes(result.exitCode)

/** What `on_error` wants after a fault. At the end of a turn the user is told, who would take silence for a pass. */
export const afterFault = (
  event: Event,
  rule: string,
  fault: string,
  onError: Work["onError"],
  output = ""
): Decision => {
  if (onError === "pass")
    return event.type === "turn.ended" ? { ...pass, notice: `hookline: The command of rule ${rule} ${fault}.` } : pass
  const text = `The command of rule ${rule} ${fault}, and the policy does not let that pass. ${ruleMark}on_error)`
  return objection(event, "on_error", [text, output].filter(Boolean).join("\n"), "deny", onError === "binding")
}

/** What a rule makes of its command's result. The model gets at most `room` characters of output. */
export const verdictOf = (
  task: Task,
  result: Result,
  event: Event,
  onError: Work["onError"],
  room: number
): Decision => {
  const { rule, reason, command, action, isBinding } = task
  const output = endOf(result.output, room)
  if (isFault(result) && (result.exitCode !== 0 || onError !== "pass"))
    return afterFault(event, rule, result.fault, action === "pass" ? "pass" : onError, endOf(result.output, 500))
  if (result.exitCode === 0) {
    const context = task.givesOutput ? endOf(result.stdout, room) : ""
    return context ? { ...pass, rule, context } : pass
  }
  const failed = `\`${command?.text.trim().replace(/\n.*/s, " ...").slice(0, 200)}\` failed with exit code ${result.exitCode}.`
  const heading = reason?.trim() ?? (isRefusable(event) && output ? undefined : failed)
  const text = heading
    ? [`${heading} ${ruleMark}${rule})`, output].filter(Boolean).join("\n")
    : `${output} ${ruleMark}${rule})`
  return objection(event, rule, text, action, isBinding)
}

/** As much as Claude Code takes from one hook. Instructions have their gist at the start. */
const contextCharacters = 10_000

/** A hook's decision with its name, and with no complaint longer than `room`. */
export const signed = (decision: Decision, rule: string, room: number): Decision => {
  const sign = (text: string | undefined) => text && `${endOf(text, room)} ${ruleMark}${rule})`
  const { reason, keepWorking, context } = decision
  return {
    ...decision,
    rule,
    reason: sign(reason),
    keepWorking: sign(keepWorking),
    context: context && startOf(context, contextCharacters)
  }
}
