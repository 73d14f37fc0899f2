import type { Event } from "@hookline/core"

/** The summary of a compaction, which OpenCode 1 stores as the model's next reply, and 2 with the compaction. */
export const summaryIn = ({ type, text }: Event, previous: Event | undefined): string | undefined =>
  type === "compaction.started" || (type === "message" && previous?.type === "compaction.started" && !previous.text)
    ? text
    : undefined
