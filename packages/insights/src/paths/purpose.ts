// Tells another attempt at the same thing from whatever else an agent did next.
import type { Tool } from "@hookline/core"
import { fieldsOf } from "@hookline/core/adapter"
import type { Call } from "@hookline/core/derive"
import { argumentsOf, type Command, isComputed, namesOf } from "@hookline/policy/shell"
import { commandsOf, isWrapper, subcommandOf, verbOf, wordsOf } from "./commands.ts"
import type { Finding } from "./finding.ts"
import { isMisspelling, isSameProgram, likeness } from "./likeness.ts"

const searchers = namesOf("rg grep egrep ag ack findstr select-string")
const packageManagers = namesOf("npm pnpm yarn bun")

/** The programs of each do one job. */
const trades = [
  searchers,
  packageManagers,
  ...[
    "cat head tail sed nl bat get-content",
    "ls tree find fd get-childitem",
    "curl wget invoke-webrequest",
    "node bun tsx ts-node deno",
    "gradle gradlew",
    "mvn mvnw",
    "docker podman"
  ].map(namesOf)
]

const doSameJob = (a: string, b: string): boolean =>
  a === b || isSameProgram(a, b) || isMisspelling(a, b) || trades.some((trade) => trade.has(a) && trade.has(b))

const tokensOf = (text: string): ReadonlySet<string> => new Set(text.slice(0, 4000).match(/[\p{L}\d_]+/gu))

/** Whether two texts have most of the words of the longer in common. */
const overlap = (a: string, b: string): boolean => {
  const [one, other] = [tokensOf(a), tokensOf(b)]
  return a === b || 2 * [...one].filter((token) => other.has(token)).length > Math.max(one.size, other.size)
}

/** A file that was looked for in the wrong folder, or with the wrong ending, keeps this part of its name. */
const stemOf = (path: string): string =>
  path
    .split(/[\\/]/)
    .findLast(Boolean)
    ?.replace(/(?<=.)\.\w+$/, "") ?? path

/** Many folders have a file with one of these names, so the folder says which is meant. */
const commonStems = namesOf(`
  index main mod lib __init__ __main__ app page layout route types utils config conftest readme package tsconfig cargo
  pyproject makefile dockerfile skill agents`)

const isSameFile = (a: string, b: string): boolean => {
  if (stemOf(a) !== stemOf(b)) return false
  const [one, other] = [a, b].map((path) =>
    path
      .split(/[\\/]/)
      .slice(0, -1)
      .findLast((name) => /[^.]/.test(name))
  )
  return !commonStems.has(stemOf(a).toLowerCase()) || one === undefined || other === undefined || one === other
}

/** The host of an address. This machine has several names. */
const hostOf = (word: string): string | undefined =>
  /^(?:[a-z]+:\/\/(?:[^/@]*@)?|(?=localhost\b|[\w.-]+:\d|(?:\w+\.){1,5}(?:com|org|net|io|dev)(?:\/|$)))(?:www\.)?(\[[^\]]*\]|[^/:?]+)/i
    .exec(word)?.[1]
    ?.replace(/^(127\.0\.0\.1|0\.0\.0\.0|\[::1\])$/, "localhost")

const jobOf = (command: Command): string | undefined => {
  const job = subcommandOf(command) ?? verbOf(command)
  if (command.program === "git") return job?.replace(/^switch$/, "checkout")
  return packageManagers.has(command.program) ? job?.replace(/^run /, "").replace(/^(i|add|ci)$/, "install") : job
}

/** What a command works on: a search's pattern, else its files, else its other operands. */
const targetsOf = (command: Command): ReadonlyArray<string> => {
  const own = (subcommandOf(command) ?? verbOf(command))?.split(" ") ?? []
  const operands = argumentsOf(command)
    .words.filter(
      ({ role, word }) => role !== "value" && !own.includes(word.value) && !/^(\d*|\.|\.\/\.{3}|-)$/.test(word.value)
    )
    .map(({ word }) => word.value)
  if (searchers.has(command.program)) return operands.slice(0, 1)
  // Where a branch is sent to or taken from is the means, and not the end.
  if (command.program === "git" && /^(push|pull|fetch)$/.test(own[0] ?? "")) return []
  const numbers = own.length > 0 ? wordsOf(command).filter((word) => /^\d{2,}$/.test(word)) : []
  const files = operands.filter((word) => /^[^\s,]*(\/|\.[a-z])[^\s,]*$/i.test(word.slice(0, 400)))
  return files.length > 0 ? files : [...operands, ...numbers]
}

