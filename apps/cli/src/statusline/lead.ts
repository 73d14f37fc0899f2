// An agent's figure for its session also holds what a fork inherited, and what a resumed session cost on other days.
// That part of its lead over the record is there from the first look and never shrinks, while new work comes and goes.
import { mkdirSync, readFileSync, writeFileSync } from "node:fs"
import { dirname, join } from "node:path"
import { liveFolder } from "@hookline/home/spend"

/** It is only an aid, and without it today's cost is the record's. */
const unlessThrown = <A>(work: () => A): A | undefined => {
  try {
    return work()
  } catch {
    return undefined
  }
}

/** The least lead that a session has had today, this one included. */
export const standingLead = (root: string, session: string, lead: number, now: number): number => {
  const day = new Date(now).setHours(0, 0, 0, 0)
  // Loading a hash would take longer than the rest, and an id's end is random.
  const path = join(liveFolder(root), `${Buffer.from(session).toString("hex").slice(-24).padStart(24, "0")}.line`)
  const known = unlessThrown(() => JSON.parse(readFileSync(path, "utf8")))
  if (known?.session === session && known.day === day && known.lead <= lead) return known.lead
  // Not recursively, so that a home that was deleted stays deleted.
  unlessThrown(() => mkdirSync(dirname(path), { mode: 0o700 }))
  unlessThrown(() => writeFileSync(path, JSON.stringify({ session, day, lead }), { mode: 0o600 }))
  return lead
}
