import { FileError, type History, Host } from "@hookline/core"
import { listFolder, unitAt } from "@hookline/core/adapter"
import * as Effect from "effect/Effect"
import * as Stream from "effect/Stream"
import { dataFolder, type Edition, editionNamedBy, editionWith } from "./editions.ts"

/** Loaded only when needed, so that a hook does not pay for SQLite. */
const reader = Effect.promise(() => import("./database.ts"))

/** A variable may give a database any name, and hookline may run without it, so other files are known by their tables. */
const isHistory = (edition: Edition, file: string, root: string): Effect.Effect<boolean> =>
  Effect.gen(function* () {
    const named = editionNamedBy(file)
    if (named || /\.(jsonl?|zst)$/.test(file)) return named === edition
    const tables = yield* (yield* reader).historyTablesIn(file)
    return (tables !== undefined || (file === root && file.endsWith(".db"))) && editionWith(tables ?? []) === edition
  })

/** Looks no deeper than the folder itself, which also holds snapshots of whole projects. */
const find = (edition: Edition, root: string): ReturnType<History["find"]> =>
  Effect.gen(function* () {
    const { path, exists } = yield* Host
    const candidates = [root, ...(yield* listFolder(root)).filter((file) => /\.(db|sqlite3?)$/.test(file))]
    const files = (yield* Effect.forEach(candidates, unitAt)).flat()
    const units = yield* Effect.filter(files, (unit) => isHistory(edition, unit.path, root))
    const older = path.join(root, "storage", "message")
    const owner = editionNamedBy(path.join(root, "opencode.db"))
    if (units.length > 0 || owner !== edition || !(yield* exists(older))) return units
    const fix = `Start a current ${edition.name} once, which moves it into a database.`
    return yield* new FileError({ path: older, reason: "is history in the layout before OpenCode 1.2", fix })
  })

/** The databases of one edition. A subagent is a session of its own there. */
export const historyOf = (edition: Edition): History => ({
  agent: edition.id,
  version: 3,
  roots: Effect.map(Host, (host) => {
    const [data, named] = [dataFolder(edition, host), host.env[`${edition.prefix}_DB`]]
    return named && named !== ":memory:" ? [data, host.path.resolve(data, named)] : [data]
  }),
  find: (root) => find(edition, root),
  read: ({ path }, checkpoint) =>
    Stream.flatMap(reader, ({ readDatabase }) => readDatabase(edition.id, path, checkpoint))
})
