// An answer goes into a model's context, so it is cut to a size. Every cut is marked where it was made.
import { isRecord } from "effect/Predicate"

/** How much an answer may hold. */
export interface Size {
  /** Characters in all. */
  readonly answer: number
  /** Characters in one text. */
  readonly text: number
  /** Items in a list other than the rows. */
  readonly list: number
}

export const usualSize: Size = { answer: 12_000, text: 600, list: 10 }
export const fullSize: Size = { answer: 40_000, text: 30_000, list: 200 }

/** What only hookline itself has a use for. */
const bookkeeping = new Set([
  "v",
  "raw",
  "merge",
  "origin",
  "via",
  "receivedAt",
  "eventIds",
  "entryId",
  "turnId",
  "turn"
])

/** A value without some of its parts. */
export interface Shortened {
  readonly value: unknown
  readonly isCut: boolean
}

const lengthOf = (value: unknown): number => JSON.stringify(value).length

const shortenTo = (root: unknown, { text, list }: Size): Shortened => {
  let isCut = false
  const mark = (count: number, things: string) => {
    isCut = true
    return `[cut: ${count} more ${things}]`
  }
  const visit = (value: unknown): unknown => {
    if (typeof value === "string") {
      if (value.length <= text) return value
      // Output tends to end in what matters.
      const [start, end] = [value.slice(0, Math.ceil(text * 0.7)), value.slice(-Math.floor(text * 0.3))]
      return `${start}${mark(value.length - text, "characters")}${end}`.toWellFormed()
    }
    if (Array.isArray(value))
      return [...value.slice(0, list).map(visit), ...(value.length > list ? [mark(value.length - list, "items")] : [])]
    if (!isRecord(value)) return value
    const fields = Object.entries(value).filter(
      ([key, inner]) => inner !== undefined && !(bookkeeping.has(key) && "agent" in value)
    )
    const kept = fields.slice(0, list + 40).map(([key, inner]) => [key.slice(0, text), visit(inner)])
    return Object.fromEntries(
      kept.length < fields.length ? [...kept, ["…", mark(fields.length - kept.length, "fields")]] : kept
    )
  }
  return { value: visit(root), isCut }
}

/** Cuts ever harder until a value fits. */
export const shorten = (value: unknown, size: Size): Shortened => {
  const result = shortenTo(value, size)
  if (lengthOf(result.value) <= size.answer) return result
  if (size.text < 40) return { value: "[cut: too large]", isCut: true }
  return shorten(value, { ...size, text: Math.floor(size.text / 2), list: Math.ceil(size.list / 2) })
}

/** As many rows from the start as fit, and at least one. */
export const firstRows = (rows: ReadonlyArray<unknown>, size: Size): ReadonlyArray<Shortened> => {
  const kept: Array<Shortened> = []
  let room = size.answer
  for (const row of rows) {
    const next = shorten(row, size)
    room -= lengthOf(next.value) + 1
    if (room < 0 && kept.length > 0) break
    kept.push(next)
  }
  return kept
}

/** An answer as its rows and what is around them. An object's rows are its largest list. */
export interface Parts {
  readonly rows: ReadonlyArray<unknown>
  readonly around?: { readonly key: string | undefined; readonly rest: unknown }
}

export const partsOf = (answer: unknown): Parts => {
  if (Array.isArray(answer)) return { rows: answer }
  const fields = isRecord(answer) ? answer : {}
  const lists = Object.entries(fields).flatMap(([key, rows]) =>
    Array.isArray(rows) ? { key, rows, length: lengthOf(rows) } : []
  )
  const [main] = lists.sort((a, b) => b.length - a.length)
  if (!main) return { rows: [], around: { key: undefined, rest: answer } }
  const repeats = (key: string, value: unknown) => /^(session|cwd)$/.test(key) && fields[key] === value
  const rows = main.rows.map((row) =>
    isRecord(row) ? Object.fromEntries(Object.entries(row).filter(([key, value]) => !repeats(key, value))) : row
  )
  return { rows, around: { key: main.key, rest: { ...fields, [main.key]: undefined } } }
}

/** The room that is left beside a value. */
export const beside = ({ value }: Shortened, size: Size): Size => ({ ...size, answer: size.answer - lengthOf(value) })
