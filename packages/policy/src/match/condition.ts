// `when`: CEL over `event` and `spend`. Both libraries are large, so each is loaded only once a rule needs it.

import { type Event, messageOf } from "@hookline/core"
import type { Fault } from "@hookline/core/support"
import type { ASTNode } from "@marcbachmann/cel-js"
import * as Effect from "effect/Effect"
import { withDeadline } from "../deadline.ts"
import { memo, weakMemo } from "../memo.ts"
import type { Place } from "./place.ts"

/** True or false; undefined where the event lacks a field that it reads. It throws for any other fault. */
export type Condition = (event: Event, spend?: Place["spend"]) => boolean | undefined

const longestMillis = 500

const isNode = (value: unknown): value is ASTNode => typeof value === "object" && value !== null && "op" in value

/** Every node of an expression. */
export const nodesOf = (value: unknown): ReadonlyArray<ASTNode> =>
  Array.isArray(value) ? value.flatMap(nodesOf) : isNode(value) ? [value, ...nodesOf(value.args)] : []

/** The library tells a value's type by its `constructor`, which a tool's input may have as a key. A Map hides none. */
const asMaps = (value: unknown): unknown => {
  if (Array.isArray(value)) return value.map(asMaps)
  if (typeof value !== "object" || value === null) return value
  return new Map(Object.entries(value).flatMap(([key, item]) => (item === undefined ? [] : [[key, asMaps(item)]])))
}

const variablesOf = weakMemo((event: Event) => ({ event: asMaps(event) }))

const build = async (source: string): Promise<Condition> => {
  const { Environment } = await import("@marcbachmann/cel-js")
  const environment = new Environment({ enableOptionalTypes: true, homogeneousAggregateLiterals: false })
  environment.registerVariable("event", "map").registerVariable("spend", "map")
  const nodes = nodesOf(environment.parse(source).ast)
  const readsSpend = nodes.some(({ op, args }) => op === "id" && args === "spend")
  const calls = nodes.flatMap((node) => (node.op === "rcall" && node.args[0] === "matches" ? [node.args] : []))
  // The library's own `matches` backtracks and cannot be replaced, so its calls are renamed to one that runs on RE2.
  let text = source
  if (calls.length > 0) {
    const { RE2JS } = await import("re2js")
    const regex = memo((pattern) => RE2JS.compile(pattern))
    environment.registerFunction("string.matchRe(string): bool", (input: string, pattern: string) =>
      regex(pattern).matcher(input).find()
    )
    for (const [, receiver, [pattern]] of calls) {
      if (pattern?.op === "value" && typeof pattern.args === "string") regex(pattern.args)
      const at = source.lastIndexOf("matches", pattern?.start ?? receiver.end)
      text = `${text.slice(0, at)}matchRe${text.slice(at + "matches".length)}`
    }
    if (nodesOf(environment.parse(text).ast).some((node) => node.op === "rcall" && node.args[0] === "matches")) {
      throw new Error("matches() takes one pattern, with no comment before it")
    }
  }
  const evaluate = environment.parse(text)
  const { error, type } = evaluate.check()
  if (error) throw error
  if (type !== "bool" && type !== "dyn") throw new Error(`it gives ${type}, not true or false`)
  const loops = /\b(all|exists|exists_one|map|filter|bind)\s*\(/.test(source)
  return (event, spend) => {
    try {
      const variables = readsSpend ? { ...variablesOf(event), spend: asMaps(spend?.(event) ?? {}) } : variablesOf(event)
      const result: unknown = loops ? withDeadline(longestMillis, () => evaluate(variables)) : evaluate(variables)
      if (typeof result !== "boolean") throw new Error("it gives neither true nor false")
      return result
    } catch (cause) {
      if (messageOf(cause).startsWith("No such key")) return undefined
      throw cause
    }
  }
}

const built = memo(build)

export const loadCondition = (source: string): Effect.Effect<Condition> => Effect.promise(() => built(source))

export const conditionFault = (source: string): Effect.Effect<Omit<Fault, "path"> | undefined> =>
  Effect.promise(() =>
    built(source).then(
      () => undefined,
      (cause) => ({
        message: `"when" cannot be used: ${messageOf(cause).split("\n")[0]}.`,
        suggestion:
          'Write CEL over "event" or "spend", as in event.tool.command.contains("prod") or spend.day > 20.0. Patterns are RE2.'
      })
    )
  )
