import type { Event } from "@hookline/core"
import { fieldsOf, stringOf, textOf } from "@hookline/core/adapter"

/** A compaction's summary, from the `PostCompact` hook or from the transcript's line. */
export const summaryIn = ({ raw }: Event): string | undefined => {
  const { compact_summary, isCompactSummary, message } = fieldsOf(raw)
  const text = isCompactSummary === true ? textOf(fieldsOf(message).content) : stringOf(compact_summary)
  // The model's notes come before the summary, and orders for Claude Code's next turn after it.
  return text
    ?.replace(/^.*?(^Summary:\n|<summary>)/ms, "")
    .replace(
      /(<\/summary>\s*(?!.)|^If you need specific details from before|^(Please c|C)ontinue the conversation from).*/ms,
      ""
    )
}
