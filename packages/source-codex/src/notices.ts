// What `codex-acp` sends as if it were the model's text. Its own chunks, unlike the model's, have no message id.
import { type Fields, fieldsOf, type Notice } from "@hookline/core/adapter"

/** It never announces a call that a hook has blocked, so these words are all that it tells of one. */
const blocked = /^PreToolUse hook blocked the tool call[.:]/

export const noticeOf = (chunk: string, { messageId }: Fields): Notice | undefined => {
  if (messageId) return undefined
  if (blocked.test(chunk)) return { text: chunk.trim(), denies: true }
  return /^((Config w|W)arning: |\w+ hook (blocked|stopped) |\*Context compacted )/.test(chunk)
    ? { text: chunk.trim() }
    : undefined
}

/** A turn that fails still ends with `end_turn`. */
export const marksFailure = ({ _meta }: Fields): boolean =>
  fieldsOf(fieldsOf(fieldsOf(_meta).codex).threadStatus).type === "systemError"
