// What one call did to each of its files, whichever agent made it.
import type { Entry, Tool } from "@hookline/core"
import { resolvePath } from "@hookline/core/adapter"
import { pathKey } from "@hookline/core/support"
import { type DiffLine, diffsOf, type FileDiff } from "@hookline/share/diffs"
import { isRecord, isString } from "effect/Predicate"

/** A stretch of a diff without a gap. */
export type Hunk = ReadonlyArray<DiffLine>

/** One call's work on one file. */
export interface FileEdit {
  readonly path: string
  readonly action: "create" | "change" | "delete"
  readonly movedTo?: string | undefined
  readonly hunks: ReadonlyArray<Hunk>
  /** What the record leaves open: the text that was replaced, the number of replacements, or the whole change. */
  readonly unknown?: "removed" | "places" | "content" | undefined
  /** It is called a creation, by a tool that says so even where it replaces a file. */
  readonly mayOverwrite?: boolean
  /** Its hunks are what was asked for, so they may start in the middle of a line. */
  readonly isAsked?: boolean
  /** The lines that the call's own input adds. An agent's report of them may have other indentation. */
  readonly written: ReadonlyArray<string>
}

/** How a call that edits ended. It is `unconfirmed` where its agent never said. */
export const resultOf = ({ type, tool, inherited }: Entry): "made" | "unconfirmed" | "refused" | undefined => {
  if (inherited || !type.startsWith("tool.") || (tool?.kind !== "edit" && tool?.kind !== "delete")) return undefined
  if (tool.outcome === "ok") return "made"
  // A script that applies a patch has no outcome of its own, only the tool's complaint.
  const complains = /^(error:|\S+ verification failed)/i.test(tool.error ?? tool.output ?? "")
  return (tool.outcome ?? "unknown") === "unknown" && !complains ? "unconfirmed" : "refused"
}

const slashed = (path: string): string => `/${path.replaceAll("\\", "/")}`.replace(/^\/+/, "/")

const hunksOf = (lines: ReadonlyArray<DiffLine>): ReadonlyArray<Hunk> => {
  const hunks: Array<Array<DiffLine>> = [[]]
  for (const line of lines) line.sign === "@" ? hunks.push([]) : hunks.at(-1)?.push(line)
  return hunks.filter((hunk) => hunk.some(({ sign }) => sign !== " "))
}

/** The lines of a hunk before it was applied, or after. */
export const sideOf = (hunk: Hunk, side: "before" | "after"): Hunk =>
  hunk.filter(({ sign }) => sign !== (side === "before" ? "+" : "-"))

/** The headers of a patch between `*** Begin Patch` and `*** End Patch`. */
const headersIn = ({ input }: Tool) =>
  (isRecord(input) ? Object.values(input).flat() : [input])
    .filter(isString)
    .flatMap((text) => [...text.matchAll(/^\*\*\* (Add|Update|Delete) File: (.+)(?:\r?\n\*\*\* Move to: (.+))?/gm)])
    .map(([, verb, name = "", to]) => ({ verb, name: name.trim(), to: to?.trim() }))

const startsEmpty = /^--- (a\/|\/)dev\/null|^@@ -0,0 /m

/** Some agents' hooks have no report, only the words for the model. */
const saysCreated = /^(Created file|File created|Successfully created) /

/** The files that a call changed, if it went well. There are none where its paths were not captured. */
export const fileEditsOf = ({ tool, changes = [], cwd }: Entry): ReadonlyArray<FileEdit> => {
  if (!tool) return []
  const paths = tool.paths ?? []
  const pathOf = (name: string) => {
    const whole = resolvePath(name, cwd)
    const fits = paths.filter((path) => slashed(path).endsWith(slashed(name)))
    if (paths.includes(whole)) return whole
    return paths.find((path) => pathKey(path) === pathKey(whole)) ?? (fits.length === 1 ? (fits[0] as string) : whole)
  }
  const byPath = (diffs: ReadonlyArray<FileDiff>) =>
    new Map(diffs.flatMap((diff) => (diff.path ? [[pathOf(diff.path.replace(/ \(deleted\)$| → .*/, "")), diff]] : [])))
  const [asked, reported] = [byPath(diffsOf(tool)), byPath(changes.length > 0 ? diffsOf(tool, changes) : [])]
  // A file's new content may quote a patch, whose files the call does not name.
  const headers = headersIn(tool).filter(({ name }) => paths.includes(pathOf(name)))
  const targets = headers.flatMap(({ to }) => (to ? pathOf(to) : []))
  const files = paths.length > 0 ? paths.filter((path) => !targets.includes(path)) : [...reported.keys()]
  // Some agents report a whole file that they wrote as the replacement of nothing.
  const isReplacement = isRecord(tool.input) && Array.isArray(tool.input.edits)
  return files.map((path): FileEdit => {
    const header = headers.find(({ name }) => pathOf(name) === path)
    const movedTo = header?.to && pathOf(header.to)
    const told = reported.get(path) ?? (movedTo ? reported.get(movedTo) : undefined)
    const diff = told ?? asked.get(path)
    const own = changes.filter((change) => (change.path ? pathOf(change.path) === path : files.length === 1))
    const isFromNothing = own.some(({ before, patch = "" }) => before === "" || startsEmpty.test(patch))
    const isNew = header
      ? header.verb === "Add"
      : (isFromNothing || saysCreated.test(tool.output ?? "")) && !isReplacement
    const isGone = tool.kind === "delete" || header?.verb === "Delete"
    const hunks = hunksOf(diff?.lines ?? [])
    const unknown = diff ? diff.unknown : movedTo ? undefined : isGone ? "removed" : "content"
    return {
      ...{ path, movedTo, hunks, mayOverwrite: header?.verb === "Add" },
      action: isGone ? "delete" : isNew ? "create" : "change",
      unknown: isFromNothing && isReplacement ? "removed" : isNew && diff ? undefined : unknown,
      isAsked: !header && !own.some(({ patch }) => patch),
      written: (asked.get(path)?.lines ?? []).flatMap(({ sign, text }) => (sign === "+" ? text : []))
    }
  })
}

/** Some agents report each tab at the start of a line as two spaces. */
export const withoutTabs = (line: string): string => line.replace(/^\t+/, (tabs) => "  ".repeat(tabs.length))
