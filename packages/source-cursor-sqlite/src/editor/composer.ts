// A composer is one conversation in the editor, whichever generation of Cursor stored it.

import type { Event } from "@hookline/core"
import { embeddedFields, type Fields, fieldsOf, type NoteUnknown, numberOf, recordsOf } from "@hookline/core/adapter"
import { compact, hashOf } from "@hookline/core/support"
import { type Conversation, makeRecorder } from "../recorder.ts"
import { firstText, firstTime } from "../values.ts"
import { type Bubble, isPrompt, modelOf, partsOf, timeOf, unlistedParts } from "./bubble.ts"

/** `header` is the composer's entry in one of Cursor's indexes. */
export const describeComposer = (id: string, composer: Fields, cwd?: string, header: Fields = {}): Conversation => {
  const { status, unifiedMode, modelConfig, subagentInfo = header.subagentInfo } = composer
  return {
    id,
    cwd,
    title: firstText(composer.name, composer.chatTitle, header.name),
    parent: firstText(fieldsOf(subagentInfo).parentComposerId),
    createdAt: firstTime(composer.createdAt, header.createdAt),
    nearTime: firstTime(composer.lastSendTime, composer.lastUpdatedAt),
    raw: compact({ status, unifiedMode, modelConfig, subagentInfo, isArchived: header.isArchived || undefined })
  }
}

const toolCapability = 15

/** Makes bubbles of those that a composer holds itself. Their calls are kept apart, in a map by bubble id. */
export const inlineBubbles = (composer: Fields, list: unknown): ReadonlyArray<Bubble> => {
  const capability = recordsOf(composer.capabilities).find(({ type }) => type === toolCapability)
  const calls = embeddedFields(fieldsOf(capability?.data).bubbleDataMap)
  return recordsOf(list).map((stored, place) => {
    const id = firstText(stored.bubbleId, stored.id) ?? `${composer.tabId ?? composer.composerId}#${place}`
    const { name, tool } = fieldsOf(stored.toolFormerData)
    const fields = name || tool || !calls[id] ? stored : { ...stored, toolFormerData: calls[id] }
    return { id, fields, version: hashOf(fields) }
  })
}

/** Where a composer's bubbles come from. */
export interface Bubbles {
  readonly listed: Iterable<Bubble>
  readonly unlisted?: Iterable<Bubble>
  /** The id of the last prompt. */
  readonly lastPrompt: unknown
}

export const heldBubbles = (listed: ReadonlyArray<Bubble>): Bubbles => ({
  listed,
  lastPrompt: listed.findLast(({ fields }) => isPrompt(fields))?.id
})

const replyTypes: ReadonlyArray<unknown> = [2, "ai", undefined]

/** The events of a composer, a bubble at a time. */
export function* composerEvents(
  conversation: Conversation,
  composer: Fields,
  { listed, unlisted = [], lastPrompt }: Bubbles,
  noteUnknown: NoteUnknown
): Generator<ReadonlyArray<Event>> {
  const { record, hasStarted } = makeRecorder(conversation)
  let turn: string | undefined
  let model: string | undefined
  let isPast = lastPrompt !== undefined
  for (const bubble of listed) {
    const { fields } = bubble
    if (!isPrompt(fields) && !replyTypes.includes(fields.type)) noteUnknown(`bubble/${fields.type}`)
    // A prompt names the turn and its model.
    if (isPrompt(fields)) [turn, model] = [firstText(fields.requestId), modelOf(fields)]
    if (bubble.id === lastPrompt) isPast = false
    const parts = partsOf(bubble, conversation.cwd, isPast)
    yield record(parts, { time: timeOf(bubble), turn, model: modelOf(fields) ?? model })
  }
  if (!hasStarted()) return
  for (const [key, spent] of Object.entries(fieldsOf(composer.usageData))) {
    const cents = numberOf(fieldsOf(spent).costInCents)
    if (!cents) continue
    const usage = { scope: "session", key, costUsd: cents / 100 } as const
    const setting = { model: key === "default" ? undefined : key }
    yield record([{ type: "usage.reported", key, version: String(cents), usage, raw: spent }], setting)
  }
  for (const bubble of unlisted) yield record(unlistedParts(bubble, conversation.cwd), { time: timeOf(bubble) })
}
