// cmd.exe's own commands, in the words of the cmdlets that do the same.
import { byName, type Scope, unknown, type Word } from "../command.ts"
import { setVariable } from "../variables.ts"

const cmdlets = byName({
  "rd rmdir del erase": "remove-item",
  type: "get-content",
  copy: "copy-item",
  move: "move-item",
  "ren rename": "rename-item",
  "md mkdir": "mkdir",
  dir: "get-childitem",
  "cd chdir pushd": "set-location"
})

/** Switches need no space, as in `rd/s/q`. A path with forward slashes has longer names. */
const switches = /^(\/(?:-?[a-z](?::[-a-z]*)?|[ao]-?[dhnrs]))+$/i

export const isSwitch = ({ value }: Word): boolean => switches.test(value)

/** Puts a space between a switch and a path that touch, as in `/s"a b"` and `a\b/s/q`. */
export const partSwitches = (line: string): string =>
  line.replace(/(\s(?:\/[sqf]){1,3})(?=")|([\\"][^\s/\\"]*)(?=(?:\/[sqf]){1,3}(?!\S))/gi, "$1$2 ")

/** A command of cmd.exe as a cmdlet, if it is one of those that work on files. */
export const asCmdlet = (
  name: string,
  words: ReadonlyArray<Word>
): { readonly program: string; readonly args: ReadonlyArray<Word> } | undefined => {
  // A drive alone changes to it. On another drive, the working folder is taken to be the root.
  if (/^[a-z]:$/i.test(name)) return { program: "set-location", args: [{ value: `${name}.` }] }
  const program = cmdlets.get(name.toLowerCase())
  if (!program) return undefined
  const given = words.filter(isSwitch).flatMap(({ value }) => value.toLowerCase().split("/"))
  const paths = words
    .filter((word) => !isSwitch(word))
    .map((word): Word => ({ ...word, value: word.value.replace(/(?<=^|[\\/])\*\.\*$/, "*") }))
  // `cd` takes the rest of the line for a name, and alone it only prints the folder.
  if (program === "set-location")
    return { program, args: [{ value: paths.map(({ value }) => value).join(" ") || "." }] }
  const options = [
    ...(given.includes("s") ? ["-Recurse"] : []),
    ...(given.includes("q") || given.includes("f") ? ["-Force"] : [])
  ]
  const target = /^(copy|move)-item$/.test(program) && paths.length === 1 ? ["."] : []
  return { program, args: [...options.map((value) => ({ value })), ...paths, ...target.map((value) => ({ value }))] }
}

/** Names ignore letter case on Windows, so a rule finds one in capitals too. An empty value unsets it. */
export const setEnvironment = (scope: Scope, name: string, value: string): void => {
  for (const each of [name, name.toUpperCase()]) setVariable(scope, each, value || null)
}

/** Applies what follows `set`. With `/a` or `/p`, the value is worked out or typed in. */
export const applySet = (text: string, scope: Scope): void => {
  const [, computes, rest = ""] = /^\s*(\/[ap]\s*)?(.*)$/is.exec(text) ?? []
  const [, name, value = ""] = /^(\w+)=(.*)$/s.exec(rest.replace(/^"(.*)"[^"]*$/s, "$1")) ?? []
  if (name) setEnvironment(scope, name, computes ? unknown : value)
}
