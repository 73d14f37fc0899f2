// The live stream has every observation, and several may describe one thing. The feed shows that thing once.
import type { Event } from "@hookline/core"
import { absorb, type Entry, isShown } from "./timeline.ts"

export interface FeedEntry extends Entry {
  /** Counts up from 1. */
  readonly serial: number
  /** Its session, and what sort of thing it is. */
  readonly scope: string
  readonly id: string | undefined
  readonly likenesses: ReadonlyArray<string>
  /** Each way by which it was reported. One way reports a thing once, so its next report is of another thing. */
  readonly lanes: ReadonlyArray<string>
}

/** How many rows are kept. */
export const feedSize = 300
const keptCharacters = 20_000

const clip = (text: string | undefined) =>
  text && text.length > keptCharacters ? `${text.slice(0, keptCharacters)}\n… The session has the rest.` : text

const slim = ({ raw: _, ...event }: Event): Event => {
  const { tool } = event
  const ends = { ...(tool?.output && { output: clip(tool.output) }), ...(tool?.error && { error: clip(tool.error) }) }
  return { ...event, text: clip(event.text), ...(tool && { tool: { ...tool, ...ends } }) }
}

const add = (feed: Array<FeedEntry>, event: Event): void => {
  const { agent, session, origin, tool, type, merge, via, text } = event
  const scope = JSON.stringify([origin?.machine, agent, session, tool ? "call" : type])
  const id = tool ? tool.id : merge?.key
  const content = tool ? (tool.command ?? JSON.stringify([tool.kind, tool.paths ?? tool.input])) : (text?.trim() ?? "")
  const likenesses = [content.slice(0, 1000), ...(merge?.fingerprint ? [merge.fingerprint] : [])]
  const lane = `${type} ${via} ${merge?.channel} ${merge?.echo}`
  const peers = feed.filter((entry) => entry.scope === scope)
  const alike = peers.filter(
    (entry) =>
      !entry.lanes.includes(lane) &&
      !(id && entry.id && entry.event.via === via) &&
      entry.likenesses.some((likeness) => likenesses.includes(likeness))
  )
  const same =
    peers.find((entry) => (id ? entry.id === id : entry.event.id === event.id)) ??
    peers.find((entry) => entry.event.id === event.decision?.request) ??
    (type === "tool.finished" ? (alike.find((entry) => !entry.tool?.outcome) ?? alike[0]) : alike.at(-1))
  if (same) {
    const isPiece = merge?.part !== undefined && same.lanes.includes(lane) && same.event.id !== event.id
    const known = same.event.text ?? ""
    const whole = isPiece ? clip(known + (text ?? "")) : (text?.length ?? 0) > known.length ? text : same.event.text
    const lanes = [...new Set([...same.lanes, lane])]
    feed[feed.indexOf(same)] = { ...same, ...absorb(same, event), event: { ...same.event, text: whole }, lanes }
  } else if (!merge?.echo || peers.every((entry) => entry.event.merge?.echo)) {
    const serial = (feed.at(-1)?.serial ?? 0) + 1
    feed.push({ ...absorb({ event }, event), serial, scope, id, likenesses, lanes: [lane] })
    if (feed.length > feedSize) feed.shift()
  }
}

/** The feed after some more events, oldest first. */
export const extendFeed = (feed: ReadonlyArray<FeedEntry>, events: ReadonlyArray<Event>): ReadonlyArray<FeedEntry> => {
  const next = [...feed]
  for (const event of events) if (isShown(event)) add(next, slim(event))
  return next
}