const isLike = (a: string, b: string): boolean => {
  if (/[\s|]/.test(a + b)) return overlap(a, b)
  if (hostOf(a) !== hostOf(b)) return false
  return stemOf(a) === stemOf(b) ? isSameFile(a, b) : !/\d/.test(a) && isMisspelling(stemOf(a), stemOf(b))
}

const rehearsal =
  /^(help|--(help|version|dry-?run|just-print|simulate|noop|collect-?only|co|list(-?tests)?|no-run|show-?config)(=.*)?|-(list|whatif|DskipTests))$/i

/** Whether a command only says what it could or would do. */
const onlyRehearses = (command: Command): boolean => {
  const hasShortFlag = /^(g?make|rsync|(ba|z)?sh|git (push|add|clean|rm|mv))$/.test(
    command.program === "git" ? `git ${subcommandOf(command)}` : command.program
  )
  return wordsOf(command).some((word) => rehearsal.test(word) || (hasShortFlag && word === "-n"))
}

const givesUp = (command: Command): boolean => wordsOf(command).some((word) => /^--(abort|quit|skip)$/.test(word))

/** What a request does to its address. */
const methodOf = (command: Command): string | undefined => {
  if (!/^(curl|wget|gh api)( |$)/.test(lineOf(command))) return undefined
  const [, named] = / (?:-X ?|--(?:request|method)[ =])([a-z]+)/i.exec(lineOf(command)) ?? []
  const data = command.program === "gh" ? /^(-[fF]|--(raw-)?field|--input)$/ : /^(-[dF]|--(data|json|form|post-))/
  return named?.toUpperCase() ?? (wordsOf(command).some((word) => data.test(word)) ? "POST" : "GET")
}

/** The flags with which a test run leaves tests out, each with its value. */
const selectionOf = (command: Command): ReadonlyArray<string> =>
  /test|jest|spec|mocha/.test(lineOf(command))
    ? (lineOf(command).match(
        /(?<= )(-[tkg]|-run|--(grep|filter|testNamePattern|test-name-pattern|deselect|ignore|exclude|skip))[ =]\S+/g
      ) ?? [])
    : []

/** The branch that a push names. */
const pushedBy = (command: Command): string | undefined => {
  const words = wordsOf(command).filter((word) => !word.startsWith("-"))
  const ref = command.program === "git" && words.includes("push") ? words[words.indexOf("push") + 2] : undefined
  return ref === "HEAD" ? undefined : ref?.replace(/^.*:|^\+/, "").replace("refs/heads/", "")
}

const lineOf = (command: Command): string => [command.program, ...wordsOf(command)].join(" ")

/** The code that an interpreter is given in place of a file. */
const codeOf = (command: Command): string | undefined =>
  command.stdin?.value ??
  command.args[wordsOf(command).findIndex((word) => /^(-[cep]|--eval)$/.test(word)) + 1 || -1]?.value

const isSamePurpose = ({ cause, line = "" }: Finding, before: Command, after: Command): boolean => {
  const [one, other] = [lineOf(before), lineOf(after)]
  if (one === other) return true
  if (onlyRehearses(after) && !onlyRehearses(before)) return false
  if (givesUp(after) && !givesUp(before)) return false
  const [method, nextMethod] = [methodOf(before), methodOf(after)]
  // Where the method was refused, another is the remedy.
  if (method && nextMethod && method !== nextMethod && !/\b405\b/.test(line)) return false
  const isOtherPart = selectionOf(after).some((each) => !selectionOf(before).includes(each))
  if (isOtherPart && cause.kind === "error" && cause.error !== "no tests were found") return false
  const [branch, nextBranch] = [pushedBy(before), pushedBy(after)]
  if (branch && nextBranch && branch !== nextBranch && !line.includes("refspec")) return false
  // The same without a wrapper that is not known as one, or as a module.
  if (cause.name === after.program && one.endsWith(` ${other}`)) return true
  if (other.endsWith(` -m ${one}`)) return true
  // Whatever it is run on, the program has been found.
  const isFound = before.program === after.program || isSameProgram(before.program, after.program)
  if (cause.kind === "missing-program" && cause.program === before.program && isFound) return true
  if (!doSameJob(before.program, after.program)) return false
  const [job, next] = [jobOf(before), jobOf(after)]
  const isRespelled = cause.kind === "unknown-subcommand" && likeness(job ?? "", next ?? "") > 0
  if (job !== next && !isRespelled) return false
  if (/^(python[\d.]*|node|bun|ruby|perl|php)$/.test(before.program) && (codeOf(before) ?? codeOf(after))) {
    return overlap(codeOf(before) ?? "", codeOf(after) ?? "")
  }
  const [all, tried] = [targetsOf(before), targetsOf(after)]
  const named = all.filter((target) => line.includes(target))
  const wanted = named.length > 0 ? named : all
  // A whole job covers a part of it, as `npm test` does one file's tests. A part does not stand for the whole.
  if (tried.length === 0) return wanted.length === 0 || (job !== undefined && !/^(install|checkout|show)$/.test(job))
  if (wanted.length === 0) return cause.kind !== "error" || tried.some((target) => line.includes(target))
  return wanted.some((target) => tried.some((each) => isLike(target, each)))
}

