// Finds the line of some output that says what went wrong, and takes its changing parts out.
import { stripVTControlCharacters } from "node:util"

/** What is read of long output: this many characters at each end, and of each line. */
const limits = { end: 8_000, line: 400 }

/** Lines that agents put around a tool's own words. */
const wrapping =
  /^((error: )?((command|process) (failed|exited) with )?exit (code|status):? -?\d+\.?|(process|command) exited with code -?\d+\.?|<[^<>]*exit code -?\d+>|(chunk id|wall time|original token count|process group pgid|background pids|signal): .*|\((empty|none|no output)\)|```\w*)$/i

/** What they put before those words on the same line. */
const lead = /^(output|stdout|stderr|(error: )?(command failed with )?exit code -?\d+|MCP server '[^']*'):( |$)/i

/** The lines of an error that have content, without colours and the agent's wrapping. */
export const linesOf = (text: string): ReadonlyArray<string> =>
  stripVTControlCharacters(
    text.length > 2 * limits.end ? `${text.slice(0, limits.end)}\n${text.slice(-limits.end)}` : text
  )
    .replace(/<\/?(tool_use_error|error|stderr|stdout)>/g, "")
    .split(/[\r\n]+/)
    .map((line) =>
      line
        .slice(0, limits.line)
        .replace(/[\s\p{Cc}]+/gu, " ")
        .trim()
        .replace(lead, "")
    )
    .filter((line) => /[\p{L}\d]/u.test(line) && !wrapping.test(line))

/** `bash: line 1: `, `/bin/sh: 1: `, `(eval):1: ` and the like. */
export const shellPrefix = /^(?:-?\S*?\b(?:ba|z|da|k|a|fi)?sh|\(eval\))(?:: (?:eval|-c))?:(?: (?:line )?\d+:|\d+:)? ?/

const testsFailed = /^(FAIL(ED)?\b|--- FAIL|not ok \d|# fail [1-9])|\b[1-9]\d* (tests? )?(failed|failing)\b/

/** From the surest sign of the line that matters to the weakest. */
const signs: ReadonlyArray<RegExp> = [
  /^(fatal|error|panic|E)(\[\w+\])?:|^[\w.]*(Error|Exception)( \[\w+\])?:|\berror( [A-Z]+\d+)?: /i,
  /^npm (error|ERR!) (?!code \d|A complete log|Lifecycle)|\bERR_[A-Z_]+|^make: \*\*\*/,
  /\b(error|fail(ed|ure)|cannot|can't|could not|unable|not found|no such|denied|invalid|refused|timed out|conflict|nothing)\b/i
]

/** The line that says what went wrong. Long output in which none does has none, since any pick would be chance. */
export const keyLine = (lines: ReadonlyArray<string>): string | undefined => {
  const verdict = lines.find((line) => testsFailed.test(line))
  if (verdict) return verdict
  // Python ends with its error, and what comes before is source code.
  if (lines.some((line) => line.startsWith("Traceback (most recent"))) {
    return lines.findLast((line) => /^[\w.]+(Error|Exception|Interrupt)\b/.test(line)) ?? lines.at(-1)
  }
  const findings = lines.filter((line) => !/^(warning|hint|note|npm warn)\b/i.test(line))
  for (const sign of signs) {
    const line = findings.find((each) => sign.test(each))
    if (line) return line
  }
  return lines.length <= 3 ? lines.at(-1) : undefined
}

/** Errors that shells, systems and agents each word in their own way. */
const commonErrors: ReadonlyArray<readonly [RegExp, string]> = [
  [testsFailed, "tests failed"],
  [
    /no such file or directory|\bENOENT\b|\b(file|path|directory) (does not exist|not found)|can't cd to|cannot find path/i,
    "no such file or directory"
  ],
  [/permission denied(?! \()|\bEACCES\b/i, "permission denied"],
  [/\bis a directory|\bEISDIR\b/i, "is a directory"],
  [/\btimed out\b|\bETIMEDOUT\b/i, "timed out"],
  [/address already in use|\bEADDRINUSE\b/i, "address already in use"],
  [
    /to replace (was )?not found|(could not|failed to) find (the string to replace|oldString|expected lines)|oldString not found/i,
    "the text to replace was not found"
  ]
]

const changingParts: ReadonlyArray<readonly [RegExp, string]> = [
  [/(?<![\p{L}\d])(?:'[^']*'|"[^"]*"|`[^`']*[`']|‘[^’]*’|“[^”]*”)(?![\p{L}\d])/gu, "<name>"],
  [/\b[a-z][\w+]*:\/\/[^\s)]+/gi, "<name>"],
  // A path, a file name or a host, with any line and column after it.
  [/(?:\b[A-Z]:)?[^\s:()[\]<>,;=]*(?:[/\\]|\w\.[a-z])[^\s:()[\]<>,;]*(?:(?::\d+)+|\(\d+,\d+\))?/gi, "<name>"],
  [/\b[\da-f]{8}(-[\da-f]{4}){3}-[\da-f]{12}\b|\b0x[\da-f]+\b|\b(?=[\da-f]*\d)[\da-f]{7,}\b/gi, "<name>"],
  [/\b(?=[\w-]*\d)(?![A-Z_\d]+\b)[\w-]{12,}\b/g, "<name>"],
  // git leaves the names of branches unquoted.
  [/(?<=\b(?:current branch|remote ref|invalid reference:|[Oo]n branch) )[\w-]+/g, "<name>"],
  // Digits after a letter are part of a code, as in TS2304.
  [/(?<![\w<])v?\d+(?:[.:,T-]\d+)*(?:[a-zA-Z]{1,3}\b)?/g, "<n>"],
  [/<(name|n)>(?:[ ,]*<\1>)+/g, "<$1>"]
]

const longestError = 160

/** A line with its paths, names, numbers and ids taken out. `names` are the words that the call itself supplied. */
export const normalise = (line: string, program: string, names: ReadonlySet<string>): string => {
  const common = commonErrors.find(([pattern]) => pattern.test(line))
  if (common) return common[1]
  const unshelled = line.replace(shellPrefix, "")
  const own = /^(?:\S*\/)?([^\s:/]+)(?::| error| ERR!) /.exec(unshelled)
  const message = unshelled.slice(own?.[1] === program ? own[0].length : 0).replace(/^((error|fatal): )+/i, "")
  return changingParts
    .reduce((text, [pattern, mark]) => text.replace(pattern, mark), message)
    .replace(/(?<![<\p{L}\d_-])[\p{L}\d_-]+/gu, (word) => (names.has(word) ? "<name>" : word))
    .replace(/[\s.:]+$/, "")
    .slice(0, longestError)
}
