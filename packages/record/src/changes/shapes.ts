import * as Schema from "effect/Schema"

const text = Schema.optional(Schema.String)
const flag = Schema.optional(Schema.Literal(true))

const Edit = Schema.Struct({
  /** The call's id in its session's conversation. */
  id: Schema.String,
  time: Schema.String,
  /** Where a subagent has a session of its own. */
  session: text,
  subagent: text,
  /** The agent never said that it was made. */
  unconfirmed: flag,
  /** What the record leaves open: the text that was replaced, the number of replacements, or the whole change. */
  unknown: Schema.optional(Schema.Literal("removed", "places", "content"))
})

/** What a session did to one file. */
export const FileChange = Schema.Struct({
  path: Schema.String,
  /** A file that was written whole, with no word on whether it was there before, is `written`. */
  status: Schema.Literal("created", "modified", "written", "renamed", "deleted"),
  from: text,
  added: Schema.Int,
  removed: Schema.Int,
  /** Lines that start with `+`, `-` or a space. `@@` parts them, and names each edit where they are not merged. */
  diff: Schema.String,
  /** What a reader of the diff must know. */
  notes: Schema.Array(Schema.String),
  edits: Schema.Array(Edit)
})
export type FileChange = typeof FileChange.Type

/** What a session changed, and what may be missing from that. */
export const SessionChanges = Schema.Struct({
  agent: Schema.String,
  session: Schema.String,
  title: text,
  cwd: text,
  /** Counts of the calls that are not among `files`. */
  leftOut: Schema.Struct({ refused: Schema.Int, uncaptured: Schema.Int, commands: Schema.Int }),
  /** The same in sentences. */
  notes: Schema.Array(Schema.String),
  files: Schema.Array(FileChange)
})
export type SessionChanges = typeof SessionChanges.Type

/** One line of a file. It has no `agent` where the record does not show who wrote it. */
export interface BlamedLine {
  readonly line: number
  readonly text: string
  readonly agent?: string | undefined
  readonly session?: string | undefined
  readonly subagent?: string | undefined
  readonly time?: string | undefined
  /** The start of the prompt whose turn wrote it. */
  readonly prompt?: string | undefined
  /** The call's id in its session's conversation. */
  readonly id?: string | undefined
  /** Where it was written under another name, or in another worktree. */
  readonly path?: string | undefined
}
