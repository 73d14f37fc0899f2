import { spawn } from "node:child_process"
import * as Worker from "@effect/platform/Worker"
import * as NodeWorker from "@effect/platform-node/NodeWorker"
import { Host, messageOf, Registry } from "@hookline/core"
import { Home } from "@hookline/home"
import { Store, StoreError } from "@hookline/store"
import * as Effect from "effect/Effect"
import * as Fiber from "effect/Fiber"
import * as Layer from "effect/Layer"
import { isTagged } from "effect/Predicate"
import * as Redacted from "effect/Redacted"
import type * as Scope from "effect/Scope"
import * as Struct from "effect/Struct"
import { QueryError } from "./errors.ts"
import { type Failed, type Job, type Setup, setupVariable } from "./reader-jobs.ts"

/** Has another process do a job. */
export type Send = <A>(job: Job) => Effect.Effect<A, QueryError | StoreError>

/** A job that any process answers as soon as it is free. */
export const ping: Job = { part: undefined, member: "end", args: [] }

type Needs = Home | Host | Registry | Scope.Scope | Store

const start = (args: ReadonlyArray<string>, teamPolicy: string | undefined) =>
  Effect.gen(function* () {
    const [store, { root }, { env, home }, { plugins }] = yield* Effect.all([Store, Home, Host, Registry])
    const agents = plugins.flatMap(({ id, agent }) =>
      agent ? [[id, Struct.pick(agent, "name", "usageWindowHours")] as const] : []
    )
    const setup: Setup = { address: Redacted.value(store.address), root, home, agents, teamPolicy }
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

/** Starts a process, now or with its first job. It ends with the scope, and is started again if it dies. */
export const makeProcess = (
  args: ReadonlyArray<string>,
  does: "reads" | "writes" | "decides",
  when: "now" | "on demand",
  teamPolicy?: string
): Effect.Effect<Send, never, Needs> =>
  Effect.gen(function* () {
    const name = `The process that ${does === "decides" ? "decides large hooks" : `${does} the record`}`
    const hasNotStarted = new StoreError({ message: `${name} has not started.` })
    const hasEnded = new StoreError({ message: `${name} has ended. Try again, and restart the relay if this goes on.` })
    const wanted = yield* Effect.makeLatch(when === "now")
    // The last argument tells the processes apart in a list, and has one that decides load the plugins.
    const starting = yield* Effect.forkScoped(Effect.interruptible(wanted.whenOpen(start([...args, does], teamPolicy))))
    const worker = Effect.timeoutFail(Effect.interruptible(Effect.zipRight(wanted.open, Fiber.join(starting))), {
      duration: "30 seconds",
      onTimeout: () => hasNotStarted
    })
    return <A>(job: Job) =>
      Effect.mapBoth(
        Effect.flatMap(worker, (started) => started.executeEffect(job)),
        {
          onSuccess: (result) => result as A,
          onFailure: (error) => {
            if ("problem" in error) return new QueryError(error)
            return isTagged(error, "WorkerError") ? hasEnded : new StoreError({ message: messageOf(error) })
          }
        }
      )
  })
