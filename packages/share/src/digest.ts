// What a session came to, read from its entries alone.
import type { Entry } from "@hookline/core"
import { titleIn, withoutContext } from "@hookline/store"
import * as Arr from "effect/Array"
import { type DiffLine, diffsOf, type FileDiff } from "./diffs.ts"
import { type CallEntry, isCall, isPrompt, isReply, nearPath, type RecordedSession, subjectOf } from "./recorded.ts"

/** What some calls did to one file. */
export interface FileChange {
  readonly path: string
  /** Each edit's lines, in order. */
  readonly lines: ReadonlyArray<DiffLine>
  /** The sums over the edits, with what the record leaves open. */
  readonly size: string
}

/** Whether a call changed files, as far as is known. */
export const isChange = ({ tool: { kind, outcome } }: CallEntry): boolean =>
  (kind === "edit" || kind === "delete") && (outcome === "ok" || outcome === "unknown")

interface Edit extends FileDiff {
  readonly path: string
  readonly isSure: boolean
}

const editsOf = ({ tool, changes }: CallEntry, session: RecordedSession): ReadonlyArray<Edit> => {
  const diffs = diffsOf(tool, changes)
  const named = (tool.paths ?? []).map((path) => (tool.kind === "delete" ? `${path} (deleted)` : path))
  return (diffs.length > 0 ? diffs : named.map((path) => ({ path, lines: [] }))).map((diff) => ({
    ...diff,
    path: (diff.path ?? "(unnamed file)").replace(/[^→ ][^→]*/g, (path) => nearPath(path, session)),
    isSure: tool.outcome === "ok"
  }))
}

const gap: DiffLine = { sign: "@", text: "" }

const changeOf = (edits: Arr.NonEmptyReadonlyArray<Edit>): FileChange => {
  const lines = edits.flatMap((edit) => (edit.lines.length > 0 ? [gap, ...edit.lines] : [])).slice(1)
  const count = (sign: string) => lines.filter((line) => line.sign === sign).length
  const size = [
    lines.length > 0 && `+${count("+")} −${count("-")}`,
    lines.length > 0 && edits.some(({ unknown }) => unknown === "removed") && "written whole",
    edits.some(({ unknown }) => unknown === "places") && "at every match",
    edits.some(({ isSure }) => !isSure) && "outcome unknown"
  ]
  return { path: edits[0].path, lines, size: size.filter(Boolean).join(", ") }
}

/** The files that some entries changed with the agent's own tools. What a shell command changed is not recorded. */
export const filesChanged = (entries: ReadonlyArray<Entry>, session: RecordedSession): ReadonlyArray<FileChange> => {
  const edits = entries.flatMap((entry) => (isCall(entry) && isChange(entry) ? editsOf(entry, session) : []))
  return Object.values(Arr.groupBy(edits, ({ path }) => `/${path}`)).map(changeOf)
}

export const wentWrong = ({ tool: { outcome } }: CallEntry): boolean => outcome === "failed" || outcome === "denied"

/** The calls that failed or were denied, each at its last try, unless the same call went well later. */
const standingFailures = (session: RecordedSession): ReadonlyArray<CallEntry> => {
  const failures = new Map<string, CallEntry>()
  for (const call of session.events.filter(isCall)) {
    const key = `${call.tool.name}\n${subjectOf(call.tool, session)}`
    if (wentWrong(call) || call.tool.outcome === "ok") failures.delete(key)
    if (wentWrong(call)) failures.set(key, call)
  }
  return [...failures.values()]
}

/** The main points of a session. A text is absent where the record has none. */
export interface Digest {
  /** The first prompt that tells the work. */
  readonly goal: string | undefined
  /** The prompts after it that tell more, up to the last. */
  readonly later: ReadonlyArray<string>
  /** The last prompt, unless that is the goal. */
  readonly lastPrompt: string | undefined
  /** The last reply to it. */
  readonly lastReply: string | undefined
  /** The latest closing reply of an earlier turn that is long enough to be a report. */
  readonly report: string | undefined
  /** The last turn's ending, if that failed or was cancelled. */
  readonly badEnding: Entry | undefined
  readonly files: ReadonlyArray<FileChange>
  readonly failures: ReadonlyArray<CallEntry>
}

const shortestReport = 300

const wordsOf = ({ text = "" }: Entry): string => withoutContext(text).trim() || text.trim()

export const digestOf = (session: RecordedSession): Digest => {
  const { events } = session
  const prompts = events.filter((entry) => isPrompt(entry) && entry.text?.trim())
  const telling = prompts.filter(({ text = "" }) => titleIn(text)?.tells)
  const [goal, last] = [telling[0] ?? prompts[0], prompts.at(-1)]
  const lastTurn = events.slice(last ? events.indexOf(last) : 0)
  const said = events.filter((entry) => isPrompt(entry) || (isReply(entry) && entry.text))
  const closing = said.filter((entry, at) => isReply(entry) && said[at + 1]?.type === "prompt.submitted")
  const ending = lastTurn.findLast(({ type, subagent }) => type === "turn.ended" && !subagent)
  return {
    goal: goal && wordsOf(goal),
    later: telling.filter((prompt) => prompt !== goal && prompt !== last).map(wordsOf),
    lastPrompt: last && last !== goal ? wordsOf(last) : undefined,
    lastReply: lastTurn.findLast((entry) => isReply(entry) && entry.text)?.text,
    report: closing.findLast(({ text = "" }) => text.length >= shortestReport)?.text,
    badEnding: ending?.status && ending.status !== "ok" ? ending : undefined,
    files: filesChanged(events, session),
    failures: standingFailures(session)
  }
}
