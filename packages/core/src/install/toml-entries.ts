// Hooks in TOML, where each is a table in an array of tables. They are edited as text, so comments and layout stay.
import * as Effect from "effect/Effect"
import * as Either from "effect/Either"
import { isString } from "effect/Predicate"
import { unlessThrown } from "../attempt.ts"
import type { FileError } from "../errors.ts"
import type { HostService } from "../host.ts"
import { type Fields, fieldsOf } from "../input/values.ts"
import type { SettingsEntry } from "../installer.ts"
import { isWholeCommand } from "./command.ts"
import { decodeToml, unusable } from "./document.ts"
import { parseToml, withBlock, withoutBlocks } from "./toml-text.ts"

/** For looking only. A file that is missing or is not TOML has no fields. */
export const readToml = (host: HostService, path: string): Effect.Effect<Fields> =>
  Effect.map(host.readText(path), (text = "") => fieldsOf(unlessThrown(() => parseToml(text))))

/** The commands that hookline installed in a parsed document. */
export const commandsInToml = (value: unknown): ReadonlyArray<string> => {
  if (isString(value)) return isWholeCommand(value) ? [value] : []
  return typeof value === "object" && value !== null ? Object.values(value).flatMap(commandsInToml) : []
}

/** The same for one block, if it is a table in a list and has them among its own keys. */
const ownCommandsOf = (block: unknown): ReadonlyArray<string> =>
  Array.isArray(block)
    ? Object.values(fieldsOf(block[0])).filter(isString).flatMap(commandsInToml)
    : Object.values(fieldsOf(block)).length === 1
      ? Object.values(fieldsOf(block)).flatMap(ownCommandsOf)
      : []

/** The file with exactly these entries of ours in it. One that is there already stays as the user has left it. */
export const withTables = (
  path: string,
  bytes: Uint8Array,
  entries: ReadonlyArray<SettingsEntry>
): Either.Either<Uint8Array, FileError> =>
  Either.flatMap(decodeToml(path, bytes), ({ text, encode, value }) => {
    const [installed, wanted] = [commandsInToml(value), entries.flatMap(commandsInToml)]
    const result = entries
      .filter((entry) => !commandsInToml(entry).every((command) => installed.includes(command)))
      .reduce(
        (rest, { at, value }) => withBlock(rest, `[[${at.join(".")}]]`, fieldsOf(value)),
        withoutBlocks(text, (block) => ownCommandsOf(block).some((command) => !wanted.includes(command)))
      )
    // A list that is written inline cannot be added to, and to take from it would take other keys too.
    const isExact = unlessThrown(() => commandsInToml(parseToml(result)).every((command) => wanted.includes(command)))
    if (isExact) return Either.right(encode(result))
    return Either.left(unusable(path, "its hooks should each be a table under a [[header]], not an inline list"))
  })
