// Sessions as spans in OpenTelemetry's GenAI conventions. A span is made of a real thing, not of a report of it.
import { hash } from "node:crypto"
import { type DerivedSession, deriveSession, type Event, type Origin } from "@hookline/core"
import { type CallGroup, describeCall, describeThing, type UsageEntry } from "@hookline/core/derive"
import { plainToolName } from "@hookline/core/redact"
import { compact } from "@hookline/core/support"
import { type Turn, turnsOf } from "./turns.ts"
import { addedUsage, numbered, usageKey } from "./usage.ts"

export type Attributes = Readonly<Record<string, string | number | boolean | undefined>>

export interface Span {
  readonly traceId: string
  readonly spanId: string
  readonly parentSpanId?: string | undefined
  readonly name: string
  readonly kind: "internal" | "client"
  /** Epoch milliseconds. */
  readonly start: number
  readonly end: number
  readonly attributes: Attributes
  /** What people and models wrote. It is sent only on request. */
  readonly content: Attributes
  /** Present if it failed, with the error's text, which is content. */
  readonly failure?: { readonly type: string; readonly message?: string | undefined } | undefined
  readonly origin?: Origin | undefined
}

const idOf = (digits: number, { origin, id }: Event, what: string): string =>
  hash("sha256", JSON.stringify([origin?.machine, id, what])).slice(0, digits)

const providers: ReadonlyArray<readonly [RegExp, string]> = [
  [/claude|sonnet|opus|haiku/i, "anthropic"],
  [/gpt|codex|^o\d/i, "openai"],
  [/gemini/i, "gcp.gemini"],
  [/grok/i, "x_ai"]
]

const providerOf = (model: string | undefined, agent: string): string =>
  providers.find(([pattern]) => pattern.test(model ?? ""))?.[1] ?? agent

const within = ({ anchor }: Turn, operation: string, attributes: Attributes) => ({
  traceId: idOf(32, anchor, "trace"),
  parentSpanId: idOf(16, anchor, "turn"),
  origin: anchor.origin,
  attributes: compact({
    "gen_ai.operation.name": operation,
    "gen_ai.agent.name": anchor.agent,
    "gen_ai.conversation.id": anchor.sessionInferred ? undefined : anchor.session,
    ...attributes
  })
})

const messagesOf = (role: string, things: ReadonlyArray<ReadonlyArray<Event>>): string | undefined => {
  const texts = things.flatMap((events) => (events.length > 0 && describeThing(events).text) || [])
  return texts.length > 0
    ? JSON.stringify(texts.map((content) => ({ role, parts: [{ type: "text", content }] })))
    : undefined
}

const turnSpan = (turn: Turn, { messages }: DerivedSession): Span => {
  const { anchor, prompt, events, end } = turn
  const model = events.find((event) => event.model)?.model
  const { parentSpanId: spanId, ...common } = within(turn, "invoke_agent", {
    "gen_ai.provider.name": providerOf(model, anchor.agent),
    "gen_ai.request.model": model,
    "hookline.cwd": anchor.cwd,
    "hookline.repo": anchor.origin?.repo,
    "hookline.parent_session": anchor.parentSession,
    "hookline.turn.status": end?.status
  })
  const isOwn = new Set(events)
  const last =
    end?.type === "turn.ended" ? end : (events.findLast(({ type }) => !type.startsWith("session.")) ?? anchor)
  return {
    ...common,
    spanId,
    name: `invoke_agent ${anchor.agent}`,
    kind: "internal",
    start: Date.parse((events[0] ?? anchor).time),
    end: Date.parse(last.time),
    content: {
      "gen_ai.input.messages": messagesOf("user", [prompt]),
      "gen_ai.output.messages": messagesOf(
        "assistant",
        messages.filter(([first]) => first && isOwn.has(first) && !first.subagent)
      )
    },
    failure: end?.status === "failed" ? { type: "turn_failed", message: end.error } : undefined
  }
}

