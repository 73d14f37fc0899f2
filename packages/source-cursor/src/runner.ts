import type { RunnerService } from "@hookline/core"
import { type Fields, fieldsOf, type Headless, type PlanEntry, type Progress, textOf } from "@hookline/core/adapter"
import { isRecord, isString } from "effect/Predicate"
import { makeSegment } from "./stream/segments.ts"

const toEntry = ({ content, status }: Fields): PlanEntry => ({
  content: String(content),
  status: /progress/i.test(String(status))
    ? "in_progress"
    : /completed|cancelled/i.test(String(status))
      ? "completed"
      : "pending"
})

const follow: Headless["follow"] = () => {
  const segment = makeSegment()
  const calls = new Set<unknown>()
  const todos = new Map<unknown, PlanEntry>()
  let [shown, hasSpoken] = [0, false]

  const unshown = (text: string, isLast: boolean): ReadonlyArray<Progress> => {
    const rest = text.slice(shown)
    shown = isLast ? 0 : text.length
    hasSpoken ||= rest !== ""
    return rest ? [{ type: "text", text: rest }] : []
  }

  const planned = ({ todos: given, merge }: Fields): ReadonlyArray<Progress> => {
    if (!Array.isArray(given)) return []
    if (merge !== true) todos.clear()
    for (const todo of given.filter(isRecord)) todos.set(todo.id, toEntry(todo))
    return [{ type: "plan", entries: [...todos.values()] }]
  }

  const shownBy = (id: unknown, call: Fields): ReadonlyArray<Progress> => {
    const edit = fieldsOf(fieldsOf(fieldsOf(call.editToolCall).result).success)
    const write = fieldsOf(fieldsOf(call.writeToolCall).args)
    const path = edit.path ?? write.path
    const [before, after] = [edit.beforeFullFileContent, edit.afterFullFileContent ?? write.fileText]
    if (isString(path) && isString(after))
      return [{ type: "diff", call: String(id), path, before: isString(before) ? before : undefined, after }]
    const plan = fieldsOf(fieldsOf(call.createPlanToolCall).args)
    // In plan mode the plan may be missing from the text.
    const text: ReadonlyArray<Progress> =
      isString(plan.plan) && !calls.has(id) ? [{ type: "text", text: plan.plan }] : []
    // The result has the whole list, with the entries of earlier turns.
    const { args, result } = fieldsOf(call.updateTodosToolCall)
    return [...text, ...planned(call.createPlanToolCall ? plan : fieldsOf(fieldsOf(result).success ?? args))]
  }

  return (record) => {
    const { type, call_id: id } = record
    if (type === "thinking") return isString(record.text) ? [{ type: "thought", text: record.text }] : []
    if (type === "result")
      return unshown(segment.take() || (hasSpoken || record.is_error ? "" : (textOf(record.result) ?? "")), true)
    if (type === "retry" || type === "interaction_query") segment.restart()
    if (type === "assistant") {
      segment.add({ text: textOf(record.message) ?? "", isDelta: "timestamp_ms" in record && !record.model_call_id })
      return unshown(segment.peek(), false)
    }
    if (type !== "tool_call") return []
    const progress = [
      ...(calls.has(id) ? [] : unshown(segment.take(), true)),
      ...shownBy(id, fieldsOf(record.tool_call))
    ]
    calls.add(id)
    return progress
  }
}

const answered = (outcome: string) => ({ outcome: { outcome } })

/** Runs Cursor's CLI: by its own ACP, or headless, in which case it never asks for permission. */
export const runner: RunnerService = {
  programs: ["cursor-agent", "agent"],
  acp: ["acp"],
  install: "Install Cursor's CLI: see https://cursor.com/cli.",
  signIn: "Run `cursor-agent login` in a terminal, or set CURSOR_API_KEY.",
  extensions: {
    "cursor/ask_question": answered("skipped"),
    "cursor/create_plan": answered("rejected"),
    "cursor/update_todos": answered("cancelled"),
    "cursor/task": answered("completed"),
    "cursor/generate_image": answered("rejected")
  },
  headless: {
    modes: [
      { id: "agent", name: "Agent" },
      { id: "plan", name: "Plan" },
      { id: "ask", name: "Ask" }
    ],
    models: [{ id: "auto", name: "Auto" }],
    takesMcpServers: false,
    start: ({ prompt, resume, mode, model }) => ({
      args: [
        ...["--print", "--output-format", "stream-json", "--stream-partial-output"],
        ...(mode === "agent" ? [] : ["--mode", mode]),
        ...(model ? ["--model", model] : []),
        ...(resume ? ["--resume", resume] : [])
      ],
      input: prompt
    }),
    follow
  }
}
