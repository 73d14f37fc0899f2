import { expect, it } from "vitest"
import { resultBeside } from "../src/record/refusal.ts"

const reason = "Look first. (hookline rule: look)"
const rejected = "The user rejected this tool call."

it.each([
  ["deny", "denied", rejected, undefined],
  ["deny", "denied", `Hook error: ${reason}`, undefined],
  ["ask", "denied", rejected, rejected],
  ["ask", "denied", `Denied by user at the prompt: ${reason}`, "Denied by user at the prompt"],
  ["ask", "failed", "  cp: no such file:\n", "  cp: no such file:\n"],
  ["pass", "denied", rejected, rejected]
])("after %s, keeps of a %s call's error what the decision does not say: %s", (applied, outcome, error, shown) => {
  expect(resultBeside({ name: "bash", outcome, error }, { applied, rule: "look", reason }).error).toBe(shown)
})

it("keeps what a command printed that ran in spite of a denial", () => {
  const tool = { name: "bash", outcome: "denied", exitCode: 1, error: "cp: no such file" }
  expect(resultBeside(tool, { applied: "deny", rule: "look", reason }).error).toBe(tool.error)
})
