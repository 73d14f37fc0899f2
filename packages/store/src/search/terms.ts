// From what the user typed to what must be found. Only quotes are syntax, and no text is an error.
import { withoutNoise, wordsOf } from "./words.ts"

/** Words that must come in a row. */
export interface Term {
  readonly words: ReadonlyArray<string>
  /** Otherwise the last need only start a word. */
  readonly isWhole: boolean
}

/** A quote opens a phrase only at the start of a word, so that inches and pasted code stay punctuation. */
const pieces = /["“”„‟«»＂]([^"“”„‟«»＂]*)(["“”„‟«»＂])?|\S+/g

/** What a term looks like in `spaced` text. */
export const needleOf = ({ words, isWhole }: Term): string => ` ${words.join(" ")}${isWhole ? " " : ""}`

/** A query's terms, each once. A phrase that is never closed runs to the end. */
export const termsOf = (query: string): ReadonlyArray<Term> => {
  const terms = Array.from(withoutNoise(query).matchAll(pieces), ([piece, phrase, closing]): Term => {
    const words = /[\p{L}\p{N}]/u.test(piece) ? wordsOf(phrase ?? piece) : []
    return { words, isWhole: closing !== undefined && words.length === 1 }
  })
  return [...new Map(terms.flatMap((term) => (term.words.length > 0 ? [[needleOf(term), term]] : []))).values()]
}

/** Whether `spaced` text holds a term. */
export const holds = (words: string, term: Term): boolean => words.includes(needleOf(term))

export const holdsAll = (words: string, terms: ReadonlyArray<Term>): boolean =>
  terms.every((term) => holds(words, term))
