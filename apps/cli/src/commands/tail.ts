import type { Event, Outcome } from "@hookline/core"
import { Answers } from "@hookline/record"
import * as Effect from "effect/Effect"
import * as Stream from "effect/Stream"
import type { CliCommand } from "../command.ts"
import { renderEvent } from "../output/conversation.ts"
import { print, say } from "../output/print.ts"
import { style } from "../output/style.ts"
import { oneLine, toJson } from "../output/text.ts"
import { defineFiltered } from "../reader.ts"

/** How far back the first lines are looked for. */
const lookBack = 500
const remembered = 1000

/** Hooks report some things twice, and a person wants a line for each only once. */
const makeRenderer = (): ((event: Event) => string | undefined) => {
  const shown = new Set<string>()
  return (event) => {
    const { type, tool, merge, session = "", agent } = event
    const id = tool?.id ?? (type === "message" ? merge?.fingerprint : undefined)
    const key = `${session} ${type} ${id}`
    if ((merge?.echo && tool) || (id !== undefined && shown.has(key) && (tool || merge?.echo))) return undefined
    shown.add(key)
    if (shown.size > remembered) shown.delete(shown.values().next().value ?? "")
    const label = `${style.dim(oneLine(`${agent} ${session.slice(0, 8)}`))}  `
    if (type === "tool.requested" && tool)
      return renderEvent({ ...event, type: "tool.finished", tool: { ...tool, outcome: "…" as Outcome } }, label)
    return renderEvent(
      tool && merge?.presumed ? { ...event, tool: { ...tool, outcome: merge.presumed } } : event,
      label
    )
  }
}

export const tail: CliCommand = defineFiltered(
  {
    name: "tail",
    summary: "Follow what the agents do, live",
    details: "It starts with the last 10 lines, or --limit. With --json it prints every event as a line of JSON.",
    examples: ["hookline tail", "hookline tail --outcome failed --json"]
  },
  {},
  {},
  ({ filter: { limit = 10, ...filter }, json }) => {
    const render = json ? (event: Event) => toJson(event) : makeRenderer()
    const start = limit === 0 ? 0 : -Math.max(lookBack, limit)
    // Until it has caught up, only the last lines are kept.
    let backlog: ReadonlyArray<string> | undefined = []
    const pages = Stream.flatMap(Answers, ({ follow }) => follow(filter, start))
    return Stream.runForEach(pages, ({ events, isCaughtUp }) =>
      Effect.gen(function* () {
        const lines = events.flatMap((event) => render(event) ?? [])
        if (backlog && limit > 0) backlog = [...backlog, ...lines].slice(-limit)
        else yield* Effect.forEach(lines, print)
        if (!backlog || !isCaughtUp) return
        yield* Effect.zipRight(Effect.forEach(backlog, print), say("Following. Ctrl-C stops."))
        backlog = undefined
      })
    )
  }
)
