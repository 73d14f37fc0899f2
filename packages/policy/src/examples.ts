import { compact, describeTool, type Event, toEvent } from "@hookline/core"
import * as Effect from "effect/Effect"
import type { Example, Rule } from "./format/schema.ts"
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
  caseless: false,
  disk: emptyDisk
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

/** How one of a rule's examples fared. */
export interface ExampleResult {
  readonly file: string
  readonly rule: string
  readonly example: Example
  readonly expected: "match" | "no_match"
  /** What went wrong. Absent if it passed. */
  readonly failure?: string | undefined
}

const failureOf = (layer: PolicyLayer, rule: Rule, example: Example, expected: ExampleResult["expected"]) =>
  Effect.gen(function* () {
    const alone = { ...layer, rules: [{ ...rule, mode: "enforce" as const }], audit: false, root: undefined }
    const type = rule.match?.[0]?.type?.[0] ?? (rule.keep_working ? "turn.ended" : "tool.requested")
    const parts = typeof example === "string" ? { command: example } : example
    const event = exampleEvent({ type, ...parts }, examplePlace.cwd)
    const { hits, decision, errors } = yield* judge(
      [{ ...alone, onOpaque: "ask", statesOnOpaque: false }],
      event,
      examplePlace
    )
    if (errors[0]) return errors[0]
    if (decision.opaque) return decision.reason
    if (hits.length > 0 !== (expected === "match"))
      return hits.length > 0 ? "The rule matched." : "The rule did not match."
    const result = decision.input?.command ?? parts.command
    return parts.becomes === undefined || parts.becomes === result ? undefined : `It became: ${String(result)}`
  })

/** Tries every rule of some layers, alone, on its own examples. Nothing is run. */
export const testExamples = (layers: ReadonlyArray<PolicyLayer>): Effect.Effect<ReadonlyArray<ExampleResult>> =>
  Effect.all(
    layers.flatMap((layer) =>
      layer.declared.flatMap((rule) =>
        (["match", "no_match"] as const).flatMap((expected) =>
          (rule.examples?.[expected] ?? []).map((example) =>
            Effect.map(failureOf(layer, rule, example, expected), (failure) => ({
              file: layer.path,
              rule: rule.id,
              example,
              expected,
              failure
            }))
          )
        )
      )
    )
  )
