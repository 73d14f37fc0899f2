// The index has a table for each kind of text, so the few prompts with a word are found without passing all the output with it.
import type { Event } from "@hookline/core"

/** In the order in which their hits are ranked. */
export const shelves = ["prompts", "messages", "inputs", "outputs"] as const
export type Shelf = (typeof shelves)[number]

/** A result repeats its call's input, so that words can be found which are partly in each. */
export const shelfOf = ({ type, tool }: Event): Shelf => {
  if (type === "prompt.submitted") return "prompts"
  if (type === "message") return "messages"
  return tool?.output || tool?.error ? "outputs" : "inputs"
}

export const tableOf = (shelf: Shelf): string => `search_${shelf}`

export const minuteOf = (time: number): number => Math.max(0, Math.floor(time / 60_000))

/** What a shelf is in order by. Prompts are searched a session at a time, and the rest from the newest. */
export const bandOf = (shelf: Shelf, { ref, time }: { readonly ref: number; readonly time: number }): number =>
  shelf === "prompts" ? ref : minuteOf(time)

/** Above every session's number, and every minute up to the year 10000. */
export const lastBand: number = 2 ** 32 - 2
