import type { Usage } from "@hookline/core"
import type { Observation } from "@hookline/core/adapter"
import { hashOf } from "@hookline/core/support"
import { makeLimitReader } from "./rate-limits.ts"
import type { Entry, Line, Tokens } from "./rollout.ts"

type Read = (entry: Entry, line: Line) => ReadonlyArray<Observation>

type Terms = Pick<Usage, "provider" | "tier">

const tierOf = (name: string | undefined): Usage["tier"] =>
  /^(default|auto|standard)$/.test(name ?? "") ? undefined : (name as Usage["tier"])

/** `input_tokens` includes the cached ones, and `output_tokens` the reasoning. */
const report = (key: string, tokens: Tokens, terms: Terms): Observation => {
  const { input_tokens: all, cached_input_tokens: cacheRead, cache_write_input_tokens: cacheWrite } = tokens
  const input = all && Math.max(0, all - (cacheRead ?? 0) - (cacheWrite ?? 0))
  const usage: Usage = { scope: "response", key, input, output: tokens.output_tokens, cacheRead, cacheWrite, ...terms }
  return { type: "usage.reported", usage }
}

/** Reads one rollout's tokens. */
export interface UsageReader {
  /** Takes every line, since earlier ones say who serves the replies, and in which tier. */
  readonly note: (entry: Entry) => void
  /** By the kind of line. */
  readonly readers: Readonly<Record<string, Read>>
}

/** Running totals are never used, since a fork starts from its original's. */
export const makeUsageReader = (): UsageReader => {
  let terms: Terms = {}
  let hasRecords = false
  let total: number | undefined
  const note: UsageReader["note"] = ({ model_provider, service_tier, thread_settings: settings }) => {
    const provider = settings?.model_provider_id ?? model_provider ?? terms.provider
    // The settings are written whole, so a tier that they lack has been switched off.
    terms = { provider, tier: tierOf(settings ? settings.service_tier : (service_tier ?? terms.tier)) }
  }
  const limitsIn = makeLimitReader()
  // Older versions have only this, and repeat it whenever the rate limits change.
  const counted: Read = ({ info: { total_token_usage: sum, last_token_usage: last } = {} }, { turn, subagent }) => {
    if (hasRecords || !last || sum?.total_tokens === total) return []
    total = sum?.total_tokens
    return [report(hashOf(turn ?? subagent, sum), last, terms)]
  }
  const readers: UsageReader["readers"] = {
    thread_settings_applied: () => [],
    token_usage_record: ({ response_id, usage }, { turn }) => {
      hasRecords = true
      return usage ? [report(hashOf(turn, response_id, usage), usage, terms)] : []
    },
    token_count: (entry, line) => [...counted(entry, line), ...limitsIn(entry, line)]
  }
  return { note, readers }
}
