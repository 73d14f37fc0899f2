// A `when` that reads a field which no event has is false for ever, and raises no error.
import { Event, eventTypes, outcomes, routes, toolKinds } from "@hookline/core"
import { type Fault, membersOf, suggest } from "@hookline/core/support"
import type { ASTNode } from "@marcbachmann/cel-js"
import * as Effect from "effect/Effect"
import type * as AST from "effect/SchemaAST"
import { nodesOf } from "../match/condition.ts"
import { spendKeys } from "../match/place.ts"

type Flaw = Omit<Fault, "path"> & { readonly agent?: string; readonly grave?: boolean }

/** The keys by which a node is reached from a variable. */
const keysFrom = (variable: string, node: ASTNode): ReadonlyArray<string> | undefined => {
  if (node.op === "id") return node.args === variable ? [] : undefined
  const [from, key] =
    node.op === "." || node.op === ".?"
      ? node.args
      : node.op === "[]" && node.args[1].op === "value"
        ? [node.args[0], node.args[1].args]
        : []
  const before = from && typeof key === "string" ? keysFrom(variable, from) : undefined
  return before && [...before, String(key)]
}

const keysOf = (node: ASTNode): ReadonlyArray<string> | undefined => keysFrom("event", node)

/** A budget that is misspelt, or compared with text, would never stop anything. */
const spendFlaws = (node: ASTNode): ReadonlyArray<Flaw> => {
  const keys = keysFrom("spend", node)?.join(".")
  if (keys && !spendKeys.some((known) => known === keys))
    return [{ message: `There is no "spend.${keys}".`, suggestion: "Use spend.day or spend.session.", grave: true }]
  if (node.op !== "==" && node.op !== "<" && node.op !== "<=" && node.op !== ">" && node.op !== ">=") return []
  const isWithText = node.args.some(({ op, args }) => op === "value" && typeof args === "string")
  const suggestion = "Write the dollars as a plain number, as in spend.day > 20.0."
  return isWithText && node.args.some((side) => keysFrom("spend", side))
    ? [{ message: "spend is a number, and is compared with text.", suggestion, grave: true }]
    : []
}

const fieldsIn = (members: ReadonlyArray<AST.AST>): ReadonlyArray<AST.PropertySignature> =>
  members.flatMap((member) => (member._tag === "TypeLiteral" ? member.propertySignatures : []))

const fieldFlaw = (ast: AST.AST, [key, ...rest]: ReadonlyArray<string>, at = "event"): Flaw | undefined => {
  const members = membersOf(ast)
  if (key === undefined || members.some(({ _tag }) => _tag === "UnknownKeyword")) return undefined
  const fields = fieldsIn(members)
  const field = fields.find(({ name }) => name === key)
  if (field) return fieldFlaw(field.type, rest, `${at}.${key}`)
  const names = fields.map(({ name }) => String(name))
  return {
    message: `No event has "${at}.${key}".`,
    suggestion: names.length > 0 ? suggest(key, names) : `Use "${at}".`
  }
}

const values: Readonly<Record<string, ReadonlyArray<string>>> = {
  type: eventTypes,
  via: routes,
  "tool.kind": toolKinds,
  "tool.outcome": outcomes
}

const valueFlaws = (node: ASTNode): ReadonlyArray<Flaw> => {
  if (node.op !== "==" && node.op !== "in") return []
  const field = node.args.map(keysOf).find(Boolean)?.join(".") ?? ""
  const texts = node.args
    .flatMap((side) => (side.op === "list" ? side.args : side))
    .flatMap((each) => (each.op === "value" && typeof each.args === "string" ? each.args : []))
  if (field === "agent") return texts.map((agent) => ({ message: "", agent }))
  const known = Object.hasOwn(values, field) ? values[field] : undefined
  return texts.flatMap((text) =>
    known && !known.includes(text)
      ? { message: `event.${field} is never "${text}".`, suggestion: suggest(text, known) }
      : []
  )
}

const typeNames: Readonly<Record<string, string>> = {
  string: "text",
  number: "a number",
  bigint: "a number",
  boolean: "true or false",
  StringKeyword: "text",
  NumberKeyword: "a number",
  BooleanKeyword: "true or false",
  TupleType: "a list",
  TypeLiteral: "a map"
}

/** What a node is, if it is a plain value, or a field that is always of one type. */
const typeOf = (node: ASTNode): string | undefined => {
  if (node.op === "value") return typeNames[typeof node.args]
  const members = keysOf(node)?.reduce(
    (outer, key) => fieldsIn(outer).flatMap(({ name, type }) => (name === key ? membersOf(type) : [])),
    membersOf(Event.ast)
  )
  const types = new Set(
    members?.map((member) => typeNames[member._tag === "Literal" ? typeof member.literal : member._tag])
  )
  return types.size === 1 ? [...types][0] : undefined
}

const nameOf = (node: ASTNode): string => ["event", ...(keysOf(node) ?? [])].join(".")

/** A field that stands where a test should. It would fail at every call. */
const truthFlaws = (node: ASTNode): ReadonlyArray<Flaw> => {
  if (node.op === "&&" || node.op === "||") return node.args.flatMap(truthFlaws)
  if (node.op === "!_") return truthFlaws(node.args)
  const type = keysOf(node) && typeOf(node)
  if (!type || type === typeNames.boolean) return []
  const name = nameOf(node)
  return [
    { message: `${name} is ${type}, not true or false.`, suggestion: `Compare it, or write has(${name}).`, grave: true }
  ]
}

const comparisonFlaws = (node: ASTNode): ReadonlyArray<Flaw> => {
  if (node.op !== "==" && node.op !== "<" && node.op !== "<=" && node.op !== ">" && node.op !== ">=") return []
  const [field, other] = keysOf(node.args[0]) ? node.args : [node.args[1], node.args[0]]
  const [own, compared] = [typeOf(field), typeOf(other)]
  if (!keysOf(field) || !own || !compared || own === compared) return []
  const message = `${nameOf(field)} is ${own}, and is compared with ${compared}.`
  return [{ message, suggestion: `Compare it with ${own}.` }]
}

/** The flaws of a condition that can be parsed. */
export const conditionFlaws = (source: string): Effect.Effect<ReadonlyArray<Flaw>> =>
  Effect.promise(async () => {
    const { Environment } = await import("@marcbachmann/cel-js")
    const { ast } = new Environment({ enableOptionalTypes: true }).parse(source)
    const nodes = nodesOf(ast)
    const unknown = nodes.flatMap((node) => fieldFlaw(Event.ast, keysOf(node) ?? []) ?? [])
    return [
      ...new Map(unknown.map((flaw) => [flaw.message, flaw])).values(),
      ...nodes.flatMap(spendFlaws),
      ...nodes.flatMap(valueFlaws),
      ...truthFlaws(ast),
      ...nodes.flatMap(comparisonFlaws)
    ]
  })
