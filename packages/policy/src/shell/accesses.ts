// Which of a command's words are paths, and what it does to them.
import { posix } from "node:path"
import { patchPaths } from "@hookline/core/adapter"
import { argumentsOf, hasAny, operandsOf, valuesOf } from "./arguments.ts"
import { type Access, byName, type Command, inside, tail, type Word } from "./command.ts"
import { readsEnvFile } from "./env-files.ts"
import { findResults } from "./find.ts"
import { isLauncher } from "./launchers.ts"
import { windowsReaderOf } from "./powershell/accesses.ts"
import { pathOfSpec, printsNoLines, searchedPaths, searchers, selectedBy, selectedBySpecs } from "./searches.ts"
import { inputOf } from "./streams.ts"
import { syntaxes } from "./syntax.ts"
import { adding, as, isLocal, type Reader, transfer } from "./transfers.ts"

const all =
  (kind: Access["kind"], recursive = false): Reader =>
  (args) =>
    as(kind, operandsOf(args), recursive)

const after = (prefix: RegExp, words: ReadonlyArray<Word>): ReadonlyArray<Word> =>
  words.flatMap((word) => {
    const match = prefix.exec(word.value)
    return match ? [tail(word, match[0].length)] : []
  })

const copies =
  (kind: Access["kind"]): Reader =>
  (args, { program }) => {
    const [folder] = valuesOf(args, "--target-directory")
    const operands = operandsOf(args)
    const sources = folder ? operands : operands.slice(0, -1)
    const merges = args.options.has("-T") || (program === "rsync" && sources.some(({ value }) => value.endsWith("/")))
    return transfer(kind, sources, folder ?? operands.at(-1), merges)
  }

/** The first operand is a pattern or a script, unless an option gave that. */
const filter: Reader = (args) => {
  const files = searchedPaths(args)
  const inPlace = args.options.has("--in-place") || valuesOf(args, "-i")[0]?.value === "inplace"
  return [...as(inPlace ? "edit" : "read", files), ...as("read", valuesOf(args, "--file"))]
}

const search: Reader = (args, command) => {
  if (args.options.has("--files")) return []
  return [...filter(args, command), ...as("read", printsNoLines(command) ? [] : selectedBy(args))]
}

