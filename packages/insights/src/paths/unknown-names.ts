// The ways in which shells, programs and agents say that a name means nothing to them.
import { shellPrefix } from "./error-text.ts"

const name = String.raw`([\w@+][\w@+.-]*)`
const quoted = (inner: string): string => String.raw`['"\x60‘]?${inner}['"\x60’]?`

const finder = (...sources: ReadonlyArray<string>) => {
  const patterns = sources.map((source) => new RegExp(source, "i"))
  return (lines: ReadonlyArray<string>): string | undefined => {
    for (const line of lines) {
      for (const pattern of patterns) {
        const found = pattern.exec(line)?.[1]
        if (found) return found.replace(/[.:]+$/, "")
      }
    }
    return undefined
  }
}

/** The program that a shell or a launcher could not find. A path is a missing file, and no program. */
export const missingProgram: (lines: ReadonlyArray<string>) => string | undefined = finder(
  `^(?:\\S+ ){0,3}command not found: ${name}$`,
  `^(?:\\S+ ){0,5}${name}: command not found$`,
  `${shellPrefix.source}(?:exec: )?${name}: not found$`,
  `^fish: unknown command:? ${quoted(name)}`,
  `^(?:\\S*/)?(?:env|xargs|nohup|timeout|make):(?: failed to run command)? ${quoted(name)}: no such file or directory$`,
  `^command '${name}' not found, `,
  `'${name}' is not recognized as (?:an internal|(?:a|the) name of a cmdlet)`
)

const flag = finder(
  `\\b(?:unknown|unrecogni[sz]ed|invalid|illegal|bad|no such) (?:option|flag|switch)(?: --(?= )|:)? ${quoted("(-{0,2}\\w[\\w-]*)")}`,
  `\\b(?:unexpected|unrecogni[sz]ed|unknown) arguments?:? ${quoted("(--?\\w[\\w-]*)")}`,
  `\\bunknown shorthand flag: '(\\w)'`,
  `\\bflag provided but not defined: (-\\w[\\w-]*)`
)

/** The flag that a program refused, with its dashes, which getopt and git leave out. */
export const unknownFlag = (lines: ReadonlyArray<string>): string | undefined => {
  const found = flag(lines)
  return found === undefined || found.startsWith("-") ? found : `${found.length === 1 ? "-" : "--"}${found}`
}

export const unknownSubcommand: (lines: ReadonlyArray<string>) => string | undefined = finder(
  `'${name}' is not a \\w+ command`,
  `\\b(?:unknown|unrecogni[sz]ed|no such) (?:sub)?command:? ${quoted(name)}`
)

/** Whether an agent says that it has no tool of the name that the model used. */
export const isMissingTool = ([first = ""]: ReadonlyArray<string>): boolean =>
  /no such tool|(unknown|unavailable) tool|unsupported (custom tool )?call|\btool \S+ (does not exist|not found)/i.test(
    first
  )
