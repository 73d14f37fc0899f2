import { resolve } from "node:path"
import { SqlClient } from "@effect/sql/SqlClient"
import type { SqlError } from "@effect/sql/SqlError"
import { type ConversationEvent, type Entry, type Event, messageOf, Sink, SinkError } from "@hookline/core"
import type { Call } from "@hookline/core/derive"
import { captureEvents } from "@hookline/core/redact"
import { hasOneSpelling } from "@hookline/core/support"
import * as Cause from "effect/Cause"
import * as Context from "effect/Context"
import * as Effect from "effect/Effect"
import * as Layer from "effect/Layer"
import * as Redacted from "effect/Redacted"
import type * as Scope from "effect/Scope"
import * as Stream from "effect/Stream"
import { append, appendParcels, merge } from "./append.ts"
import { type CompressOptions, packOldBodies } from "./bodies/upgrade.ts"
import { type Checkpoint, checkpoints } from "./checkpoints.ts"
import type { Database } from "./connect/database.ts"
import { postgresAt } from "./connect/postgres.ts"
import { sqliteAt } from "./connect/sqlite.ts"
import { type Cursors, cursors } from "./cursors.ts"
import { Dialect } from "./dialect/dialect.ts"
import { eraseIfDue } from "./erase.ts"
import { StoreError } from "./errors.ts"
import type { Filter, OnPath } from "./filter.ts"
import { type NewReport, notePolicy, type Senders, saveReport, senders } from "./machines.ts"
import { migrate } from "./migrations.ts"
import type { Parcel } from "./parcel.ts"
import { type Pruned, type PruneOptions, prune } from "./prune.ts"
import { type Activity, activity } from "./queries/activity.ts"
import { callListing } from "./queries/calls.ts"
import { countedBetween } from "./queries/counted.ts"
import {
  type DecisionFilter,
  type DecisionGrouping,
  type DecisionTotals,
  decisionListing,
  decisionTotals,
  type RuleDecision
} from "./queries/decisions.ts"
import { type EventPage, eventsAfter, eventsOf, lastHookEvent, logEnd } from "./queries/events.ts"
import { type ExplainingQueries, explainingQueries } from "./queries/explaining.ts"
import { type FailureQueries, failureQueries } from "./queries/failures.ts"
import { type Feed, feed } from "./queries/feed.ts"
import { firstStored } from "./queries/first-stored.ts"
import { type LiveQueries, liveQueries } from "./queries/live.ts"
import type { Bucket } from "./queries/local-time.ts"
import { callsOnPath } from "./queries/on-path.ts"
import { type Key, type Listing, type Page, pageOf, streamOf } from "./queries/pages.ts"
import {
  conversation,
  entries,
  findSessions,
  type Session,
  type SessionKey,
  sessionListing
} from "./queries/sessions.ts"
import { spellingsOf } from "./queries/spellings.ts"
import { type UsageQueries, usageQueries } from "./queries/spending.ts"
import { type Stats, stats } from "./queries/stats.ts"
import { type TeamGrouping, type TeamShare, team } from "./queries/team.ts"
import { rebuild, refresh as refreshStale } from "./refresh.ts"
import type { OnProgress, Query, Result } from "./rows.ts"
import { type Salvaged, salvage, verify } from "./salvage.ts"
import { needsScrub, scrub } from "./scrub.ts"
import { indexEvents } from "./search/index-events.ts"
import { searchPage, searchStream } from "./search/search.ts"
import type { SearchFilter, SearchHit } from "./search/shapes.ts"
import { type Tokens, tokens } from "./tokens.ts"

/** Where a store is. A URL may hold a password. */
export type StoreAddress =
  { readonly path: string } | { readonly url: string; readonly env: Readonly<Record<string, string | undefined>> }