/** No branch may be named so: see git-check-ref-format. */
const isNoBranch = ({ value }: Word): boolean =>
  /^[.:/]|\/$|\/\.|[*?[]|\.lock$/.test(value) && !/^:\/\w.* |\.\.\./.test(value)

const git: Reader = (args, command) => {
  const [subcommand, ...operands] = operandsOf(args)
  const folder = valuesOf(args, "-C")[0]?.value
  const placed = (words: ReadonlyArray<Word>) =>
    words.map((word) => (folder && !word.value.startsWith("/") ? { ...word, value: inside(folder, word.value) } : word))
  const files = placed(operands.flatMap(pathOfSpec))
  const showsLines =
    hasAny(args, "-p", "--patch") ||
    !hasAny(args, "--stat", "--numstat", "--shortstat", "--name-only", "--name-status", "--quiet")
  if (args.options.has("--dry-run") || (subcommand?.value === "rm" && args.options.has("--cached"))) return []
  switch (subcommand?.value) {
    case "rm":
      return as("delete", files)
    case "mv":
      return transfer("delete", files.slice(0, -1), files.at(-1))
    case "restore":
      return args.options.has("--staged") && !args.options.has("--worktree") ? [] : as("edit", files)
    case "checkout":
      if (args.options.has("--")) return as("edit", files)
      if (hasAny(args, "-b", "-B", "--orphan", "--detach", "--track", "-t")) return []
      // What may be a branch is a file or a folder if it is on the disk.
      return operands.flatMap((operand) =>
        placed(operand.value === "-" ? [] : pathOfSpec(operand)).map(
          (word): Access => ({ kind: "edit", word, guessed: !isNoBranch(operand), branch: operand.value })
        )
      )
    case "grep":
      return printsNoLines(command) ? [] : as("read", placed(selectedBySpecs(searchedPaths(args, 1))))
    case "log":
      return hasAny(args, "-p", "--patch") ? as("read", placed(selectedBySpecs(operands))) : []
    case "diff":
      return showsLines ? as("read", placed(selectedBySpecs(operands))) : []
    case "show":
    case "cat-file":
      return as("read", after(/^[^:]*:/, operands))
    case "add":
    case "blame":
      return as("read", files)
    default:
      return []
  }
}

const rsync: Reader = (args, command) => {
  if (args.options.has("--dry-run")) return []
  const operands = operandsOf(args)
  const [source, target] = [operands[0]?.value ?? "", operands.at(-1)]
  const prunes = target && isLocal(target) && [...args.options].some((option) => option.startsWith("--delete"))
  const pruned = { value: `${target?.value}/${source.endsWith("/") ? "" : posix.basename(source)}` }
  return [...copies("read")(args, command), ...as("delete", prunes ? [pruned] : [], true)]
}

const tar: Reader = (args) => {
  const operands = operandsOf(args)
  // In the old style, as in `tar czf out.tgz src`, the first word holds the options.
  const old = args.options.has("--file") ? undefined : /^[a-eg-zA-Z]*f[a-zA-Z]*$/.exec(operands[0]?.value ?? "")?.[0]
  const archive = old ? operands.slice(1, 2) : valuesOf(args, "--file")
  return (old ? old.includes("c") : args.options.has("--create"))
    ? [...as("edit", archive), ...as("read", operands.slice(old ? 2 : 0))]
    : [...as("read", archive), ...as("edit", valuesOf(args, "--directory"))]
}

const none: Reader = () => []

const readers = byName<Reader>({
  "cat tac nl head tail less more bat od xxd hexdump strings base64 cut paste diff cmp source .": all("read"),
  mkdir: (args) => adding(operandsOf(args)),
  "tee touch truncate vi vim nvim nano ed emacs patch": all("edit"),
  "unlink rmdir trash": all("delete"),
  rimraf: all("delete", true),
  rm: (args) => as("delete", operandsOf(args), args.options.has("--recursive")),
  shred: (args) => as(args.options.has("--remove") ? "delete" : "edit", operandsOf(args)),
  "cp install scp ln": copies("read"),
  mv: copies("delete"),
  "chmod chown chgrp": (args) => as("edit", operandsOf(args).slice(args.options.size > 0 ? 0 : 1)),
  [[...searchers].join(" ")]: search,
  findstr: (args) =>
    as(
      "read",
      selectedBySpecs(
        operandsOf(args)
          .filter(({ value }) => !/^\/[a-z]$/i.test(value))
          .slice(1)
      )
    ),
  "sed awk gawk mawk jq yq": filter,
  "perl ruby": (args) => as(args.options.has("--in-place") ? "edit" : "read", operandsOf(args)),
  sort: (args) => [...as("read", operandsOf(args)), ...as("edit", valuesOf(args, "--output"))],
  zip: (args) => [...as("edit", operandsOf(args).slice(0, 1)), ...as("read", operandsOf(args).slice(1))],
  unzip: (args) => [...as("read", operandsOf(args).slice(0, 1)), ...as("edit", valuesOf(args, "-d"))],
  dd: (_, { args }) => [...as("read", after(/^if=/, args)), ...as("edit", after(/^of=/, args))],
  find: (_, { args }) => as("delete", args.some((word) => word.value === "-delete") ? findResults(args) : []),
  "curl wget": (args) => [
    ...as("edit", valuesOf(args, "--output")),
    ...as("read", valuesOf(args, "--upload-file", "--post-file")),
    ...as("read", after(/^(\w+=)?@/, valuesOf(args, "-d", "--data", "--data-binary", "--json", "-F", "--form")))
  ],
  "mkfs mke2fs mkswap blkdiscard": all("edit"),
  wipefs: (args) => as("edit", ["-a", "--all", "-o"].some((name) => args.options.has(name)) ? operandsOf(args) : []),
  "fdisk sfdisk gdisk sgdisk parted": (_, { args }) =>
    as("edit", args.some((word) => /^(-l|--list|-p|--print|print|-d|--dump)$/.test(word.value)) ? [] : args),
  apply_patch: (_, command) =>
    as(
      "edit",
      patchPaths((command.stdin ?? command.args[0] ?? inputOf(command))?.value ?? "").map((value) => ({ value }))
    ),
  git,
  rsync,
  tar,
  // These take text, look only at names, or use a key without showing it.
  "echo printf ls tree stat file du df wc test [ cd pushd which type whereis man help basename dirname": none,
  "realpath readlink export declare local unset alias read fd tr mktemp ssh-add ssh-keygen ssh-copy-id hookline": none,
  "print fdfind chdir tldr info apropos whatis logger say join-path split-path resolve-path": none,
  "write-host write-output test-path get-childitem set-location get-command get-help": none,
  "get-item get-acl where-object foreach-object select-object sort-object set-variable write-warning write-error": none
})

/** Options whose value is text, or a file that the program uses without showing it. */
const notShown = /^(-[cemi]|--(eval|message|title|body|grep))$|^--.*(env-file|exclude|ignore|key|cert|config|identity)/

const guess: Reader = ({ words }) =>
  words
    .filter(({ word, option }) => !notShown.test(option ?? "") && !/\n|:\/\//.test(word.value))
    .map(({ word }) => ({ kind: "read", word, guessed: true }))

const readerOf = (program: string): Reader | undefined =>
  readers.get(program.startsWith("mkfs.") ? "mkfs" : program) ?? windowsReaderOf(program)

/** Whether a program's first operand is a path or text, and so no subcommand. */
export const takesNoSubcommand = (program: string): boolean =>
  readerOf(program) !== undefined && program !== "git" && program !== "hookline"

/** Whether we know what a program makes of its words. */
export const isKnownProgram = (program: string): boolean => readerOf(program) !== undefined || syntaxes.has(program)

/** Whether a program is known to act on the paths among its words. */
export const takesPaths = (program: string, subcommand = ""): boolean =>
  program === "git"
    ? /^(rm|mv|restore|checkout|grep|log|diff|show|cat-file|add|blame|)$|\*/.test(subcommand)
    : (readerOf(program) ?? none) !== none

/** What a command does to the paths among its words, and to those in its code. Its redirections come on top. */
export const accessesOf = (command: Command): ReadonlyArray<Access> => {
  if (command.contained) return []
  const reader = readerOf(command.program) ?? (isLauncher(command) ? none : guess)
  return [...reader(argumentsOf(command), command), ...(command.touches ?? [])].filter(
    (access) => access.word.value !== "" && access.word.value !== "-" && !(command.concealed && readsEnvFile(access))
  )
}
