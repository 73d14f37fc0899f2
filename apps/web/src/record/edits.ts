// The changes in an edit's input. Agents differ in the names of the fields, and little else.
import { structuredPatch } from "diff"

export interface DiffLine {
  /** `@` is a gap between two parts. */
  readonly sign: "+" | "-" | " " | "@"
  readonly text: string
}

export interface FileDiff {
  readonly path: string | undefined
  readonly lines: ReadonlyArray<DiffLine>
}

/** Past this many changed lines, finding the fewest would hold up the page. */
const maxEditLength = 1000

const linesOf = (text: string): ReadonlyArray<string> => (text === "" ? [] : text.replace(/\r?\n$/, "").split(/\r?\n/))

const signed = (line: string): DiffLine =>
  line.startsWith("@@")
    ? { sign: "@", text: line.replace(/^@@(.*?@@)? ?/, "") }
    : /^[-+ ]/.test(line)
      ? { sign: line[0] as DiffLine["sign"], text: line.slice(1) }
      : { sign: " ", text: line }

const withoutFirstGap = (lines: ReadonlyArray<DiffLine>) => (lines[0]?.sign === "@" ? lines.slice(1) : lines)

/** The lines that differ between two texts, with three around them. */
export const diffTexts = (before: string, after: string): ReadonlyArray<DiffLine> => {
  const [old, next] = [linesOf(before), linesOf(after)]
  const whole = (lines: ReadonlyArray<string>) => lines.map((line) => `${line}\n`).join("")
  const patch = structuredPatch("", "", whole(old), whole(next), "", "", { context: 3, maxEditLength })
  const lines = patch?.hunks.flatMap((hunk) => ["@@", ...hunk.lines]) ?? [
    ...old.map((line) => `-${line}`),
    ...next.map((line) => `+${line}`)
  ]
  return withoutFirstGap(lines.map(signed))
}

const isPatch = (text: string): boolean => /^[ \t]*\*\*\* Begin Patch|^--- .*\r?\n\+\+\+ .*\r?\n@@/m.test(text)

/** Reads a unified diff, or one between `*** Begin Patch` and `*** End Patch`. Models miscount lines, so counts are ignored. */
const readPatch = (patch: string): ReadonlyArray<FileDiff> => {
  const files: Array<{ path: string; lines: Array<DiffLine> }> = []
  const lines = linesOf(patch)
  const isHeader = (at: number) =>
    lines[at]?.startsWith("--- ") && lines[at + 1]?.startsWith("+++ ") && lines[at + 2]?.startsWith("@@")
  for (const [at, line] of lines.entries()) {
    const [, verb, named] = /^\*\*\* (Add File|Update File|Delete File|Move to): (.+)$/.exec(line) ?? []
    const file = files.at(-1)
    if (verb === "Move to" && file) file.path += ` → ${named}`
    else if (named) files.push({ path: verb === "Delete File" ? `${named} (deleted)` : named, lines: [] })
    else if (isHeader(at)) {
      const name = lines[at + 1] === "+++ /dev/null" ? line : (lines[at + 1] ?? "")
      files.push({ path: name.replace(/^... ([ab]\/)?|\t.*/g, ""), lines: [] })
    } else if (!isHeader(at - 1) && /^([-+ @]|$)/.test(line)) file?.lines.push(signed(line))
  }
  return files.map(({ path, lines: own }) => ({ path, lines: withoutFirstGap(own) }))
}

const fields = {
  before: /^old_?(str|string|text|source)$/i,
  after: /^new_?(str|string|text|source)$/i,
  whole: /^(contents?|text|file_?text|stream_?content|code_?edit|insert_?text)$/i
}

const textAt = (input: object, name: RegExp): string | undefined =>
  Object.entries(input).find(([key, value]) => name.test(key) && typeof value === "string")?.[1]

const replacementIn = (input: unknown): ReadonlyArray<DiffLine> => {
  if (typeof input !== "object" || input === null) return []
  const [before, after] = [textAt(input, fields.before), textAt(input, fields.after) ?? textAt(input, fields.whole)]
  return before === undefined && after === undefined ? [] : diffTexts(before ?? "", after ?? "")
}

/** What an edit asked for: a replacement, several of them, a whole file or a patch. Nothing if its form is unknown. */
export const diffsOf = (input: unknown, path: string | undefined): ReadonlyArray<FileDiff> => {
  const values: ReadonlyArray<unknown> = typeof input === "object" && input !== null ? Object.values(input) : [input]
  // A file's new content is content, even where it looks like a patch.
  const lines = [input, ...values.filter(Array.isArray).flat()]
    .map(replacementIn)
    .filter((part) => part.length > 0)
    .flatMap((part): ReadonlyArray<DiffLine> => [{ sign: "@", text: "" }, ...part])
  if (lines.length > 0) return [{ path, lines: lines.slice(1) }]
  return values.flatMap((value) => (typeof value === "string" && isPatch(value) ? readPatch(value) : []))
}