/** The record: appending events, and every query over them. */
export interface StoreService extends UsageQueries, ExplainingQueries, LiveQueries {
  readonly engine: "sqlite" | "postgres"
  /** By which another process opens the same store. */
  readonly address: Redacted.Redacted<StoreAddress>
  /** Stores events as they are, so redact them first. Gives the number whose ids were new. */
  readonly append: (events: ReadonlyArray<Event>, checkpoint?: Checkpoint) => Result<number>
  /** The same for events that are packed already, and many checkpoints. Gives the new ones, without their content. */
  readonly appendParcels: (
    parcels: ReadonlyArray<Parcel>,
    checkpoints: ReadonlyArray<Checkpoint>
  ) => Result<ReadonlyArray<Event>>
  /** The same for events from another store. Nothing that was pruned here comes back. */
  readonly merge: (events: ReadonlyArray<Event>) => Result<number>
  /** How far each unit of history has been read. */
  readonly checkpoints: Result<ReadonlyMap<string, Checkpoint>>
  /** Brings the derived rows up to date. Every query does so itself; a writer may, to spare the next reader. */
  readonly refresh: Result<void>
  /** Derives every row again from the events. */
  readonly rebuild: Result<void>
  /** The observations, in the order in which they were stored. `outcome` selects all those of the calls that ended so. */
  readonly events: (filter?: Filter) => Stream.Stream<Event, StoreError>
  /** The real calls, newest first. */
  readonly calls: (filter?: Filter) => Stream.Stream<Call, StoreError>
  /** `filter.limit` calls, from the newest or from an earlier page's `next`. */
  readonly callsPage: (filter: Filter, cursor?: string) => Result<Page<Call>>
  /** What a filter's `path` takes. A relative pattern fits at any depth. It brings the search index up to date. */
  readonly onPath: (pattern: string) => Result<OnPath>
  /** The filter for the work in a folder, however the record spells it. */
  readonly inProject: (folder: string | undefined) => Result<Pick<Filter, "project" | "spellings">>
  readonly failures: FailureQueries
  /** Most recently active first. */
  readonly sessions: (filter?: Filter) => Result<ReadonlyArray<Session>>
  /** The same in constant memory. */
  readonly sessionsStream: (filter?: Filter) => Stream.Stream<Session, StoreError>
  /** `filter.limit` sessions, from the latest or from an earlier page's `next`. */
  readonly sessionsPage: (filter: Filter, cursor?: string) => Result<Page<Session>>
  /** The sessions with exactly this id or, failing that, those whose ids start with it. */
  readonly findSessions: (prefix: string, owner?: Omit<Filter, "session">) => Result<ReadonlyArray<SessionKey>>
  /** A session's events in order, with each thing once. */
  readonly conversation: (key: SessionKey) => Result<ReadonlyArray<ConversationEvent>>
  /** The same with each call as one entry. */
  readonly entries: (key: SessionKey) => Result<ReadonlyArray<Entry>>
  readonly stats: (filter?: Filter) => Result<Stats>
  /** Calls by agent and local hour or day, oldest first. */
  readonly activity: (bucket: Bucket, filter?: Filter) => Result<ReadonlyArray<Activity>>
  /** Totals by user, machine or repository, busiest first. */
  readonly team: (by: TeamGrouping, filter?: Filter) => Result<ReadonlyArray<TeamShare>>
  /** What rules denied, asked about, audited and let through once, newest first. */
  readonly decisions: (filter?: DecisionFilter) => Stream.Stream<RuleDecision, StoreError>
  /** `filter.limit` of them, from the newest or from an earlier page's `next`. */
  readonly decisionsPage: (filter: DecisionFilter, cursor?: string) => Result<Page<RuleDecision>>
  /** The same counted by one thing or two. */
  readonly decisionTotals: (
    by: ReadonlyArray<DecisionGrouping>,
    filter?: DecisionFilter
  ) => Result<ReadonlyArray<DecisionTotals>>
  /** The machines that have a token, with what each last said of itself. */
  readonly senders: Result<Senders>
  readonly saveReport: (report: NewReport) => Result<void>
  /** Notes the hash of the policy that a relay hands out, or that it has none. */
  readonly notePolicy: (hash: string | undefined) => Result<void>
  /** The last place in the log. */
  readonly end: Result<number>
  /** The next events after a place in the log, for following it. A negative place counts back from its end. */
  readonly eventsAfter: (place: number, filter?: Filter, pageSize?: number) => Result<EventPage>
  /** The latest entries of all sessions, without imported history or, after a place in the log, what has changed since. */
  readonly feed: (filter: Filter, after?: number) => Result<Feed>
  /** What the events after one place and up to another add to the record, each thing once. */
  readonly countedBetween: (from: number, to: number) => Result<ReadonlyArray<Event>>
  /** Some stored events of one session, without the history that a fork or its original had stored first. */
  readonly firstStored: (events: ReadonlyArray<Event>) => Result<ReadonlyArray<Event>>
  /** The prompts, messages and calls that hold every word and quoted phrase of some text, best first. */
  readonly search: (text: string, filter?: SearchFilter) => Result<ReadonlyArray<SearchHit>>
  /** The same in bounded memory, and in pages. Later pages leave out what was recorded after the first. */
  readonly searchStream: (text: string, filter?: SearchFilter) => Stream.Stream<SearchHit, StoreError>
  readonly searchPage: (text: string, filter: SearchFilter, cursor?: string) => Result<Page<SearchHit>>
  /** Brings the search index up to date. A search does so itself; a writer may, to spare it the wait. */
  readonly index: (onProgress?: OnProgress) => Result<void>
  /** Deletes events for good, and erases their text from a SQLite file. History that was pruned is not stored again. */
  readonly prune: (options: PruneOptions) => Result<Pruned>
  /** Erases what an earlier `prune` could not, if that is due. */
  readonly finishErasing: Result<void>
  /** Whether the store was upgraded from format 1, and `scrub` has yet to finish. */
  readonly needsScrub: Result<boolean>
  /** Replaces each event from format 1 with its clean form, and erases the old text. Gives the number that changed. */
  readonly scrub: (clean: (event: Event) => Event) => Result<number>
  /** Compresses what an earlier format stored, and goes on where it stopped. The store can be used meanwhile. */
  readonly compress: (options?: CompressOptions) => Result<void>
  /** Fails if any part of a SQLite file is damaged. It reads all of it. */
  readonly verify: Result<void>
  /**
   * Adds what can be read from another store's SQLite file, however damaged, but nothing that was pruned or revoked
   * here. `prepare` redacts by default, and `wasOurs` says that this store replaces the file. Doing it again adds nothing.
   */
  readonly salvage: (
    path: string,
    prepare?: (events: ReadonlyArray<Event>) => ReadonlyArray<Event>,
    wasOurs?: boolean
  ) => Result<Salvaged>
  /** The last event that an agent's hooks delivered, without its content. */
  readonly lastHookEvent: (agent: string) => Result<Event | undefined>
  /** Who may use a relay. */
  readonly tokens: Tokens
  /** A durable place in the log for each outside Sink. */
  readonly cursors: Cursors
}

