import { type Decision, describeTool, type Event } from "@hookline/core"
import { toEvent } from "@hookline/core/adapter"
import { anyPathSystem, compact } from "@hookline/core/support"
import * as Effect from "effect/Effect"
import { type Example, namesCall, type Rule, type Test } from "./format/schema.ts"
import { judge } from "./judge.ts"
import type { PolicyLayer } from "./layers/layers.ts"
import { emptyDisk, type Place } from "./match/place.ts"

/** Examples happen in a made-up place, so that they give the same result on every machine. */
export const examplePlace: Place = {
  home: "/home/me",
  hooklineHome: "/home/me/.hookline",
  project: "/home/me/project",
  cwd: "/home/me/project",
  temp: "/tmp",
  system: anyPathSystem,
  disk: emptyDisk,
  roots: [],
  agentFiles: () => ["**/.example-agent/settings.json"],
  variable: () => ""
}

/** The same with what an example says of its surroundings. */
const placeOf = (example: Example, agentFiles: ReadonlyArray<string>): Place => {
  const { exists = false, branch, env = {}, spend } = typeof example === "string" ? {} : example
  const git = `${examplePlace.project}/.git`
  const disk = {
    ...emptyDisk,
    exists: (path: string) => (path.endsWith("/.git") ? path === git : exists),
    read: (path: string) => (path === `${git}/HEAD` && branch ? `ref: refs/heads/${branch}` : undefined)
  }
  const variable = (name: string) => (Object.hasOwn(env, name) ? env[name] : "")
  return {
    ...{ ...examplePlace, disk, variable },
    spend: () => ({ day: spend?.day ?? spend?.session ?? 0, session: spend?.session ?? 0 }),
    agentFiles: () => [...examplePlace.agentFiles(), ...agentFiles]
  }
}

/** The event of an example: shell text, or a call by its parts. */
export const exampleEvent = (example: Example, cwd: string): Event => {
  const parts = typeof example === "string" ? { command: example } : example
  const { command, path, shell, server, text, agent = "example", type = "tool.requested" } = parts
  const kind =
    parts.kind ?? (command !== undefined ? "shell" : path !== undefined ? "read" : server ? "mcp" : undefined)
  const name = parts.tool ?? kind
  const input = { ...compact({ command, path }), ...parts.input }
  const tool = name === undefined ? undefined : describeTool({ name, kind, input, cwd, shell, server })
  return toEvent(
    { type, cwd, text, tool },
    { agent, via: "hook", receivedAt: new Date().toISOString(), identity: "example" }
  )
}

/** How one of a rule's examples fared, or one of a file's tests. */
export interface ExampleResult {
  readonly file: string
  /** `tests` for a test of the whole file. */
  readonly rule: string
  readonly example: Example
  readonly expected: "match" | "no_match" | Test["expect"]
  /** What went wrong. Absent if it passed. */
  readonly failure?: string | undefined
}

const wrongRewrite = ({ command, becomes }: Exclude<Example, string>, { input }: Decision): string | undefined => {
  const result = input?.command ?? command
  return becomes === undefined || becomes === result ? undefined : `It became: ${String(result)}`
}

/** Tries every rule of some layers, alone, on its own examples, and then each file on its tests. Nothing is run. */
export const testExamples = (
  layers: ReadonlyArray<PolicyLayer>,
  agentFiles: ReadonlyArray<string> = []
): Effect.Effect<ReadonlyArray<ExampleResult>> => {
  const ask = (layer: PolicyLayer, example: Exclude<Example, string>) =>
    judge(
      [{ ...layer, audit: false, root: undefined }],
      exampleEvent(example, examplePlace.cwd),
      placeOf(example, agentFiles)
    )

  const tryExample = (layer: PolicyLayer, rule: Rule, example: Example, expected: "match" | "no_match") =>
    Effect.gen(function* () {
      const type = rule.match?.[0]?.type?.[0] ?? (rule.keep_working ? "turn.ended" : "tool.requested")
      const parts = { type, ...(typeof example === "string" ? { command: example } : example) }
      const alone = { ...layer, rules: [{ ...rule, mode: "enforce" }], onOpaque: "ask", statesOnOpaque: false } as const
      const { hits, decision, errors } = yield* ask(alone, parts)
      const missed =
        hits.length > 0 !== (expected === "match") &&
        (hits.length > 0 ? "The rule matched." : "The rule did not match.")
      const failure = errors[0] ?? (decision.opaque ? decision.reason : missed || wrongRewrite(parts, decision))
      return { file: layer.path, rule: rule.id, example, expected, failure }
    })

  const tryTest = (layer: PolicyLayer, { expect: expected, ...example }: Test) =>
    Effect.map(ask({ ...layer, rules: layer.declared }, example), ({ decision, errors }) => {
      const { action, rule } = decision
      const missed = namesCall({ ...example, expect: expected })
        ? action !== expected && `The policy says ${action}${rule ? `, by rule ${rule}` : ""}.`
        : "This test has no call."
      return {
        file: layer.path,
        rule: "tests",
        example,
        expected,
        failure: errors[0] ?? (missed || wrongRewrite(example, decision))
      }
    })

  return Effect.all(
    layers.flatMap(
      (layer): ReadonlyArray<Effect.Effect<ExampleResult>> => [
        ...layer.declared.flatMap((rule) =>
          (["match", "no_match"] as const).flatMap((expected) =>
            (rule.examples?.[expected] ?? []).map((example) => tryExample(layer, rule, example, expected))
          )
        ),
        ...layer.tests.map((test) => tryTest(layer, test))
      ]
    )
  )
}
