// Whether a policy can stop anything, and calls with which to try that.
import type { ExampleCall, TranslatorService } from "@hookline/core"
import type { Clause, Example, Rule } from "./format/schema.ts"
import type { PolicyLayer } from "./layers/layers.ts"
import { isNamed } from "./match/rule.ts"
import { guardsCalls, restricts } from "./rule.ts"

type Hooked = Pick<TranslatorService, "agent" | "hooks">

const enforcedIn = ({ audit, rules }: PolicyLayer): ReadonlyArray<Rule> =>
  audit ? [] : rules.filter(({ mode }) => mode !== "audit")

/** Whether a rule is about something of an agent's that its hooks can stop. */
const reaches = ({ match = [{}], except = [] }: Rule, { agent, hooks }: Hooked): boolean => {
  const sparesAgent = ({ agent: names, ...rest }: Clause) =>
    isNamed(names, agent) && Object.values(rest).every((value) => value === undefined)
  if (except.some(sparesAgent)) return false
  const stoppable = Object.values(hooks).flatMap(({ records, enforces }) => (enforces.includes("deny") ? records : []))
  return match.some(
    (clause) => isNamed(clause.agent, agent) && (clause.type ?? stoppable).some((type) => stoppable.includes(type))
  )
}

/** Whether a layer has a rule in force that can deny something or ask about it, for some agent or for a given one. */
export const canStop = (layer: PolicyLayer, agent?: Hooked): boolean =>
  enforcedIn(layer).some((rule) => (restricts(rule) || guardsCalls(rule)) && (!agent || reaches(rule, agent)))

/** The ids of a layer's rules whose commands would guard calls, and may not run on this machine. */
export const withheldGuards = (layer: PolicyLayer): ReadonlyArray<string> =>
  layer.commands === "withheld"
    ? enforcedIn({ ...layer, rules: layer.declared }).flatMap((rule) => (guardsCalls(rule) ? rule.id : []))
    : []

/** A bare name, or a path from the root or the user's home, as a whole word that defines no function. */
const firstProgram = /^([\w.+-]+|~?\/[\w./+-]+)(?![^\s;&|<>])(?!\s*\()/

/**
 * The program that each guard of an agent's calls starts with, where `~` is the user's home. One that is a project's, or that
 * its command may do without, is left out.
 */
export const programsOfGuards = (
  layer: PolicyLayer,
  agent: Hooked
): ReadonlyArray<{ readonly rule: string; readonly program: string }> =>
  enforcedIn(layer)
    .filter((rule) => guardsCalls(rule) && reaches(rule, agent))
    .flatMap(({ id, run = "" }) => {
      const unquoted = run.trim().replace(/^"([^\s"]*)"/, "$1")
      const [, program] = firstProgram.exec(unquoted.replace(/^\$(HOME|\{HOME\})/, "~")) ?? []
      return program && !run.includes("||") ? { rule: id, program } : []
    })

const withoutWildcards = (pattern: string): string => pattern.replace(/\*+/g, "x")

const examplesOf = ({ examples, match = [] }: Rule): ReadonlyArray<Example> => [
  ...(examples?.match ?? []),
  ...match.flatMap(
    ({ command = [], path = [] }): ReadonlyArray<Example> => [
      ...command.map(withoutWildcards),
      ...path.map(withoutWildcards).flatMap((name) => [{ path: name }, { path: name, kind: "edit" as const }])
    ]
  )
]

/** Calls that a layer's rules and tests name, and that it may therefore stop. They are to be judged, never run. */
export const callsNamedIn = (layer: PolicyLayer, cwd: string): ReadonlyArray<ExampleCall> =>
  [...enforcedIn(layer).filter(restricts).flatMap(examplesOf), ...layer.tests].flatMap(
    (example): Array<ExampleCall> => {
      const { command, path, kind } = typeof example === "string" ? { command: example } : example
      if (command !== undefined) return [{ kind: "shell", command, cwd }]
      return path === undefined ? [] : [{ kind: kind === "edit" ? kind : "read", path, cwd }]
    }
  )
