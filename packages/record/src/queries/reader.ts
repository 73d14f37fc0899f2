// SQLite is synchronous, and so is making a long answer. A server leaves both to a process of its own, and stays free
// to decide. A thread would share the server's locks on the file, which closing any descriptor of it releases.
import { spawn } from "node:child_process"
import { fileURLToPath } from "node:url"
import * as Worker from "@effect/platform/Worker"
import * as NodeWorker from "@effect/platform-node/NodeWorker"
import { Host, messageOf, Registry } from "@hookline/core"
import { Home, loadSettings, type Services } from "@hookline/home"
import { eventsOf, Store, StoreError, type StoreService } from "@hookline/store"
import * as Context from "effect/Context"
import * as Effect from "effect/Effect"
import * as Fiber from "effect/Fiber"
import * as Layer from "effect/Layer"
import { isTagged } from "effect/Predicate"
import * as Record from "effect/Record"
import * as Redacted from "effect/Redacted"
import * as Struct from "effect/Struct"
import { QueryError } from "./errors.ts"
import { type Asked, type Failed, type Job, type Reply, type Setup, setupVariable } from "./reader-jobs.ts"

/** The members of the store that may take long. */
const longReads = [
  "conversation",
  "eventsAfter",
  "feed",
  "findSessions",
  "lastHookEvent",
  "sessions",
  "prune",
  "verify"
] as const

/** On SQLite a write would block the server for as long as the other process holds the lock. */
const writes = {
  store: ["append", "merge", "refresh", "finishErasing"],
  tokens: ["add", "remove", "touch"],
  cursors: ["save", "noteRefusal", "remove"]
} as const

type Send = <A>(job: Job) => Effect.Effect<A, QueryError | StoreError>

const withRemoteMembers = (store: StoreService, send: Send): StoreService => {
  const remote = (part: "tokens" | "cursors" | undefined, names: ReadonlyArray<string>) =>
    Record.fromIterableWith(names, (member) => {
      const call = (...args: ReadonlyArray<unknown>) => send({ part, member, args })
      return [member, Effect.isEffect(Object(part ? store[part] : store)[member]) ? call() : call]
    })
  const { store: own = [], tokens = [], cursors = [] } = store.engine === "sqlite" ? writes : {}
  const apart: StoreService = {
    ...store,
    ...remote(undefined, [...longReads, ...own]),
    events: (filter = {}) => eventsOf(apart.eventsAfter, filter),
    tokens: { ...store.tokens, ...remote("tokens", tokens) },
    cursors: { ...store.cursors, ...remote("cursors", ["pending", ...cursors]) }
  }
  return apart
}

const start = (args: ReadonlyArray<string>) =>
  Effect.gen(function* () {
    const [store, { root }, { env, home }, { plugins }] = yield* Effect.all([Store, Home, Host, Registry])
    const agents = plugins.flatMap(({ id, agent }) =>
      agent ? [[id, Struct.pick(agent, "name", "usageWindowHours")] as const] : []
    )
    const setup: Setup = { address: Redacted.value(store.address), root, home, agents }
    const child = () =>
      spawn(process.execPath, args, {
        env: { ...env, [setupVariable]: JSON.stringify(setup) },
        stdio: ["ignore", "ignore", "inherit", "ipc"],
        serialization: "advanced",
        windowsHide: true
      })
    const manager = yield* Layer.build(NodeWorker.layer(child))
    return yield* Effect.provide(
      Effect.flatMap(Worker.WorkerManager, (workers) => workers.spawn<Job, unknown, Failed>({})),
      manager
    )
  })

const hasNotStarted = new StoreError({ message: "The process that reads the record has not started." })

const hasEnded = new StoreError({
  message: "The process that reads the record has ended. Try again, and restart the relay if this goes on."
})

const make = (args: ReadonlyArray<string>) =>
  Effect.gen(function* () {
    const starting = yield* Effect.forkScoped(Effect.interruptible(start(args)))
    const worker = Effect.timeoutFail(Effect.interruptible(Fiber.join(starting)), {
      duration: "30 seconds",
      onTimeout: () => hasNotStarted
    })
    const send: Send = <A>(job: Job) =>
      Effect.flatMap(worker, (started) => started.executeEffect(job)).pipe(
        Effect.mapBoth({
          onSuccess: (result) => result as A,
          onFailure: (error) => {
            if ("problem" in error) return new QueryError(error)
            return isTagged(error, "WorkerError") ? hasEnded : new StoreError({ message: messageOf(error) })
          }
        })
      )
    const services = yield* Effect.context<Services>()
    // Without them the other process reads the file itself, and so fails only where a query needs the settings.
    const settings = Effect.provide(
      Effect.orElseSucceed(loadSettings, () => undefined),
      services
    )
    return Context.make(Store, withRemoteMembers(yield* Store, send)).pipe(
      Context.add(Reader, {
        ask: (asked) => Effect.flatMap(settings, (known) => send<Reply>({ ...asked, settings: known })),
        catchUp: send<void>("catch up"),
        ping: send<void>({ part: undefined, member: "end", args: [] })
      })
    )
  })

/** Answers queries in another process, which ends with the Layer and is started again if it dies. */
export class Reader extends Context.Tag("@hookline/record/Reader")<
  Reader,
  {
    readonly ask: (asked: Asked) => Effect.Effect<Reply, QueryError | StoreError>
    /** Derives, labels and indexes what is new, to spare the next query the wait. */
    readonly catchUp: Effect.Effect<void, QueryError | StoreError>
    /** Succeeds once the process has answered from the store. */
    readonly ping: Effect.Effect<void, QueryError | StoreError>
  }
>() {
  /**
   * Also gives a `Store` that does its long work there. `args` start Node as that process: a bundled program names an
   * entry point of its own that runs `serveReader`.
   */
  static readonly layer = (
    args: ReadonlyArray<string> = [fileURLToPath(new URL("./reader-main.js", import.meta.url))]
  ): Layer.Layer<Reader | Store, never, Services | Store> => Layer.scopedContext(make(args))
}