/** Whether a call that is no command has the same subject as another. */
const isSameSubject = ({ cause, line = "" }: Finding, failed: Tool, next: Tool): boolean => {
  const isSameTool =
    next.name === failed.name ||
    (cause.kind === "missing-tool"
      ? likeness(failed.name, next.name) > 0
      : /^(read|edit)$/.test(failed.kind) && next.kind === failed.kind)
  if (!isSameTool) return false
  const valuesOf = ({ input }: Tool) => JSON.stringify(input ?? "").replace(/"\w+":/g, "")
  const { paths = [] } = failed
  if (paths.length === 0 || failed.kind === "search") {
    const isSamePattern =
      failed.kind === "search" && patternOf(failed) !== undefined && patternOf(failed) === patternOf(next)
    return isSamePattern || overlap(valuesOf(failed), valuesOf(next))
  }
  const isSame = cause.error === "no such file or directory" ? isSameFile : Object.is
  const named = paths.filter((path) => line.includes(path))
  return next.paths?.some((path) => (named.length > 0 ? named : paths).some((each) => isSame(each, path))) ?? false
}

const patternOf = ({ input }: Tool): unknown => fieldsOf(input).pattern

/** One call follows several failures. */
const parsed = new WeakMap<Tool, ReadonlyArray<Command>>()
const laterCommands = (tool: Tool): ReadonlyArray<Command> => {
  if (!parsed.has(tool)) parsed.set(tool, commandsOf(tool))
  return parsed.get(tool) ?? []
}

/** Whether a later call tries again what a failed one was for. */
export const attemptsAt = (finding: Finding, failed: Tool): ((later: Tool) => boolean) => {
  const { command } = failed
  if (command === undefined) return (later) => isSameSubject(finding, failed, later)
  // Parsing is the slow part, and an attempt has one of these words.
  const clues = finding.suspects.flatMap((each) => {
    const targets = targetsOf(each).flatMap((target) => [...tokensOf(stemOf(target))].map((word) => word.slice(0, 12)))
    return finding.cause.kind !== "missing-program" && jobOf(each) === undefined && targets.length > 0
      ? targets
      : [each.program, ...targets, jobOf(each) ?? each.program]
  })
  return (later) =>
    later.command === command ||
    (clues.some((clue) => later.command?.includes(clue)) &&
      laterCommands(later).some(
        (after) => !isWrapper(after) && finding.suspects.some((before) => isSamePurpose(finding, before, after))
      ))
}

/** What a program says when it is started in the wrong folder. */
const misplaced =
  /no such file|(file|script|command)( <name>)? not found|^could not (find|read)|^(cannot find module|can't open)|no module named|not a git repo|missing script|no (rule|targets|tests|configuration)|did not match|does not contain/i

/** Whether a later call ran where a failed one did, or above it. In another folder, the same words do another job. */
export const isInSameFolder = ({ cause, suspects }: Finding, failed: Call, later: Call): boolean => {
  if (cause.kind !== "error" || misplaced.test(cause.error) || !failed.cwd || !later.cwd) return true
  if (suspects.some((each) => targetsOf(each).some((target) => target.startsWith("/") || hostOf(target)))) return true
  const foldersOf = ({ tool, cwd }: Call) =>
    commandsOf(tool, cwd)
      .filter(({ program }) => suspects.some((each) => doSameJob(each.program, program)))
      .flatMap(({ folders }) => folders)
  const [before, after] = [foldersOf(failed), foldersOf(later)]
  if (before.length === 0 || after.length === 0 || [...before, ...after].some(isComputed)) return true
  // Some agents report the folder that the call has already changed to, so only its name is sure.
  return before.some((one) => after.some((other) => `${one}/`.startsWith(`${other}/`) || stemOf(one) === stemOf(other)))
}
