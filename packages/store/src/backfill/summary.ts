import type { HistoryUnit, UnknownKind } from "@hookline/core"
import { sumUnknown } from "@hookline/core/adapter"
import type { Plan } from "./plan.ts"
import type { PackedBatch, Unreadable } from "./read-unit.ts"

/** What a backfill did for one agent. */
export interface BackfillSummary {
  readonly agent: string
  /** The files and databases that were found. */
  readonly units: number
  /** Those that had not changed since they were last read. */
  readonly unchanged: number
  /** The sessions that gained events. */
  readonly sessions: number
  /** The events that were new or, in a dry run, that were read. */
  readonly imported: number
  /** The events that an older reader had imported, and this one has corrected. */
  readonly corrected: number
  /** The files that an older reader had imported, and that are no longer there to correct it by. */
  readonly gone: number
  /** The records in these units of which the reader knows nothing, whenever they were read. */
  readonly unknown: ReadonlyArray<UnknownKind>
  /** How many records were damaged. */
  readonly skipped: number
  /** The first of those, each with its place and cause. */
  readonly reasons: ReadonlyArray<string>
  /** What could not be read at all. */
  readonly errors: ReadonlyArray<Unreadable>
}

const reasonLimit = 20

interface Tally {
  readonly sessions: Set<string | undefined>
  imported: number
  corrected: number
  skipped: number
  readonly reasons: Array<string>
  readonly errors: Array<Unreadable>
  readonly unknown: Map<HistoryUnit, ReadonlyArray<UnknownKind>>
}

export const startTally = ({ units, errors, checkpointOf }: Plan): Tally => ({
  sessions: new Set(),
  imported: 0,
  corrected: 0,
  skipped: 0,
  reasons: [],
  errors: [...errors],
  unknown: new Map(units.map((unit) => [unit, checkpointOf(unit)?.unknown ?? []]))
})

/** Counts the records that a batch left out. */
export const noteGaps = (tally: Tally, unit: HistoryUnit, { skipped, unknown = [] }: PackedBatch): void => {
  if (unknown.length > 0) tally.unknown.set(unit, sumUnknown([...(tally.unknown.get(unit) ?? []), ...unknown]))
  tally.skipped += skipped.length
  for (const why of skipped.slice(0, reasonLimit - tally.reasons.length)) tally.reasons.push(`${unit.path}: ${why}`)
}

export interface Import extends Plan {
  readonly tally: Tally
}

export const summariesOf = (imports: ReadonlyArray<Import>): ReadonlyArray<BackfillSummary> => {
  // Every agent looks at a path that the user gave, and one's history is an unknown layout to another.
  const isRead = (file: string) =>
    imports.some(
      ({ units, tally }) =>
        units.some((unit) => unit.path === file) && !tally.errors.some((error) => error.path === file)
    )
  return imports.map(({ history, units, jobs, gone, tally }) => ({
    agent: history.agent,
    ...tally,
    units: units.length,
    unchanged: units.length - jobs.length,
    sessions: tally.sessions.size,
    gone: gone.length,
    unknown: sumUnknown([...tally.unknown.values()].flat()),
    errors: tally.errors.filter(({ path }) => !isRead(path)).map(({ path, message }) => ({ path, message }))
  }))
}
