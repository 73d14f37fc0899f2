// SQLite is synchronous, and so are making a long answer and redacting a batch. A server leaves them to processes of
// its own, and stays free to decide. A thread would share the server's locks on the file, which closing any descriptor
// of it releases.
import { fileURLToPath } from "node:url"
import { loadSettings, type Services } from "@hookline/home"
import type { PostedHook } from "@hookline/hook-runtime"
import { eventsOf, Store, type StoreError, type StoreService } from "@hookline/store"
import * as Context from "effect/Context"
import * as Effect from "effect/Effect"
import * as FiberRef from "effect/FiberRef"
import * as Layer from "effect/Layer"
import * as Record from "effect/Record"
import type { TakenBatch } from "../write/batch.ts"
import { WriteError } from "../write/errors.ts"
import type { Poster, TakenHook } from "../write/posted.ts"
import { Recorder } from "../write/recorder.ts"
import type { QueryError } from "./errors.ts"
import type { Asked, Job, Refused, Reply, Work } from "./reader-jobs.ts"
import { makeProcess, ping, type Send } from "./reader-process.ts"
import { makeTurns, shareProcesses } from "./reader-turns.ts"
import { queries } from "./table.ts"

/** The members of the store that may take long. */
const longReads = [
  "conversation",
  "countedBetween",
  "eventsAfter",
  "feed",
  "findSessions",
  "inProject",
  "lastHookEvent",
  "onPath",
  "sessions",
  "setAside",
  "prune",
  "verify"
] as const

/** On SQLite a write would block the server for as long as another process holds the lock. */
const writes = {
  store: ["append", "merge", "refresh", "finishErasing", "saveReport", "notePolicy"],
  tokens: ["add", "replace", "remove", "touch"],
  cursors: ["save", "noteRefusal", "remove"]
} as const

const withRemoteMembers = (store: StoreService, read: Send, write: Send): StoreService => {
  const remote = (send: Send, part: "tokens" | "cursors" | undefined, names: ReadonlyArray<string>) =>
    Record.fromIterableWith(names, (member) => {
      const call = (...args: ReadonlyArray<unknown>) => send({ part, member, args })
      return [member, Effect.isEffect(Object(part ? store[part] : store)[member]) ? call() : call]
    })
  const { store: own = ["refresh"], tokens = [], cursors = [] } = store.engine === "sqlite" ? writes : {}
  const apart: StoreService = {
    ...store,
    ...remote(read, undefined, longReads),
    ...remote(store.engine === "sqlite" ? write : read, undefined, own),
    events: (filter = {}) => eventsOf(apart.eventsAfter, filter),
    tokens: { ...store.tokens, ...remote(write, "tokens", tokens) },
    cursors: { ...store.cursors, ...remote(write, "cursors", ["pending", ...cursors]) }
  }
  return apart
}

/** Whose questions a fiber asks. Each name has a share of a {@link Reader}, and the server's own work has none. */
export const currentAsker: FiberRef.FiberRef<string | undefined> = FiberRef.unsafeMake<string | undefined>(undefined)

/** One is read while the other is stored. More would only wait for the same lock, each with a connection. */
const batchesAtOnce = 2

/** How to start a process that has the server's plugins, and so can decide as it does. */
export interface Deciding {
  /** They start Node with `serveReader`, given the server's services. */
  readonly args: ReadonlyArray<string>
  readonly teamPolicy?: string | undefined
}

const makeDeciders = ({ args, teamPolicy }: Deciding) => {
  const one = makeProcess(args, "decides", "on demand", teamPolicy)
  return Effect.flatMap(Effect.all([one, one]), shareProcesses)
}

const orRefusal = <A extends object>(result: A | Refused): Effect.Effect<A, WriteError> =>
  "message" in result ? new WriteError(result) : Effect.succeed(result)

