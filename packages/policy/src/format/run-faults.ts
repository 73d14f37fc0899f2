import type { Fault } from "@hookline/core/support"
import { scriptOf } from "../work/script.ts"
import { timeoutOf } from "../work/timeout.ts"
import type { Rule } from "./schema.ts"

type Check = readonly [isWrong: unknown, key: keyof Rule, message: string, suggestion: string]

const withoutRun = (rule: Rule): ReadonlyArray<Check> =>
  (["timeout", "attempts", "output", "background"] as const).map((key) => [
    rule[key] !== undefined,
    key,
    `"${key}" is about a command, and this rule has none.`,
    'Add "run", or take it out.'
  ])

const withRun = (rule: Rule, run: string): ReadonlyArray<Check> => {
  const { attempts = 0, action, background, match = [] } = rule
  const hasNoFiles = ({ type, path }: (typeof match)[number]) =>
    type?.every((each) => !/^(tool|permission)\./.test(each) && !(each === "turn.ended" && path))
  const script = scriptOf(run)
  return [
    [run.trim() === "", "run", '"run" is empty.', "Give it a command, or remove it."],
    [
      script === undefined,
      "run",
      "{files} is inside quotes, eval, a function or a here-document, or after shift, set or sh -c, where a file's name could be lost or read as code.",
      `Make it a word of its own, as in: sh -c 'fmt "$@"' sh {files}`
    ],
    [
      script !== undefined && script !== run && match.some(hasNoFiles),
      "run",
      "{files} stands for nothing at this type of event.",
      'Match a tool, or turn.ended with a "path".'
    ],
    [/(?<!\$)\{file\}/.test(run), "run", "{file} stands for nothing.", "Write {files}."],
    [!timeoutOf(rule), "timeout", `"${rule.timeout}" is no timeout.`, "Write it as in 30s or 5m, up to 12h."],
    [
      !Number.isInteger(attempts) || attempts < 0,
      "attempts",
      '"attempts" must be a whole number.',
      "Write it as in 3."
    ],
    [action === "allow", "action", "A command that fails never approves a call.", 'Use "deny" or "ask".'],
    [rule.rewrite, "rewrite", 'A rule cannot have both "run" and "rewrite".', "Make two rules."],
    [
      rule.keep_working,
      "keep_working",
      'A rule cannot have both "run" and "keep_working".',
      'Put the text in "reason".'
    ],
    [
      background && ((action ?? "pass") !== "pass" || rule.output),
      "background",
      "A command in the background is only recorded.",
      'Take "background" out, or else "action" and "output".'
    ]
  ]
}

/** What is wrong with a rule's `run` and the keys that go with it. */
export const runFaults = (rule: Rule, path: Fault["path"]): ReadonlyArray<Fault> =>
  (rule.run === undefined ? withoutRun(rule) : withRun(rule, rule.run)).flatMap(
    ([isWrong, key, message, suggestion]) => (isWrong ? { path: [...path, key], message, suggestion } : [])
  )
