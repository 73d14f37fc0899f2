import { join } from "node:path"
import { FileSystem } from "@effect/platform/FileSystem"
import * as Effect from "effect/Effect"
import * as Option from "effect/Option"
import type { FileError } from "../errors.ts"
import { fileError } from "../files.ts"
import type { HistoryUnit } from "../history.ts"

/** Deeper than any agent nests, and an end to links that loop. */
const depthLimit = 12

/** The files at or below a path that pass a test, the earliest made first, so that an original precedes its forks. */
export const findUnits = (
  root: string,
  isWanted: (path: string) => boolean
): Effect.Effect<ReadonlyArray<HistoryUnit>, FileError, FileSystem> =>
  Effect.flatMap(FileSystem, (fs) => {
    const visit = (path: string, depth: number): Effect.Effect<Array<HistoryUnit & { made: number }>, FileError> =>
      Effect.gen(function* () {
        const info = Option.getOrUndefined(yield* Effect.option(fs.stat(path)))
        if (info?.type === "File" && isWanted(path)) {
          const [changed = 0, born] = [info.mtime, info.birthtime].map((time) => Option.getOrUndefined(time)?.getTime())
          return [
            {
              path,
              bytes: Number(info.size),
              revision: `${info.size} ${changed}`,
              changedAt: changed || undefined,
              made: born || changed
            }
          ]
        }
        if (info?.type !== "Directory" || depth > depthLimit) return []
        const names = yield* Effect.mapError(fs.readDirectory(path), fileError(path, "read"))
        return (yield* Effect.forEach(names.sort(), (name) => visit(join(path, name), depth + 1))).flat()
      })
    return Effect.map(visit(root, 0), (units) =>
      units.sort((a, b) => a.made - b.made).map(({ made: _, ...unit }) => unit)
    )
  })
