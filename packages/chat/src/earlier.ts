import { recordedUpdates, turnsOf } from "@hookline/acp-bridge"
import type { Event } from "@hookline/core"
import { makeAnswer } from "./answer.ts"
import { hiddenError } from "./endings.ts"
import type { Saved } from "./files.ts"
import { showPrompt } from "./prompts.ts"
import type { Transcript } from "./transcript.ts"

/** Puts a recorded conversation into a chat's transcript. */
export const showEarlier = (transcript: Transcript, chat: Saved, conversation: ReadonlyArray<Event>): void => {
  let time = 0
  for (const { prompt: asked, answer: events } of turnsOf(conversation)) {
    const [first, updates] = [asked ?? events[0], recordedUpdates(events)]
    if (!first || (!asked?.text && updates.length === 0)) continue
    // Messages are stored in the order of their times, which a record's need not keep.
    time = Math.min(Math.max(time, Date.parse(first.time)), chat.time.created)
    const parts = asked?.text ? [{ type: "text" as const, text: asked.text }] : []
    const prompt = showPrompt(transcript, chat, { parts }, time)
    const answer = makeAnswer({ transcript, prompt, cwd: chat.directory, mode: chat.mode, now: () => time })
    for (const update of updates) answer.update(update)
    answer.heed(events.filter(({ type }) => type === "tool.finished"))
    const ending = events.findLast(({ type, subagent }) => type === "turn.ended" && !subagent)
    answer.end({ error: hiddenError({ agent: chat.agent }, ending, undefined) })
  }
}
