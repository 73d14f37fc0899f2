// A row keeps all that its price depends on, and no price, so new prices apply to old rows.
import type { DerivedSession, Event } from "@hookline/core"
import { groupBy, totalTokens, type UsageEntry } from "@hookline/core/derive"
import { bounded, column, key, millisOf } from "./rows.ts"
import { quarterMs } from "./tallies.ts"
import { writeTerms } from "./terms.ts"

const firstEvents = (things: ReadonlyArray<ReadonlyArray<Event>>): ReadonlyArray<Event> =>
  things.flatMap(([first]) => first ?? [])

/** The work of the turns after the last report, or all if there is none. A child's tokens may be in its parent's. */
const unreportedTurns = (session: DerivedSession, reports: ReadonlyArray<Event>): ReadonlyArray<Event> => {
  const { usage, prompts, calls, messages, parentSession } = session
  const lastReport = reports.at(-1)?.time ?? ""
  const hasTokens = usage.some((entry) => totalTokens(entry) > 0)
  const isLater = (events: ReadonlyArray<Event>) => events.every(({ time }) => time > lastReport)
  const since = hasTokens ? prompts.find(isLater)?.[0]?.time : parentSession ? undefined : ""
  if (since === undefined) return []
  return firstEvents([...calls.map(({ events }) => events), ...messages]).filter(({ time }) => time >= since)
}

/** The calls that started subagents of which nothing was seen, unless a total takes their tokens in. */
const unseenSubagents = ({ calls, timeline }: DerivedSession, reports: ReadonlyArray<Event>): ReadonlyArray<Event> =>
  timeline.events.some(({ subagent }) => subagent) || reports.some(({ usage }) => usage?.scope !== "response")
    ? []
    : firstEvents(calls.flatMap(({ events, outcome }) => (outcome === "ok" ? [events] : []))).filter(
        ({ tool }) => tool?.kind === "subagent"
      )

/** The first work in each quarter hour that no report of tokens speaks of. */
const unreportedWork = (session: DerivedSession): ReadonlyArray<Event> => {
  const reports = session.timeline.events.filter(({ type }) => type === "usage.reported")
  const work = [...unreportedTurns(session, reports), ...unseenSubagents(session, reports)]
  return firstEvents([...groupBy(work, ({ time }) => Math.floor(Date.parse(time) / quarterMs)).values()])
}

const gapAt = ({ time, model }: Event): Omit<UsageEntry, "report"> => ({
  ...{ time, model, input: 0, output: 0, cacheRead: 0, cacheWrite: 0 },
  partial: true
})

/**
 * The entries that are single requests of a conversation, at a known time. An advisor's request has the time of the
 * reply that it serves, and less from the cache.
 */
const requestsAmong = (
  entries: ReadonlyArray<UsageEntry>,
  reports: ReadonlyMap<string, Event>
): ReadonlySet<UsageEntry> => {
  const byMoment = new Map<string, UsageEntry>()
  const cachedBy = ({ cacheRead, cacheWrite }: UsageEntry) => cacheRead + cacheWrite
  for (const entry of entries) {
    const report = reports.get(entry.report)
    if (!entry.prompt || entry.partial || report?.timeInferred || totalTokens(entry) === 0) continue
    const moment = `${entry.time} ${report?.subagent ?? ""}`
    const other = byMoment.get(moment)
    if (!other || cachedBy(entry) > cachedBy(other)) byMoment.set(moment, entry)
  }
  return new Set(byMoment.values())
}

/** The rows of `usage` for one session. Work without tokens gets rows without tokens, which are marked `partial`. */
export const usageRows = (
  ref: number,
  session: DerivedSession,
  seqOf: (event: Event) => number | undefined
): ReadonlyArray<Record<string, unknown>> => {
  const reports = new Map(session.timeline.events.filter(({ usage }) => usage).map((event) => [event.id, event]))
  const requests = requestsAmong(session.usage, reports)
  const rowOf = (entry: Omit<UsageEntry, "report">, report?: Event, context?: number) => ({
    ref,
    seq: (report && seqOf(report)) ?? null,
    time: millisOf(entry.time),
    model: column(entry.model),
    terms: writeTerms(entry, session.timeline.events[0]?.agent),
    input: bounded(entry.input),
    output: bounded(entry.output),
    cache_read: bounded(entry.cacheRead),
    cache_write: bounded(entry.cacheWrite),
    cache_write_hour: bounded(entry.cacheWriteHour ?? 0),
    cost_usd: entry.costUsd ? bounded(entry.costUsd) : null,
    subagent: key(report?.subagent ?? ""),
    context: context === undefined ? null : bounded(context),
    changed: column(report?.usage?.changed),
    branch: null
  })
  return [
    ...session.usage.map((entry) =>
      rowOf(entry, reports.get(entry.report), requests.has(entry) ? entry.prompt : undefined)
    ),
    ...unreportedWork(session).map((event) => rowOf(gapAt(event)))
  ]
}
