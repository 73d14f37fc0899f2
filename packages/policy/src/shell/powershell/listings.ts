// Which files a cmdlet works on or lists, as far as its words and its input tell.
import { argumentsOf, hasAny, valuesOf } from "../arguments.ts"
import { type Command, inside, type Word } from "../command.ts"
import { filtered } from "../filters.ts"
import { pathParameters } from "./cmdlets.ts"

/** The paths that a cmdlet names, or else those that are piped into it. */
export const givenPaths = (command: Command): ReadonlyArray<Word> => {
  const named = valuesOf(argumentsOf(command), ...pathParameters)
  return named.length > 0 ? named : (command.piped ?? [])
}

/** What some names stand for in a folder, or with `found` at any depth below it. */
export const namedIn = (folder: string, names: ReadonlyArray<string>, found: boolean): ReadonlyArray<Word> =>
  filtered(
    [{ value: folder }],
    names.map((name) => (name === "*.*" ? "*" : name))
  ).map((word) => ({
    ...word,
    found,
    glob: false,
    search: word.search && { ...word.search, depth: found ? undefined : 1 }
  }))

/** What `-Filter` and `-Include` leave of some paths, if either is given. */
export const selectedByCmdlet = (command: Command, paths: ReadonlyArray<Word>): ReadonlyArray<Word> | undefined => {
  const args = argumentsOf(command)
  const names = valuesOf(args, "-filter", "-include").map(({ value }) => value)
  if (names.length === 0) return undefined
  const recurses = hasAny(args, "-recurse", "-depth")
  return paths.flatMap(({ value }) => namedIn(value.replace(/(^|[\\/])\*(\.\*)?$/, "$1."), names, recurses))
}

/** Paths that stand for what Get-ChildItem gives. `FOLDER/*` is all of a folder, and is not looked up on the disk. */
export const listedByCmdlet = (command: Command): ReadonlyArray<Word> => {
  const given = givenPaths(command)
  const paths = given.length > 0 ? given : [{ value: "." }]
  const found = hasAny(argumentsOf(command), "-recurse", "-depth")
  return (
    selectedByCmdlet(command, paths) ??
    paths.flatMap((path) => {
      const start = Math.max(path.value.lastIndexOf("/"), path.value.lastIndexOf("\\")) + 1
      const name = path.value.slice(start)
      if (!/[*?]/.test(name)) return { value: inside(path.value.replace(/[\\/]$/, ""), "*"), found, glob: false }
      return namedIn(start > 0 ? path.value.slice(0, start - 1) : ".", [name], found)
    })
  )
}