/** A driver's error often only wraps the one that says what happened. */
const reasonOf = (error: unknown): string => {
  const inner = error instanceof AggregateError ? error.errors[0] : error instanceof Error ? error.cause : undefined
  return inner instanceof Error ? reasonOf(inner) : messageOf(error)
}

const explain = ({ name, fixes }: Database, cause: Cause.Cause<SqlError | StoreError>): Cause.Cause<StoreError> => {
  if (Cause.isInterruptedOnly(cause)) return cause as Cause.Cause<never>
  // After a lost connection our own rollback dies, so a defect is explained like a failure.
  const reason = reasonOf(Cause.squash(cause))
  const fix = fixes.find(([pattern]) => pattern.test(reason))?.[1]
  return Cause.fail(new StoreError({ message: `${name} cannot be used: ${reason}.${fix ? ` ${fix}` : ""}`, cause }))
}

const makeStore = (
  database: Database,
  address: StoreAddress
): Effect.Effect<StoreService, SqlError | StoreError, SqlClient | Scope.Scope> =>
  Effect.gen(function* () {
    const sql = yield* SqlClient
    yield* migrate
    yield* (yield* Dialect).tune
    // Readers that wait here, and not for the database's lock, leave the connections to writers.
    const refresh = (yield* Effect.makeSemaphore(1)).withPermits(1)(refreshStale)
    const run = <A>(query: Effect.Effect<A, SqlError | StoreError, SqlClient>): Result<A> =>
      Effect.mapErrorCause(Effect.provideService(query, SqlClient, sql), (cause) => explain(database, cause))
    const spare = database.spareClient ? Context.get(yield* Layer.build(database.spareClient), SqlClient) : sql
    const read = <A>(query: Query<A>): Result<A> => run(Effect.zipRight(refresh, query))
    const runStream = <A>(rows: Stream.Stream<A, SqlError, SqlClient>) =>
      Stream.mapErrorCause(Stream.provideService(rows, SqlClient, sql), (cause) => explain(database, cause))
    const stream = <Row extends Key, A>(listing: Listing<Row, A>, filter: Filter) =>
      runStream(Stream.unwrap(Effect.as(refresh, streamOf(listing, filter))))
    const onPath = (pattern: string) => Effect.zipRight(Effect.zipRight(indexEvents(), refresh), callsOnPath(pattern))
    const after: StoreService["eventsAfter"] = (place, filter = {}, size) =>
      run(eventsAfter(place, filter, refresh, size))
    return {
      engine: database.engine,
      address: Redacted.make(address),
      append: (batch, checkpoint) => run(append(batch, checkpoint)),
      appendParcels: (parcels, marks) => run(appendParcels(parcels, marks)),
      merge: (batch) => run(merge(batch)),
      checkpoints: run(checkpoints),
      refresh: run(refresh),
      rebuild: run(rebuild),
      events: (filter = {}) => eventsOf(after, filter),
      calls: (filter = {}) => stream(callListing(filter), filter),
      onPath: (pattern) => run(onPath(pattern)),
      inProject: (project) =>
        !project || hasOneSpelling(project)
          ? Effect.succeed({ project })
          : Effect.map(read(spellingsOf(project)), (spellings) => ({ project, spellings })),
      failures: failureQueries(read, run),
      callsPage: (filter, cursor) => read(pageOf(callListing(filter), filter, cursor)),
      sessions: (filter = {}) => Effect.map(read(pageOf(sessionListing(filter), filter)), ({ items }) => items),
      sessionsStream: (filter = {}) => stream(sessionListing(filter), filter),
      sessionsPage: (filter, cursor) => read(pageOf(sessionListing(filter), filter, cursor)),
      findSessions: (prefix, owner = {}) => read(findSessions(prefix, owner)),
      conversation: (key) => run(conversation(key)),
      entries: (key) => read(entries(key)),
      stats: (filter = {}) => read(stats(filter)),
      activity: (bucket, filter = {}) => read(activity(bucket, filter)),
      team: (by, filter = {}) => read(team(by, filter)),
      decisions: (filter = {}) => stream(decisionListing(filter), filter),
      decisionsPage: (filter, cursor) => read(pageOf(decisionListing(filter), filter, cursor)),
      decisionTotals: (by, filter = {}) => read(decisionTotals(by, filter)),
      senders: run(senders),
      saveReport: (report) => run(saveReport(report)),
      notePolicy: (hash) => run(notePolicy(hash)),
      end: run(logEnd),
      eventsAfter: after,
      feed: (filter, place) => run(feed(filter, place, refresh, onPath)),
      countedBetween: (from, to) => run(countedBetween(from, to)),
      firstStored: (events) => run(firstStored(events)),
      ...explainingQueries(read),
      ...usageQueries(read),
      ...liveQueries(read, run),
      search: (text, filter = {}) => Effect.map(run(searchPage(text, filter, refresh)), ({ items }) => items),
      searchStream: (text, filter = {}) => runStream(searchStream(text, filter, refresh)),
      searchPage: (text, filter, cursor) => run(searchPage(text, filter, refresh, cursor)),
      index: (onProgress) => run(indexEvents(onProgress)),
      prune: (options) => read(prune(options)),
      compress: (options) => run(packOldBodies(options)),
      verify: run(verify),
      finishErasing: run(Effect.asVoid(eraseIfDue)),
      needsScrub: run(needsScrub),
      scrub: (clean) => run(scrub(clean)),
      salvage: (path, prepare = captureEvents({}), wasOurs = false) => run(salvage(path, prepare, wasOurs)),
      lastHookEvent: (agent) => run(lastHookEvent(agent)),
      tokens: tokens(run, spare),
      cursors: cursors(run)
    }
  })

