import type { ConversationEvent } from "@hookline/core"
import { firstIndex, groupBy, largest } from "@hookline/core/derive"
import { compact } from "@hookline/core/support"
import { type Spent, UsageShape, withoutContext } from "@hookline/store"
import * as Schema from "effect/Schema"
import { Cost, type Price } from "./pricing.ts"

/** What followed one prompt, up to the next. All the work of the subagents that it started is part of it. */
export const TurnCost = Schema.Struct({
  time: Schema.String,
  /** The prompt's `entryId`. What came before the first prompt has none. */
  id: Schema.optional(Schema.String),
  /** Its first 500 characters, without what an editor put before them. */
  prompt: Schema.optional(Schema.String),
  /** This row is no turn. It holds what the agent gave only as a total for the session. */
  undivided: Schema.optional(Schema.Literal(true)),
  /** The largest input of one of the main agent's requests, where single requests are known. */
  contextTokens: Schema.optional(Schema.Number),
  requests: Schema.Int,
  ...UsageShape.fields,
  ...Cost.fields
})
export type TurnCost = typeof TurnCost.Type

const promptLength = 500

const figuresOf = (rows: ReadonlyArray<Spent>, price: Price) => {
  const requests = rows.filter(({ context }) => context !== undefined)
  const contexts = requests.flatMap(({ subagent, context = 0 }) => (subagent ? [] : context))
  return {
    contextTokens: contexts.length > 0 ? largest(contexts) : undefined,
    requests: requests.length,
    // A prompt that got no reply cost nothing.
    ...(rows.length === 0 ? { ...price([]), costUsd: 0 } : price(rows))
  }
}

/** A subagent may go on in the background after the next prompt. Gives the times at which each set out, in order. */
const outsetsOf = (events: ReadonlyArray<ConversationEvent>, spent: ReadonlyArray<Spent>) => {
  const signs = [
    ...events.map(({ subagent, time, type }) => ({
      subagent,
      time: Date.parse(time),
      ends: type === "subagent.ended"
    })),
    ...spent.map(({ subagent, first: time }) => ({ subagent, time, ends: false }))
  ].filter(({ subagent }) => subagent)
  const inOrder = signs.sort((a, b) => a.time - b.time || Number(a.ends) - Number(b.ends))
  return new Map(
    Array.from(
      groupBy(inOrder, ({ subagent }) => subagent),
      ([subagent, own]) => [subagent, own.filter((_, at) => own[at - 1]?.ends ?? true).map(({ time }) => time)]
    )
  )
}

/** A session's usage by prompt, in order. The rows add up to its total. */
export const costByTurn = (
  events: ReadonlyArray<ConversationEvent>,
  spent: ReadonlyArray<Spent>,
  price: Price
): ReadonlyArray<TurnCost> => {
  const prompts = events
    .filter(({ type, subagent }) => type === "prompt.submitted" && !subagent)
    .sort((a, b) => Date.parse(a.time) - Date.parse(b.time))
  const times = prompts.map(({ time }) => Date.parse(time))
  const outsets = outsetsOf(events, spent)
  const byTurn = groupBy(spent, ({ first, subagent, isTotal }) => {
    const start = outsets.get(subagent)?.findLast((time) => time <= first) ?? first
    const turn = firstIndex(times, (time) => time > start) - 1
    return isTotal && turn > 0 ? "undivided" : turn
  })
  const isKnown = price(spent).costUsd !== undefined && !byTurn.has("undivided")
  const without = (key: -1 | "undivided", more?: Pick<TurnCost, "undivided">) => {
    const rows = byTurn.get(key) ?? []
    return rows[0] ? [{ time: new Date(rows[0].first).toISOString(), ...more, ...figuresOf(rows, price) }] : []
  }
  const turns = prompts.map(({ time, entryId: id, text }, turn) => ({
    ...{ time, id, prompt: text && (withoutContext(text) || text).slice(0, promptLength).toWellFormed() },
    ...figuresOf(byTurn.get(turn) ?? [], price),
    ...(!isKnown && !byTurn.has(turn) && { costUsd: undefined })
  }))
  return [...without(-1), ...turns, ...without("undivided", { undivided: true })].map(compact)
}
