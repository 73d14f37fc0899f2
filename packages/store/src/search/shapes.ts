import * as Schema from "effect/Schema"
import type { Filter } from "../filter.ts"

/** What a search can find. A `decision` is one that belongs to no call. */
export const hitTypes = ["prompt", "message", "call", "decision"] as const

/** What a search has a row for. */
export const searchGroupings = ["hit", "session"] as const

/** What a search can be narrowed by. */
export interface SearchFilter extends Filter {
  readonly type?: (typeof hitTypes)[number] | undefined
  /** With `session`, each session has one row: its best hit, with `others` and `more`. */
  readonly by?: (typeof searchGroupings)[number] | undefined
}

const Match = Schema.Struct({
  /** Its id in its session's conversation. */
  id: Schema.String,
  time: Schema.String,
  type: Schema.Literal(...hitTypes),
  tool: Schema.optional(Schema.String),
  snippet: Schema.String
})

/** A prompt, a message, a call, or a decision about something else, in which some text was found. */
export const SearchHit = Schema.Struct({
  ...Match.fields,
  agent: Schema.String,
  session: Schema.optional(Schema.String),
  machine: Schema.optional(Schema.String),
  /** Its session's. */
  title: Schema.optional(Schema.String),
  project: Schema.optional(Schema.String),
  /** By session: that session's next best hits, and the number of its hits beyond those. */
  others: Schema.optional(Schema.Array(Match)),
  more: Schema.optional(Schema.Int)
})
export type SearchHit = typeof SearchHit.Type
