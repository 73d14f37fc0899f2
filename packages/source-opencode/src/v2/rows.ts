// OpenCode 2 keeps its sessions in the file of OpenCode 1, in tables of its own.
import { type NoteUnknown, type Observation, type ReportDamage, stringOf } from "@hookline/core/adapter"
import type { Database } from "@hookline/sqlite"
import { readSession, type Session, storedIn } from "../rows.ts"
import { readMessage, unknownKindsIn } from "./messages.ts"

/** Each repository's main folder, by the id of its project. */
export type Checkouts = ReadonlyMap<unknown, string | undefined>

interface Reading {
  /** Rows that last changed before this time are left out. */
  readonly since: number
  /** Unknown rows that were made by this time have been counted. */
  readonly countedTo: number
  readonly checkouts: Checkouts
  readonly report: ReportDamage
  readonly noteUnknown: NoteUnknown
}

interface Change {
  readonly observations: ReadonlyArray<Observation>
  /** All that changed before this time has now been given. */
  readonly changedAt?: number
  readonly progress: number
}

const sessionsIn = (database: Database, checkouts: Checkouts): ReadonlyMap<unknown, Session> => {
  const rows = database
    .prepare(`
      SELECT id, parent_id, fork_session_id, project_id, directory, title, version, time_created, time_updated
      FROM session_v2 ORDER BY time_created`)
    .all()
  const byId = new Map(rows.map((row) => [row.id, row]))
  return new Map(
    rows.map(({ version, project_id, fork_session_id: id, ...row }) => {
      const original = id ? (byId.get(id) ?? { ...row, id }) : undefined
      return [row.id, { row, original, checkout: checkouts.get(project_id), version: stringOf(version) }]
    })
  )
}

/** An upgrade copies the messages of OpenCode 1, and leaves them in their table, from which they are read. */
const changedMessages = `
  SELECT id, session_id, type, seq, time_updated FROM session_message
  WHERE time_updated >= ? AND id NOT IN (SELECT id FROM message) ORDER BY time_updated, seq`

/** The sessions and then the messages that have changed. */
export function* changesIn(database: Database, reading: Reading): Iterable<Change> {
  const { since, countedTo, report, noteUnknown } = reading
  const changed = database.prepare(changedMessages).all(since)
  const sessions = sessionsIn(database, reading.checkouts)
  for (const session of sessions.values())
    if (Number(session.row.time_updated) >= since) yield { observations: readSession(session), progress: 0 }

  const selectRow = database.prepare("SELECT id, time_created, data FROM session_message WHERE id = ?")
  const selectPrompt = database.prepare(
    "SELECT id FROM session_message WHERE session_id = ? AND type = 'user' AND seq <= ? ORDER BY seq DESC LIMIT 1"
  )
  for (const [index, { id = null, session_id = null, type, seq = null, time_updated }] of changed.entries()) {
    const session = sessions.get(session_id) ?? { row: { id: session_id } }
    const turn = stringOf(selectPrompt.all(session_id, seq)[0]?.id)
    const observations = storedIn("session_message", selectRow.all(id), report).flatMap((row) => {
      if (row.created > countedTo) for (const kind of unknownKindsIn(type, row.data)) noteUnknown(kind, session.version)
      return readMessage(session, type, row, turn)
    })
    yield { observations, changedAt: Number(time_updated), progress: index / changed.length }
  }
}
