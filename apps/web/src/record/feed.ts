// The relay derives the entries, and says which of them each session now has. The page only keeps the latest.
import type { Entry } from "@hookline/core"
import type { Feed } from "@hookline/store"
import { isShown } from "./timeline.ts"

/** An entry, and the key of its session. */
export interface FeedEntry {
  readonly key: number
  readonly entry: Entry
}

/** How many rows are kept. */
export const feedSize = 300
const keptCharacters = 20_000

const clip = (text: string | undefined) =>
  text && text.length > keptCharacters ? `${text.slice(0, keptCharacters)}\n… The session has the rest.` : text

const slim = (entry: Entry): Entry => {
  const { tool, text } = entry
  const ends = { output: clip(tool?.output), error: clip(tool?.error) }
  return { ...entry, text: clip(text), ...(tool && { tool: { ...tool, ...ends } }) }
}

/** Names a row among those of all sessions. */
export const rowId = ({ key, entry }: FeedEntry): string => `${key} ${entry.id}`

/** The feed after some news, oldest first. */
export const extendFeed = (feed: ReadonlyArray<FeedEntry>, { sessions, isWhole }: Feed): ReadonlyArray<FeedEntry> => {
  const before = isWhole ? [] : feed
  const fresh = sessions.flatMap(({ key, entries }) => entries.map((entry) => ({ key, entry: slim(entry) })))
  const rows = new Map([...before, ...fresh].map((row) => [rowId(row), row]))
  const changed = new Set(sessions.map(({ key }) => key))
  return [
    ...before.filter(({ key }) => !changed.has(key)),
    ...sessions.flatMap(({ key, ids }) => ids.flatMap((id) => rows.get(`${key} ${id}`) ?? []))
  ]
    .filter(({ entry }) => isShown(entry))
    .sort((a, b) => Date.parse(a.entry.time) - Date.parse(b.entry.time) || a.key - b.key)
    .slice(-feedSize)
}
