// An edit's diff: what its agent says that it did, or else what its input asked for. The dashboard runs this in a
// browser, so it takes only types from the workspace.
import type { Tool } from "@hookline/core"
import type { Change } from "@hookline/core/derive"
import { structuredPatch } from "diff"

/** One line of a diff. */
export interface DiffLine {
  /** `@` is a gap between two parts. */
  readonly sign: "+" | "-" | " " | "@"
  readonly text: string
}

/** What one edit did to one file. */
export interface FileDiff {
  readonly path: string | undefined
  readonly lines: ReadonlyArray<DiffLine>
  /** What the record leaves open: what a written text replaced, or in how many places a replacement was made. */
  readonly unknown?: "removed" | "places" | undefined
}

/** Past this many changed lines, finding the fewest would hold up the page. */
const maxEditLength = 1000

const context = 3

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
  const patch = structuredPatch("", "", whole(old), whole(next), "", "", { context, maxEditLength })
  const lines = patch?.hunks.flatMap((hunk) => ["@@", ...hunk.lines]) ?? [
    ...old.map((line) => `-${line}`),
    ...next.map((line) => `+${line}`)
  ]
  return withoutFirstGap(lines.map(signed))
}

const isPatch = (text: string): boolean => /(^[ \t]*|['"])\*\*\* Begin Patch|^--- .*\r?\n\+\+\+ .*\r?\n@@/m.test(text)

/** Some agents give the whole file around a change. */
const nearChanges = (lines: ReadonlyArray<DiffLine>): ReadonlyArray<DiffLine> => {
  const isNear = (at: number) =>
    lines.slice(Math.max(0, at - context), at + context + 1).some(({ sign }) => sign === "+" || sign === "-")
  const marked = lines.map((line, at): DiffLine => (line.sign !== " " || isNear(at) ? line : { sign: "@", text: "" }))
  const kept = marked.filter(({ sign }, at) => sign !== "@" || (marked[at + 1]?.sign ?? "@") !== "@")
  return withoutFirstGap(kept)
}

/** Reads a unified diff, or one between `*** Begin Patch` and `*** End Patch`. Models miscount lines, so counts are ignored. */
const readPatch = (patch: string, path?: string): ReadonlyArray<FileDiff> => {
  const lines = linesOf(patch)
  // Bare hunks are of one file, whatever their lines look like.
  const isBare = patch.startsWith("@@")
  const files: Array<{ path: string | undefined; lines: Array<DiffLine> }> = isBare ? [{ path, lines: [] }] : []
  const isHeader = (at: number) =>
    !isBare &&
    lines[at]?.startsWith("--- ") &&
    lines[at + 1]?.startsWith("+++ ") &&
    (lines[at + 2]?.startsWith("@@") || /^(=====|index )/.test(lines[at - 1] ?? ""))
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
  return files.map((file) => ({ path: file.path, lines: nearChanges(file.lines) }))
}

const fields = {
  path: /^(file_?)?path$/i,
  before: /^old_?(str|string|text|source)$/i,
  after: /^new_?(str|string|text|source)$/i,
  whole: /^(contents?|text|file_?text|stream_?content|code|code_?edit|insert_?text)$/i,
  everywhere: /^(replace_?all|allow_multiple|expected_replacements)$/i
}

const textAt = (input: object, name: RegExp): string | undefined =>
  Object.entries(input).find(([key, value]) => name.test(key) && typeof value === "string")?.[1]

const replacementIn = (input: unknown): ReadonlyArray<FileDiff> => {
  if (typeof input !== "object" || input === null) return []
  const [before, after] = [textAt(input, fields.before), textAt(input, fields.after) ?? textAt(input, fields.whole)]
  if (before === undefined && after === undefined) return []
  const isEverywhere = Object.entries(input).some(
    ([key, value]) => fields.everywhere.test(key) && (value === true || (typeof value === "number" && value > 1))
  )
  const unknown = before === undefined ? "removed" : isEverywhere ? "places" : undefined
  return [{ path: textAt(input, fields.path), lines: diffTexts(before ?? "", after ?? ""), unknown }]
}

/** A replacement, several of them, a whole file or a patch. */
const askedIn = (input: unknown): ReadonlyArray<FileDiff> => {
  const values: ReadonlyArray<unknown> = typeof input === "object" && input !== null ? Object.values(input) : [input]
  const parts = [input, ...values.filter(Array.isArray).flat()]
  // A file's new content is content, even where it looks like a patch.
  const replaced = parts.flatMap(replacementIn)
  if (replaced.length > 0) return replaced
  const patches = values.flat().filter((value): value is string => typeof value === "string" && isPatch(value))
  // A patch names a file that it deletes, and does not quote it.
  return patches
    .flatMap((patch) => readPatch(patch))
    .map((diff) =>
      diff.lines.length === 0 && diff.path?.endsWith(" (deleted)") ? { ...diff, unknown: "removed" } : diff
    )
}

const reportedIn = ({ path: from, movedTo, patch, before = "", after = "" }: Change): ReadonlyArray<FileDiff> => {
  const path = movedTo ? `${from} → ${movedTo}` : from
  return patch === undefined ? [{ path, lines: diffTexts(before, after) }] : readPatch(patch, path)
}

const slashed = (path: string): string => `/${path.replaceAll("\\", "/")}`

/** One diff for each file, under the path by which the call knows it. A patch may give only the end of that. */
const byFile = (diffs: ReadonlyArray<FileDiff>, paths: ReadonlyArray<string>): ReadonlyArray<FileDiff> => {
  const files = new Map<string | undefined, FileDiff>()
  for (const diff of diffs) {
    const fits = paths.filter((path) => diff.path === undefined || slashed(path).endsWith(slashed(diff.path)))
    const path = fits.length === 1 || diff.path === undefined ? fits[0] : diff.path
    const { lines = [], unknown = diff.unknown } = files.get(path) ?? {}
    const gap: ReadonlyArray<DiffLine> = lines.length > 0 && diff.lines.length > 0 ? [{ sign: "@", text: "" }] : []
    files.set(path, { path, lines: [...lines, ...gap, ...diff.lines], unknown })
  }
  return [...files.values()]
}

/** An edit's diffs, one for each file. There are none if its form is unknown. */
export const diffsOf = (
  { kind, input, paths = [] }: Pick<Tool, "kind" | "input" | "paths">,
  changes: ReadonlyArray<Change> = []
): ReadonlyArray<FileDiff> => {
  const reported = changes.flatMap(reportedIn)
  return kind === "edit" ? byFile(reported.length > 0 ? reported : askedIn(input), paths) : []
}