const toolSpan = (turn: Turn, group: CallGroup, first: Event): Span => {
  const { tool, time, decision, subagent } = describeCall(group)
  const name = plainToolName(tool)
  const wasAnnounced = group.events.some(({ type }) => type === "tool.requested")
  const start = Date.parse(time) - (wasAnnounced ? 0 : (tool.durationMs ?? 0))
  const result = group.events.find(({ type }) => type === "tool.finished")
  return {
    ...within(turn, "execute_tool", {
      "gen_ai.tool.name": name,
      "gen_ai.tool.call.id": tool.id,
      "gen_ai.tool.type": tool.kind === "mcp" ? "extension" : "function",
      "hookline.tool.kind": tool.kind,
      "hookline.tool.outcome": tool.outcome,
      "hookline.tool.exit_code": tool.exitCode,
      "hookline.subagent": subagent,
      "hookline.decision.action": decision?.action,
      "hookline.decision.applied": decision?.applied,
      "hookline.decision.rule": decision?.rule,
      "hookline.decision.policy_hash": decision?.policyHash
    }),
    spanId: idOf(16, first, "call"),
    name: `execute_tool ${name}`,
    kind: "internal",
    start,
    end: tool.durationMs === undefined ? Date.parse(result?.time ?? time) : start + tool.durationMs,
    content: { "gen_ai.tool.call.arguments": JSON.stringify(tool.input), "gen_ai.tool.call.result": tool.output },
    failure: /^(failed|denied)$/.test(tool.outcome) ? { type: `tool_${tool.outcome}`, message: tool.error } : undefined
  }
}

/** Agents say when a reply was counted, not when it was asked for, so this span has no length. */
const modelSpan = (turn: Turn, { time, model, ...usage }: UsageEntry, key: string): Span => ({
  ...within(turn, "chat", {
    "gen_ai.provider.name": providerOf(model, turn.anchor.agent),
    "gen_ai.request.model": model,
    "gen_ai.usage.input_tokens": usage.input + usage.cacheRead + usage.cacheWrite,
    "gen_ai.usage.output_tokens": usage.output,
    "gen_ai.usage.cache_read.input_tokens": usage.cacheRead,
    "gen_ai.usage.cache_creation.input_tokens": usage.cacheWrite,
    "gen_ai.usage.cache_write.input_tokens": usage.cacheWrite,
    "hookline.cost_usd": usage.costUsd
  }),
  spanId: idOf(16, turn.anchor, key),
  name: `chat ${model ?? ""}`.trim(),
  kind: "client",
  start: Date.parse(time),
  end: Date.parse(time),
  content: {}
})

/** A record may pass from a subagent that copied it to its parent, and so change its id. */
const namesOf = ({ id, merge, tool }: Event): ReadonlyArray<string> =>
  merge?.original && tool?.id ? [id, `${tool.id} of ${merge.original}`] : [id]

/**
 * The spans that some new events of one session complete. Both lists are in the order of storing. Each thing gets one
 * span, however many routes report it and however the events are cut into batches. Of a fork, only its `own` events count.
 */
export const spansAdded = (
  earlier: ReadonlyArray<Event>,
  added: ReadonlyArray<Event>,
  own?: ReadonlyArray<Event>
): ReadonlyArray<Span> => {
  const all = [...earlier, ...added]
  const places = new Map(all.map(({ id }, place) => [id, place]))
  const placeOf = ({ id }: Event) => places.get(id) ?? 0
  const firstStored = (events: ReadonlyArray<Event>) => events.reduce((a, b) => (placeOf(a) <= placeOf(b) ? a : b))
  const [counted, isEarlier] = [own ?? all, new Set(earlier.map(({ id }) => id))]
  const [before, after] = [deriveSession(counted.filter((event) => isEarlier.has(event.id))), deriveSession(counted)]
  const numbers = numbered(after.usage, counted.length < all.length ? deriveSession(all).usage : after.usage)
  const turns = turnsOf(after, firstStored)
  const sent = new Set([
    ...turnsOf(before, firstStored).all.flatMap(({ anchor, isOver }) => (isOver ? `turn ${anchor.id}` : [])),
    ...before.calls.flatMap(({ events, open }) => (open ? [] : events.flatMap(namesOf)))
  ])
  return [
    ...turns.all
      .filter(({ anchor, isOver }) => isOver && !sent.has(`turn ${anchor.id}`))
      .map((turn) => turnSpan(turn, after)),
    ...after.calls.flatMap((group) => {
      const first = firstStored(group.events)
      const turn =
        group.open || group.events.flatMap(namesOf).some((name) => sent.has(name)) ? undefined : turns.at(first.time)
      return turn ? toolSpan(turn, group, first) : []
    }),
    ...addedUsage(before.usage, after.usage).flatMap((entry, index) => {
      const turn = turns.at(entry.time)
      const place = numbers.get(entry) ?? `${earlier.length} ${index}`
      return turn ? modelSpan(turn, entry, `${usageKey(entry)} ${place}`) : []
    })
  ]
}
