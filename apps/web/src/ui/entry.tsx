import type { Event } from "@hookline/core"
import type { VNode } from "preact"
import { duration, oneLine } from "../format.ts"
import type { Entry } from "../record/timeline.ts"
import { Call, Decision, Thought } from "./call.tsx"
import { Markdown } from "./markdown.tsx"

const notes = new Map([
  ["session.started", "Session started"],
  ["session.ended", "Session ended"],
  ["turn.ended", "Turn ended"],
  ["subagent.started", "Subagent started"],
  ["subagent.ended", "Subagent ended"],
  ["compaction.started", "Context compacted"],
  ["permission.requested", "Asked for permission"],
  ["notification", "Notification"]
])

const noteOf = ({ type, status, timing, text, error }: Event): string => {
  const what = type === "turn.ended" && status && status !== "ok" ? `Turn ${status}` : (notes.get(type) ?? type)
  const took = timing?.totalMs === undefined ? "" : ` after ${duration(timing.totalMs)}`
  return [what + took, oneLine(error ?? text ?? "")].filter(Boolean).join(": ")
}

/** One row of a timeline or of the feed. `terse` keeps prompts and messages to a line. */
export const EntryView = (props: { entry: Entry; terse?: boolean; startsOpen?: boolean }): VNode => {
  const { entry, terse = false, startsOpen = false } = props
  const { event, tool, decision } = entry
  const { type, text = "", subagent } = event
  if (tool) return <Call tool={tool} cwd={event.cwd} decision={decision} startsOpen={startsOpen} />
  if (decision) return <Decision decision={decision} />
  if (type === "thought") return <Thought text={text} />
  if (type !== "prompt.submitted" && type !== "message")
    return <p class={`note clip ${event.status === "failed" ? "text-bad" : ""}`}>{noteOf(event)}</p>
  const isPrompt = type === "prompt.submitted"
  const speaker = isPrompt ? (subagent ? "Task" : "Prompt") : subagent ? "Subagent" : "Reply"
  return terse ? (
    <p class="said clip">
      <strong>{speaker}</strong> {oneLine(text)}
    </p>
  ) : (
    <div class={isPrompt ? "prompt" : "reply"}>
      <span class={subagent ? "speaker" : "unseen"}>{speaker}</span>
      {text ? <Markdown text={text} /> : <p class="muted">Its text was not recorded.</p>}
    </div>
  )
}
