// On Windows a program gets one line of text, and splits it into words itself.
import { posix } from "node:path"
import { type Scope, unknown, type Word } from "../command.ts"

/** The words of a command line. cmd.exe's own commands have no `\"`, so for them a path may end in a backslash. */
export const splitLine = (line: string, escapes = true): ReadonlyArray<Word> =>
  (line.match(escapes ? /(?:\\[\\"]|"(?:\\[\\"]|[^"])*"?|[^\s"])+/g : /(?:"[^"]*"?|[^\s",;])+/g) ?? []).map((text) => {
    const value = escapes
      ? text.replace(/(?<!\\)(\\*)"/g, (_, { length }: string) => "\\".repeat(length >> 1) + '"'.repeat(length % 2))
      : text.replaceAll('"', "")
    return { value, glob: /[*?]/.test(value) }
  })

/** The line that a shell makes of some words. */
export const joinLine = (words: ReadonlyArray<Word>): string =>
  words.map(({ value }) => (/^[^"]*$/.test(value) && /\s|^$/.test(value) ? `"${value}"` : value)).join(" ")

/** The value of a variable of the environment, as the text has set it or as Windows has it. */
export const environment = (name: string, { variables, folders, remote, run: { places } }: Scope): string => {
  const key = name.toUpperCase()
  const given = variables.get(key) ?? variables.get(name)
  if (given !== undefined) return given
  switch (key) {
    case "HOME":
    case "USERPROFILE":
      return places.home
    case "USERNAME":
      return posix.basename(places.home)
    case "APPDATA":
      return `${places.home}/AppData/Roaming`
    case "LOCALAPPDATA":
      return `${places.home}/AppData/Local`
    case "PROGRAMFILES":
      return "C:/Program Files"
    case "TEMP":
    case "TMP":
    case "TMPDIR":
      return places.temp
    case "HOOKLINE_HOME":
      return places.hooklineHome
    case "CD":
      return folders.length === 1 ? (folders[0] ?? unknown) : unknown
    case "COMSPEC":
      return `${unknown}/cmd.exe`
    case "RANDOM":
      return "0"
    default:
      return (!remote && places.agentFolders?.get(key)) || unknown
  }
}

/** Puts in the values of `%NAME%`. One that is cut or changed, as in `%NAME:~1%`, is not worked out. */
export const expandPercents = (text: string, scope: Scope): string =>
  text.replace(/%([a-z_]\w*(?:\(x86\))?)(:[^%\s]{0,64})?%/gi, (_, name: string, change?: string) => {
    const value = change ? unknown : environment(name, scope)
    scope.run.spend(value.length >> 6)
    return value
  })
