import { dirname } from "node:path"
import type { FileSystem } from "@effect/platform/FileSystem"
import { Host } from "@hookline/core"
import { type Filter, Store, type StoreError } from "@hookline/store"
import * as Effect from "effect/Effect"
import * as Schema from "effect/Schema"
import * as Stream from "effect/Stream"
import { encodeCause, hasId } from "../paths/cause.ts"
import { filterFor, Path } from "../paths/paths.ts"
import { Alias, isAliasFor, ruleIdOf } from "./alias.ts"
import { listAliases } from "./aliases.ts"
import { type Entry, readLedger } from "./ledger.ts"

/** A fix that is in force for a path, and what has happened since it was made. */
export const Fix = Schema.Struct({
  alias: Schema.optional(Alias),
  /** The file that has the advice. */
  file: Schema.optional(Schema.String),
  appliedAt: Schema.String,
  /** `failing` if the path has come back; `working` if the fix has been put to use; else `untested`. */
  status: Schema.Literal("working", "failing", "untested"),
  failuresSince: Schema.Int,
  /** For an alias, the calls that its rule rewrote or sent back with the right form. */
  uses: Schema.optional(Schema.Int)
})
export type Fix = typeof Fix.Type

/** A path, with its fix if it has one. */
export const JudgedPath = Schema.Struct({ ...Path.fields, fix: Schema.optional(Fix) })
export type JudgedPath = typeof JudgedPath.Type

const judge = (path: Path, { time }: Entry, scope: Filter, isUsed: boolean): Effect.Effect<Fix, StoreError, Store> =>
  Effect.gen(function* () {
    const since = filterFor(path, { ...scope, since: time })
    const failures = yield* (yield* Store).failures.withPattern(encodeCause(path.cause), since)
    const status = failures.length > 0 ? "failing" : isUsed ? "working" : "untested"
    return { appliedAt: new Date(time).toISOString(), status, failuresSince: failures.length }
  })

const judgeAlias = (path: Path, alias: Alias, entry: Entry): Effect.Effect<Fix, StoreError, Store> =>
  Effect.gen(function* () {
    const outcomes = yield* (yield* Store).failures.rulings(entry.key, entry.time)
    const uses = Object.values(outcomes).reduce((sum, count) => sum + count, 0)
    // A rule that swaps one missing program for another ends this path, and has fixed nothing.
    const onlyFails = uses > 0 && outcomes.failed === uses
    const agent = alias.agents?.length === 1 ? alias.agents[0] : undefined
    const scope = { agent, ...(yield* (yield* Store).inProject(alias.project)) }
    const fix = yield* judge(path, entry, scope, uses > 0)
    return { alias, ...fix, ...(onlyFails && { status: "failing", failuresSince: fix.failuresSince + uses }), uses }
  })

/** Nothing shows that advice was read, so any later work in its project puts it to the test. */
const judgeAdvice = (path: Path, file: string, entry: Entry): Effect.Effect<Fix, StoreError, Store> =>
  Effect.gen(function* () {
    const scope = yield* (yield* Store).inProject(dirname(file))
    const later = yield* Stream.runCount((yield* Store).calls({ ...scope, since: entry.time, limit: 1 }))
    return { file, ...(yield* judge(path, entry, scope, later > 0)) }
  })

/** Adds to each path the fix that is in force for it, if any, and whether that has worked. */
export const judgeFixes = (
  home: string,
  paths: ReadonlyArray<Path>
): Effect.Effect<ReadonlyArray<JudgedPath>, StoreError, Store | FileSystem | Host> =>
  Effect.gen(function* () {
    const ledger = yield* readLedger(home)
    if (ledger.length === 0) return paths
    const { readText } = yield* Host
    // A broken policy is for `doctor` to report, and must not hide the failures.
    const aliases = yield* Effect.orElseSucceed(listAliases(home), () => [])
    const advised = yield* Effect.filter(ledger, ({ file, advice }) =>
      file && advice ? Effect.map(readText(file), (text = "") => text.includes(advice)) : Effect.succeed(false)
    )
    return yield* Effect.forEach(paths, (path): Effect.Effect<JudgedPath, StoreError, Store> => {
      const alias = aliases.find((each) => isAliasFor(each, path.cause))
      const entry = alias && ledger.find(({ key }) => key === ruleIdOf(alias))
      const advice = advised.findLast(({ key }) => hasId(path.cause, key))
      const fix = entry ? judgeAlias(path, alias, entry) : advice?.file && judgeAdvice(path, advice.file, advice)
      return fix ? Effect.map(fix, (judged) => ({ ...path, fix: judged })) : Effect.succeed(path)
    })
  })
