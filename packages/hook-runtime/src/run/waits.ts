// How long each of an agent's hooks must be allowed to take, for the commands that may run from it.
import type { EventType, TranslatorService } from "@hookline/core"
import type { CommandHook } from "@hookline/core/adapter"
import { hookTimeoutSeconds } from "@hookline/core/install"
import type { Need } from "@hookline/policy"
import { isAwaited, marginSeconds, occasionsOf } from "./occasions.ts"

/** A hook whose usual timeout is too short. */
export interface LongHook {
  readonly event: string
  readonly neededSeconds: number
  /** What to install. Some agents want a hook approved again when that changes, so it leaves room for later edits. */
  readonly waitSeconds: number
  readonly rules: ReadonlyArray<string>
}

const stepSeconds = 900
/** One agent's timer overflows at 24 days. */
const longestSeconds = 86_400
const decidingSeconds = 2

/** Rules run in turn, and then the borrowed hooks all at once. */
export const longHooks = (
  translator: TranslatorService,
  needs: ReadonlyArray<Need>,
  borrowed: ReadonlyArray<CommandHook>
): ReadonlyArray<LongHook> =>
  Object.entries(translator.hooks).flatMap(([event, hook]) => {
    const types = occasionsOf(translator, hook).filter((type) =>
      isAwaited(type, hook.enforces.includes("keep-working"))
    )
    const isAt = (type: EventType) => types.includes(type)
    const [rules, hooks] = [
      needs.filter(({ type }) => isAt(type)),
      borrowed.filter((each) => !each.background && each.types.some(isAt))
    ]
    const millis = rules.reduce(
      (sum, { timeoutMs }) => sum + timeoutMs,
      Math.max(0, ...hooks.map(({ timeoutMs }) => timeoutMs))
    )
    const neededSeconds = Math.min(longestSeconds, Math.ceil(millis / 1000) + marginSeconds + decidingSeconds)
    if (neededSeconds <= hookTimeoutSeconds) return []
    const names = new Set([...rules.map(({ rule }) => rule), ...hooks.map(({ name }) => name)])
    return {
      event,
      neededSeconds,
      waitSeconds: Math.ceil(neededSeconds / stepSeconds) * stepSeconds,
      rules: [...names]
    }
  })
