import type { Entry, Event } from "@hookline/core"
import type { VNode } from "preact"
import { duration, oneLine, subjectOf } from "../format.ts"
import { isCall } from "../record/timeline.ts"
import { Call, Decision, Fold } from "./call.tsx"
import { Markdown } from "./markdown.tsx"

const notes = new Map([
  ["session.started", "Session started"],
  ["session.ended", "Session ended"],
  ["subagent.started", "Subagent started"],
  ["subagent.ended", "Subagent ended"],
  ["compaction.started", "Context compacted"],
  ["permission.requested", "Asked for permission"],
  ["thought", "Thought"],
  ["notification", "Notification"]
])

const nameOf = ({ type, status = "ok", subagent }: Event): string =>
  type === "turn.ended"
    ? `${subagent ? "Subagent's turn" : "Turn"} ${status === "ok" ? "ended" : status}`
    : (notes.get(type) ?? type)

const Note = ({ entry, startsOpen }: { entry: Event; startsOpen: boolean }) => {
  const { status, timing, text, error, tool, cwd } = entry
  const what = nameOf(entry)
  const label = timing?.totalMs === undefined ? what : `${what} after ${duration(timing.totalMs)}`
  const detail = [error, text, tool && `${tool.name} ${subjectOf(tool, cwd)}`].filter(Boolean).join("\n")
  const isError = status === "failed"
  return detail.trim() ? (
    <Fold label={label} text={detail} isError={isError} startsOpen={startsOpen} />
  ) : (
    <p class={`note clip ${isError ? "text-bad" : ""}`}>{label}</p>
  )
}

/** A rule's command is drawn as a call is, under the rule's name. */
const Run = ({ entry, startsOpen }: { entry: Event<"command.ran">; startsOpen: boolean }) => {
  const { run, status: outcome = "unknown", text: output, error } = entry
  const { rule, command, exitCode, durationMs } = run
  const tool = { name: `Rule ${rule}`, kind: "shell", command, outcome, exitCode, durationMs, output, error } as const
  return <Call tool={tool} startsOpen={startsOpen} />
}

/** One row of a timeline or of the feed. `terse` keeps prompts and messages to a line. */
export const EntryView = (props: {
  entry: Event & Pick<Entry, "changes">
  terse?: boolean
  startsOpen?: boolean
}): VNode => {
  const { entry, terse = false, startsOpen = false } = props
  const { type, text = "", subagent, tool, cwd, decision, changes } = entry
  if (tool && isCall(entry))
    return <Call tool={tool} cwd={cwd} decision={decision} changes={changes} startsOpen={startsOpen} />
  if (entry.type === "command.ran" && entry.run) return <Run entry={entry} startsOpen={startsOpen} />
  if (decision)
    return (
      <div>
        {tool && <Fold label={oneLine(tool.name)} text={subjectOf(tool, cwd)} startsOpen={startsOpen} />}
        <Decision decision={decision} />
      </div>
    )
  if (type !== "prompt.submitted" && type !== "message") return <Note entry={entry} startsOpen={startsOpen} />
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
