// Claude Code prints no words when it clears or compacts its context, so a chat is given these.
import type { Notice } from "@hookline/core/adapter"

/** Since an editor joins a notice to the model's text. */
const paragraph = (text: string): string => `\n\n${text}\n\n`

export const cleared: string = paragraph("Context cleared. The chat goes on in a new session.")

export const compacted: string = paragraph("Context compacted.")

export const noticeOf = (chunk: string): Notice | undefined =>
  chunk === cleared || chunk === compacted ? { text: chunk.trim() } : undefined
