import type { Tool } from "@hookline/core"
import { isRecord } from "effect/Predicate"
import type { Rewrite } from "./format/schema.ts"
import type { Match } from "./match/rule.ts"
import { argumentsOf } from "./shell/arguments.ts"
import type { Word } from "./shell/command.ts"

/** A rule's rewrite, and the steps that it matched. */
export interface Rewriting {
  readonly rewrite: Rewrite
  readonly matches: ReadonlyArray<Match>
}

interface Edit {
  readonly word: Word
  readonly text: string
}

/** A whole word, the name in `--name=value`, or one letter of a bundle such as `-rP`. */
const replaced = (value: string, from: string, to: string): string => {
  if (value === from) return to
  if (from.startsWith("-") && value.startsWith(`${from}=`)) return to && to + value.slice(from.length)
  const inBundle = /^-[a-zA-Z]$/.test(from) && /^(-[a-zA-Z])?$/.test(to) && /^-[a-zA-Z]{2,5}$/.test(value)
  return inBundle ? `-${value.slice(1).replace(from.slice(1), to.slice(1))}` : value
}

const editsOf = ({ rewrite: { program, words = {} }, matches }: Rewriting): ReadonlyArray<Edit> =>
  matches.flatMap(({ step: { command } }) => {
    if (!command) return []
    // What only looks like a flag, as the pattern in `grep -e -P`, is data.
    const data = new Set(argumentsOf(command).words.map(({ word }) => word))
    const changes = command.args.flatMap((word) => {
      if (word.value.startsWith("-") && data.has(word)) return []
      const text = Object.entries(words).reduce((value, [from, to]) => replaced(value, from, to), word.value)
      return text === word.value ? [] : [{ word, text }]
    })
    return program && program !== command.name.value ? [{ word: command.name, text: program }, ...changes] : changes
  })

/** `python` to `uv run python` must leave `uv run python` as it is. */
const isDone = (source: string, { word: { value, at = 0 }, text }: Edit): boolean => {
  const within = ` ${text} `.indexOf(` ${value} `)
  return within >= 0 && within <= at && source.startsWith(text, at - within)
}

const applied = (source: string, edits: ReadonlyArray<Edit>): string => {
  const byPosition = new Map(edits.toReversed().map((edit) => [edit.word.at ?? 0, edit]))
  return [...byPosition]
    .sort(([a], [b]) => b - a)
    .reduce((result, [at, { word, text }]) => {
      // A word that becomes several words, or none, loses its quotes.
      const quotes = Number(word.quoted === true && !/^\S+$/.test(text))
      const space = Number(text === "" && result[at - quotes - 1] === " ")
      return result.slice(0, at - quotes - space) + text + result.slice(at + word.value.length + quotes)
    }, source)
}

/** What to tell the model where the text cannot be changed for it. */
const advice = (edits: ReadonlyArray<Edit>): string =>
  [
    ...new Set(
      edits.map(({ word, text }) => (text ? `Use ${text} instead of ${word.value}.` : `Leave out ${word.value}.`))
    )
  ].join(" ")

/** The tool's whole input after some rewrites, or advice if it cannot be changed in place, or nothing if all is well. */
export const rewriteInput = (
  tool: Tool,
  rewritings: ReadonlyArray<Rewriting>
): { readonly input?: Readonly<Record<string, unknown>>; readonly advice?: string } => {
  const { command = "" } = tool
  const original = isRecord(tool.input) ? tool.input : {}
  const edits = rewritings.flatMap(editsOf).filter((edit) => edit.word.at === undefined || !isDone(command, edit))
  const holdsCommand = Object.values(original).flat().includes(command)
  if (edits.length > 0 && (!holdsCommand || edits.some(({ word }) => word.at === undefined)))
    return { advice: advice(edits) }
  const text = applied(command, edits)
  const swap = (value: unknown): unknown => (Array.isArray(value) ? value.map(swap) : value === command ? text : value)
  const input = Object.fromEntries([
    ...Object.entries(original).map(([key, value]) => [key, swap(value)]),
    ...rewritings.toReversed().flatMap(({ rewrite }) => Object.entries(rewrite.input ?? {}))
  ])
  return JSON.stringify(input) === JSON.stringify(original) ? {} : { input }
}
