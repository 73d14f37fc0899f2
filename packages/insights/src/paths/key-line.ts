// Finds the line that says what went wrong in output of no known format.
import { anyOf } from "@hookline/core/support"

/** Quoted source, stack frames, echoed commands, headings and what went well, whatever words they have. */
const noise = anyOf(
  /^(>? ?\d+( \d+)? ?[|│]|[+<-] |at \S|File "|from \S+:\d+:in |[$>] |#+ |(={3}|-{3}) |\^(?! [A-Z])|\/\/)/,
  /^(\(pass\)|[✔✓√] |ok |PASS\b|\[INFO\]|(\[?[Ww]arn(ing)?|WARN(ING)?|[Hh]int|[Nn]ote|[Tt]ip|help|npm (warn|WARN|notice))\b)/,
  /^(throw|raise|return|const|let|var|if|import|export|def|func|catch|except)\b.*[;{(:)]$/,
  // What `git status` lists, where a file or a branch may have any name.
  /^((both )?(modified|added|deleted)|new file|renamed): \S+( -> \S+)?$|^(On branch|Your branch) |^[\w-]*[./][\w./-]*$/,
  /^(-\w, )?--[\w-]+ |\b(0|[Nn]o) (errors|failures|failed)\b/
)

/** These say that something failed, which is known, and not why. */
const epilogue = anyOf(
  /^error: (script "\S+" exited|found \d+ errors?$|Recipe \S+ failed|recipe \S+ failed)|^error Command failed|ELIFECYCLE/,
  /^npm (error|ERR!) (code|errno|syscall|path|command|workspace|location|A complete log|Lifecycle|Failed at|This is probably)\b/,
  /^g?make(\[\d+\])?: (\*\*\* \[|Leaving)|^ERROR task failed|^Exited with code|^husky - |ERR_PNPM_RECURSIVE_RUN_FIRST_FAIL/,
  /^(FAILURE: Build failed|BUILD FAIL|\*\* \w+ FAILED|Build FAILED|ninja: build stopped|Failed to compile\.|error during build:$)/,
  /^(#\d+ )?ERROR: .*\bprocess ".* did not complete successfully/,
  /^error: failed to push some refs|^no changes added to commit|^(\w*[Ee]rror|ERROR|Exception):?$|^(For more information|Run '.+ --help'|See ')/
)

/** Whether a script's runner says that the script failed. */
export const hasFailedScript = (text: string): boolean =>
  /^(error: script "\S+" exited|\s?ELIFECYCLE|npm (error|ERR!) |g?make(\[\d+\])?: \*\*\* )/m.test(text)

/** The lines that could state a cause. */
export const findingsIn = (lines: ReadonlyArray<string>): ReadonlyArray<string> =>
  lines.filter((line) => !noise.test(line) && !epilogue.test(line))

const passedTests =
  /^(Tests:? |=+ )?\d+ pass(ed|ing)\b(?!.*\b(failed|errors?)\b)|^test result: ok\.|^ok \S+ ([\d.]+s|\(cached\))$|^[ℹ#] fail 0$|^0 fail$|^\d+ examples?, 0 failures/

/** Whether a line sums up a test run that passed. */
export const saysTestsPassed = (line: string): boolean => passedTests.test(line)

/** What follows the last test run that passed. Errors before that were only logged. */
export const afterPassedTests = (lines: ReadonlyArray<string>): ReadonlyArray<string> =>
  lines.slice(lines.findLastIndex(saysTestsPassed) + 1)

/** From the surest sign of the line that matters to the weakest. */
const signs: ReadonlyArray<RegExp> = [
  /^(fatal|fatal error|error|panic|E)(\[\w+\])?:|^(Uncaught )?[\w.]*(Error|Exception)( \[\w+\])?:|\berror( [A-Z]+\d+)?: /i,
  /^npm (error|ERR!) |\bERR_[A-Z_]+|^make: \*\*\*|^[×✖✗✘❌^] |^\[?(ERROR|FATAL)\b|^(Segmentation fault|Killed|Aborted)\b/,
  /\b(error|fail(s|ed|ure)?|cannot|can't|couldn't|could not|unable|not found|no such|denied|invalid|refused|timed out|conflict)\b/i,
  /^(unknown|missing|unexpected|unsupported|no \w+)\b|\b(mismatch|malformed|is required|not (allowed|permitted|supported)|(does not|already) exists?)\b/i
]

/** Runtimes whose report of a crash has the reason in a place of its own. */
const crashLine = (lines: ReadonlyArray<string>): string | undefined => {
  const after = (heading: RegExp) => {
    const place = lines.findIndex((line) => heading.test(line))
    return place < 0 ? undefined : lines.slice(place + 1)
  }
  // Python ends with its error, and what comes before is source code.
  const traceback = after(/^Traceback \(most recent/)
  if (traceback) return traceback.findLast((line) => /^[\w.]+(Error|Exception|Interrupt)\b/.test(line)) ?? lines.at(-1)
  const gradle = after(/^\* What went wrong:/)
  const rest = (pattern: RegExp) => lines.flatMap((line) => pattern.exec(line)?.[1] ?? [])
  return (
    rest(/^(?:Exception in thread "[^"]*"|Unhandled exception\.|Caused by:) (\S.+)/).at(-1) ??
    rest(/^\S+:\d+:in [`'][^']*': (.+ \([\w:]+\))$/)[0] ??
    after(/^thread '.*panicked at \S+:$/)?.[0] ??
    (gradle?.[1]?.startsWith("> ") ? gradle[1].slice(2) : gradle?.[0]) ??
    after(/^CMake Error.*:$/)?.[0] ??
    // PowerShell quotes the line, and gives its message beneath.
    after(/^Line \|$/)
      ?.find((line) => line.startsWith("| "))
      ?.slice(2) ??
    lines[lines.findIndex((line) => /^At \S+ char:\d+$/.test(line)) - 1]
  )
}

/** The line that says what went wrong, if there is a sign of one. */
export const keyLine = (lines: ReadonlyArray<string>): string | undefined => {
  const crash = crashLine(lines)
  if (crash) return crash
  const findings = findingsIn(lines)
  for (const sign of signs) {
    const line = findings.find((each) => sign.test(each))
    if (line) return line
  }
  return undefined
}

/** The runtime that reported a crash, which is then the same cause whichever script started it. */
export const runtimeOf = (lines: ReadonlyArray<string>): string | undefined => {
  if (lines.some((line) => /^Traceback \(most recent|^File "[^"]+", line \d+$/.test(line))) return "python"
  return lines.some((line) => /^Node\.js v\d+\.\d+\.\d+$/.test(line)) ? "node" : undefined
}

/** The last word of short output. In long output without a sign, any pick would be chance. */
export const lastWord = (lines: ReadonlyArray<string>): string | undefined => {
  const findings = findingsIn(lines)
  return findings.length <= 3 ? findings.findLast((line) => /\p{L} +\p{L}/u.test(line)) : undefined
}

const messageFields = [
  /"message": ?"((?:[^"\\]|\\.)+)/,
  /"(?:error|detail)": ?"((?:[^"\\]|\\.)+)/,
  /\blevel=\w+ msg="((?:[^"\\]|\\.)+)/
]

const fieldIn = (lines: ReadonlyArray<string>): string | undefined =>
  messageFields.flatMap((field) => lines.flatMap((line) => field.exec(line)?.[1] ?? []))[0]

/** The message in a line of JSON or of a structured log. Any other line is its own. */
export const messageIn = (line: string): string => fieldIn([line]) ?? line

/** The same for a tool that is no shell. It says what is wrong first, or under a heading, and may go on to quote a file. */
export const openingLine = (lines: ReadonlyArray<string>): string | undefined => {
  const start = lines.findIndex((line) => /^#+ Errors?$/i.test(line)) + 1
  const first = lines
    .slice(start)
    .find((line) => !/^(#+ \w+( \w+)?|error:?)$|^(\S+: (line \d+: )?)?warning: | the following issues?:$/i.test(line))
  if (!first || !/^[[{"]|: [[{]$/.test(first)) return first ?? lines[0]
  return fieldIn(lines) ?? first
}
