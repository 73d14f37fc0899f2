// The lines of a rollout that hold prompts, replies and thoughts, and those that end a turn.
import type { Observation } from "@hookline/core/adapter"
import { promptOfHistory } from "./prompts.ts"
import type { Entry, Item, Line } from "./rollout.ts"

type Read = (entry: Entry, line: Line) => ReadonlyArray<Observation>

const said = (type: "message" | "thought", text: string | undefined, key?: string): ReadonlyArray<Observation> =>
  text?.trim() ? [{ type, text, merge: { key } }] : []

const textOf = ({ content = [] }: Item): string => content.flatMap((part) => part.text ?? []).join("")

/** The whole text that a line gives as the user's. */
export const userTextOf = ({ type, message, item }: Entry): string | undefined =>
  type === "user_message" ? message : item?.type === "UserMessage" ? textOf(item) || undefined : undefined

/** By the type of a completed item. */
export const itemTexts: ReadonlyMap<unknown, (item: Item, line: Line) => ReadonlyArray<Observation>> = new Map(
  Object.entries<(item: Item, line: Line) => ReadonlyArray<Observation>>({
    UserMessage: (item, line) => [promptOfHistory(textOf(item) || undefined, line)],
    AgentMessage: (item) => said("message", textOf(item), item.id),
    Reasoning: ({ summary_text = [], id }) => said("thought", summary_text.join("\n"), id),
    Plan: ({ text, id }) => said("message", text, id)
  })
)

const ended =
  (status: Observation["status"]): Read =>
  ({ error, duration_ms: totalMs }, { subagent }) => [
    {
      type: subagent ? "subagent.ended" : "turn.ended",
      status: error ? "failed" : status,
      error: error?.message,
      timing: totalMs === undefined ? undefined : { totalMs },
      // Every call that had ended has its output by now.
      merge: { presumed: status === "cancelled" ? status : undefined }
    }
  ]

export const textReaders: Readonly<Record<string, Read>> = {
  task_complete: ended("ok"),
  turn_aborted: ended("cancelled"),
  // The line repeats much of the conversation. Its summary is empty where OpenAI's service wrote it.
  compacted: ({ message }) => [{ type: "compaction.started", raw: message ? { message } : undefined }],
  error: ({ message: text }) => [{ type: "notification", text }],
  thread_name_updated: ({ thread_name: title }, { subagent }) => (title && !subagent ? [{ type: "other", title }] : []),
  // Older versions write these three in place of items.
  user_message: ({ message, kind = "plain" }, line) => [
    kind === "plain" ? promptOfHistory(message, line) : { type: "other" }
  ],
  agent_message: ({ message }) => said("message", message),
  agent_reasoning: ({ text }) => said("thought", text)
}

/** The first layout has no events, so its texts come from the model's traffic. */
export const bareTextReaders: Readonly<Record<string, Read>> = {
  message: (entry, line) => {
    const text = textOf(entry)
    if (entry.role === "assistant") return said("message", text)
    return entry.role === "user" && text ? [promptOfHistory(text, line)] : []
  },
  reasoning: ({ summary = [] }) => said("thought", summary.map(({ text }) => text).join("\n"))
}
