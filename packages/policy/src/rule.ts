import type { Rule } from "./format/schema.ts"

/** A rule, and the preset that it came from. */
export type LayerRule = Rule & { readonly preset?: string }

/** What a rule does: its action, and which of `context`, `rewrite` and `keep_working` it has. */
export const effectsOf = (rule: Rule): ReadonlyArray<string> => [
  ...(rule.action ? [rule.action] : []),
  ...(["context", "rewrite", "keep_working"] as const).filter((key) => rule[key])
]

/** Whether a rule denies or asks. */
export const restricts = (rule: Rule): boolean => rule.action === "deny" || rule.action === "ask"
