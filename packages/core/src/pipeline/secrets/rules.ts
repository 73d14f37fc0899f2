import { endOf, type Finder, matchFrom, resumeBehind, type Span } from "./spans.ts"

/** One way in which a text announces a secret. */
export interface Rule {
  /** What a match may begin with, in any case: two characters or more. */
  readonly cues: ReadonlyArray<string>
  /** Sticky. It is tried where a cue stands, but not within the rule's last match. */
  readonly pattern: RegExp
  readonly read: (match: RegExpExecArray) => ReadonlyArray<Span>
}

/** Five bits for each of the last three characters, which also folds the case of letters. */
const roll = (hash: number, code: number): number => ((hash << 5) | (code & 31)) & 0x7fff

const hashAt = (text: string, place: number): number =>
  roll(roll(roll(0, text.charCodeAt(place)), text.charCodeAt(place + 1)), text.charCodeAt(place + 2))

const hashesOf = (cue: string): ReadonlyArray<number> =>
  cue.length > 2
    ? [hashAt(cue, 0)]
    : Array.from({ length: 32 }, (_, code) => hashAt(cue + String.fromCharCode(code), 0))

/** Scanning bytes is several times as fast as `charCodeAt`, and a character's low byte has all that the hash takes. */
const piece = Buffer.allocUnsafeSlow(64 * 1024)

/** The places at which a cue may start. */
const cuesIn = (text: string, isCue: Uint8Array): ReadonlyArray<number> => {
  const places: Array<number> = []
  for (let start = 0, hash = 0; start < text.length; start += piece.length) {
    const length = piece.write(text.slice(start, start + piece.length), "latin1")
    for (let index = 0; index < length; index++) {
      hash = roll(hash, piece[index] as number)
      if (isCue[hash] === 1 && start + index >= 2) places.push(start + index - 2)
    }
  }
  return places
}

/** Applies all rules in one pass over a text. A pass for each, or one pattern of them all, is several times slower. */
export const findByRules = (rules: ReadonlyArray<Rule>): Finder => {
  const isCue = new Uint8Array(0x8000)
  const cued = new Map<number, Set<Rule>>()
  for (const rule of rules) {
    for (const hash of rule.cues.flatMap(hashesOf)) {
      isCue[hash] = 1
      cued.set(hash, (cued.get(hash) ?? new Set<Rule>()).add(rule))
    }
  }
  return (text) => {
    const spans: Array<Span> = []
    let resumes: Map<Rule, number> | undefined
    for (const place of cuesIn(text, isCue)) {
      for (const rule of cued.get(hashAt(text, place)) ?? []) {
        const match = place >= (resumes?.get(rule) ?? 0) && matchFrom(rule.pattern, text, place)
        if (!match) continue
        const found = rule.read(match)
        for (const span of found) spans.push(span)
        resumes = (resumes ?? new Map<Rule, number>()).set(rule, resumeBehind(endOf(match), found))
      }
    }
    return spans
  }
}
