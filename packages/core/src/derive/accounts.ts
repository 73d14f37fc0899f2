// Reports of tokens overlap. Those that do not are kept together, in an account.
import type { Event, Usage } from "../event.ts"
import { groupBy, largest } from "./lanes.ts"
import { combine, noTokens, sumUsage, type Terms, tokenFields, type UsageEntry, type UsageTotals } from "./totals.ts"

/** One reply, one turn, or what a running total gained. */
export interface Step extends UsageEntry {
  /** It sums the replies after this time, which is empty for a running total's first report. */
  readonly since?: string | undefined
}

/** Reports that can be added: those of one scope and one lane. */
export interface Account {
  readonly scope: string | undefined
  readonly steps: ReadonlyArray<Step>
  readonly total: UsageTotals
}

export const accountOf = (scope: string | undefined, steps: ReadonlyArray<Step>): Account => ({
  scope,
  steps,
  total: sumUsage(steps)
})

/** There is one for each reply, so it is written out: spreading would take most of the time of deriving tokens. */
const entryOf = (
  { id: report, time, model, usage }: Event,
  { input, output, cacheRead, cacheWrite, costUsd }: UsageTotals,
  terms: Terms & Pick<UsageEntry, "cacheWriteHour">
): UsageEntry => {
  const { provider, tier, region, prompt, cacheWriteHour } = terms
  const partial = usage?.partial || undefined
  const entry = {
    report,
    time,
    model,
    input,
    output,
    cacheRead,
    cacheWrite,
    provider,
    tier,
    region,
    partial,
    prompt,
    cacheWriteHour
  }
  return costUsd === undefined ? entry : Object.assign(entry, { costUsd })
}

/** Reports under one key only ever grow. */
const grown = (before: UsageTotals, { usage }: Event): UsageTotals => {
  const { input = 0, output = 0, cacheRead = 0, cacheWrite = 0, costUsd } = usage as Usage
  return combine(before, { input, output, cacheRead, cacheWrite, costUsd }, Math.max)
}

/** Each report of a running total adds what it has beyond the largest before it. */
const gains = (reports: ReadonlyArray<Event>): ReadonlyArray<Step> => {
  let total: UsageTotals = noTokens
  return reports.map((report, index) => {
    const before = total
    total = grown(before, report)
    const gain = combine(total, before, (a, b) => a - b)
    const { provider, tier, region } = report.usage as Usage
    return { ...entryOf(report, gain, { provider, tier, region }), since: reports[index - 1]?.time ?? "" }
  })
}

/** A reply or a turn is one entry. Its last report may leave out what an earlier one said. */
const whole = (reports: ReadonlyArray<Event>): UsageEntry => {
  const totals = reports.reduce(grown, noTokens)
  const { input, cacheRead, cacheWrite } = totals
  const said = <Name extends keyof Usage>(name: Name) => reports.findLast(({ usage }) => usage?.[name])?.usage?.[name]
  const hour = Math.min(largest(reports.map(({ usage }) => usage?.cacheWriteHour ?? 0)), cacheWrite)
  return entryOf(reports.at(-1) as Event, totals, {
    provider: said("provider"),
    tier: said("tier"),
    region: said("region"),
    prompt: said("scope") === "response" ? (said("largestPrompt") ?? input + cacheRead + cacheWrite) : undefined,
    cacheWriteHour: hour > 0 ? hour : undefined
  })
}

const keyOf = (event: Event): string => event.usage?.key ?? (event.usage?.scope === "session" ? "" : event.id)

/** A running total of cost alone restates the costs that come with tokens, so it is an account of its own. */
export const isBare = ({ usage }: Event): boolean =>
  usage?.scope === "session" && tokenFields.every((field) => usage[field] === undefined)

export const accountKeyOf = (event: Event): string =>
  `${event.usage?.scope} ${event.via} ${event.merge?.channel ?? ""} ${isBare(event)}`

/** A session's accounts, in an order that does not depend on that of its events. */
export const accountsOf = (events: ReadonlyArray<Event>): ReadonlyArray<Account> => {
  const reports = events.filter(({ type, usage }) => type === "usage.reported" && usage)
  return [...groupBy(reports, accountKeyOf)]
    .sort(([a], [b]) => (a < b ? -1 : 1))
    .map(([, own]) => {
      const scope = own[0]?.usage?.scope
      const groups = [...groupBy(own, keyOf).values()]
      return accountOf(scope, scope === "session" ? groups.flatMap(gains) : groups.map(whole))
    })
}
