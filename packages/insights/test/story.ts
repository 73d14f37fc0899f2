// A session told step by step, in seconds from its start.
import { toEvent } from "@hookline/core/adapter"
import { using } from "../../../test/support/store.ts"

export const start = Date.UTC(2026, 6, 1, 12)
export const at = (second) => new Date(start + second * 1000).toISOString()
export const key = { agent: "one", session: "s" }

/** Dollars for a million tokens, so that a cost can be worked out in one's head. */
export const prices = {
  big: { input: 10, output: 50, cache_read: 1, cache_write: 20, cache_write_1h: 30 },
  "big (fast)": { input: 40, output: 200 },
  small: { input: 2, output: 10, cache_read: 0.2, cache_write: 4 }
}

export const step = (second, type, rest = {}) => ({ type, time: at(second), ...rest })
export const prompt = (second, text = `Prompt ${second}`) => step(second, "prompt.submitted", { text })
export const says = (second, rest = {}) => step(second, "message", { text: `Reply ${second}`, ...rest })

/** One request, with so many thousand tokens read from the cache and written to it. */
export const reply = (second, read, written, { model = "big", subagent, origin, session = "s", ...usage } = {}) =>
  step(second, "usage.reported", {
    ...{ model, subagent, origin, session },
    usage: { scope: "response", cacheRead: read * 1000, cacheWrite: written * 1000, ...usage }
  })

/** A call's request and its result. `tool` may be just a command. */
export const call = (from, to, tool, result = {}, rest = {}) => {
  const asked = typeof tool === "string" ? { name: "Bash", kind: "shell", command: tool } : tool
  const id = `call ${from} ${to} ${asked.command ?? asked.name}`
  return [
    step(from, "tool.requested", { tool: { id, ...asked }, ...rest }),
    step(to, "tool.finished", { tool: { id, ...asked, outcome: "ok", ...result }, ...rest })
  ]
}

let made = 0
export const eventsOf = (steps) =>
  steps.flat().map((observation) => {
    const identity = `${made++}`
    return toEvent(
      { session: "s", cwd: "/work/shop", ...observation },
      { agent: "one", via: "history", identity, receivedAt: at(1e6) }
    )
  })

/** Asks a store that holds some steps. */
export const asked = (steps, query) =>
  using(function* (store) {
    yield* store.append(eventsOf(steps))
    return yield* query
  })
