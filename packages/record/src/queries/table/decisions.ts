import {
  type DecisionGrouping,
  DecisionTotals,
  decisionGroupings,
  isCursor,
  RuleDecision,
  Store,
  type Verdict,
  verdicts
} from "@hookline/store"
import * as Effect from "effect/Effect"
import * as Schema from "effect/Schema"
import * as Stream from "effect/Stream"
import { checkCursor, defineList, fromStart } from "../define.ts"
import { choice, oneOrTwo } from "../parameters.ts"

const totals = fromStart((filter, asked: { by: ReadonlyArray<DecisionGrouping>; verdict: Verdict | undefined }) =>
  Effect.flatMap(Store, (store) => store.decisionTotals(asked.by, { ...filter, verdict: asked.verdict }))
)

export const decisions = defineList({
  name: "decisions",
  summary: "Who was denied, asked, audited or let through once, and by which rule",
  route: "/v1/decisions",
  role: "read",
  input: {
    verdict: choice("VERDICT", "Only decisions of this kind", verdicts),
    by: oneOrTwo("BY", "Count them by one thing, or a pair such as rule,user", decisionGroupings, [])
  },
  /** With `by`, the rows are totals. */
  output: () => Schema.Array(Schema.Union(RuleDecision, DecisionTotals)),
  delivery: "paged",
  rows: (filter, { by, verdict }) =>
    by
      ? totals.rows(filter, { by, verdict })
      : Stream.flatMap(Store, (store) => store.decisions({ ...filter, verdict })),
  page: (filter, { by, verdict }, cursor) =>
    by
      ? totals.page(filter, { by, verdict }, cursor)
      : Effect.flatMap(Effect.zipRight(checkCursor(cursor, isCursor), Store), (store) =>
          store.decisionsPage({ ...filter, verdict }, cursor)
        )
})
