// Which files a search reads or lists, where its words name them or their kind.
import { type Arguments, argumentsOf, hasAny, operandsOf, valuesOf } from "./arguments.ts"
import { type Command, inside, namesOf, someFile, type Word } from "./command.ts"
import { filtered, globOfRegex } from "./filters.ts"
import { findResults } from "./find.ts"

export const searchers: ReadonlySet<string> = namesOf("grep egrep fgrep zgrep ggrep ugrep rg ag ack")

const texts = (args: Arguments, ...options: ReadonlyArray<string>): ReadonlyArray<string> =>
  valuesOf(args, ...options).map(({ value }) => value)

const quiet = namesOf("-l -c -q --files --files-with-matches --files-without-match --count --quiet --name-only")

/** Whether a search prints names or counts, and no lines. */
export const printsNoLines = (command: Command): boolean =>
  hasAny(argumentsOf(command), ...quiet) || (command.program !== "rg" && argumentsOf(command).options.has("-L"))

/** A type that the command defines, as rg's `web:*.css` or ack's `web:ext:css,html`. */
const globsOfType = (definition: string): ReadonlyArray<string> => {
  const [, kind = "", list] = definition.split(":")
  if (list === undefined) return [kind]
  return kind === "match" ? [globOfRegex(list.replaceAll("/", ""))] : [`${kind === "ext" ? "*." : ""}{${list},${list}}`]
}

const globsOf = (args: Arguments): ReadonlyArray<string> => [
  ...texts(args, "--include", "--glob"),
  ...texts(args, "--iglob").map((glob) => glob.toLowerCase()),
  ...texts(args, "--type").map((type) => `*.${type}`),
  ...texts(args, "--type-add", "--type-set").flatMap(globsOfType),
  ...texts(args, "--file-search-regex").map(globOfRegex)
]

/** The operands of a search that are no pattern. */
export const searchedPaths = (args: Arguments, skip = 0): ReadonlyArray<Word> =>
  operandsOf(args).slice(skip + (hasAny(args, "--regexp", "--expression", "--file", "--files") ? 0 : 1))

/** What the filters of grep, rg, ag or ack select. */
export const selectedBy = (args: Arguments): ReadonlyArray<Word> => filtered(searchedPaths(args), globsOf(args))

/** A pathspec without its magic, such as `:/` or `:(glob)`. One that excludes gives nothing. */
export const pathOfSpec = (word: Word): ReadonlyArray<Word> => {
  const magic = /^:(\([^)]*\)|[/!^]*)/.exec(word.value)?.[0]
  if (!magic) return [word]
  return /[!^]|exclude/.test(magic) ? [] : [{ value: word.value.slice(magic.length) || "." }]
}

/** git expands the wildcards of a pathspec itself, at any depth. */
export const selectedBySpecs = (specs: ReadonlyArray<Word>): ReadonlyArray<Word> => {
  const paths = specs.flatMap(pathOfSpec)
  const globs = paths.map(({ value }) => value).filter((value) => /[*?[]/.test(value))
  return [...paths, ...filtered([], globs)]
}

const fdResults = (args: Arguments): ReadonlyArray<Word> => {
  const [pattern, ...folders] = operandsOf(args)
  const names = pattern ? [args.options.has("--glob") ? pattern.value : globOfRegex(pattern.value)] : []
  const extensions = texts(args, "--extension").map((extension) => `*.${extension.replace(/^\./, "")}`)
  return filtered(folders, extensions.length > 0 ? extensions : names.filter((name) => /\w/.test(name)))
}

/** The files in which `grep -l` may find something. */
const matchedBy = (args: Arguments): ReadonlyArray<Word> =>
  globsOf(args).length > 0
    ? selectedBy(args)
    : searchedPaths(args).map((word) => (word.glob ? word : { value: inside(word.value, someFile) }))

/** Paths that stand for the names that a command prints, as far as its words tell. */
export const listedBy = (command: Command): ReadonlyArray<Word> => {
  const { program } = command
  const args = argumentsOf(command)
  if (program === "find") return findResults(command.args)
  if (program === "fd" || program === "fdfind") return fdResults(args)
  if (program === "ls") return operandsOf(args)
  if (searchers.has(program)) return printsNoLines(command) ? matchedBy(args) : []
  const [subcommand, ...specs] = operandsOf(args)
  return program === "git" && subcommand?.value === "ls-files" ? selectedBySpecs(specs) : []
}
