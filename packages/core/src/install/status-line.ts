import type { FileSystem } from "@effect/platform/FileSystem"
import * as Arr from "effect/Array"
import * as Effect from "effect/Effect"
import type { FileError } from "../errors.ts"
import { readOptional } from "../files.ts"
import type { Host } from "../host.ts"
import type { HookProgram } from "./command.ts"
import { uninstalledContents } from "./contents.ts"
import { decodeSettings, unusable, withRoot } from "./document.ts"
import {
  asInstalled,
  type Change,
  createdFor,
  type Installable,
  missingFolders,
  statusLineOwner,
  swap
} from "./installation.ts"
import { backupPath, readBackup, readLedger, remember } from "./ledger.ts"
import { statusLineProblem, usersStatusLine, withStatusLine } from "./status-line-text.ts"

/** What installing the status line comes to. */
export interface StatusLinePlan {
  /** None if it is there already. */
  readonly changes: ReadonlyArray<Change>
  /** The user has a status line, which goes on being shown. */
  readonly keepsOwn: boolean
}

/** Plans the status line for the user's settings, if the agent takes one. `planUninstall` takes it out again. */
export const planStatusLine = (
  { translator: { agent }, installer }: Installable,
  home: string,
  program: HookProgram
): Effect.Effect<StatusLinePlan | undefined, FileError, FileSystem | Host> =>
  Effect.gen(function* () {
    const usual = installer.statusLine && (yield* installer.statusLine)
    if (!usual) return undefined
    const file = yield* asInstalled(usual, yield* readLedger(home))
    const { path } = file
    const before = yield* readOptional(path)
    const { text: given, encode } = yield* decodeSettings(path, before ?? new Uint8Array())
    const [text, problem] = [withRoot(given), statusLineProblem(withRoot(given), program)]
    if (problem) return yield* unusable(path, problem)
    const [changed, keepsOwn] = [withStatusLine(text, program, agent), usersStatusLine(text) !== undefined]
    if (changed === text) return { changes: [], keepsOwn }
    const [after, original] = [encode(changed), yield* uninstalledContents(file, before, yield* readBackup(home, path))]
    const apply = Effect.gen(function* () {
      const createdFolders = Arr.union(yield* missingFolders(path), yield* createdFor(home, path))
      // A file that holds hooks too stays theirs.
      const known = (yield* readLedger(home)).find((entry) => entry.file.path === path)
      const fresh = { agent: statusLineOwner(agent), scope: "user", project: "", file, options: {} } as const
      yield* remember(home, { ...(known ?? fresh), createdFolders }, original)
      yield* swap(path, before, after)
    })
    return { changes: [{ path, before, after, apply, backup: original && backupPath(home, path) }], keepsOwn }
  })
