import { join } from "node:path"
import { FileSystem } from "@effect/platform/FileSystem"
import { type FileError, fileError, Host } from "@hookline/core"
import * as Effect from "effect/Effect"
import { Home } from "./home.ts"

const own =
  /^(config\.yaml|policy([.-].*)?|fixes\.json|hookline\.db(-.*)?|spool|aside|errors\.log.*|launcher\.sh|runtime|installs|turns|acp|chats|cache|plugins|(drain|relay|delivery-\w+)\.pid|daemon[.-].*|trust(ed)?([.-].*)?|paused?([.-].*)?|\..*\.tmp)$/

/**
 * Deletes the home, and gives the names of what it left there. `HOOKLINE_HOME` can name any folder, so anywhere but
 * in `~/.hookline` only hookline's own files go.
 */
export const purgeHome: Effect.Effect<ReadonlyArray<string>, FileError, FileSystem | Home | Host> = Effect.gen(
  function* () {
    const fs = yield* FileSystem
    const { root } = yield* Home
    const remove = (path: string) =>
      Effect.mapError(fs.remove(path, { recursive: true, force: true }), fileError(path, "removed"))
    const names = yield* Effect.orElseSucceed(fs.readDirectory(root), () => [])
    const strangers = root === join((yield* Host).home, ".hookline") ? [] : names.filter((name) => !own.test(name))
    const doomed =
      strangers.length === 0 ? [root] : names.filter((name) => own.test(name)).map((name) => join(root, name))
    // A drain may still be writing.
    yield* Effect.retry(Effect.forEach(doomed, remove), { times: 3 })
    return strangers
  }
)
