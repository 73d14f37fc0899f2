// What keeps a rule, or one of its patterns, from ever matching. The file's other rules hold all the same.
import { commandEvents } from "@hookline/core/adapter"
import { canonicalJson, type Fault } from "@hookline/core/support"
import * as Effect from "effect/Effect"
import { commandPatternFault } from "../match/command-pattern.ts"
import { conditionFault } from "../match/condition.ts"
import { pathPatternFault } from "../match/path-pattern.ts"
import { restricts } from "../rule.ts"
import { hasBarForOr, isCommaList, mayHavePaths } from "./command-flaws.ts"
import { conditionFlaws } from "./condition-flaws.ts"
import { type Clause, namesCall, type Policy, type Rule } from "./schema.ts"
import { commandsIn, conditionIn, namesIn, pathsIn } from "./typed.ts"

export interface Flaw extends Fault {
  /** What it is in cannot be used at all. */
  readonly grave?: boolean | undefined
  /** It is a flaw only where no agent has this id. */
  readonly agent?: string | undefined
}

type Found = Omit<Flaw, "path">

const asList = 'Write a list, as in [a, b], or one to a line, each after "- ".'

const firstOf = (
  text: string,
  tests: ReadonlyArray<readonly [Pick<RegExp, "test">, string, string]>,
  shown = text
): Found | undefined => {
  const [, what, suggestion] = tests.find(([pattern]) => pattern.test(text)) ?? []
  return what ? { message: `"${shown}" ${what}.`, suggestion } : undefined
}

const grave = (found: Found | undefined): Found | undefined => found && { ...found, grave: true }

/** Text in quotes is only looked for, but for the variables in double ones. */
const bare = (pattern: string): string =>
  pattern
    .replace(/\$HOME\b|\$\{HOME\}/g, "~")
    .replace(/"[^"]*"|'[^']*'/g, (text) => (/^".*\$[\w{(]/.test(text) ? "x$x" : "x"))

