// What a server's other processes are asked, and how they answer.
import * as WorkerRunner from "@effect/platform/WorkerRunner"
import * as NodeFileSystem from "@effect/platform-node/NodeFileSystem"
import * as NodeWorkerRunner from "@effect/platform-node/NodeWorkerRunner"
import { type AgentInfo, apiVersion, Host, messageOf, Registry } from "@hookline/core"
import { Home, type Services, Settings, type SettingValues } from "@hookline/home"
import { type Arrival, Decider, type PostedHook } from "@hookline/hook-runtime"
import { findCauses } from "@hookline/insights"
import { Store, type StoreAddress } from "@hookline/store"
import * as Cause from "effect/Cause"
import * as Effect from "effect/Effect"
import * as Layer from "effect/Layer"
import * as Redacted from "effect/Redacted"
import { storeSpool } from "../open.ts"
import { takeBatch } from "../write/batch.ts"
import type { WriteError } from "../write/errors.ts"
import { type Poster, takePostedHook } from "../write/posted.ts"
import { Recorder } from "../write/recorder.ts"
import type { Answering, Query, QueryFailure } from "./define.ts"
import type { QueryError } from "./errors.ts"
import { pose, type Typed } from "./pose.ts"
import { type QueryName, queries } from "./table.ts"

/** A variable, since other users can read a program's arguments. */
export const setupVariable = "HOOKLINE_READER"

export interface Setup {
  readonly address: StoreAddress
  readonly root: string
  readonly home: string
  /** The file of the team's policy, for a process that decides. */
  readonly teamPolicy?: string | undefined
  /** By id, with what queries need to know of each. */
  readonly agents: ReadonlyArray<readonly [string, Pick<AgentInfo, "name" | "usageWindowHours">]>
}

/** A query as it was typed. A list gives one page. */
export interface Asked {
  readonly name: QueryName
  readonly typed: Typed
  readonly cursor?: string | undefined
  readonly pageSize: number
}

/** An answer, or a page of one. */
export interface Reply {
  /** As UTF-8, ready to be sent on. */
  readonly json: Uint8Array
  readonly rows?: number | undefined
  readonly next?: string | undefined
}

/** What needs the settings. */
export type Work =
  | Asked
  | { readonly batch: Uint8Array; readonly sender: string }
  | { readonly arrivals: ReadonlyArray<Arrival> }
  | { readonly hook: PostedHook; readonly from: Poster }

/** Why a batch or a hook was not taken. */
export type Refused = Pick<WriteError, "message" | "reason" | "refused">

export type Job =
  | (Work & { readonly settings: SettingValues | undefined })
  | { readonly part: "tokens" | "cursors" | undefined; readonly member: string; readonly args: ReadonlyArray<unknown> }
  | "catch up"
  | "drain"

/** A failure as it crosses to the other process, which keeps no class. */
export type Failed = Pick<QueryError, "reason" | "parameter" | "problem"> | { readonly message: string }

const toJson = (value: unknown): Uint8Array => Buffer.from(JSON.stringify(value))

const answer = ({ name, typed, cursor, pageSize }: Asked): Answering<Reply> =>
  Effect.gen(function* () {
    const query: Query = queries[name]
    const { filter, input } = yield* pose(query.input, typed)
    if (query.delivery === "whole") return { json: toJson(yield* query.answer(filter, input)) }
    const { items, next } = yield* query.page({ ...filter, limit: pageSize }, input, cursor)
    return { json: toJson(items), rows: items.length, next }
  })

type Performed = Effect.Effect<unknown, QueryFailure, Effect.Effect.Context<Answering<unknown>> | Decider | Recorder>

const doWork = (work: Work): Performed => {
  if ("name" in work) return answer(work)
  if ("arrivals" in work) return Effect.flatMap(Recorder, ({ write }) => write(work.arrivals))
  const refusal = ({ message, reason, refused }: WriteError) => Effect.succeed({ message, reason, refused })
  return "batch" in work
    ? Effect.catchTag(takeBatch(work.batch, work.sender), "WriteError", refusal)
    : Effect.catchAll(takePostedHook(work.hook, work.from), refusal)
}

const perform = (job: Job): Performed =>
  Effect.flatMap(Store, (store) => {
    if (job === "catch up") return Effect.all([store.refresh, findCauses(), store.index()], { discard: true })
    if (job === "drain") return storeSpool()
    if ("settings" in job) return job.settings ? Effect.provide(doWork(job), Settings.fixed(job.settings)) : doWork(job)
    const member = Object(job.part ? store[job.part] : store)[job.member]
    return (Effect.isEffect(member) ? member : member(...job.args)) as Answering<unknown>
  })

/**
 * Runs this process as a {@link Reader}'s, until the one that started it lets it go or has gone. One that is to decide
 * needs `withPlugins`, the very services of its server.
 */
export const serveReader = (withPlugins?: Layer.Layer<Services>): void => {
  const { address, root, home, agents, teamPolicy } = JSON.parse(process.env[setupVariable] ?? "") as Setup
  const byName = Layer.merge(
    Home.layer(root),
    Registry.layer(agents.map(([id, agent]) => ({ id, apiVersion, agent })))
  ).pipe(Layer.provideMerge(Host.layer({ home })), Layer.provideMerge(NodeFileSystem.layer))
  const services = Layer.merge(
    "path" in address ? Store.layerSqlite(address.path) : Store.layerPostgres(Redacted.make(address.url), address.env),
    Decider.layer({ teamPolicy })
  ).pipe(Layer.provideMerge(withPlugins ?? byName))
  const toFailed = (error: Effect.Effect.Error<Answering<unknown>>): Failed =>
    error._tag === "QueryError"
      ? { reason: error.reason, parameter: error.parameter, problem: error.problem }
      : { message: error.message }
  // Ctrl-C reaches both processes, and the server still has requests to finish.
  for (const signal of ["SIGINT", "SIGTERM"]) process.on(signal, () => {})
  process.on("disconnect", () => process.exit())
  WorkerRunner.layer((job: Job) => Effect.mapError(perform(job), toFailed))
    .pipe(
      Layer.provide([Layer.provideMerge(Recorder.layer, services), NodeWorkerRunner.layer]),
      WorkerRunner.launch,
      Effect.tapErrorCause((cause) =>
        Effect.sync(
          () => Cause.isInterruptedOnly(cause) || console.error(`hookline: ${messageOf(Cause.squash(cause))}`)
        )
      ),
      Effect.withTracerEnabled(false),
      Effect.runFork
    )
    .addObserver(() => process.exit())
}
