// Whether a policy can stop anything, and calls with which to try that.
import type { ExampleCall } from "@hookline/core"
import type { Example, Rule } from "./format/schema.ts"
import type { PolicyLayer } from "./layers/layers.ts"
import { guardsCalls, restricts } from "./rule.ts"

const enforcedIn = ({ audit, rules }: PolicyLayer): ReadonlyArray<Rule> =>
  audit ? [] : rules.filter(({ mode }) => mode !== "audit")

/** Whether a layer has a rule in force that denies, asks about or rewrites something. */
export const canStop = (layer: PolicyLayer): boolean =>
  enforcedIn(layer).some((rule) => restricts(rule) || guardsCalls(rule) || rule.rewrite !== undefined)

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
