// A session's tokens only grow, but a later total may share them out anew. What has been given cannot be taken back.
import type { Event, Usage } from "../event.ts"
import { hashOf } from "../hash.ts"
import { compact } from "../observation.ts"
import type { ConversationEvent } from "./conversation.ts"
import { groupBy } from "./lanes.ts"
import type { DerivedSession } from "./session.ts"
import { withoutSetting } from "./share-out.ts"
import { sumUsage, tokenFields, totalTokens, type UsageEntry } from "./totals.ts"

const amounts = [...tokenFields, "costUsd"] as const

/** Two sums of the same costs differ by less. */
const noise = 1e-9

/** A reply keeps its name when a further report of it comes. */
const byReply = ({ usage, timeline }: DerivedSession): ReadonlyMap<string, UsageEntry & { readonly from: Event }> => {
  const reports = new Map(timeline.events.flatMap((event) => (event.usage ? [[event.id, event] as const] : [])))
  const nameOf = ({ report, model }: UsageEntry) => {
    const { scope, key = report } = reports.get(report)?.usage ?? {}
    return `${scope === "session" ? report : key}\n${withoutSetting(model)}`
  }
  return new Map(
    Array.from(groupBy(usage, nameOf), ([name, own]) => {
      const first = own[0] as UsageEntry
      return [name, { ...first, ...sumUsage(own), from: reports.get(first.report) as Event }]
    })
  )
}

/** Reports that add up to what a session's tokens and reported cost have grown by. */
export const freshUsage = (before: DerivedSession, after: DerivedSession): ReadonlyArray<ConversationEvent> => {
  const [had, has, given] = [sumUsage(before.usage), sumUsage(after.usage), byReply(before)]
  const left = new Map(amounts.map((name) => [name, (has[name] ?? 0) - (had[name] ?? 0)]))
  const latestFirst = [...byReply(after)].sort(([, a], [, b]) => (a.time < b.time ? 1 : a.time > b.time ? -1 : 0))
  return latestFirst.flatMap(([reply, { from, ...entry }]) => {
    const old = given.get(reply)
    const gainIn = (name: (typeof amounts)[number]): number => {
      const room = left.get(name) ?? 0
      const gain = Math.min((entry[name] ?? 0) - (old?.[name] ?? 0), room + (name === "costUsd" ? noise : 0))
      left.set(name, room - Math.max(gain, 0))
      return gain > 2 * noise ? gain : 0
    }
    const [input = 0, output = 0, cacheRead = 0, cacheWrite = 0, cost] = amounts.map(gainIn)
    const tokens = { input, output, cacheRead, cacheWrite }
    if (totalTokens(tokens) === 0 && !cost) return []
    const { time, model, prompt, provider, tier, region, partial, cacheWriteHour = 0 } = entry
    const { v, agent, via, receivedAt, session, parentSession, subagent, turn, cwd, origin } = from
    const id = hashOf(agent, session, reply, before.timeline.events.length)
    const usage = compact({
      ...{ scope: prompt === undefined ? "turn" : "response", key: id, ...tokens, costUsd: cost || undefined },
      cacheWriteHour: Math.min(Math.max(0, cacheWriteHour - (old?.cacheWriteHour ?? 0)), cacheWrite) || undefined,
      ...{ largestPrompt: prompt, provider, tier, region, partial }
    }) as Usage
    const setting = { agent, via, time, receivedAt, session, parentSession, subagent, turn, cwd, origin, model }
    return [compact({ v, id, type: "usage.reported" as const, ...setting, synthetic: true, usage, entryId: id })]
  })
}
