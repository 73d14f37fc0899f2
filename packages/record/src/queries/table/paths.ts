import { withProgress } from "@hookline/core/support"
import { Home } from "@hookline/home"
import { findCauses, findPaths, JudgedPath, judgeFixes, type Path } from "@hookline/insights"
import type { Filter } from "@hookline/store"
import * as Effect from "effect/Effect"
import * as Schema from "effect/Schema"
import { type Answering, defineList, fromStart } from "../define.ts"
import { QueryError } from "../errors.ts"

/** A large import leaves many failures without a cause. */
export const catchUpOnFailures: Answering<void> = withProgress("Grouping failures", findCauses)

export const pathsOf = (filter: Filter): Answering<ReadonlyArray<Path>> =>
  ["failed", "denied"].includes(filter.outcome ?? "failed")
    ? Effect.zipRight(catchUpOnFailures, findPaths(filter))
    : new QueryError({ reason: "invalid", parameter: "outcome", problem: "takes failed or denied for paths." })

const judged = (found: ReadonlyArray<Path>): Answering<ReadonlyArray<JudgedPath>> =>
  Effect.flatMap(Home, ({ root }) => judgeFixes(root, found))

/** The first paths that are not folded away. */
export const leadingPaths = ({ limit, ...filter }: Filter): Answering<ReadonlyArray<JudgedPath>> =>
  Effect.flatMap(pathsOf(filter), (all) => judged(all.filter(({ folded }) => !folded).slice(0, limit || undefined)))

export const paths = defineList({
  name: "paths",
  summary: "Show what keeps failing, by cause",
  route: "/v1/paths",
  role: "read",
  input: {},
  output: () => Schema.Array(JudgedPath),
  ...fromStart((filter) => Effect.flatMap(pathsOf(filter), judged))
})