const make = (args: ReadonlyArray<string>, deciding: Deciding | undefined) =>
  Effect.gen(function* () {
    const [local, services] = [yield* Store, yield* Effect.context<Services>()]
    const write = yield* makeProcess(args, "writes", "now")
    const readers = [yield* makeProcess(args, "reads", "now"), yield* makeProcess(args, "reads", "on demand")] as const
    const [readFor, inTurn] = [yield* shareProcesses(readers), makeTurns(batchesAtOnce)]
    const decideFor = deciding && (yield* makeDeciders(deciding))
    const read: Send = <A>(job: Job) =>
      Effect.flatMap(FiberRef.get(currentAsker), (asker) => (asker === undefined ? write : readFor(asker))<A>(job))
    // Without them the other process reads the file itself, and so fails only where a job needs the settings.
    const known = Effect.provide(
      Effect.orElseSucceed(loadSettings, () => undefined),
      services
    )
    const withSettings = <A>(send: Send, work: Work) =>
      Effect.flatMap(known, (settings) => send<A>({ ...work, settings }))
    const writing = <A>(send: Send, work: Work) =>
      Effect.catchTag(withSettings<A>(send, work), "QueryError", Effect.die)

    const store = withRemoteMembers(local, read, write)
    const recorder = Context.get(
      yield* Layer.build(Layer.fresh(Layer.provide(Recorder.layer, Layer.succeed(Store, store)))),
      Recorder
    )
    const isSqlite = store.engine === "sqlite"
    const reader = Reader.of({
      ask: (asked) =>
        // Two processes take turns at SQLite's lock badly, so the one that writes does the deriving.
        Effect.zipRight(
          isSqlite && queries[asked.name].delivery !== "streamed" ? store.refresh : Effect.void,
          withSettings<Reply>(read, asked)
        ),
      takeBatch: (batch, sender) =>
        Effect.flatMap(inTurn(sender)(writing<TakenBatch | Refused>(write, { batch, sender })), orRefusal<TakenBatch>),
      apart: decideFor && {
        takeHook: (hook, from) =>
          Effect.flatMap(
            writing<TakenHook | Refused>(decideFor(from.sender ?? ""), { hook, from }),
            orRefusal<TakenHook>
          ),
        drain: Effect.catchTag(decideFor("")<number>("drain"), "QueryError", Effect.die)
      },
      catchUp: (isSqlite ? write : readFor(""))<void>("catch up"),
      ping: Effect.all([write(ping), readFor("")(ping)], { concurrency: 2, discard: true })
    })
    return Context.make(Store, store).pipe(
      Context.add(Recorder, { ...recorder, write: (arrivals) => writing<number>(write, { arrivals }) }),
      Context.add(Reader, reader)
    )
  })

/** Answers queries and takes batches in other processes, which end with the Layer and are started again if they die. */
export class Reader extends Context.Tag("@hookline/record/Reader")<
  Reader,
  {
    readonly ask: (asked: Asked) => Effect.Effect<Reply, QueryError | StoreError>
    /** Stores a sender's NDJSON, or nothing if a line of it is wrong. */
    readonly takeBatch: (batch: Uint8Array, sender: string) => Effect.Effect<TakenBatch, StoreError | WriteError>
    /** For payloads that take long to read, where a process with the plugins can be started. */
    readonly apart:
      | {
          readonly takeHook: (hook: PostedHook, from: Poster) => Effect.Effect<TakenHook, StoreError | WriteError>
          /** Moves the spool into the store. */
          readonly drain: Effect.Effect<number, StoreError>
        }
      | undefined
    /** Derives, labels and indexes what is new, to spare the next query the wait. */
    readonly catchUp: Effect.Effect<void, QueryError | StoreError>
    /** Succeeds once a process that reads, and the one that writes, have answered from the store. */
    readonly ping: Effect.Effect<void, QueryError | StoreError>
  }
>() {
  /**
   * Also gives a `Store` and a `Recorder` that do their long work there. `args` start Node as such a process: a bundled
   * program names an entry point of its own that runs `serveReader`.
   */
  static readonly layer = (
    args: ReadonlyArray<string> = [fileURLToPath(new URL("./reader-main.js", import.meta.url))],
    deciding?: Deciding
  ): Layer.Layer<Reader | Recorder | Store, never, Services | Store> => Layer.scopedContext(make(args, deciding))
}
