import { explainCost, SessionCost } from "@hookline/insights"
import { Session, Store } from "@hookline/store"
import * as Effect from "effect/Effect"
import * as Schema from "effect/Schema"
import * as Struct from "effect/Struct"
import { PricedSession, pricedSessions, prices, refuseFilterOnCalls } from "../cost.ts"
import { defineSingle } from "../define.ts"
import { QueryError } from "../errors.ts"
import { subject } from "../parameters.ts"
import { oneSession } from "../pose.ts"

export const cost = defineSingle({
  name: "cost",
  summary: "Why one session cost what it did, and where its time went",
  route: "/v1/cost/:id",
  role: "read",
  input: { id: subject("session", "A session's id, or its start") },
  output: () =>
    Schema.Struct({
      ...Struct.omit(Session.fields, "usage"),
      ...SessionCost.fields,
      /** Some agents make each subagent a session of its own. Their cost is not in this one's. */
      subagentSessions: Schema.Array(PricedSession)
    }),
  answer: (filter, { id }) =>
    Effect.gen(function* () {
      yield* refuseFilterOnCalls(filter)
      const [store, key] = [yield* Store, yield* oneSession(id, filter)]
      const [found] = yield* store.sessions({ machine: "", ...key })
      if (!found) return yield* new QueryError({ reason: "missing", problem: `"${id}" has just been pruned.` })
      return {
        ...Struct.omit(found, "usage"),
        ...(yield* explainCost(key, yield* prices)),
        subagentSessions: yield* pricedSessions(yield* store.subagentSessions(key))
      }
    })
})
