// An agent retells what the policy decided, and may say that the user did it. A row tells it once, in the policy's words.
import type { RecordedDecision, Tool } from "@hookline/core"

/** The agent is told the rule along with the reason. A reader has it just before. */
export const withoutRule = (text: string, rule: string | undefined): string =>
  text.replace(` (hookline rule: ${rule})`, "").replace(`(hookline rule: ${rule})`, "").trim()

/** What a call's output and error add to the decision that is shown above them. */
export const resultBeside = (tool: Tool, decision: RecordedDecision | undefined): Pick<Tool, "output" | "error"> => {
  const { outcome, exitCode, output, error } = tool
  if (decision?.applied !== "deny" && decision?.applied !== "ask") return { output, error }
  const { applied, reason, rule } = decision
  // A command with an exit code ran in spite of the denial, and what it printed is its own.
  if (applied === "deny" && outcome === "denied" && exitCode === undefined) return {}
  const added = (text: string | undefined) => {
    const rest = text && withoutRule(reason ? text.replace(reason, "") : text, rule)
    return rest === text?.trim() ? text : rest?.replace(/:$/, "")
  }
  return { output: added(output), error: added(error) }
}
