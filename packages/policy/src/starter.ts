import { join } from "node:path"
import { FileSystem } from "@effect/platform/FileSystem"
import type { FileError } from "@hookline/core"
import { fileError, writeAtomically } from "@hookline/core/support"
import * as Effect from "effect/Effect"
import { schemaPath, starterPath } from "./presets.ts"

/** Writes a first policy, with the JSON Schema beside it so that an editor completes and checks it offline. */
export const writeStarterPolicy = (
  folder: string,
  mode?: number,
  ending = ""
): Effect.Effect<void, FileError, FileSystem> =>
  Effect.gen(function* () {
    const assets = [
      [schemaPath(), "policy.schema.json", ""],
      [starterPath(), "policy.yaml", ending]
    ] as const
    for (const [from, name, more] of assets) {
      const content = yield* Effect.flatMap(FileSystem, (fs) => fs.readFileString(from)).pipe(
        Effect.mapError(fileError(from, "read"))
      )
      yield* writeAtomically(join(folder, name), content + more, mode)
    }
  })
