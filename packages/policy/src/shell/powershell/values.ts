// What PowerShell's expressions are worth, and the variables that hold that.
import { weakMemo } from "../../memo.ts"
import { setEnvironment } from "../cmd/builtins.ts"
import { environment } from "../cmd/line.ts"
import { type Run, type Scope, unknown, type Word } from "../command.ts"
import type { Block } from "./tree.ts"

/** One object. As a word, it is its text. */
export interface Item extends Word {
  /** A hash table, by keys in lower case. */
  readonly table?: ReadonlyMap<string, Value> | undefined
  readonly block?: Block | undefined
  /** It stands in an array, so `+` adds another item and no text. */
  readonly inArray?: boolean | undefined
}

/** Everything is a list, as it is in a pipeline. `$null` is an empty one. */
export type Value = ReadonlyArray<Item>

export const text = (value: string): Value => [{ value }]

export const notKnown: Value = text(unknown)

/** Stands for a number, a date or a GUID that only makes a name unique, as `$RANDOM` does. */
export const unique: Value = text("0")

/** As a string has it. */
export const textOf = (value: Value, separator = " "): string => value.map((item) => item.value).join(separator)

export const isFalse = (value: Value): boolean => /^(false|0|)$/i.test(textOf(value))

export const tableOf = (table: ReadonlyMap<string, Value>): Value => [{ value: unknown, table }]

export const sum = (left: Value, right: Value): Value => {
  const [first] = left
  if (first?.table) return right[0]?.table ? tableOf(new Map([...first.table, ...right[0].table])) : notKnown
  if (!first || first.inArray || left.length > 1) return [...left, ...right].map((item) => ({ ...item, inArray: true }))
  return text(first.value + textOf(right))
}

/** Takes from the budget for a value that was built from others, since each step may double it. */
export const paidFor = (value: Value, { run }: Scope): Value => {
  run.spend(value.reduce((size, item) => size + 16 + item.value.length + 16 * (item.table?.size ?? 0), 0) >> 6)
  return value
}

/** A scope holds only text, so it holds a value's place in this list. Doubt then works as it does for any shell. */
const valuesOf = weakMemo((_: Run): Array<Value> => [])

const scopes = /^(script|global|local|private|using|variable):/i

const keyOf = (name: string): string => `$${name.toLowerCase().replace(scopes, "")}`

/** The value of a variable that the text has set. */
export const stored = (name: string, { variables, run }: Scope): Value | undefined => {
  const place = variables.get(keyOf(name))
  return place === undefined ? undefined : (valuesOf(run)[Number(place)] ?? notKnown)
}

export const variable = (name: string, scope: Scope): Value => {
  if (/^env:/i.test(name)) return text(environment(name.slice(4), scope))
  switch (keyOf(name)) {
    case "$null":
      return []
    case "$true":
      return text("True")
    case "$false":
      return text("False")
    case "$pid":
      return unique
    case "$home":
      return text(scope.run.places.home)
    case "$pwd":
      return [{ value: environment("CD", scope), isFile: true }]
    default:
      return stored(name, scope) ?? notKnown
  }
}

export const assign = (name: string, value: Value, scope: Scope): void => {
  // A rewrite must not change a word that other commands may get too.
  const held = value.map((item) => ({ ...item, at: undefined }))
  if (/^env:/i.test(name)) setEnvironment(scope, name.slice(4), textOf(value))
  else scope.variables.set(keyOf(name), String(valuesOf(scope.run).push(held) - 1))
  if (/^(script|global):/i.test(name)) scope.variables.set(`shared ${keyOf(name)}`, "")
}

/** A function's variables end with it. Its folder, its environment and what it set for the whole script do not. */
export const leave = (inner: Scope, outer: Scope): void => {
  for (const [key, value] of inner.variables) {
    if (!key.startsWith("$") || inner.variables.has(`shared ${key}`)) outer.variables.set(key, value)
  }
  const { folders, previousFolders, env, formerEnv } = inner
  Object.assign(outer, { folders, previousFolders, env, formerEnv })
}

/** Another PowerShell inherits only the environment. */
export const forgetVariables = ({ variables }: Scope): void => {
  for (const key of variables.keys()) if (key.startsWith("$")) variables.delete(key)
}
