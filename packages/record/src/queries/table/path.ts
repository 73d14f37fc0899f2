import { Home } from "@hookline/home"
import { currentId, Inspection, inspectPath, JudgedPath, judgeFixes, type Path, pathsNamed } from "@hookline/insights"
import type { Store, StoreError } from "@hookline/store"
import * as Effect from "effect/Effect"
import * as Schema from "effect/Schema"
import { defineSingle } from "../define.ts"
import { ambiguous, QueryError } from "../errors.ts"
import { subject } from "../parameters.ts"
import { pathsOf } from "./paths.ts"

/** The one path that some text names. Where it names none, the error says `otherwise`. */
export const onePath = <P extends Pick<Path, "id" | "pattern" | "cause">>(
  paths: ReadonlyArray<P>,
  text: string,
  otherwise: string
): Effect.Effect<P, QueryError | StoreError, Store> =>
  Effect.flatMap(currentId(paths, text), (name) => {
    const found = pathsNamed(paths, name)
    const candidates = found.map(({ id, pattern }) => `${id}  ${pattern.replace(/\s+/g, " ")}`)
    if (found.length > 1) return ambiguous(text, "paths", "Give an id", candidates)
    return found[0] ? Effect.succeed(found[0]) : new QueryError({ reason: "missing", problem: otherwise })
  })

export const path = defineSingle({
  name: "path",
  command: "inspect",
  summary: "Show one path's days, inputs and errors, and what worked next",
  route: "/v1/paths/:id",
  role: "read",
  input: { id: subject("path", "An id from `paths`, a program, or part of a pattern") },
  output: () => Schema.Struct({ ...JudgedPath.fields, ...Inspection.fields }),
  answer: (filter, { id }) =>
    Effect.gen(function* () {
      const outcomes = filter.outcome ? [filter.outcome] : ["failed", "denied"]
      const all = yield* Effect.forEach(outcomes, (outcome) => pathsOf({ ...filter, outcome, limit: undefined }))
      const found = yield* onePath(all.flat(), id, `No path fits "${id}". \`hookline paths\` lists them.`)
      const [judged = found] = yield* judgeFixes((yield* Home).root, [found])
      return { ...judged, ...(yield* inspectPath(judged, filter)) }
    })
})
