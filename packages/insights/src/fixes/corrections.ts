// Lines that `pave` has written, and that the record does not bear out.
import { Host } from "@hookline/core"
import { Store, type StoreError } from "@hookline/store"
import * as Effect from "effect/Effect"
import * as Schema from "effect/Schema"
import { type Cause, unknownNameOf } from "../paths/cause.ts"
import { findPaths, type Path } from "../paths/paths.ts"
import { type Claim, claimsIn } from "./advice.ts"
import { type Entry, readLedger } from "./ledger.ts"
import { meaningOf } from "./meaning.ts"
import { isContradicted, isMissingToo, leastFailures } from "./propose.ts"

/** A line of advice that is to be taken out. */
export const Correction = Schema.Struct({ advice: Schema.String, reason: Schema.String })
export type Correction = typeof Correction.Type

const failuresOf = (claim: Cause, paths: ReadonlyArray<Path>): number =>
  paths
    .filter(({ cause }) => cause.kind === claim.kind)
    .filter(({ cause }) =>
      [cause, { ...cause, subcommand: undefined }].map(unknownNameOf).includes(unknownNameOf(claim))
    )
    .reduce((sum, { count }) => sum + count, 0)

/** A teammate's line stays unless this record speaks against it. The ledger tells which lines are the user's own. */
const faultOf = (
  { cause, instead }: Claim,
  entry: Entry | undefined,
  project: string,
  failures: Readonly<Record<"here" | "anywhere", number>>
): Effect.Effect<string | undefined, StoreError, Store> =>
  Effect.gen(function* () {
    const meaning = instead === undefined ? undefined : meaningOf({ from: unknownNameOf(cause), to: instead })
    if (yield* isContradicted(cause, meaning?.isLocal ? project : undefined)) return "it has also worked"
    if (instead === undefined) return entry || failures.anywhere > 0 ? "it does not say what to do instead" : undefined
    if (entry && (yield* isMissingToo(instead))) return "the other form was not found either"
    if (!entry || entry.checked) return undefined
    if (!entry.by && !meaning && cause.name) return "the other form may do something else"
    if (failures.anywhere === 0 || failures.here >= leastFailures) return undefined
    return failures.here === 0 ? "it comes from another project" : "it rests on one failure"
  })

/** The lines in a file's block that are false, or no lesson. A line that someone has reworded is theirs, and stays. */
export const findCorrections = (
  home: string,
  file: string,
  project: string
): Effect.Effect<ReadonlyArray<Correction>, StoreError, Store | Host> =>
  Effect.gen(function* () {
    const claims = claimsIn((yield* (yield* Host).readText(file)) ?? "")
    if (claims.length === 0) return []
    const [ledger, here, anywhere] = [
      yield* readLedger(home),
      yield* findPaths({ ...(yield* (yield* Store).inProject(project)), withoutNested: true }),
      yield* findPaths()
    ]
    const found = yield* Effect.forEach(claims, (claim) => {
      const { advice, cause } = claim
      const entry = ledger.find((each) => each.file === file && each.advice === advice)
      const failures = { here: failuresOf(cause, here), anywhere: failuresOf(cause, anywhere) }
      return Effect.map(faultOf(claim, entry, project, failures), (reason) => (reason ? [{ advice, reason }] : []))
    })
    return found.flat()
  })
