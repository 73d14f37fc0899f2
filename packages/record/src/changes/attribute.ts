// Who wrote each line of a file. The edits are undone one by one, from the newest. A line belongs to the edit whose
// undoing takes it out. One that an edit may have written or removed, but not provably, belongs to nobody.
import { diffArrays } from "diff"
import { align, weightOf } from "./align.ts"
import { type FileEdit, type Hunk, sideOf, withoutTabs } from "./edits.ts"

/** A line of the file as it was at some time. */
interface Line {
  readonly text: string
  readonly key: string
  /** Its place in the file as it is now, while an older edit may still claim it. */
  readonly place?: number | undefined
}

const textsOf = (hunk: Hunk, sign: string): ReadonlyArray<string> =>
  hunk.flatMap((line) => (line.sign === sign ? line.text : []))

/** Past this many changed lines, finding the fewest would take too long. */
const maxEditLength = 1000

/**
 * Models often remove a line and add it again, and a differ may take a new `}` for an old one. So a hunk is worked out
 * anew, with as much as possible kept at its two ends.
 */
const minimal = (hunk: Hunk): Hunk => {
  const [old = [], next = []] = (["before", "after"] as const).map((side) => sideOf(hunk, side).map(({ text }) => text))
  const most = Math.min(old.length, next.length)
  let [start, end] = [0, 0]
  while (start < most && old[start] === next[start]) start++
  while (start + end < most && old.at(-1 - end) === next.at(-1 - end)) end++
  const [removed, added] = [old.slice(start, old.length - end), next.slice(start, next.length - end)]
  const parts = removed.length > 0 && added.length > 0 ? diffArrays(removed, added, { maxEditLength }) : undefined
  if (!parts && removed.length > 0 && added.length > 0) return hunk
  const signed = (sign: Hunk[number]["sign"], texts: ReadonlyArray<string>) => texts.map((text) => ({ sign, text }))
  const middle = parts?.flatMap((part) => signed(part.added ? "+" : part.removed ? "-" : " ", part.value))
  return [
    ...signed(" ", next.slice(0, start)),
    ...(middle ?? [...signed("-", removed), ...signed("+", added)]),
    ...signed(" ", next.slice(next.length - end))
  ]
}

/** Whether a line is indented as the edit wrote it. The input knows that best, unless it has only a part of the line. */
const indentCheck = ({ written }: FileEdit): ((line: string, reported: string) => boolean) => {
  const exact = new Set(written)
  const indented = new Set(written.flatMap((text) => (/^\s/.test(text) ? text.trim() : [])))
  const asReported = new Set(written.map(withoutTabs))
  return (line, reported) => {
    if (exact.has(line) && line.endsWith(reported.trimStart()) && (/^\s/.test(line) || !/^\s/.test(reported)))
      return true
    const isKnown = indented.has(line.trim()) && asReported.has(reported)
    return !isKnown && (line === reported || withoutTabs(line) === reported)
  }
}

/** A hunk that was taken back, as by git, may have been a copy of other lines, which it would then seem to have written. */
const isTakenBack = (file: ReadonlyArray<Line>, hunk: Hunk): boolean => {
  const holds = (side: "before" | "after") => {
    const keys = sideOf(hunk, side).map(({ text }) => text.trim())
    return keys.some(weightOf) && file.some((_, start) => keys.every((key, at) => file[start + at]?.key === key))
  }
  return hunk[0]?.sign !== "+" && hunk.at(-1)?.sign !== "+" && holds("before") && !holds("after")
}

/** The file before a hunk, the places of the lines that it wrote, and the texts that it leaves in doubt. */
const undo = (
  file: ReadonlyArray<Line>,
  hunk: Hunk,
  edit: FileEdit,
  isAsWritten: ReturnType<typeof indentCheck>,
  later: ReadonlySet<string>
) => {
  const kept = sideOf(hunk, "after")
  const after = kept.map(({ text }) => text.trim())
  const runs = align(
    after,
    file.map(({ key }) => key),
    edit.action === "create",
    later
  )
  const shifts = new Map<number, number>()
  for (const { shift, first, last } of runs) for (let at = first; at <= last; at++) shifts.set(at, shift)
  const [gone, restored] = [new Set<number>(), new Map<number, Array<Line>>()]
  const [wrote, doubted]: [Array<number>, Array<string>] = [[], []]
  let at = 0
  for (const { sign, text } of hunk) {
    const [key, shift] = [text.trim(), shifts.get(at) ?? (sign === "-" ? shifts.get(at - 1) : undefined)]
    if (shift === undefined) {
      if (sign !== " ") doubted.push(key)
    } else if (sign === "-") {
      if (!restored.has(at + shift)) restored.set(at + shift, [])
      restored.get(at + shift)?.push({ text, key })
    } else if (sign === "+") {
      const line = file[at + shift] as Line
      const lacksIndent = edit.isAsked && edit.action === "change" && at === 0 && line.text.endsWith(text)
      gone.add(at + shift)
      if (line.place !== undefined && (lacksIndent || isAsWritten(line.text, text))) wrote.push(line.place)
    }
    if (sign !== "-") at++
  }
  // Equal lines beside a run may be the hunk's too, so no older edit gets them.
  const unsure = new Set<number>()
  for (const { shift, first, last } of runs)
    for (const [edge, step] of [
      [first, -1],
      [last, 1]
    ] as const)
      for (let near = edge + step; near in after && after[near] === file[near + shift]?.key; near += step)
        if (kept[near]?.sign === "+") unsure.add(near + shift)
  const before = file.flatMap((line, place) => [
    ...(restored.get(place) ?? []),
    ...(gone.has(place) ? [] : [unsure.has(place) ? { ...line, place: undefined } : line])
  ])
  return { before: [...before, ...(restored.get(file.length) ?? [])], wrote, doubted }
}

/** For each line of a file, the edit that wrote it, if that is sure. The edits are oldest first. */
export const attribute = <E extends FileEdit>(
  lines: ReadonlyArray<string>,
  edits: ReadonlyArray<E>
): ReadonlyArray<E | undefined> => {
  const authors: Array<E | undefined> = lines.map(() => undefined)
  let file: ReadonlyArray<Line> = lines.map((text, place) => ({ text, key: text.trim(), place }))
  const later = new Set<string>()
  for (const [nth, edit] of [...edits.entries()].reverse()) {
    if (edit.action === "delete") break
    const isNew = edit.action === "create" && !(edit.mayOverwrite && nth > 0 && edits[nth - 1]?.action !== "delete")
    // Text that was written over something unknown may have been there already. Older edits show that for their own lines.
    if (!isNew && (edit.action === "create" || edit.unknown === "removed")) continue
    const [doubts, isAsWritten] = [new Set<string>(), indentCheck(edit)]
    const hunks = edit.hunks.map(minimal)
    const moved = new Set(textsOf(hunks.flat(), "-").filter(weightOf))
    for (const hunk of hunks.toReversed()) {
      if (isTakenBack(file, hunk)) continue
      const { before, wrote, doubted } = undo(file, hunk, edit, isAsWritten, later)
      for (const place of wrote) if (!moved.has(lines[place] as string)) authors[place] = edit
      for (const key of doubted.filter(weightOf)) doubts.add(key)
      file = before
    }
    if (isNew) break
    for (const text of textsOf(hunks.flat(), "+")) later.add(text.trim())
    if (doubts.size > 0) file = file.map((line) => (doubts.has(line.key) ? { ...line, place: undefined } : line))
  }
  return authors
}
