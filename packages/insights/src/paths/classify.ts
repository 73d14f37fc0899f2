import type { Tool } from "@hookline/core"
import type { Call } from "@hookline/core/derive"
import { type Command, namesOf, programOf } from "@hookline/policy/shell"
import type { Cause } from "./cause.ts"
import { blame, commandsOf, hasWord, isViewer, isWorker, isWrapper, namesIn, speaks, subcommandOf } from "./commands.ts"
import {
  type Diagnosis,
  diagnoseBrowser,
  diagnoseCommand,
  diagnoseStop,
  diagnoseSummary
} from "./diagnostics/diagnose.ts"
import { linesOf, normalise, shellPrefix } from "./error-text.ts"
import { commonKinds, type Finding, type Subject, subjectOf } from "./finding.ts"
import { afterPassedTests, findingsIn, keyLine, lastWord, messageIn, openingLine, runtimeOf } from "./key-line.ts"
import { foundNothing, hasShownNothing, isEmptyAnswer, isNo } from "./probes.ts"
import { unknownWord } from "./refused-word.ts"
import { isMissingTool, missingProgram } from "./unknown-names.ts"

type Lines = ReadonlyArray<string>
/** What these print is the work of the script or module that they were given. */
const scriptRunners = namesOf("npm pnpm yarn bun deno make just mise task rake composer gradle gradlew python python3")

/** One cause is one path, so a subcommand is named only where another would not have said the same. */
const speakerOf = (tool: Tool, suspects: ReadonlyArray<Command>, { by, message }: Diagnosis): Subject => {
  if (by) {
    const [program = "", ...words] = by.split(" ")
    return { program, subcommand: words.join(" ") || undefined }
  }
  const subject = subjectOf(tool, suspects)
  if (!scriptRunners.has(subject.program)) {
    return message.includes("known to git") ? subject : { program: subject.program }
  }
  return subjectOf(tool, suspects.slice(-1))
}

/** Linters copy each other's formats, so one that was called by itself goes by its own name. */
const linterOf = (commands: ReadonlyArray<Command>, { message }: Diagnosis): Subject | undefined => {
  const [program = "", ...others] = new Set(commands.filter(isWorker).map((each) => each.program))
  const isLinter = /^[a-z-]+lint$|^(vale|spectral|ruff|flake8|pycodestyle)$/.test(program)
  return message === "the linter has findings" && isLinter && others.length === 0 ? { program } : undefined
}

/** Of several scripts in a row, those that ran. npm and pnpm announce each, and otherwise their names may tell. */
const startedOf = (suspects: ReadonlyArray<Command>, lines: Lines, message = ""): ReadonlyArray<Command> => {
  const scriptOf = (command: Command) => subcommandOf(command)?.replace(/^run /, "") ?? ""
  const announced = lines.flatMap((line) => /^> \S+@\S+ (\S+)/.exec(line)?.[1] ?? [])
  const fitting = message === "tests failed" ? /test/ : message === "the linter has findings" ? /lint|check/ : undefined
  const guesses = [
    suspects.filter((each) => announced.includes(scriptOf(each))).slice(-1),
    suspects.filter((each) => fitting?.test(scriptOf(each)))
  ]
  return guesses.find(({ length }) => length > 0) ?? suspects
}

const stated = (line: string | undefined, by?: string): Diagnosis | undefined =>
  line ? { line, by, message: messageIn(line) } : undefined

const explained = (tool: Tool, commands: ReadonlyArray<Command>, lines: Lines, found?: Diagnosis): Finding => {
  const named = commands.filter(({ program }) => program === found?.by?.split(" ")[0])
  const suspects = startedOf(blame(named.length > 0 ? named : commands, found?.line), lines, found?.message)
  const unexplained = tool.exitCode ? `exit code ${tool.exitCode}` : "failed"
  if (!found) {
    return { cause: { kind: "error", ...subjectOf(tool, suspects), error: unexplained }, line: lines.at(-1), suspects }
  }
  const subject = linterOf(commands, found) ?? speakerOf(tool, suspects, found)
  // A known format has its own wording, in which a word of the command is there by chance.
  const names = new Set(found.by ? [] : suspects.flatMap((each) => [...namesIn(each)]))
  const error = found.isFixed ? found.message : normalise(found.message, subject.program, names)
  return {
    cause: { kind: "error", ...subject, error: error || unexplained },
    line: found.line,
    suspects,
    isCertain: found.by !== undefined
  }
}

/** Whether a line is from the shell or one of the commands, and not from something that they showed. */
const isSpoken = (line: string, commands: ReadonlyArray<Command>): boolean =>
  (shellPrefix.test(line) && !/^\S+\.\w*sh:/.test(line)) ||
  commands.some((command) => speaks(command, line) && /^\S+( ?:| error| ERR!)/.test(line))

