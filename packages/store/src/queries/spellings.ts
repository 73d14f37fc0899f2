// One folder may be stored in several spellings, which SQL cannot tell to be one. So they are looked up before a query runs.
import { SqlClient } from "@effect/sql/SqlClient"
import { isInFolder } from "@hookline/core/support"
import * as Effect from "effect/Effect"
import type { Query } from "../rows.ts"

/** The shortest start of a path in a folder that is in that folder too. */
const startIn = (folder: string, path: string): string =>
  Array.from(path.matchAll(/[\\/]/g), ({ index }) => path.slice(0, index + 1)).find((start) =>
    isInFolder(start, folder)
  ) ?? path

/** How the derived rows spell a folder. */
export const spellingsOf = (folder: string): Query<ReadonlyArray<string>> =>
  Effect.gen(function* () {
    const rows = yield* (yield* SqlClient)<{ cwd: string | null }>`
      SELECT cwd FROM sessions UNION SELECT project FROM sessions UNION SELECT cwd FROM calls_tallies`
    return [...new Set(rows.flatMap(({ cwd }) => (cwd && isInFolder(cwd, folder) ? startIn(folder, cwd) : [])))]
  })
