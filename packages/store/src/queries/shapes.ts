// Core's derived types as Schemas. They are here so that a hook does not build them as it starts.
import { type ConversationEvent, type Entry, EventFields, outcomes, RecordedDecision, ToolFields } from "@hookline/core"
import type { Call, UsageTotals } from "@hookline/core/derive"
import * as Schema from "effect/Schema"

const text = Schema.optional(Schema.String)

/** The fields of tokens, and of a cost where a vendor reported one. */
export const UsageShape = Schema.Struct({
  input: Schema.Number,
  output: Schema.Number,
  cacheRead: Schema.Number,
  cacheWrite: Schema.Number,
  costUsd: Schema.optional(Schema.Number)
}) satisfies Schema.Schema<UsageTotals>

const EndedTool = Schema.Struct({ ...ToolFields.fields, outcome: Schema.Literal(...outcomes) })

/** The fields of one real call. */
export const CallShape = Schema.Struct({
  id: Schema.String,
  agent: Schema.String,
  session: text,
  machine: text,
  subagent: text,
  turn: text,
  time: Schema.String,
  cwd: text,
  model: text,
  via: Schema.Array(Schema.String),
  open: Schema.optional(Schema.Literal(true)),
  tool: EndedTool as Schema.Schema.Any as Schema.Schema<Call["tool"]>,
  decision: Schema.optional(RecordedDecision)
}) satisfies { readonly Type: Call; readonly fields: Record<keyof Call, unknown> }

const ConversationFields = Schema.Struct({
  ...EventFields.fields,
  entryId: Schema.String,
  turnId: text,
  eventIds: Schema.optional(Schema.Array(Schema.String)),
  changes: Schema.optional(
    Schema.Array(
      Schema.Struct({
        path: text,
        movedTo: text,
        patch: text,
        before: text,
        after: text,
        amended: Schema.optional(Schema.Literal(true))
      })
    )
  ),
  inherited: Schema.optional(Schema.Literal(true))
}).annotations({ parseOptions: { onExcessProperty: "preserve" } }) satisfies {
  readonly fields: Record<keyof Entry, unknown>
}

/** An event in a conversation, or an entry. */
export const ConversationShape = ConversationFields as Schema.Schema.Any as Schema.Schema<
  ConversationEvent & Partial<Pick<Entry, "eventIds" | "changes" | "inherited">>
>
