// A group's `matcher` and a handler's `if`, as runs of 2.1.358 read them.
import { posix } from "node:path"
import type { HookOccasion } from "@hookline/core/adapter"
import { fitsWildcard, unlessThrown } from "@hookline/core/support"
import { isString } from "effect/Predicate"
import type { ClaudeCall } from "./calls.ts"

/** The exact names in a matcher. Undefined for one that is a regular expression. */
export const namesIn = (matcher: string): ReadonlyArray<string> | undefined =>
  /^[\w ,|-]+$/.test(matcher)
    ? matcher.split(/[,|]/).map((name) => (name.trim() === "Task" ? "Agent" : name.trim()))
    : undefined

export const matchesAll = (matcher: string | undefined): matcher is undefined | "" | "*" => !matcher || matcher === "*"

export const matches = (matcher: string | undefined, subject: string): boolean =>
  matchesAll(matcher) ||
  (namesIn(matcher)?.includes(subject) ?? unlessThrown(() => new RegExp(matcher).test(subject)) ?? false)

const fitsCommand = (pattern: string, { touches }: HookOccasion): boolean => {
  const { commands, opaque } = touches()
  const glob = pattern.replace(/:\*$/, " *")
  const texts = commands.map(({ program, args }) => [program, ...args].join(" "))
  return opaque !== undefined || texts.some((text) => fitsWildcard(glob, text) || `${text} *` === glob)
}

/** As in a `.gitignore`, but a `*` also crosses folders. So a hook may run for a little more than in Claude Code. */
const fitsPath = (pattern: string, path: string, project: string): boolean => {
  const glob = pattern.replaceAll("**/", "*")
  if (!pattern.includes("/")) return fitsWildcard(glob, posix.basename(path))
  if (glob.startsWith("~/")) return fitsWildcard(`*${glob.slice(1)}`, path)
  return fitsWildcard(glob.startsWith("//") ? glob.slice(1) : posix.join(project, glob), path)
}

/** Whether a call fits a permission rule such as `Bash(git *)`. One whose argument cannot be compared fits. */
export const fitsCondition = (rule: string, { name, input }: ClaudeCall, occasion: HookOccasion): boolean => {
  const [, tool = rule, pattern] = /^([^()]+)\((.*)\)$/s.exec(rule.trim()) ?? []
  if (!fitsWildcard(tool === "Task" ? "Agent" : tool, name) && !name.startsWith(`${tool}__`)) return false
  if (pattern === undefined) return true
  if (name === "Bash") return fitsCommand(pattern, occasion)
  const slashed = (path: string) => path.replaceAll("\\", "/")
  return !isString(input.file_path) || fitsPath(pattern, slashed(input.file_path), slashed(occasion.project))
}