const commandFlaw = (pattern: string): Found | undefined =>
  grave(commandPatternFault(pattern)) ??
  firstOf(
    bare(pattern),
    [
      [/,\s|(?<!\s-\w),$|\s(or|OR)\s|^[\w-]+,\w/, "is read as one command", asList],
      [/\{[^{}]*,[^{}]*\}|\(.*\|.*\)/, "has alternatives, which a pattern cannot", asList],
      [{ test: isCommaList }, "is read as one command", asList],
      [{ test: hasBarForOr }, "is read as a pipe", `${asList} For a pipe, put spaces around "|".`],
      [/^\/[^/\s]+(\s.*)?\/[gi]?$/, "is a regular expression", 'Take the slashes out, and use "*" for any text.'],
      [/["'`]/, "has a quote that is not closed", "Close it, or take it out."],
      [
        /\s(\.\.\.|…)(\s|$)/,
        "has dots that stand for more words",
        "Take them out: a command may always have more words."
      ],
      [
        /^[\w.-]+( [\w-]+)?:\*$|^(git|npm) [\w-]+\.\*$/,
        "ends as another tool's patterns do",
        "Take the ending out: a command may always have more words."
      ],
      [/^\$|^\S*[^\0-\x7f]/, "does not start with a program's name", 'Write it as in "git push --force".'],
      [
        /\$[\w{(@]|\s~[a-z+-]/i,
        "has a variable, which the shell replaces before a command is matched",
        'Write its value or "*". Only "~" and "$HOME" are known.'
      ]
    ],
    pattern
  )

const pathFlaw = (pattern: string): Found | undefined =>
  grave(pathPatternFault(pattern)) ??
  firstOf(pattern.replace(/\{[^{}]*\}/g, "x"), [
    [/,\s|\||,[*.]/, "is read as one path", asList],
    [/^\^|\$$|\.\*\\\./, "is a regular expression", 'Write a glob, as in "db/**/*.sql".'],
    [/^%\w+%/, "starts with a variable that is not known", 'Use "~".'],
    [
      /^\w+\(.*\*.*\)$|^(Read|Edit|Write)\(.*\)$/,
      "names a tool around its path",
      'Give the path alone, and say "kind" beside it.'
    ]
  ])

const nameFlaw = (name: string): Found | undefined =>
  firstOf(name, [
    [/[,|]/, "is read as one name", asList],
    [/\(.*\)$/, "has arguments", 'Give the name alone, and say "command" or "path" beside it.'],
    [/^\^|\$$|(^|_)\.[*+]/, "is a regular expression", 'Use "*" for any text.']
  ])

const agentFlaw = (agent: string): Found => nameFlaw(agent) ?? { message: "", agent }

const lists = {
  command: [commandsIn, commandFlaw],
  path: [pathsIn, pathFlaw],
  agent: [namesIn, agentFlaw],
  tool: [namesIn, nameFlaw],
  server: [namesIn, nameFlaw],
  branch: [namesIn, nameFlaw]
} as const

const callTypes = ["tool.requested", "tool.finished", "permission.requested", "other"]

/** These report what has happened, so no agent waits for a verdict on them. */
const pastTypes = ["tool.finished", "decision.made", "command.ran", "session.ended", "usage.reported"]

/** Keys that cannot hold together. */
const clashIn = (
  { type, kind, command, path, recursive, exists, tool, server }: Clause,
  rule: Rule
): Found | undefined => {
  const types = type ?? (rule.keep_working === undefined ? callTypes : ["turn.ended"])
  const idle = rule.run && type?.find((each) => !commandEvents.includes(each))
  if (idle)
    return { message: `No command can run on a ${idle} event.`, suggestion: `Use one of ${commandEvents.join(", ")}.` }
  const isAboutChanges = types.includes("turn.ended") && (rule.run ?? rule.keep_working) !== undefined
  if (
    (kind ?? command ?? (isAboutChanges ? undefined : path) ?? tool ?? server ?? exists) !== undefined &&
    !types.some((each) => callTypes.includes(each))
  )
    return { message: `A ${types[0]} event has no tool.`, suggestion: 'Use "when" over event.text, or another "type".' }
  if (restricts(rule) && rule.mode !== "audit" && types.every((each) => pastTypes.includes(each))) {
    return {
      message: `It is too late to ${rule.action} at a ${types[0]} event.`,
      suggestion: 'Take "type" out to judge the request, or use "context".'
    }
  }
  const isLoose = !path && (recursive || exists !== undefined)
  if (isLoose && command?.flatMap(commandsIn).every((pattern) => !mayHavePaths(pattern, recursive ?? false))) {
    return {
      message: `"${recursive ? "recursive" : "exists"}" is about a path, and "${command[0]}" ${recursive ? "deletes no folder" : "is not known to have one"}.`,
      suggestion: 'Add "path", or take it out.'
    }
  }
  const isAboutPaths = (path ?? recursive ?? exists) !== undefined
  return command && kind && !isAboutPaths && !kind.some((each) => ["shell", "mcp", "other"].includes(each))
    ? { message: `A call of kind ${kind[0]} has no command.`, suggestion: 'Add "path", or take "kind" out.' }
    : undefined
}

const clauseFlaws = (clause: Clause, at: Fault["path"]): Effect.Effect<ReadonlyArray<Flaw>> =>
  Effect.gen(function* () {
    const listed = Object.entries(lists).flatMap(([key, [read, flawOf]]) =>
      (clause[key as keyof typeof lists] ?? []).flatMap((typed, index) =>
        read(typed)
          .flatMap((pattern) => flawOf(pattern) ?? [])
          .map((found) => ({ ...found, path: [...at, key, index] }))
      )
    )
    const misnamed = Object.keys(clause.env ?? {})
      .filter((name) => !/^\$?[a-z_]\w*$/i.test(name))
      .map((name) => ({ message: `"${name}" is not the name of a variable.`, path: [...at, "env", name] }))
    if (clause.when === undefined) return [...listed, ...misnamed]
    const source = conditionIn(clause.when)
    const fault = grave(yield* conditionFault(source))
    const found = fault ? [fault] : yield* conditionFlaws(source)
    return [...listed, ...misnamed, ...found.map((each) => ({ ...each, path: [...at, "when"] }))]
  })

export const flawsOf = ({ rules = [], tests = [] }: Policy): Effect.Effect<ReadonlyArray<Flaw>> =>
  Effect.gen(function* () {
    const flaws: Array<Flaw> = []
    for (const [index, rule] of rules.entries()) {
      for (const key of ["match", "except"] as const) {
        for (const [position, clause] of (rule[key] ?? []).entries()) {
          const path = ["rules", index, key, position]
          const isVoid = key === "match" && rule.except?.some((other) => canonicalJson(other) === canonicalJson(clause))
          const clash = isVoid
            ? { message: '"except" takes away all that this matches.', suggestion: 'Make "except" narrower.' }
            : key === "match" && clashIn(clause, rule)
          flaws.push(...(yield* clauseFlaws(clause, path)), ...(clash ? [{ ...clash, path }] : []))
        }
      }
    }
    for (const [index, test] of tests.entries()) {
      if (!namesCall(test))
        flaws.push({
          message: "This test has no call.",
          suggestion: 'Add "command", "path" or "tool".',
          path: ["tests", index]
        })
    }
    return flaws
  })

/** A policy without what has a grave flaw. A rule that grants something goes whole if its `except` has one. */
export const withoutGrave = (policy: Policy, flaws: ReadonlyArray<Flaw>): Policy => {
  const spoilt = flaws.filter((flaw) => flaw.grave).map(({ path }) => `${path.join()},`)
  if (spoilt.length === 0) return policy
  const isSpoilt = (...path: Fault["path"]) => spoilt.some((each) => each.startsWith(`${path.join()},`))
  const usable = (clauses: ReadonlyArray<Clause>, ...at: Fault["path"]) =>
    clauses.flatMap((clause, position): ReadonlyArray<Clause> => {
      const [command, path] = (["command", "path"] as const).map((key) =>
        clause[key]?.filter((_, index) => !isSpoilt(...at, position, key, index))
      )
      const isEmpty = command?.length === 0 || path?.length === 0 || isSpoilt(...at, position, "when")
      return isEmpty ? [] : [{ ...clause, ...(command && { command }), ...(path && { path }) }]
    })
  const rules = (policy.rules ?? []).flatMap((rule, index) => {
    const [match, except] = (["match", "except"] as const).map(
      (key) => rule[key] && usable(rule[key], "rules", index, key)
    )
    const isLost = match?.length === 0 || (!restricts(rule) && isSpoilt("rules", index, "except"))
    return isLost ? [] : { ...rule, ...(match && { match }), ...(except && { except }) }
  })
  return { ...policy, rules }
}
