// The accesses that the readers of all shells build.
import { win32 } from "node:path"
import type { Arguments } from "./arguments.ts"
import { type Access, type Command, inside, type Word } from "./command.ts"

/** Finds what one program does to the paths among its words. */
export type Reader = (args: Arguments, command: Command) => ReadonlyArray<Access>

export const as = (kind: Access["kind"], words: ReadonlyArray<Word>, recursive = false): ReadonlyArray<Access> =>
  words.map((word) => ({ kind, word, recursive: kind === "delete" && (recursive || word.found) }))

export const isLocal = (word: Word): boolean => !/^[^/\\]{2,}:/.test(word.value)

export const adding = (words: ReadonlyArray<Word>, adds = true): ReadonlyArray<Access> =>
  words.map((word) => ({ kind: "edit", word, adds }))

/** The destination may be a folder, in which case each source lands inside it. `merges`: their contents do. */
export const transfer = (
  kind: Access["kind"],
  sources: ReadonlyArray<Word>,
  target: Word | undefined,
  merges = false
): ReadonlyArray<Access> => {
  const taken = as(kind, sources.filter(isLocal))
  if (!target || !isLocal(target)) return taken
  const landed = sources.map(
    (source): Access => ({
      kind: "edit",
      word: { value: inside(target.value, win32.basename(source.value)) },
      from: source.glob ? source : undefined
    })
  )
  const namesAll = !merges && sources.every((source) => !source.found && !source.search && isLocal(source))
  return [...taken, ...adding([target], namesAll), ...landed]
}
