// Tells whether a SQLite file is from a newer release, without changing a byte of it.
import { statSync } from "node:fs"
import { messageOf } from "@hookline/core"
import { openDatabase } from "@hookline/sqlite"
import * as Effect from "effect/Effect"
import { formatVersion } from "./migrations.ts"

/** False also for a file that cannot be read. */
export const isFromNewerRelease = (path: string): Effect.Effect<boolean> =>
  Effect.tryPromise(async () => {
    const database = await openDatabase(path, { readOnly: true, busyTimeoutMs: 2000 })
    try {
      // No query is prepared: with the prebuilt engine, that would keep a lock after closing.
      database.exec(`
        CREATE TEMP TABLE format (version CONSTRAINT known_format CHECK (version <= ${formatVersion}));
        INSERT INTO format SELECT version FROM migrations`)
    } finally {
      database.close()
    }
  }).pipe(Effect.match({ onSuccess: () => false, onFailure: ({ error }) => messageOf(error).includes("known_format") }))

/** Whether a write-ahead log waits beside the file. Closing a connection that may write would fold it in. */
export const hasLog = (path: string): Effect.Effect<boolean> =>
  Effect.orElseSucceed(
    Effect.try(() => statSync(`${path}-wal`).size > 0),
    () => false
  )
