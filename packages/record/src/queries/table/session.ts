import { ConversationShape, eventMatches, Store } from "@hookline/store"
import * as Effect from "effect/Effect"
import * as Schema from "effect/Schema"
import { PricedSession, pricedSessions } from "../cost.ts"
import { defineSingle } from "../define.ts"
import { QueryError } from "../errors.ts"
import { choice, subject } from "../parameters.ts"
import { oneSession } from "../pose.ts"

export const session = defineSingle({
  name: "session",
  command: "show",
  forAgents: { raw: "false", entries: "true" },
  summary: "Show one session as a conversation",
  route: "/v1/sessions/:id",
  role: "read",
  input: {
    id: subject("session", "A session's id, or its start"),
    raw: choice("WHETHER", "Whether the JSON has the vendors' own records, as it does by default", ["true", "false"]),
    entries: choice("WHETHER", "Whether the JSON has each call as one entry, with its decision and its end", [
      "true",
      "false"
    ])
  },
  output: () => Schema.Struct({ ...PricedSession.fields, events: Schema.Array(ConversationShape) }),
  answer: (filter, { id, raw, entries }) =>
    Effect.gen(function* () {
      const [store, key] = [yield* Store, yield* oneSession(id, filter)]
      const [found] = yield* pricedSessions(yield* store.sessions({ machine: "", ...key }))
      if (!found) return yield* new QueryError({ reason: "missing", problem: `"${id}" has just been pruned.` })
      // A session in a worktree belongs to the project as a whole.
      const isInProject = eventMatches({ project: filter.project }, { cwd: found.project })
      const wanted = isInProject ? { ...filter, project: undefined } : filter
      const events = (yield* (entries === "true" ? store.entries : store.conversation)(key))
        .filter((event) => eventMatches(wanted, event))
        .slice(0, filter.limit || undefined)
      return { ...found, events: raw === "false" ? events.map((event) => ({ ...event, raw: undefined })) : events }
    })
})
