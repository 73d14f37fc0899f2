import type { FileError, HistoryBatch } from "@hookline/core"
import {
  databaseError,
  makeStamper,
  type ReportDamage,
  stringOf,
  toBatches,
  type UnitReader,
  unknownLayout
} from "@hookline/core/adapter"
import { type Database, openDatabase, type Row } from "@hookline/sqlite"
import * as Effect from "effect/Effect"
import type { Scope } from "effect/Scope"
import * as Stream from "effect/Stream"
import { originalsIn } from "./forks.ts"
import { readMessage, readSession, type Session, storedIn, unknownKindOf } from "./rows.ts"
import { type Checkouts, changesIn } from "./v2/rows.ts"

/** A row may be committed a while after the time that it bears, so each run looks back this far. */
const overlapMs = 60_000

/** Columns are always named, since other tables hold the user's credentials. */
const columns = {
  session: ["id", "parent_id", "directory", "title", "time_created", "time_updated"],
  message: ["id", "session_id", "time_created", "time_updated", "data"],
  part: ["id", "message_id", "session_id", "time_created", "time_updated", "data"]
}

const columnsOf = (database: Database, table: string): ReadonlyArray<unknown> =>
  database
    .prepare("SELECT name FROM pragma_table_info(?)")
    .all(table)
    .map(({ name }) => name)

const tablesIn = (database: Database): ReadonlyArray<string> =>
  database
    .prepare("SELECT name FROM sqlite_master WHERE type = 'table'")
    .all()
    .map(({ name }) => String(name))

const hasSecondVersion = (database: Database): boolean =>
  ["session_v2", "session_message"].every((table) => columnsOf(database, table).length > 0)

/** Puts an empty view, which only this connection sees, in the place of a missing table. */
const standInForMissing = (path: string, database: Database, report: ReportDamage): void => {
  const tables = tablesIn(database)
  const missing = Object.entries(columns).filter(([table]) => !tables.includes(table))
  const isKnown = missing.length < Object.keys(columns).length
  // A file that OpenCode 2 made has none of them.
  if (!isKnown && tables.length > 0 && !hasSecondVersion(database))
    throw unknownLayout(path, `its tables are ${tables.join(", ")}`)
  for (const [table, names] of missing) {
    if (isKnown) report(`table ${table}`, "is missing")
    database.exec(`CREATE TEMP VIEW ${table} AS SELECT ${names.map((name) => `NULL AS ${name}`).join()} WHERE 0`)
  }
}

/** Rows change in place, and a part changes without its message. */
const changedMessages = `
  SELECT id, session_id, max(time_updated) AS changed FROM (
    SELECT id, session_id, time_updated FROM message UNION ALL SELECT message_id, session_id, time_updated FROM part
  ) WHERE time_updated >= ? GROUP BY id ORDER BY changed`

/** Each repository's main folder, by the id of its project. */
const checkoutsIn = (database: Database): Checkouts => {
  const hasProjects = ["id", "worktree", "vcs"].every((name) => columnsOf(database, "project").includes(name))
  // `global` is where OpenCode files whatever is in no repository.
  const projects = hasProjects
    ? database.prepare("SELECT id, worktree FROM project WHERE vcs = 'git' AND id <> 'global'").all()
    : []
  return new Map(projects.map(({ id, worktree }) => [id, stringOf(worktree)]))
}

/** The sessions, the oldest first. Columns that hookline can do without are taken where this version has them. */
const sessionsIn = (database: Database, checkouts: Checkouts): ReadonlyMap<unknown, Session> => {
  const extra = columnsOf(database, "session").filter((name) => name === "version" || name === "project_id")
  const rows = database
    .prepare(`SELECT ${[...columns.session, ...extra].join()} FROM session ORDER BY time_created`)
    .all()
  const originals = originalsIn(database, rows)
  return new Map(
    rows.map(({ version, project_id, ...row }) => [
      row.id,
      { row, original: originals.get(row.id), checkout: checkouts.get(project_id), version: stringOf(version) }
    ])
  )
}

