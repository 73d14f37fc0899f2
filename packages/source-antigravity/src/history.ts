import { defineJsonlHistory, type History } from "@hookline/core"
import {
  type Fields,
  type NoteUnknown,
  type Observation,
  type RecordParser,
  recordsOf,
  stringOf
} from "@hookline/core/adapter"
import { cwdOf, finished, toolOf } from "./tools.ts"
import { usageOf } from "./usage.ts"

/** `transcript.jsonl` and `chunks` beside it are copies. */
const transcript = /([^\\/]+)[\\/]\.system_generated[\\/]logs[\\/]transcript_full\.jsonl$/

/** Left out on purpose: what Antigravity or a hook tells the model. */
const leftOut = /^((EPHEMERAL|SYSTEM)_MESSAGE|CONVERSATION_HISTORY|KNOWLEDGE_(ARTIFACTS|GENERATION)|CHECKPOINT)$/

const promptIn = (content: string | undefined): string | undefined =>
  /<USER_REQUEST>(.*)<\/USER_REQUEST>/s.exec(content ?? "")?.[1]?.trim() ?? content

const open = (path: string, noteUnknown: NoteUnknown): RecordParser => {
  const session = transcript.exec(path)?.[1]
  /** The last reply's calls that have had no result yet. Results name no call, and come in order. */
  let waiting: Array<Fields> = []
  let [model, askedAt]: Array<string | undefined> = []

  const request = (call: Fields, step?: unknown) => {
    const cwd = cwdOf(call, undefined)
    const tool = toolOf(step, call, cwd)
    return { type: "tool.requested", cwd, tool, time: askedAt, raw: call } as const
  }

  const fromReply = (line: Fields): ReadonlyArray<Observation> => {
    const [thought, text] = [stringOf(line.thinking), stringOf(line.content)]
    waiting = recordsOf(line.tool_calls).filter(({ name }) => stringOf(name))
    ;[model, askedAt] = [stringOf(line.model) ?? model, stringOf(line.created_at)]
    const status = line.status === "ERROR" ? "failed" : line.status === "CANCELED" ? "cancelled" : "ok"
    return [
      ...(thought ? [{ type: "thought", text: thought } as const] : []),
      ...(text ? [{ type: "message", text } as const] : []),
      ...usageOf(line.step_index, line),
      ...(text && waiting.length === 0 ? [{ type: "turn.ended", status, synthetic: true } as const] : [])
    ]
  }

  const fromResult = (call: Fields, line: Fields): ReadonlyArray<Observation> => {
    const [asked, content] = [request(call, line.step_index), stringOf(line.content)]
    const hasFailed = line.status === "ERROR" || line.type === "ERROR_MESSAGE"
    const tool = finished(
      asked.tool,
      hasFailed ? (stringOf(line.error) ?? content ?? "It failed.") : undefined,
      content
    )
    const outcome = line.status === "CANCELED" ? "cancelled" : line.status === "RUNNING" ? "unknown" : tool.outcome
    return [{ type: "tool.finished", cwd: asked.cwd, tool: { ...tool, outcome } }, asked]
  }

  const fromStep = (line: Fields): ReadonlyArray<Observation> => {
    const { type, source } = line
    if (leftOut.test(String(type))) return []
    if (type === "USER_INPUT" || type === "PLANNER_RESPONSE") {
      const unanswered = waiting.splice(0).map((call) => request(call))
      if (type === "PLANNER_RESPONSE") return [...fromReply(line), ...unanswered]
      const text = promptIn(stringOf(line.content))
      return [...(source === "USER_IMPLICIT" ? [] : [{ type: "prompt.submitted", text } as const]), ...unanswered]
    }
    // Older versions name a result after its tool, so any step of the model's is one.
    const call = source === "MODEL" || type === "GENERIC" || type === "ERROR_MESSAGE" ? waiting.shift() : undefined
    if (call) return fromResult(call, line)
    if (type === "ERROR_MESSAGE") return [{ type: "notification", text: stringOf(line.error ?? line.content) }]
    noteUnknown(String(type))
    return []
  }

  return {
    // Compaction writes the file anew, so a step is named by its number and not by its text.
    read: (line) =>
      fromStep(line).map((observation, index) => ({
        ...{ session, model, time: stringOf(line.created_at), raw: index === 0 ? line : undefined, ...observation },
        identity: `${session}\n${line.step_index}\n${observation.type}\n${index}`
      }))
  }
}

/** The conversations of Antigravity's CLI and of its editor. They name no folder. */
export const history: History = defineJsonlHistory({
  agent: "antigravity",
  roots: ["antigravity-cli", "antigravity", "antigravity-ide"].map((folder) => `~/.gemini/${folder}/brain`),
  isHistoryFile: (path) => transcript.test(path),
  recognises: ({ step_index, type }) => typeof step_index === "number" && typeof type === "string",
  open
})
