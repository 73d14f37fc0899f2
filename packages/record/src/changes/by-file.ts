// A session's edits, gathered by file.
import type { Entry } from "@hookline/core"
import { compact, pathKey, spellPath } from "@hookline/core/support"
import { counted } from "../notices.ts"
import { type FileEdit, fileEditsOf, type Hunk, resultOf, sideOf, withoutTabs } from "./edits.ts"
import type { FileChange, SessionChanges } from "./shapes.ts"

interface Made extends FileEdit {
  readonly entry: Entry
}

const isUnconfirmed = ({ entry }: Made): boolean => resultOf(entry) === "unconfirmed"

/** Under the name that each file has in the end, as it was first spelled. */
const gather = (edits: ReadonlyArray<Made>): ReadonlyMap<string, ReadonlyArray<Made>> => {
  const files = new Map<string, ReadonlyArray<Made>>()
  const names = new Map<string, string>()
  const named = (path: string): string => {
    const name = names.get(pathKey(path)) ?? spellPath(path)
    names.set(pathKey(path), name)
    return name
  }
  for (const given of edits) {
    const path = named(given.path)
    // A rename may change nothing but letter case.
    if (given.movedTo && pathKey(given.movedTo) === pathKey(path)) names.delete(pathKey(path))
    const edit = { ...given, path, movedTo: given.movedTo && named(given.movedTo) }
    const { movedTo = path } = edit
    const earlier = [...(movedTo === path ? [] : (files.get(movedTo) ?? [])), ...(files.get(path) ?? [])]
    if (movedTo !== path) files.delete(path)
    files.set(movedTo, [...earlier, edit])
  }
  return files
}

/** The text after a hunk, if that fits in exactly one place. */
const applied = (
  lines: ReadonlyArray<string>,
  hunk: Hunk,
  { written }: FileEdit
): ReadonlyArray<string> | undefined => {
  const before = sideOf(hunk, "before")
  const fitsAt = (start: number) =>
    before.every(({ text }, at) => {
      const line = lines[start + at]
      return line !== undefined && (line === text || withoutTabs(line) === text)
    })
  const [start, other] = [...lines.keys()].filter(fitsAt)
  if (start === undefined || other !== undefined) return undefined
  let at = start
  const middle = hunk.flatMap(({ sign, text }) => {
    if (sign === "+") return written.find((line) => withoutTabs(line) === text) ?? text
    const old = lines[at++] as string
    return sign === " " ? old : []
  })
  return [...lines.slice(0, start), ...middle, ...lines.slice(at)]
}

/** All of a file that the session created, as it left it. Undefined if some change in between is not recorded. */
const finalText = ([first, ...later]: ReadonlyArray<Made>): ReadonlyArray<string> | undefined => {
  if (first?.action !== "create" || first.unknown) return undefined
  const added = ({ hunks }: FileEdit) => hunks.flat().map(({ text }) => text)
  return later.reduce<ReadonlyArray<string> | undefined>((lines, edit) => {
    if (isUnconfirmed(edit) || edit.action === "delete" || edit.unknown) return undefined
    if (edit.action === "create") return added(edit)
    return edit.hunks.reduce((text, hunk) => text && applied(text, hunk, edit), lines)
  }, added(first))
}

const statusOf = (path: string, edits: ReadonlyArray<Made>): FileChange["status"] => {
  const [first] = edits
  if (edits.at(-1)?.action === "delete") return "deleted"
  if (first?.action === "create") return "created"
  if (first?.path !== path) return "renamed"
  return first.action === "change" && first.unknown === "removed" ? "written" : "modified"
}

const unknowns = {
  removed: "What was there before is not recorded.",
  places: "A replacement was asked for wherever its text occurs. How often that was is not recorded.",
  content: "The content of an edit is not recorded, or is in a form that hookline does not know."
}

const textOf = (hunk: Hunk): string => hunk.map(({ sign, text }) => sign + text).join("\n")

const describe = (path: string, edits: ReadonlyArray<Made>, session: string): FileChange => {
  const whole = edits.length > 1 ? finalText(edits) : undefined
  const parts = whole ? [[whole.map((text) => ({ sign: "+" as const, text }))]] : edits.map(({ hunks }) => hunks)
  const headOf = (nth: number, place: number) =>
    parts.length > 1 && place === 0 ? `@@ edit ${nth + 1} of ${parts.length}` : "@@"
  const count = (wanted: string) => parts.flat(2).filter(({ sign }) => sign === wanted).length
  const [status, unconfirmed] = [statusOf(path, edits), edits.filter(isUnconfirmed).length]
  return compact({
    ...{ path, status, from: edits[0]?.action === "create" || edits[0]?.path === path ? undefined : edits[0]?.path },
    ...{ added: count("+"), removed: count("-") },
    diff: parts
      .flatMap((hunks, nth) => hunks.map((hunk, place) => `${headOf(nth, place)}\n${textOf(hunk)}`))
      .join("\n"),
    notes: [
      ...(status === "deleted" && edits[0]?.action === "create" ? ["The session had created it too."] : []),
      ...(status === "modified" && edits.every(({ hunks, unknown }) => !hunks[0] && !unknown)
        ? ["No line changed."]
        : []),
      ...new Set(edits.flatMap(({ unknown }) => (unknown ? unknowns[unknown] : []))),
      ...(unconfirmed > 0 ? [`The agent never said whether ${counted(unconfirmed, "edit")} went through.`] : [])
    ],
    edits: edits.map((edit) =>
      compact({
        ...{ id: edit.entry.id, time: edit.entry.time, subagent: edit.entry.subagent, unknown: edit.unknown },
        session: edit.entry.session === session ? undefined : edit.entry.session,
        unconfirmed: isUnconfirmed(edit) || undefined
      })
    )
  }) as FileChange
}

const mayWrite = ({ type, tool, inherited }: Entry): boolean =>
  !inherited &&
  type.startsWith("tool.") &&
  (tool?.kind === "shell" || tool?.kind === "mcp") &&
  tool.outcome !== "denied"

/** The files that some entries changed, by path. `isWanted` picks among the files of a call. */
export const changesIn = (
  entries: ReadonlyArray<Entry>,
  session: string,
  isWanted: (path: string) => boolean = () => true
): Pick<SessionChanges, "files" | "leftOut" | "notes"> => {
  const calls = entries
    .filter((entry) => resultOf(entry) === "made" || resultOf(entry) === "unconfirmed")
    .map((entry) => fileEditsOf(entry).map((edit) => ({ ...edit, entry })))
  const leftOut = {
    refused: entries.filter((entry) => resultOf(entry) === "refused").length,
    uncaptured: calls.filter(({ length }) => length === 0).length,
    commands: entries.filter(mayWrite).length
  }
  const notes = [
    leftOut.commands > 0 &&
      `Changes by shell commands and MCP tools are not recorded, and there ${leftOut.commands === 1 ? "was 1 such call" : `were ${counted(leftOut.commands, "such call")}`}.`,
    leftOut.uncaptured > 0 && `Left out, since no file name was captured: ${counted(leftOut.uncaptured, "edit")}.`,
    leftOut.refused > 0 && `Left out as failed, denied or cancelled: ${counted(leftOut.refused, "edit")}.`
  ].filter((note) => note !== false)
  const files = [...gather(calls.flat())]
    .filter(([path, edits]) => isWanted(path) || edits.some((edit) => isWanted(edit.path)))
    .map(([path, edits]) => describe(path, edits, session))
  return { leftOut, notes, files: files.sort((a, b) => (a.path < b.path ? -1 : 1)) }
}
