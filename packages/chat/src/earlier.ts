import { recordedUpdates } from "@hookline/acp-bridge"
import type { Event } from "@hookline/core"
import { makeAnswer } from "./answer.ts"
import type { Saved } from "./files.ts"
import { showPrompt } from "./prompts.ts"
import type { Transcript } from "./transcript.ts"

/** Puts a recorded conversation into a chat's transcript. */
export const showEarlier = (transcript: Transcript, chat: Saved, events: ReadonlyArray<Event>): void => {
  const isPrompt = ({ type, subagent }: Event) => type === "prompt.submitted" && !subagent
  const turns: Array<[Event, ...Array<Event>]> = []
  for (const event of events) {
    if (isPrompt(event) || turns.length === 0) turns.push([event])
    else turns.at(-1)?.push(event)
  }
  let time = 0
  for (const turn of turns) {
    const [first, updates] = [turn[0], recordedUpdates(turn)]
    if (updates.length === 0) continue
    // Messages are stored in the order of their times, which a record's need not keep.
    time = Math.min(Math.max(time, Date.parse(first.time)), chat.time.created)
    // A headless run's output may show no prompt.
    const parts = isPrompt(first) && first.text ? [{ type: "text" as const, text: first.text }] : []
    const prompt = showPrompt(transcript, chat, { parts }, time)
    const answer = makeAnswer({ transcript, prompt, cwd: chat.directory, mode: chat.mode, now: () => time })
    for (const update of updates) answer.update(update)
    answer.end({})
  }
}
