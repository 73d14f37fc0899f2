import type { Rule } from "./format/schema.ts"

/** A rule, and the preset that it came from. */
export type LayerRule = Rule & { readonly preset?: string }

/** What a rule does: its action, and which of `context`, `rewrite`, `keep_working` and `run` it has. */
export const effectsOf = (rule: Rule): ReadonlyArray<string> => [
  ...(rule.action && !rule.run ? [rule.action] : []),
  ...(["context", "rewrite", "keep_working", "run"] as const).filter((key) => rule[key])
]

/** Whether a rule denies or asks by itself. With `run`, the action is only for when the command fails. */
export const restricts = (rule: Rule): boolean => !rule.run && (rule.action === "deny" || rule.action === "ask")

/** Whether a rule may need more than a decision: a command's result, or a look at what a turn has changed. */
export const needsWork = ({ run, keep_working, match }: Rule): boolean =>
  run !== undefined || (keep_working !== undefined && match?.some(({ path }) => path) === true)

/** Whether such a rule acts at the end of a turn, and so must know of the prompts and edits before it. */
export const actsOnTurns = (rule: Rule): boolean =>
  needsWork(rule) &&
  (rule.keep_working !== undefined || rule.match?.some(({ type }) => type?.includes("turn.ended")) === true)

/** Whether a rule has a command that can stop a call before it runs. */
export const guardsCalls = ({ run, action, background, match = [] }: Rule): boolean =>
  run !== undefined &&
  action !== "pass" &&
  !background &&
  match.some(({ type }) => type?.includes("tool.requested") ?? true)
