import type { Event, Outcome } from "@hookline/core"
import { type Verdict, verdictOf } from "@hookline/store"
import { duration, localTime, runOutcome, subjectOf } from "./format.ts"
import { paintOutcome, style } from "./style.ts"
import { inert, oneLine, screenWidth, truncate } from "./text.ts"

const margin = " ".repeat(10)
const errorLines = 5

const clip = (text: string, used: number): string =>
  truncate(oneLine(text), Math.max(20, screenWidth() - margin.length - used))

const block = (label: string, text = ""): string =>
  `${label}\n${inert(text).trim().replace(/^/gm, `${margin}  `)}`.trimEnd()

const callLine = ({ tool, cwd }: Event, outcome: string): string | undefined => {
  if (!tool) return undefined
  const name = truncate(oneLine(tool.name), 30)
  const took = duration(tool.durationMs)
  const subject = clip(subjectOf(tool, cwd), name.length + outcome.length + took.length + 4)
  const why = (tool.error ?? "")
    .split("\n", errorLines)
    .filter(Boolean)
    .map((line) => `\n${margin}  ${style.dim(clip(line, 2))}`)
  return `${[style.cyan(name), subject, paintOutcome(outcome), style.dim(took)].filter(Boolean).join(" ")}${why.join("")}`
}

const note = (...parts: ReadonlyArray<string | undefined>): string =>
  style.dim(clip(parts.filter(Boolean).join(": "), 0))

/** What a rule wanted is not always what the agent was told. */
const asides: Readonly<Partial<Record<Verdict, string>>> = {
  allowed: " (allowed once)",
  audited: " (audit only)",
  unenforced: " (not enforced)"
}

const decisionLine = ({ decision }: Event): string | undefined => {
  if (!decision) return undefined
  const verdict = verdictOf(decision, decision.applied)
  return note(`policy ${decision.action}${(verdict && asides[verdict]) ?? ""}`, decision.rule, decision.reason)
}

/** Of a command that failed, the end of its output says why. */
const runLine = ({ run, status, text = "", error }: Event): string | undefined => {
  if (!run) return undefined
  const [name, outcome, took] = [
    truncate(oneLine(`rule ${run.rule}`), 40),
    runOutcome(run, status),
    duration(run.durationMs)
  ]
  const subject = clip(run.command ?? "", name.length + outcome.length + took.length + 4)
  const why = [
    ...text
      .split("\n")
      .filter(Boolean)
      .slice(status === "ok" ? -1 : -errorLines),
    ...(error ? [error] : [])
  ]
  const head = [style.cyan(name), subject, run.exitCode ? style.red(outcome) : paintOutcome(outcome), style.dim(took)]
  return [head.filter(Boolean).join(" "), ...why.map((line) => `${margin}  ${style.dim(clip(line, 2))}`)].join("\n")
}

/** A call is shown where it ends. */
const lines: Readonly<Record<string, (event: Event) => string | undefined>> = {
  "prompt.submitted": ({ text, subagent }) => block(style.bold(subagent ? "Task" : "User"), text),
  message: ({ text, subagent }) => block(style.bold(subagent ? "Subagent" : "Agent"), text),
  thought: ({ text }) => note("thought", text),
  "tool.finished": (event) => callLine(event, oneLine(event.tool?.outcome ?? "unknown")),
  "decision.made": decisionLine,
  "command.ran": runLine,
  "turn.ended": ({ status, error }) => (status && status !== "ok" ? note(`turn ${status}`, error) : undefined),
  "subagent.started": ({ text }) => note("subagent started", text),
  "subagent.ended": () => note("subagent ended"),
  "compaction.started": () => note("context compacted"),
  notification: ({ text }) => note("notification", text)
}

/** The requests that no end in the conversation answers. */
const openRequests = (events: ReadonlyArray<Event>): ReadonlySet<Event> => {
  const open = new Map<string, Array<Event>>()
  for (const event of events) {
    const key = event.tool?.id ?? JSON.stringify([event.tool?.name, event.tool?.input])
    if (event.type === "tool.requested") open.set(key, [...(open.get(key) ?? []), event])
    if (event.type === "tool.finished") open.get(key)?.shift()
  }
  return new Set([...open.values()].flat())
}

/** The events that stand for a conversation's calls: each call's end or, while it is open, its request. */
const withOpenCalls = (events: ReadonlyArray<Event>): ReadonlyArray<Event> => {
  const open = openRequests(events)
  return events.map((event) =>
    open.has(event) && event.tool
      ? { ...event, type: "tool.finished", tool: { ...event.tool, outcome: "open" as Outcome } }
      : event
  )
}

/** An event for reading in a terminal, unless it is of no interest there. */
export const renderEvent = (event: Event, label = ""): string | undefined => {
  const line = Object.hasOwn(lines, event.type) ? lines[event.type]?.(event) : undefined
  return line && `${style.dim(localTime(event.time).slice(11))}  ${label}${line}`
}

/** A conversation for reading in a terminal. */
export const renderConversation = (events: ReadonlyArray<Event>): string =>
  withOpenCalls(events)
    .flatMap((event) => renderEvent(event) ?? [])
    .join("\n")
