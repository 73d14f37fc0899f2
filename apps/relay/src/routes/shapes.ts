// What the read routes answer, for the OpenAPI document. These are the CLI's JSON shapes, and may gain fields.
import { Event, outcomes, RecordedDecision, Tool } from "@hookline/core"
import * as Schema from "effect/Schema"

const { String: text, JsonNumber: figure, Boolean: flag, optional, Struct, Array: list } = Schema

const figures = <const Name extends string>(...names: ReadonlyArray<Name>) =>
  Object.fromEntries(names.map((name) => [name, figure])) as Record<Name, typeof figure>

const tokens = { ...figures("input", "output", "cacheRead", "cacheWrite"), costUsd: optional(figure) }
const usage = Struct(tokens)
const calls = { calls: figure, outcomes: Struct(figures(...outcomes)) }
const totals = { ...figures("sessions", "prompts", "messages"), ...calls, usage }
const whose = { agent: text, session: optional(text), machine: optional(text) }
const finding = Struct({ level: text, message: text, fix: optional(text), fixable: flag })
const tally = list(Struct({ text, count: figure }))

const session = {
  ...whose,
  parentSession: optional(text),
  cwd: optional(text),
  title: optional(text),
  startedAt: text,
  endedAt: text,
  ...figures("prompts", "messages", "calls", "failed"),
  usage
}

const path = {
  id: text,
  pattern: text,
  ...figures("count", "sessions"),
  agents: list(text),
  firstSeen: text,
  lastSeen: text,
  trend: Struct({ direction: text, ...figures("lastWeek", "weekBefore") }),
  example: Struct({ agent: text, session: text, input: text, error: text }),
  fix: optional(Struct({ status: text, appliedAt: text, failuresSince: figure }))
}

const all = {
  stats: Struct({
    ...totals,
    byAgent: list(Struct({ agent: text, ...totals })),
    byTool: list(Struct({ tool: text, kind: text, ...calls, meanMs: optional(figure), maxMs: optional(figure) }))
  }),
  activity: list(Struct({ start: text, agent: text, ...figures("calls", "failed", "denied", "unknown") })),
  usage: list(Struct({ ...tokens, estimated: flag, unpriced: list(text) })),
  calls: list(
    Struct({
      ...whose,
      time: text,
      cwd: optional(text),
      via: list(text),
      tool: Tool,
      decision: optional(RecordedDecision)
    })
  ),
  sessions: list(Struct(session)),
  session: Struct({ ...session, events: list(Event) }),
  paths: list(Struct(path)),
  path: Struct({ ...path, days: list(Struct({ day: text, count: figure })), inputs: tally, errors: tally }),
  fixes: list(Struct({ id: text, pattern: text, advice: text, alias: optional(Struct({ from: text, to: text })) })),
  search: list(Struct({ ...whose, time: text, type: text, snippet: text })),
  team: list(
    Struct({
      name: optional(text),
      ...figures("sessions", "prompts", "calls", "failed", "denied"),
      usage,
      agents: list(text),
      lastEventAt: optional(text),
      lastContactAt: optional(text)
    })
  ),
  health: Struct({
    ok: flag,
    findings: list(finding),
    agents: list(Struct({ id: text, name: text, found: flag, files: list(text), findings: list(finding) }))
  })
}

export const shapes: Readonly<Record<keyof typeof all, Schema.Schema.AnyNoContext>> = all
