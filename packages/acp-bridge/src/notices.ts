import type { RunnerService } from "@hookline/core"
import { type Fields, fieldsOf, type Notice, stringOf } from "@hookline/core/adapter"

/** Takes each update of one turn, and tells the words of the agent's own program from the model's. */
export const makeNoticeReader = (
  runner: Pick<RunnerService, "noticeOf" | "marksFailure"> | undefined
): ((update: Fields) => Notice | undefined) => {
  let hasFailed = false
  return (update) => {
    hasFailed ||= runner?.marksFailure?.(update) === true
    const text = update.sessionUpdate === "agent_message_chunk" ? stringOf(fieldsOf(update.content).text) : undefined
    if (!text) return undefined
    return hasFailed && !update.messageId ? { text: text.trim(), ends: "failed" } : runner?.noticeOf?.(text, update)
  }
}
