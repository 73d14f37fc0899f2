import { browsers } from "./browsers.ts"
import { compilers } from "./compilers.ts"
import type { Format } from "./format.ts"
import { git, gitSummaries } from "./git.ts"
import { linters } from "./linters.ts"
import { packageManagers } from "./package-managers.ts"
import { anyTestRunner, testRunners } from "./test-runners.ts"

/** What some output says went wrong. */
export interface Diagnosis {
  /** The line to show. */
  readonly line: string
  /** The program that said it, where the wording tells. */
  readonly by?: string | undefined
  /** It still has its changing parts, unless it `isFixed`. */
  readonly message: string
  readonly isFixed?: boolean
}

const shells: ReadonlyArray<Format> = [
  { by: "shell", line: /^(zsh|\(eval\)):(\d+:)? no matches found: /, says: "no matches found for a glob" },
  {
    by: "shell",
    line: /^(\S*sh|\(eval\)):.{0,30}?\b(parse error|[Ss]yntax error|unmatched |unexpected EOF|bad substitution)/,
    says: "syntax error"
  },
  {
    by: "shell",
    line: /^ParserError:|^\+ CategoryInfo : ParserError/,
    says: "syntax error",
    detail: /^(Missing|Unexpected) /
  },
  { by: "shell", line: /^(zsh|\(eval\)):(\d+:)? permission denied:$/, says: "a command's name is empty" },
  { by: "rg", line: /^(?:rg: )?(regex parse error)|^rg: (unrecognized flag) / }
]

/** A process that died says little, and what it printed before is beside the point. */
const crashes: ReadonlyArray<Format> = [
  { by: "node", line: /JavaScript heap out of memory/, says: "out of memory" },
  { line: /Segmentation fault|(?:[Ee]xit code|signal):? \(?SIGSEGV\b/, says: "crashed with SIGSEGV" },
  { line: /(?:[Ee]xit code|signal):? \(?SIGABRT\b/, says: "crashed with SIGABRT" }
]

/** The agent stopped the command, or never started it. */
const stops: ReadonlyArray<Format> = [
  { line: /^(Error: )?[Cc]ommand timed out after /, says: "timed out" },
  { by: "shell", line: /^Blocked: sleep /, says: "the agent blocks a long sleep" },
  {
    by: "shell",
    line: /^The \w+ tool was called with invalid arguments|^InputValidationError: /,
    says: "invalid arguments"
  },
  { by: "shell", line: /^failed in sandbox |\bsandbox denied exec/, says: "failed in the sandbox" }
]

const failedBuildStep: Format = {
  by: "docker",
  line: /\bprocess ".* did not complete successfully/,
  says: "a build step failed"
}

/** In the order in which one thing leads to another: code that does not compile also fails its tests, and its push. */
const commandFormats = [
  ...compilers,
  ...testRunners,
  ...linters,
  ...packageManagers,
  ...git,
  ...browsers,
  ...shells,
  ...crashes,
  ...anyTestRunner
]

const firstOf =
  (formats: ReadonlyArray<Format>) =>
  (lines: ReadonlyArray<string>): Diagnosis | undefined => {
    for (const { by, line: pattern, beside, says, detail, names } of formats) {
      const found = lines.find((line) => pattern.test(line))
      if (found === undefined || (beside && !lines.some((line) => beside.test(line)))) continue
      const line = (detail && lines.find((each) => detail.test(each))) ?? found
      if (says) return { by, line, message: says, isFixed: true }
      const stated = (pattern.exec(found)?.slice(1).find(Boolean) ?? found).replace(/^(E\d+)\]/, "$1")
      const named = names ? stated.replace(names, (name) => (/^:? /.test(name) ? " <name>" : "<name>")) : stated
      // What follows the first sentence is advice, which comes and goes.
      return { by, line, message: named.replace(/[.,?] (?:[A-Z][a-z]+ |did you mean).*/, "") }
    }
    return undefined
  }

/** Why the agent itself ended a call, whatever its command was. */
export const diagnoseStop: (lines: ReadonlyArray<string>) => Diagnosis | undefined = firstOf(stops)

/** The cause in a command's output, if it is in a known format. */
export const diagnoseCommand: (lines: ReadonlyArray<string>) => Diagnosis | undefined = firstOf(commandFormats)

/** The same for a summary that counts only where no line gives the reason. */
export const diagnoseSummary: (lines: ReadonlyArray<string>) => Diagnosis | undefined = firstOf([
  ...gitSummaries,
  failedBuildStep
])

export const diagnoseBrowser: (lines: ReadonlyArray<string>) => Diagnosis | undefined = firstOf(browsers)
