import { type FileError, Host, Registry } from "@hookline/core"
import { withProgress } from "@hookline/core/support"
import { Home, type Services } from "@hookline/home"
import { type BackfillSummary, Store, type StoreError } from "@hookline/store"
import * as Effect from "effect/Effect"
import * as Layer from "effect/Layer"
import { saveTally } from "../live/tally.ts"
import { counted } from "../notices.ts"
import { databaseUrl, withRecord } from "../open.ts"
import { WriteError } from "./errors.ts"
import { Recorder } from "./recorder.ts"
import { offeredThreads } from "./threads/pool.ts"
import { describeUnknown, unknownFix } from "./unknown-kinds.ts"

/** Which history to import. */
export interface HistoryOptions {
  /** Agents, or plugins by their own ids. The default is all. */
  readonly sources?: ReadonlyArray<string>
  /** Look here, and not where the agents keep their history. */
  readonly path?: string | undefined
  readonly dryRun?: boolean | undefined
}

const historiesOf = (ids: ReadonlyArray<string>) =>
  Effect.map(Registry, ({ plugins }) =>
    plugins.flatMap(({ id, source }) =>
      source?.history && (ids.length === 0 || ids.includes(id) || ids.includes(source.history.agent))
        ? source.history
        : []
    )
  )

/** Imports what is new, and says what it did for each agent that has any history. */
export const importHistory = ({
  sources = [],
  ...options
}: HistoryOptions = {}): Effect.Effect<ReadonlyArray<BackfillSummary>, FileError | StoreError, Recorder | Registry> =>
  Effect.gen(function* () {
    const [recorder, histories, threads] = [yield* Recorder, yield* historiesOf(sources), yield* offeredThreads]
    const summaries = yield* withProgress("Importing history", (onProgress) =>
      recorder.backfill(histories, { ...options, threads, onProgress })
    )
    return summaries.filter(({ units, gone, errors }) => units + gone + errors.length > 0)
  })

/** One look at the history. */
export interface HistoryRound {
  readonly isFirst: boolean
  readonly summaries: ReadonlyArray<BackfillSummary>
  /** What was skipped or could not be read, and no earlier round has said. */
  readonly remarks: ReadonlyArray<string>
}

/** What an import leaves wrong or missing, apart from the records and files that it could not read. */
export const gapsIn = ({ agent, gone, unknown }: BackfillSummary): ReadonlyArray<string> => [
  ...(unknown.length > 0 ? [`${describeUnknown(agent, unknown)} ${unknownFix}`] : []),
  ...(gone > 0
    ? [
        `Of ${agent}'s history that an older hookline imported, ${counted(gone, "file")} can no longer be found. What was deleted, and not only moved, stays in the record as it was read.`
      ]
    : [])
]

const remarksOf = (summary: BackfillSummary): ReadonlyArray<string> => {
  const { agent, corrected, skipped, reasons, errors } = summary
  return [
    ...(corrected > 0 ? [`Updated ${counted(corrected, "event")} of ${agent}'s that an older hookline imported.`] : []),
    ...reasons.map((reason) => `Skipped in ${reason}`),
    ...(skipped > reasons.length ? [`... and ${(skipped - reasons.length).toLocaleString("en")} more.`] : []),
    ...gapsIn(summary),
    ...errors.map(({ message }) => `hookline: ${message}`)
  ]
}

/** Looking costs a `stat` for each file. File watchers miss changes on network and WSL drives. */
const watchInterval = "2 seconds"

/** Opens the record and imports history into it: once or, with `watch`, until it is interrupted. */
export const backfillRecord = <E, R>(
  { watch, ...options }: HistoryOptions & { readonly watch?: boolean | undefined },
  onRound: (round: HistoryRound) => Effect.Effect<unknown, E, R>
): Effect.Effect<void, E | FileError | StoreError | WriteError, R | Services> =>
  Effect.gen(function* () {
    const [{ exists }, { plugins }, { database }] = yield* Effect.all([Host, Registry, Home])
    const { sources = [], path, dryRun } = options
    if (path && !(yield* exists(path))) return yield* new WriteError({ message: `${path} does not exist.` })
    for (const source of sources) {
      if ((yield* historiesOf([source])).length > 0) continue
      const name = plugins.find(({ id }) => id === source)?.agent?.name ?? source
      const message = `hookline reads no history of ${name}. Its hooks record it: see \`hookline init\`.`
      return yield* new WriteError({ message, reason: "usage" })
    }
    const said = new Set<string>()
    const rounds = Effect.gen(function* () {
      for (let isFirst = true; isFirst || watch; isFirst = false) {
        if (!isFirst) yield* Effect.sleep(watchInterval)
        const summaries = yield* importHistory(options)
        if (!dryRun && summaries.some(({ imported }) => imported > 0)) yield* saveTally
        const remarks = summaries.flatMap(remarksOf).filter((remark) => !said.has(remark))
        for (const remark of remarks) said.add(remark)
        yield* onRound({ isFirst, summaries, remarks })
      }
    })
    // A dry run makes no store where there is none.
    if (!dryRun || (yield* databaseUrl) || (yield* exists(database))) return yield* withRecord(rounds)
    yield* Effect.provide(rounds, Layer.provideMerge(Recorder.layer, Store.layerSqlite(":memory:")))
  })
