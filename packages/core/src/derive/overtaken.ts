import type { Event } from "../event.ts"
import { firstIndex } from "./lanes.ts"
import type { DerivedSession } from "./session.ts"

/** By this much, a hook may be quicker to report a call than ACP is to bring the words before it. */
const longestLeadMs = 1000

/** Gives the event whose place a thing takes: its own first, or that of a call which has overtaken it. */
export const anchorsIn = ({ timeline: { events, placeOf }, calls }: DerivedSession): ((first: Event) => Event) => {
  const overtaken = new Map<Event, Event>()
  const speech = events.filter(({ via, type }) => via === "acp" && (type === "message" || type === "thought"))
  for (const call of speech.length > 0 ? calls : []) {
    const [first, own] = [call.events[0] as Event, call.events.find(({ via }) => via === "acp")]
    const placeAfter = (event: Event) => firstIndex(speech, (words) => placeOf(words) > placeOf(event))
    for (const words of own ? speech.slice(placeAfter(first), placeAfter(own)) : []) {
      const isClose = Date.parse(words.time) - Date.parse(first.time) < longestLeadMs
      if (isClose && words.subagent === own?.subagent && !overtaken.has(words)) overtaken.set(words, first)
    }
  }
  return (first) => overtaken.get(first) ?? first
}
