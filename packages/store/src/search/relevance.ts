// How well one text answers a query. It depends on no other text, so it is the same on both engines and for every page.
import * as Num from "effect/Number"
import { needleOf, type Term } from "./terms.ts"

/** More add next to nothing. */
const mostPlaces = 100
/** The characters of a prompt or a reply of middling length. */
const usualLength = 400
/** With this many characters between them, words count as half as close. */
const nearby = 30

const placesOf = (words: string, needle: string): ReadonlyArray<number> => {
  const places: Array<number> = []
  for (let at = words.indexOf(needle); at >= 0 && places.length < mostPlaces; at = words.indexOf(needle, at + 1))
    places.push(at)
  return places
}

/** BM25's measure, from 0 to 1. The start of a longer word counts for its share of that word. */
const frequency = (words: string, needle: string, places: ReadonlyArray<number>): number => {
  const typed = needle.trimEnd().length
  const count = Num.sumAll(places.map((at) => (typed / (words.indexOf(" ", at + typed) - at)) ** 2))
  return count / (count + 0.3 + (0.9 * words.length) / usualLength)
}

/** The least distance that takes in one place from each list. */
const shortestSpan = (lists: ReadonlyArray<ReadonlyArray<number>>): number => {
  const all = lists.flatMap((places, list) => places.map((at) => ({ at, list }))).sort((a, b) => a.at - b.at)
  const latest = lists.map(() => -Infinity)
  return all.reduce((shortest, { at, list }) => {
    latest[list] = at
    return Math.min(shortest, at - latest.reduce((a, b) => Math.min(a, b)))
  }, Infinity)
}

/** From 0 to 2.5, for `spaced` text that holds all the terms: how much of it they are, how close, and whether as typed. */
export const relevance = (words: string, terms: ReadonlyArray<Term>): number => {
  const needles = terms.map(needleOf)
  const places = needles.map((needle) => placesOf(words, needle))
  const often = Num.sumAll(needles.map((needle, nth) => frequency(words, needle, places[nth] ?? []))) / terms.length
  if (terms.length === 1) return often + 1
  const asTyped = needles.map((needle) => needle.trimEnd()).join("")
  const between = Math.max(0, shortestSpan(places) - asTyped.length)
  return often + 1 / (1 + Math.log2(1 + between / nearby)) + (words.includes(asTyped) ? 0.5 : 0)
}

/** Whether a text has a term, and not just once in pages that were pasted in. A long session has most words that way. */
export const dwellsOn = (words: string, term: Term): boolean =>
  frequency(words, needleOf(term), placesOf(words, needleOf(term))) >= 0.15

/** What a hit gains from its session having so many, since that session is more likely to be about the words. */
export const company = (hits: number): number => 0.15 * Math.log2(Math.min(hits, 16))
