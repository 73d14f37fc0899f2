// What a settings file should hold after an install or an uninstall. Undefined bytes mean no file.
import * as Either from "effect/Either"
import { unlessThrown } from "../attempt.ts"
import { FileError } from "../errors.ts"
import { decodeText } from "../input/text.ts"
import type { Edit, SettingsFile } from "../installer.ts"
import { ownerMark, textOfArgv } from "./command.ts"
import { decodeSettings, decodeToml, unusable, withRoot } from "./document.ts"
import { misshapenKey, ownCommands, withEntries, withoutEntries } from "./entries.ts"
import { withoutStatusLine } from "./status-line-text.ts"
import { commandsInToml, withTables } from "./toml-entries.ts"

type Contents = Uint8Array | undefined

const isMarked = (bytes: Uint8Array): boolean => decodeText(bytes).includes(ownerMark)

/** hookline writes the whole of such a file, so there is nothing in it for the user to correct. */
const foreign = (path: string): FileError =>
  new FileError({
    path,
    reason: "is damaged, or was not written by hookline",
    fix: "It was left untouched: move it away and run the command again."
  })

export const installedContents = (edit: Edit, current: Contents): Either.Either<Uint8Array, FileError> => {
  const { path } = edit.file
  if ("content" in edit) {
    return current && !isMarked(current) ? Either.left(foreign(path)) : Either.right(Buffer.from(edit.content))
  }
  if (edit.file.format === "toml") return withTables(path, current ?? new Uint8Array(), edit.entries)
  return Either.flatMap(decodeSettings(path, current ?? new Uint8Array()), ({ text, encode }) => {
    const problem = misshapenKey(withRoot(text), edit.entries)
    return problem
      ? Either.left(unusable(path, problem))
      : Either.right(encode(withEntries(withRoot(text), edit.file, edit.entries)))
  })
}

/** `original` is what the file held before hookline first changed it. */
export const uninstalledContents = (
  file: SettingsFile,
  current: Contents,
  original: Contents
): Either.Either<Contents, FileError> => {
  if (!current || !isMarked(current)) return Either.right(current)
  if (file.format === "owned") return Either.right(undefined)
  if (file.format === "toml")
    return Either.map(withTables(file.path, current, []), (after) =>
      !original && after.length === 0 ? undefined : after
    )
  return Either.map(decodeSettings(file.path, current), ({ text, encode }) => {
    const readable = original && Either.getOrUndefined(decodeSettings(file.path, original))
    const before = withRoot(readable?.text ?? "")
    const after = withoutEntries(withoutStatusLine(withRoot(text), before), file, before)
    return after === before || (!original && after.trim() === "{}") ? original : encode(after)
  })
}

const jsonString = /"(?:[^"\\\n]|\\.)*"/g
const jsonList = new RegExp(`\\[\\s*(?:${jsonString.source}\\s*,\\s*)+${jsonString.source}\\s*\\]`, "g")

const markedLiterals = <A>(text: string, pattern: RegExp, mark: string): ReadonlyArray<A> =>
  (text.match(pattern) ?? [])
    .filter((literal) => literal.includes(mark))
    .flatMap((literal) => unlessThrown((): Array<A> => [JSON.parse(literal)]) ?? [])

/** The commands that hookline installed in a file. In an owned file, each is a JSON string or a list of those. */
export const installedCommands = (
  file: SettingsFile,
  current: Contents
): Either.Either<ReadonlyArray<string>, FileError> => {
  if (!current) return Either.right([])
  if (file.format === "toml") return Either.map(decodeToml(file.path, current), ({ value }) => commandsInToml(value))
  if (file.format !== "owned")
    return Either.map(decodeSettings(file.path, current), ({ text }) => ownCommands(withRoot(text)))
  const text = decodeText(current)
  const texts = markedLiterals<string>(text, jsonString, ` ${ownerMark}`)
  return Either.right(
    texts.length > 0 ? texts : markedLiterals<Array<string>>(text, jsonList, `"${ownerMark}"`).map(textOfArgv)
  )
}

/** The commands that would be found in a file that an edit has made. */
export const commandsOfEdit = (edit: Edit): Either.Either<ReadonlyArray<string>, FileError> =>
  Either.flatMap(installedContents(edit, undefined), (bytes) => installedCommands(edit.file, bytes))
