// An agent has one status line. hookline's command holds the user's own as an argument, runs it first, and so can put
// it back without any note of it.
import type { Node } from "jsonc-parser"
import { type HookProgram, ownerMark, shellQuote, textOfArgv } from "./command.ts"
import { append, endOf, nodeAt, remove, replace, splice, treeOf } from "./json-text.ts"

const [key, mark] = ["statusLine", `${ownerMark}-statusline`]

/** Without hookline the line is empty, or the user's own. */
const alone = '[ ! -r "$0" ] || exec /bin/sh "$0" "$1" --statusline'
const afterOwn = [
  "input=$(cat)",
  'own=$(printf "%s\\n" "$input" | /bin/sh -c "$2")',
  '[ -z "$own" ] || printf "%s\\n" "$own"',
  '[ ! -r "$0" ] || printf %s "$input" | /bin/sh "$0" "$1" --statusline'
].join("; ")

const word = String.raw`(?:[\w./=:-]|'[^']*'|\\')+`
const withOwn = new RegExp(`^/bin/sh -c '[^']*' ${word} ${word} (${word}) ${mark}$`)

/** The user's command within ours, if there is one. */
const ownIn = (command: string): string | undefined =>
  withOwn.exec(command)?.[1]?.replace(/'([^']*)'|\\(')/g, (_, quoted, escaped) => quoted ?? escaped)

const commandFor = (program: HookProgram, agent: string, own: string | undefined): string =>
  "launcher" in program
    ? ["/bin/sh", "-c", own === undefined ? alone : afterOwn, program.launcher, agent, own, mark]
        .flatMap((each) => (each === undefined ? [] : shellQuote(each)))
        .join(" ")
    : textOfArgv([program.node, program.script, "statusline", "--source", agent, mark])

const commandAt = (text: string): Node | undefined => {
  const node = nodeAt(treeOf(text), [key, "command"])
  return node?.type === "string" ? node : undefined
}

const isOurs = ({ value }: Node): boolean => value.endsWith(` ${mark}`)

/** The command of the status line that the user has set up, whether or not ours now runs it. */
export const usersStatusLine = (text: string): string | undefined => {
  const node = commandAt(text)
  return node && isOurs(node) ? ownIn(node.value) : node?.value
}

/** Why hookline's line cannot go into some settings, if it cannot. */
export const statusLineProblem = (text: string, program: HookProgram): string | undefined => {
  if (nodeAt(treeOf(text), [key]) && !commandAt(text)) return `"${key}" has no command that hookline could keep`
  return "launcher" in program || usersStatusLine(text) === undefined
    ? undefined
    : "on Windows hookline cannot run your own status line beside its one. Have yours call `hookline statusline`"
}

export const withStatusLine = (text: string, program: HookProgram, agent: string): string => {
  const [node, command] = [commandAt(text), commandFor(program, agent, usersStatusLine(text))]
  if (!node) return append(text, treeOf(text), { type: "command", command }, key)
  return node.value === command ? text : replace(text, node, command)
}

/** `original` is the text from before, which says how the user had spelt the command. */
export const withoutStatusLine = (text: string, original: string): string => {
  const node = commandAt(text)
  if (!node || !isOurs(node)) return text
  const [own, before] = [ownIn(node.value), commandAt(original)]
  if (own !== undefined)
    return before?.value === own
      ? splice(text, node.offset, endOf(node), original.slice(before.offset, endOf(before)))
      : replace(text, node, own)
  const without = remove(text, nodeAt(treeOf(text), [key])?.parent as Node)
  // An object that had nothing in it was given lines to hold ours.
  return without.replace(/\s/g, "") === original.replace(/\s/g, "") && !treeOf(original).children?.length
    ? original
    : without
}
