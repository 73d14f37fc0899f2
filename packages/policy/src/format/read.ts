import {
  compact,
  encodingProblem,
  type Fault,
  type Problem,
  readYaml,
  readYamlAsItIs,
  suggest
} from "@hookline/core/support"
import * as Arr from "effect/Array"
import * as Effect from "effect/Effect"
import * as Either from "effect/Either"
import { presetRuleIds } from "../presets.ts"
import { type Flaw, flawsOf, withoutGrave } from "./flaws.ts"
import { runFaults } from "./run-faults.ts"
import { type Clause, Policy, type Rule } from "./schema.ts"
import { asMeant } from "./typed.ts"

type Path = Fault["path"]

const faultIf = (wrong: unknown, path: Path, message: string, suggestion?: string): ReadonlyArray<Fault> =>
  wrong ? [{ path, message, suggestion }] : []

const emptyFaults = (clause: Clause, path: Path): ReadonlyArray<Fault> => [
  ...faultIf(
    Object.keys(clause).length === 0,
    path,
    "This condition is empty.",
    'To match every tool, write tool: "*".'
  ),
  ...Object.entries(clause).flatMap(([key, value]) => {
    const texts: unknown = key === "env" ? Object.values(value).flat() : value
    const isEmpty = Array.isArray(texts) && (texts.length === 0 || texts.some((text) => text.trim() === ""))
    return faultIf(isEmpty, [...path, key], `"${key}" is empty.`, "Give it a value, or remove it.")
  })
]

/** Replacements land inside whatever quotes surround the word, so they may hold nothing that a shell interprets. */
const plainWords = /^[\w@%+=:,./ -]*$/

const rewriteFaults = ({ rewrite, match = [], action }: Rule, path: Path): ReadonlyArray<Fault> => {
  if (!rewrite) return []
  const texts = [...(rewrite.program === undefined ? [] : [rewrite.program]), ...Object.values(rewrite.words ?? {})]
  const unsafe = texts.find((text) => !plainWords.test(text))
  return [
    ...faultIf(
      (texts.length === 0 && !rewrite.input) || rewrite.program === "",
      path,
      "The rewrite is empty.",
      'Give it "program", "words" or "input".'
    ),
    ...faultIf(
      texts.length > 0 && match.some((clause) => !clause.command),
      path,
      "The rewrite does not say which command it changes.",
      'Add "command" to "match".'
    ),
    ...faultIf(rewrite.within?.trim() === "", path, '"within" is empty.', "Give it a folder, or remove it."),
    ...faultIf(unsafe, path, `"${unsafe}" holds shell syntax.`, "Use letters, digits, spaces and @%+=:,./-_ only."),
    ...faultIf(action === "allow", path, "A rewrite never approves a call.", 'Remove "action: allow".')
  ]
}

const ruleFaults = (rule: Rule, index: number, rules: ReadonlyArray<Rule>): ReadonlyArray<Fault> => {
  const path = ["rules", index]
  const name = `Rule "${rule.id}"`
  const doesSomething = rule.action ?? rule.context ?? rule.rewrite ?? rule.keep_working ?? rule.run
  return [
    ...faultIf(rule.id.trim() === "", path, "A rule's id is empty.", "Give it a name."),
    ...faultIf(rules.findIndex(({ id }) => id === rule.id) < index, path, `${name} is defined twice.`, "Rename one."),
    ...faultIf(
      !doesSomething,
      path,
      `${name} does nothing.`,
      'Add "action", "context", "rewrite", "keep_working" or "run".'
    ),
    ...faultIf(
      !rule.match?.length && (rule.match || rule.action || !rule.keep_working),
      path,
      `${name} has no "match".`,
      'To match every tool, write match: { tool: "*" }.'
    ),
    ...rewriteFaults(rule, [...path, "rewrite"]),
    ...runFaults(rule, path)
  ]
}

const faultsOf = ({ rules = [], disable = [] }: Policy): ReadonlyArray<Fault> => {
  const ids = disable.length > 0 ? [...presetRuleIds(), ...rules.map(({ id }) => id)] : []
  return [
    ...rules.flatMap(ruleFaults),
    ...rules.flatMap((rule, index) =>
      (["match", "except"] as const).flatMap((key) =>
        (rule[key] ?? []).flatMap((clause, position) => emptyFaults(clause, ["rules", index, key, position]))
      )
    ),
    ...disable.flatMap((id, index) =>
      faultIf(!ids.includes(id), ["disable", index], `No rule is called "${id}".`, suggest(id, ids))
    )
  ]
}

/** Checks the text of a policy file in full, and gives it as it is written. */
export const readPolicy = (text: string): Effect.Effect<Either.Either<Policy, ReadonlyArray<Problem>>> =>
  readYaml(text, Policy, (policy) =>
    Effect.map(flawsOf(policy), (flaws) => [...faultsOf(policy), ...flaws.filter(({ grave }) => grave)])
  )

/** A flaw, and where it is in the file. */
export type PlacedFlaw = Problem & Pick<Flaw, "agent"> & { readonly isMisread?: boolean }

/** A policy as it will be applied, and what in it can never match. */
export interface UsablePolicy {
  readonly policy: Policy
  readonly flaws: ReadonlyArray<PlacedFlaw>
}

/** Reads a policy file for use: a flaw in one rule, or a character that cannot be read, leaves the others in force. */
export const readUsablePolicy = (text: string): Effect.Effect<Either.Either<UsablePolicy, ReadonlyArray<Problem>>> =>
  Effect.gen(function* () {
    const misread = Arr.fromNullable(encodingProblem(text))
    const read = yield* readYamlAsItIs(text, Policy, (policy) => Effect.succeed(faultsOf(policy)))
    if (Either.isLeft(read)) return Either.left([...misread, ...read.left])
    const found = yield* flawsOf(read.right)
    // Only so many are given a place, and one that hangs on an agent's id may turn out to be none.
    const flaws = found.toSorted((a, b) => Number(a.agent !== undefined) - Number(b.agent !== undefined))
    const placed = flaws.length > 0 ? yield* readYamlAsItIs(text, Policy, () => Effect.succeed(flaws)) : read
    const problems = Either.isLeft(placed) ? placed.left : []
    return Either.right({
      policy: asMeant(withoutGrave(read.right, flaws)),
      flaws: [
        ...misread.map((problem) => ({ ...problem, isMisread: true })),
        ...problems.map((problem, index) => compact({ ...problem, agent: flaws[index]?.agent }))
      ]
    })
  })
