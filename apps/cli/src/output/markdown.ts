import type { Event } from "@hookline/core"
import type { Session } from "@hookline/store"
import { withOpenCalls } from "./conversation.ts"
import { duration, localTime, plural, runOutcome, subjectOf } from "./format.ts"
import { inert, oneLine } from "./text.ts"

/** Recorded text on a line of ours: no markup in it has any effect. */
const plain = (text: string): string => oneLine(text).replace(/[\\`*_[\]<>&#|~!]/g, "\\$&")

/** Recorded text as a block. The fence is longer than any inside, so nothing can end it or load from the network. */
const fenced = (text: string | undefined, language = "text"): ReadonlyArray<string> => {
  const content = inert(text ?? "").trimEnd()
  const longest = (content.match(/`+/g) ?? []).reduce((most, { length }) => Math.max(most, length), 2)
  const fence = "`".repeat(longest + 1)
  return content ? [`${fence}${language}\n${content}\n${fence}`] : []
}

const call = ({ tool, cwd }: Event): ReadonlyArray<string> =>
  tool
    ? [
        `**${plain(tool.name)}**: ${[plain(tool.outcome ?? "unknown"), duration(tool.durationMs)].filter(Boolean).join(", ")}`,
        ...fenced(subjectOf(tool, cwd), tool.command === undefined ? "text" : "sh"),
        ...fenced(tool.error ?? tool.output)
      ]
    : []

const blocksOf = (event: Event): ReadonlyArray<string> => {
  const { type, text, subagent, decision, status, error, run } = event
  if (type === "prompt.submitted")
    return [`## ${subagent ? "Task" : "User"}, ${localTime(event.time)}`, ...fenced(text, "markdown")]
  if (type === "message") return [`### ${subagent ? "Subagent" : "Agent"}`, ...fenced(text, "markdown")]
  if (type === "thought") return ["*Thought*", ...fenced(text)]
  if (type === "tool.finished") return call(event)
  if (run)
    return [
      `**Rule ${plain(run.rule)}**: ${[plain(runOutcome(run, status)), duration(run.durationMs)].filter(Boolean).join(", ")}`,
      ...fenced(run.command, "sh"),
      ...fenced([text, error].filter(Boolean).join("\n"))
    ]
  if (decision)
    return [`> Policy: ${plain([decision.action, decision.rule, decision.reason].filter(Boolean).join(", "))}`]
  return type === "turn.ended" && status && status !== "ok"
    ? [`> The turn ended: ${plain(`${status}. ${error ?? ""}`)}`]
    : []
}

/** A session as a document. */
export const renderMarkdown = (session: Session, events: ReadonlyArray<Event>): string => {
  const { agent, title, cwd, startedAt, prompts, calls, failed } = session
  const facts = [agent, localTime(startedAt), cwd, plural(prompts, "prompt"), plural(calls, "call"), `${failed} failed`]
  return [
    `# ${plain(title ?? session.session)}`,
    plain(facts.filter(Boolean).join(", ")),
    ...withOpenCalls(events).flatMap(blocksOf)
  ].join("\n\n")
}