/** PowerShell and some programs do not sign their complaints. */
const unsigned =
  /^(Line \||\+ CategoryInfo .+|At \S+ char:\d+|ParserError:.*|regex parse error:|usage: .+|warning: Not a git repository.*|\S+: (trailing whitespace\.|leftover conflict marker))$|is not recognized as /

/** What tests log on their way to passing gives way to a later failure. */
const knownIn = (lines: Lines): Diagnosis | undefined => {
  const first = diagnoseCommand(lines)
  if (!first || first.message === "tests failed") return first
  const rest = afterPassedTests(lines)
  const later = rest.length < lines.length ? diagnoseCommand(rest) : undefined
  return later?.by ? later : first
}

/** The same for output in no known format. */
const statedIn = (lines: Lines): Diagnosis | undefined => {
  const read = (part: Lines) => stated(keyLine(part), runtimeOf(part))
  const rest = afterPassedTests(lines)
  return (rest.length < lines.length ? read(rest) : undefined) ?? read(lines)
}

const commandFinding = (tool: Tool, all: Lines): Finding | undefined => {
  const commands = commandsOf(tool)
  const stop = diagnoseStop([all[0] ?? "", all.at(-1) ?? ""])
  if (stop) return explained(tool, commands, all, stop)
  const said = all.filter((line) => !isNo(line))
  const spoken = said.filter((line) => isSpoken(line, commands))
  const onlyShows =
    commands.length > 0 &&
    commands.every((command) => isViewer(command) || isWrapper(command)) &&
    (spoken.length > 0 || !hasShownNothing(tool, commands))
  const isPowerShell = said.includes("Line |")
  const isOwn = (line: string) => isSpoken(line, commands) || unsigned.test(line) || (isPowerShell && line[0] === "|")
  const own = onlyShows ? said.filter(isOwn) : said
  const missing = own.find((line) => missingProgram([line]))
  if (missing) {
    const program = programOf(missingProgram([missing]) ?? "")
    const named = commands.filter((command) => command.program === program)
    const suspects = named.length > 0 ? named : blame(commands)
    return {
      cause: { kind: "missing-program", program, error: "command not found" },
      line: missing,
      suspects,
      isCertain: true
    }
  }
  const unknown = unknownWord(tool, commands, own)
  if (unknown) return unknown
  const complaint = findingsIn(spoken).find((line) => !/^\S+ (warning|hint|note)\b|: binary file matches/i.test(line))
  // Where a viewer has the last word, it ended the call, and what came before is what was shown.
  const endsInViewer =
    spoken.at(-1) === said.at(-1) && commands.some((each) => isViewer(each) && speaks(each, said.at(-1) ?? ""))
  const hasStatus =
    commands.some((each) => subcommandOf(each) === "status") && !commands.some((each) => hasWord(each, "commit"))
  // The same goes for git at the end of a chain.
  const endsInGit =
    said.at(-1)?.startsWith("fatal: ") &&
    commands.at(-1)?.program === "git" &&
    commands.some((each) => isWorker(each) && each.program !== "git")
  const telling = endsInViewer || endsInGit ? spoken : own
  const found = knownIn(own) ?? statedIn(telling) ?? (hasStatus ? undefined : diagnoseSummary(own)) ?? stated(complaint)
  if (found) return explained(tool, commands, own, found)
  if (isEmptyAnswer(tool, commands, said)) return undefined
  // Without an exit code the command did not run, and the text is the agent's own.
  const unsignedError = tool.exitCode === undefined ? said[0] : said.find((line) => /^error: /i.test(line))
  const last = (onlyShows ? unsignedError : undefined) ?? lastWord(own)
  return explained(tool, commands, all, stated(last))
}

/** Why a call failed or was denied. A search or a probe that found nothing has no cause. */
export const findingOf = ({ tool, decision }: Pick<Call, "tool" | "decision">): Finding | undefined => {
  const isDenied = tool.outcome === "denied"
  const lines = linesOf((isDenied && decision?.reason) || [tool.output, tool.error].filter(Boolean).join("\n"))
  if (isDenied) {
    const rule = decision?.applied === "deny" || decision?.applied === "ask" ? decision.rule : undefined
    const suspects = blame(commandsOf(tool))
    const cause: Cause = rule
      ? { kind: "denied", program: "", name: rule, error: `denied by rule ${rule}` }
      : { kind: "denied", ...subjectOf(tool, suspects), error: "denied" }
    return { cause, line: lines[0], suspects }
  }
  if (tool.command === undefined && isMissingTool(lines)) {
    return { cause: { kind: "missing-tool", program: tool.name, error: "no such tool" }, line: lines[0], suspects: [] }
  }
  if (tool.kind === "shell") return commandFinding(tool, lines)
  if (foundNothing(tool, lines)) return undefined
  const isOwn = commonKinds.includes(tool.kind)
  return explained(tool, [], lines, (isOwn ? undefined : diagnoseBrowser(lines)) ?? stated(openingLine(lines)))
}
