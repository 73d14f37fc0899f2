// What cmdlets, and the programs that come with Windows, do to paths.
import { win32 } from "node:path"
import { type Arguments, hasAny, valuesOf } from "../arguments.ts"
import { type Access, byName, type Command, inside, unknown, type Word } from "../command.ts"
import { adding, as, type Reader, transfer } from "../transfers.ts"
import { isKnownCmdlet, pathParameters } from "./cmdlets.ts"
import { givenPaths, selectedByCmdlet } from "./listings.ts"

const namedPaths = (args: Arguments): ReadonlyArray<Word> => valuesOf(args, ...pathParameters)

const selected = (command: Command): ReadonlyArray<Word> => {
  const paths = givenPaths(command)
  return selectedByCmdlet(command, paths) ?? paths
}

const reads: Reader = (_, command) => {
  const paths = givenPaths(command)
  // What was listed as a folder may be a file.
  const listed = paths.flatMap(({ value, glob }) =>
    !glob && value.endsWith("/*") ? { value: value.slice(0, -2) } : []
  )
  return as("read", [...paths, ...listed, ...(selectedByCmdlet(command, paths) ?? [])])
}

/** Text that is piped in is searched itself. Only files are opened. */
const selectString: Reader = (args, command) =>
  reads(args, { ...command, piped: command.piped?.filter(({ isFile }) => isFile) })

const copies =
  (kind: Access["kind"]): Reader =>
  (args, command) => {
    const [target = { value: "." }] = valuesOf(args, "-destination").slice(-1)
    // In the manner of `cp a b folder`, all but the last are sources.
    const sources = [...selected(command), ...valuesOf(args, "-destination").slice(0, -1)]
    return transfer(kind, sources, target).map((access) => ({ ...access, recursive: false }))
  }

const rename: Reader = (args, command) => {
  const [name = { value: unknown }] = valuesOf(args, "-newname")
  return givenPaths(command).flatMap(
    (word): ReadonlyArray<Access> => [
      { kind: "delete", word },
      { kind: "edit", word: { value: inside(win32.dirname(word.value), win32.basename(name.value)) } }
    ]
  )
}

/** The path of what New-Item makes. */
export const newPaths = (args: Arguments): ReadonlyArray<Word> => {
  const [name] = valuesOf(args, "-name")
  const paths = namedPaths(args)
  if (!name) return paths
  return paths.length > 0 ? paths.map(({ value }) => ({ value: inside(value, name.value) })) : [name]
}

/** `robocopy SOURCE TARGET [FILES] [OPTIONS]`. Mirroring an empty folder is a usual way to delete a deep one. */
const copiesFolder: Reader = (_, { args }) => {
  const isOption = ({ value }: Word) => /^\/\/?[a-z]+[+-]?(:.*)?$/i.test(value)
  const has = (names: RegExp) => args.some((word) => isOption(word) && names.test(word.value))
  const [source, target = { value: "." }] = args.filter((word) => !isOption(word))
  if (!source || has(/\/l$/i)) return []
  return [
    ...as(has(/\/move$/i) ? "delete" : "read", [source]),
    ...(has(/\/(mir|purge)$/i) ? as("delete", [target], true) : adding([target]))
  ]
}

const changes =
  (reader: Reader): Reader =>
  (args, command) =>
    hasAny(args, "-whatif") ? [] : reader(args, command)

const readers = byName<Reader>({
  "remove-item": changes((args, command) => as("delete", selected(command), args.options.has("-recurse"))),
  "set-content add-content out-file tee-object export-csv": changes((args) => as("edit", namedPaths(args))),
  "clear-content": changes((_, command) => as("edit", selected(command))),
  "new-item": changes((args) => adding(newPaths(args))),
  "copy-item": changes(copies("read")),
  "move-item": changes(copies("delete")),
  "rename-item": changes(rename),
  "compress-archive expand-archive": changes((args, command) => [
    ...as("read", givenPaths(command)),
    ...adding(valuesOf(args, "-destinationpath"))
  ]),
  "get-content import-csv": reads,
  "select-string": selectString,
  "invoke-webrequest": (args) => [...as("edit", valuesOf(args, "-outfile")), ...as("read", valuesOf(args, "-infile"))]
})

export const windowsReaderOf = (program: string): Reader | undefined =>
  isKnownCmdlet(program)
    ? readers.get(program)
    : program === "robocopy" || program === "xcopy"
      ? copiesFolder
      : undefined
