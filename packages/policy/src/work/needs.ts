import type { EventType } from "@hookline/core"
import type { PolicyLayer } from "../layers/layers.ts"
import { isNamed } from "../match/rule.ts"
import { timeoutOf } from "./timeout.ts"

/** How long one rule may keep an agent waiting at one type of event. */
export interface Need {
  readonly rule: string
  readonly type: EventType
  readonly timeoutMs: number
}

/** The needs of the rules in force, for one agent. A pause ends by itself, so paused rules count. */
export const needsOf = (layers: ReadonlyArray<PolicyLayer>, agent: string): ReadonlyArray<Need> =>
  layers
    .flatMap(({ rules, audit, pausedUntil }) => (audit && !pausedUntil ? [] : rules))
    .filter(({ run, background, mode }) => run && !background && mode !== "audit")
    .flatMap((rule) => {
      const clauses = (rule.match ?? []).filter((clause) => isNamed(clause.agent, agent))
      const types = new Set(clauses.flatMap(({ type }) => type ?? (["tool.requested"] as const)))
      return Array.from(types, (type) => ({ rule: rule.id, type, timeoutMs: timeoutOf(rule) ?? 0 }))
    })
