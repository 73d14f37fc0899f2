// What hookline remembers of each settings file that it changed: a backup, and the folders that it had to create.
import { readdirSync, readFileSync } from "node:fs"
import { basename, join } from "node:path"
import { FileSystem } from "@effect/platform/FileSystem"
import * as Effect from "effect/Effect"
import * as Schema from "effect/Schema"
import { unlessThrown } from "../attempt.ts"
import type { FileError } from "../errors.ts"
import { namesInFolder, readOptional, writeAtomically } from "../files.ts"
import { hashText } from "../hash.ts"

const Entry = Schema.Struct({
  agent: Schema.String,
  scope: Schema.Literal("user", "project"),
  project: Schema.String,
  file: Schema.Struct({
    path: Schema.String,
    format: Schema.Literal("json", "jsonc", "toml", "owned"),
    defaults: Schema.optionalWith(Schema.Record({ key: Schema.String, value: Schema.Unknown }), { exact: true })
  }),
  options: Schema.Record({ key: Schema.String, value: Schema.UndefinedOr(Schema.String) }),
  createdFolders: Schema.Array(Schema.String),
  /** When the hooks were last written. Earlier releases did not note it. */
  installedAt: Schema.optional(Schema.String)
})
/** What is remembered of one installation, so that it can be undone. */
export type LedgerEntry = typeof Entry.Type

const folderOf = (home: string, path: string): string => join(home, "installs", hashText(path))

/** Where the file's contents from before hookline's hooks are kept. */
export const backupPath = (home: string, path: string): string => join(folderOf(home, path), `${basename(path)}.bak`)

/** Every file with hooks installed from this home. */
export const readLedger = (home: string): Effect.Effect<ReadonlyArray<LedgerEntry>, never, FileSystem> =>
  Effect.gen(function* () {
    const fs = yield* FileSystem
    const read = (name: string) =>
      Effect.flatMap(
        fs.readFileString(join(home, "installs", name, "install.json")),
        Schema.decode(Schema.parseJson(Entry))
      )
    return yield* Effect.allSuccesses((yield* namesInFolder(join(home, "installs"))).map(read))
  })

/** The paths of those files. It is synchronous, since a decision waits for it. */
export const installedPaths = (home: string): ReadonlyArray<string> => {
  const read = (name: string) => JSON.parse(readFileSync(join(home, "installs", name, "install.json"), "utf8"))
  const names = unlessThrown(() => readdirSync(join(home, "installs"))) ?? []
  return names.flatMap((name) => unlessThrown(() => String(read(name).file.path)) ?? [])
}

export const readBackup = (home: string, path: string): Effect.Effect<Uint8Array | undefined, FileError, FileSystem> =>
  readOptional(backupPath(home, path))

export const remember = (
  home: string,
  entry: LedgerEntry,
  original: Uint8Array | undefined
): Effect.Effect<void, FileError, FileSystem> =>
  Effect.gen(function* () {
    const fs = yield* FileSystem
    const backup = backupPath(home, entry.file.path)
    yield* original ? writeAtomically(backup, original, 0o600) : Effect.ignore(fs.remove(backup))
    yield* writeAtomically(join(folderOf(home, entry.file.path), "install.json"), JSON.stringify(entry), 0o600)
  })

export const forget = (home: string, path: string): Effect.Effect<void, never, FileSystem> =>
  Effect.flatMap(FileSystem, (fs) => Effect.ignore(fs.remove(folderOf(home, path), { recursive: true })))