const layerOn = (database: Database, address: StoreAddress): Layer.Layer<Store, StoreError> =>
  Layer.scoped(Store, makeStore(database, address)).pipe(
    Layer.provide(database.client),
    Layer.catchAllCause((cause) => Layer.failCause(explain(database, cause)))
  )

/** The record: a log of events, and the calls and sessions derived from them. */
export class Store extends Context.Tag("@hookline/store/Store")<Store, StoreService>() {
  /** A store in a SQLite file, created or migrated as needed. */
  static readonly layerSqlite = (path: string): Layer.Layer<Store, StoreError> =>
    layerOn(sqliteAt(path), { path: resolve(path) })

  /**
   * A store in the schema `hookline` of a PostgreSQL database, created or migrated as needed. What the URL leaves out
   * comes from the `PG*` variables.
   */
  static readonly layerPostgres = (
    url: Redacted.Redacted<string>,
    env: Readonly<Record<string, string | undefined>> = process.env
  ): Layer.Layer<Store, StoreError> =>
    Layer.unwrapEffect(
      Effect.map(postgresAt(url, env), (database) => layerOn(database, { url: Redacted.value(url), env }))
    )

  /** The store as a Sink. */
  static readonly sink: Layer.Layer<Sink, never, Store> = Layer.effect(
    Sink,
    Effect.map(Store, (store) => ({
      write: (batch) =>
        Effect.mapError(Effect.asVoid(store.append(batch)), (cause) => new SinkError({ message: cause.message, cause }))
    }))
  )
}
