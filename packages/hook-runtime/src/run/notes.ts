// What rules at the end of a turn must know of a session: one line is appended for each prompt, edit and result.
// A line that is written twice, as when a hook is decided again, means what it did once.
import { appendFileSync, mkdirSync, readFileSync } from "node:fs"
import { join } from "node:path"
import type { Event } from "@hookline/core"
import { hashOf, unlessThrown } from "@hookline/core/support"

/** A rule is named by its task's key. */
export type Note =
  | { readonly is: "prompt" | "end" }
  | { readonly is: "edit"; readonly paths: ReadonlyArray<string> }
  | { readonly is: "passed" | "failed" | "sent"; readonly key: string }

/** What a session's notes come to. */
export interface Progress {
  /** When each file was last edited by a tool. */
  readonly edits: ReadonlyMap<string, number>
  /** The time after which a change counts for a rule. Undefined where no prompt has been seen. */
  readonly since: (key: string) => number | undefined
  /** How often a rule has sent the agent back since the last prompt. */
  readonly sentBack: (key: string) => number
  /** The agent has been sent back, and has not stopped since. */
  readonly isSentBack: boolean
}

const fileOf = (folder: string, { agent, session, cwd }: Event): string =>
  join(folder, `${hashOf(agent, session ?? cwd)}.notes`)

/** Says whether the disk took it. Synchronous, since the agent waits. */
export const addNote = (folder: string, event: Event, note: Note, time: number): boolean =>
  unlessThrown(() => {
    mkdirSync(folder, { recursive: true, mode: 0o700 })
    appendFileSync(fileOf(folder, event), `${JSON.stringify({ ...note, time })}\n`, { mode: 0o600 })
    return true
  }) ?? false

/** Reads notes in the order in which they were written. */
const progressOf = (notes: ReadonlyArray<Note & { readonly time: number }>): Progress => {
  const [edits, passed, sent] = [new Map<string, number>(), new Map<string, number>(), new Map<string, number>()]
  /** A rule that fails keeps its starting point, so it runs until it passes. */
  const owed = new Map<string, number | undefined>()
  let [start, isSettled, isSentBack] = [undefined as number | undefined, true, false]
  const since = (key: string) =>
    owed.has(key) ? owed.get(key) : Math.max(start ?? 0, passed.get(key) ?? 0) || undefined
  for (const note of notes) {
    if (note.is === "prompt") {
      // What the user changed between two turns is not the agent's doing. A turn that was interrupted is still open.
      if (isSettled) start = note.time
      sent.clear()
      isSettled = isSentBack = false
    } else if (note.is === "end") {
      // An agent that reports no prompts must have had one, if it stops again after it was let go.
      if (start === undefined && !isSentBack) sent.clear()
      ;[isSettled, isSentBack] = [true, false]
    } else if (note.is === "edit") for (const path of note.paths) edits.set(path, note.time)
    else if (note.is === "failed") owed.set(note.key, since(note.key))
    else if (note.is === "passed") {
      owed.delete(note.key)
      passed.set(note.key, note.time)
    } else if (note.is === "sent") {
      sent.set(note.key, (sent.get(note.key) ?? 0) + 1)
      ;[isSettled, isSentBack] = [false, true]
    }
  }
  return { edits, since, isSentBack, sentBack: (key) => sent.get(key) ?? 0 }
}

/** A line that was cut short is left out. */
export const readProgress = (folder: string, event: Event): Progress => {
  const lines = unlessThrown(() => readFileSync(fileOf(folder, event), "utf8").split("\n")) ?? []
  return progressOf(lines.flatMap((line) => (line && unlessThrown(() => JSON.parse(line))) || []))
}
