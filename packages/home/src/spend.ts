// What has been spent, as the last drain left it. A decision and the status line read it in place of a query, so it
// imports no package.
import { readFileSync, statSync } from "node:fs"
import { homeFiles, pathIn } from "./files.ts"

/** Some dollars. */
export interface Amount {
  readonly usd: number
  /** Some of it comes from list prices. */
  readonly estimated?: boolean | undefined
  /** It leaves out tokens that have no price, or that were never reported. */
  readonly partial?: boolean | undefined
}

/** The content of `spend.json`. */
export interface Tally {
  /** Across all agents, in the day that lasts from one time in epoch milliseconds until another. */
  readonly today: Amount & { readonly from: number; readonly until: number }
  /** By {@link tallyKey}, the least recently active first. A session's amount takes in its subagents'. */
  readonly sessions: Readonly<Record<string, Amount>>
}

interface Named {
  readonly agent: string
  readonly session?: string | undefined
}

/** A session's name in a {@link Tally}. */
export const tallyKey = ({ agent, session = "" }: Named): string => `${agent} ${session}`

/** Where the status line keeps its notes. */
export const liveFolder = (root: string): string => pathIn(root, homeFiles.live)

let last: { readonly version: string; readonly tally: Tally } | undefined

/** A home's tally, if it has one that can be read. It is parsed again only when it has changed. */
export const readTally = (root: string): Tally | undefined => {
  try {
    const path = pathIn(root, homeFiles.spend)
    const { ino, mtimeMs, size } = statSync(path)
    const version = `${path} ${ino} ${mtimeMs} ${size}`
    if (last?.version !== version) last = { version, tally: JSON.parse(readFileSync(path, "utf8")) }
    return last.tally.today && last.tally.sessions ? last.tally : undefined
  } catch {
    return undefined
  }
}

/** What has been counted today, and for a session. A tally from another day says nothing of this one. */
export const spentBy = (
  root: string,
  session: Named,
  now: number = Date.now()
): { readonly today: Amount | undefined; readonly session: Amount | undefined } => {
  const { today, sessions } = readTally(root) ?? {}
  return {
    today: today && today.from <= now && now < today.until ? today : undefined,
    session: sessions?.[tallyKey(session)]
  }
}
