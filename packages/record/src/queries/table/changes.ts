import type { Entry } from "@hookline/core"
import { compact } from "@hookline/core/support"
import { eventMatches, fitsPath, type SessionKey, Store } from "@hookline/store"
import * as Effect from "effect/Effect"
import { changesIn } from "../../changes/by-file.ts"
import { SessionChanges } from "../../changes/shapes.ts"
import { type Answering, defineSingle } from "../define.ts"
import { QueryError } from "../errors.ts"
import { subject } from "../parameters.ts"
import { oneSession } from "../pose.ts"

/** Some agents make each subagent a session of its own. */
const withSubagents = (key: SessionKey, above: ReadonlyArray<string> = []): Answering<ReadonlyArray<Entry>> =>
  Effect.gen(function* () {
    const [store, seen] = [yield* Store, [...above, key.session]]
    const children = (yield* store.subagentSessions(key)).filter(({ session }) => !seen.includes(session))
    const [own, theirs] = [
      yield* store.entries(key),
      yield* Effect.forEach(children, (child) => withSubagents(child, seen))
    ]
    return children.length === 0 ? own : [own, ...theirs].flat().sort((a, b) => Date.parse(a.time) - Date.parse(b.time))
  })

export const changes = defineSingle({
  name: "changes",
  summary: "The files that one session changed, with their diffs",
  route: "/v1/changes/:id",
  role: "read",
  input: { id: subject("session", "A session's id, or its start") },
  output: () => SessionChanges,
  answer: ({ path, ...filter }, { id }) =>
    Effect.gen(function* () {
      const key = yield* oneSession(id, filter)
      const [found] = yield* (yield* Store).sessions({ machine: "", ...key })
      if (!found) return yield* new QueryError({ reason: "missing", problem: `"${id}" has just been pruned.` })
      const { agent, session, title, cwd, project } = found
      // A session in a worktree belongs to the project as a whole.
      const wanted = eventMatches({ project: filter.project }, { cwd: project })
        ? { ...filter, project: undefined }
        : filter
      const entries = (yield* withSubagents(key)).filter((entry) => eventMatches(wanted, entry))
      const { files, ...rest } = changesIn(entries, session, (file) => !path || fitsPath(path.pattern, file))
      const isOutside = (file: (typeof files)[number]) => Number(!eventMatches({ project: cwd }, { cwd: file.path }))
      const ordered = files.toSorted((a, b) => isOutside(a) - isOutside(b))
      return compact({ agent, session, title, cwd, ...rest, files: ordered.slice(0, filter.limit || undefined) })
    })
})
