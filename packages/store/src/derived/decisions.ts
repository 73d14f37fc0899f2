// Several hooks may decide about one call, so a row is for a call and a rule, and not for an event.
import type { DerivedSession, Event, RecordedDecision } from "@hookline/core"
import { type CallGroup, groupBy, laneOf, outlineOf } from "@hookline/core/derive"
import { column, key, millisOf, type SeqOf } from "../rows.ts"

type Row = Readonly<Record<string, unknown>>

/** What came of a rule. Where hooks disagree, the earlier one in this list holds. */
export const verdicts = ["denied", "allowed", "asked", "unenforced", "audited"] as const
/** One of those. */
export type Verdict = (typeof verdicts)[number]

const stops = (action: string): boolean => action === "deny" || action === "ask"

type Said = Pick<RecordedDecision, "action" | "rule" | "audit" | "allowedOnce">

/** What came of one rule's word, given what the agent was told. A rule that stopped nothing, and wanted to stop nothing, has none. */
export const verdictOf = ({ action, audit, allowedOnce }: Said, applied: string): Verdict | undefined => {
  if (allowedOnce) return "allowed"
  if (audit) return "audited"
  if (stops(applied)) return applied === "deny" ? "denied" : "asked"
  return stops(action) ? "unenforced" : undefined
}

interface Ruling {
  readonly event: Event
  readonly rule: string
  readonly action: string
  readonly verdict: Verdict
}

const rulingsIn = (event: Event): ReadonlyArray<Ruling> => {
  const { decision } = event
  if (!decision) return []
  return [decision, ...(decision.others ?? [])].flatMap((said: Said) => {
    const verdict = verdictOf(said, decision.applied)
    return verdict ? { event, verdict, rule: said.rule ?? "", action: said.action } : []
  })
}

/** A row's `place` is its `seq` times this, and its number among the rows of that call. */
const mostRules = 1024

const strongestByRule = (events: ReadonlyArray<Event>): ReadonlyArray<Ruling> => {
  const ranked = events.flatMap(rulingsIn).sort((a, b) => verdicts.indexOf(a.verdict) - verdicts.indexOf(b.verdict))
  return Array.from(groupBy(ranked, ({ rule }) => rule).values(), ([first]) => first as Ruling).slice(0, mostRules)
}

/** The hooks of two settings files are run for one occasion within this time. */
const sameOccasionMs = 2000

/** For what is neither a call nor a prompt, such as a file that an editor reads by itself, nothing else pairs the lanes. */
const byOccasion = (decisions: ReadonlyArray<Event>): ReadonlyArray<ReadonlyArray<Event>> => {
  const occasions: Array<Array<Event>> = []
  const recent = new Map<string | undefined, Array<Array<Event>>>()
  for (const event of decisions) {
    const isNear = ([first]: ReadonlyArray<Event>) =>
      Date.parse(event.time) - Date.parse((first as Event).time) <= sameOccasionMs
    const near = (recent.get(event.merge?.fingerprint) ?? []).slice(-16).filter(isNear)
    const same = near.find((seen) => seen.every((other) => laneOf(other) !== laneOf(event)))
    const own = same ?? []
    own.push(event)
    if (!same) occasions.push(own)
    recent.set(event.merge?.fingerprint, same ? near : [...near, own])
  }
  return occasions
}

/** One session's rows of `decisions`. */
export const decisionRows = (ref: number, session: DerivedSession, seqOf: SeqOf): ReadonlyArray<Row> => {
  const decisions = session.timeline.events.filter((event) => event.decision && rulingsIn(event).length > 0)
  if (decisions.length === 0) return []
  const rowsOf = (events: ReadonlyArray<Event>, call?: CallGroup): ReadonlyArray<Row> => {
    const seq = seqOf(events[0] as Event) ?? 0
    const { time, cwd = session.cwd, name, kind } = outlineOf({ events })
    return strongestByRule(events).map(({ event, rule, verdict, action }, index) => ({
      ...{ ref, seq, place: seq * mostRules + index, time: millisOf(time), event: seqOf(event) },
      ...{ rule: key(rule), verdict, action: key(action), cwd: column(cwd), tool: column(name), kind: column(kind) },
      outcome: call?.outcome ?? (verdict === "denied" ? verdict : null)
    }))
  }
  const unplaced = new Set(decisions)
  const calls = session.calls.filter(({ events }) => events.filter((event) => unplaced.delete(event)).length > 0)
  const prompts = new Map(session.prompts.flatMap((events) => events.map(({ id }) => [id, events] as const)))
  const byPrompt = groupBy(unplaced, ({ decision }) => prompts.get(decision?.request ?? ""))
  const rest = [...byPrompt].flatMap(([prompt, own]) => (prompt ? [own] : byOccasion(own)))
  return [...calls.flatMap((call) => rowsOf(call.events, call)), ...rest.flatMap((events) => rowsOf(events))]
}