/** A checkpoint is the time of the last change that was read, in the tables of OpenCode 1 and in those of 2. */
const readChanges = (agent: string, path: string, database: Database, checkpoint = ""): UnitReader =>
  function* (report, noteUnknown) {
    standInForMissing(path, database, report)
    const [readTo = 0, secondTo = 0] = checkpoint.split(" ").map((figure) => Number(figure) || 0)
    const since = readTo - overlapMs
    const { stamp } = makeStamper(agent, "history")
    const startedAt = Date.now()
    const changed = database.prepare(changedMessages).all(since)
    const checkouts = checkoutsIn(database)
    const sessions = sessionsIn(database, checkouts)
    yield { progress: 0, checkpoint: () => `${readTo} ${secondTo}` }
    for (const session of sessions.values())
      if (Number(session.row.time_updated) >= since) yield stamp(readSession(session))

    const selectMessage = database.prepare("SELECT id, time_created, data FROM message WHERE id = ?")
    const selectParts = database.prepare("SELECT id, time_created, data FROM part WHERE message_id = ? ORDER BY id")
    for (const [index, { id = null, session_id, changed: time }] of changed.entries()) {
      const session = sessions.get(session_id) ?? { row: { id: session_id }, version: undefined }
      const rowsOf = (table: "message" | "part", rows: ReadonlyArray<Row>) => {
        const stored = storedIn(table, rows, report)
        // A row is read again whenever its message changes, and is counted only the first time.
        const kinds = stored.flatMap(({ data, created }) =>
          !readTo || created > readTo ? (unknownKindOf(table, data) ?? []) : []
        )
        for (const kind of kinds) noteUnknown(kind, session.version)
        return stored
      }
      // The parts of a damaged or missing message still say what was done.
      const [message = { id: String(id), data: {}, created: 0 }] = rowsOf("message", selectMessage.all(id))
      yield stamp(readMessage(session, message, rowsOf("part", selectParts.all(id))))
      yield { progress: index / changed.length, checkpoint: () => `${Math.min(Number(time), startedAt)} ${secondTo}` }
    }

    if (!hasSecondVersion(database)) return
    const firstTo = Math.min(Math.max(readTo, Number(changed.at(-1)?.changed ?? 0)), startedAt)
    const reading = { since: secondTo - overlapMs, countedTo: secondTo, checkouts, report, noteUnknown }
    for (const { observations, changedAt = secondTo, progress } of changesIn(database, reading)) {
      yield stamp(observations)
      yield { progress, checkpoint: () => `${firstTo} ${Math.min(changedAt, startedAt)}` }
    }
  }

const opened = (path: string): Effect.Effect<Database, FileError, Scope> =>
  Effect.acquireRelease(
    Effect.tryPromise({
      try: () => openDatabase(path, { readOnly: true, busyTimeoutMs: 3000 }),
      catch: databaseError(path)
    }),
    (database) => Effect.ignore(Effect.try(() => database.close()))
  )

/** The tables of a file, if it is a database with OpenCode's. */
export const historyTablesIn = (path: string): Effect.Effect<ReadonlyArray<string> | undefined> =>
  opened(path).pipe(
    Effect.flatMap((database) =>
      Effect.try(() =>
        hasSecondVersion(database) || columns.part.every((name) => columnsOf(database, "part").includes(name))
          ? tablesIn(database)
          : undefined
      )
    ),
    Effect.scoped,
    Effect.orElseSucceed(() => undefined)
  )

/** What has changed in a database since a checkpoint, read in place while the agent runs. */
export const readDatabase = (
  agent: string,
  path: string,
  checkpoint: string | undefined
): Stream.Stream<HistoryBatch, FileError> =>
  Stream.flatMap(Stream.scoped(opened(path)), (database) =>
    toBatches(path, readChanges(agent, path, database, checkpoint))
  )
