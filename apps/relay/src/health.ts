import { execFile } from "node:child_process"
import { Host, Registry } from "@hookline/core"
import { Home, type Services } from "@hookline/home"
import { agentsOf, examine, HealthReport, toReport } from "@hookline/standard"
import { Store } from "@hookline/store"
import * as Duration from "effect/Duration"
import * as Effect from "effect/Effect"
import * as Schema from "effect/Schema"
import { Unavailable, unavailable } from "./errors.ts"
import { isShared, Options } from "./options.ts"
import { Upkeep } from "./upkeep.ts"

type Check = Effect.Effect<HealthReport, Unavailable, Services | Store>

const problem = (message: string) => ({ level: "problem" as const, message })

/** A team's agents are on other machines, so all that is known of them is when they were last heard from. */
const lastHeard = (drainNow: Effect.Effect<void, Unavailable>): Check =>
  Effect.gen(function* () {
    const [store, { plugins, failures }] = yield* Effect.all([Store, Registry])
    const stuck = yield* Effect.match(drainNow, { onSuccess: () => [], onFailure: ({ message }) => [problem(message)] })
    const agents = yield* Effect.forEach(agentsOf(plugins), ({ id, name }) =>
      Effect.map(store.lastHookEvent(id), (last) => {
        const lastEvent = last && { type: last.type, time: last.time }
        return { id, name, found: last !== undefined, files: [], mcpFiles: [], lastEvent, findings: [] }
      })
    )
    const findings = [...stuck, ...failures.map(({ message }) => problem(`A plugin did not load: ${message}`))]
    return toReport({ home: "", findings, agents })
  }).pipe(Effect.mapError(unavailable))

const examineHere: Check = Effect.flatMap(Registry, ({ plugins }) => Effect.map(examine(agentsOf(plugins)), toReport))

/** A new process sees the plugins and the store as they are now, and keeps no hook or query waiting. */
const askDoctor = (args: ReadonlyArray<string>): Check =>
  Effect.gen(function* () {
    const env = { ...(yield* Host).env, HOOKLINE_HOME: (yield* Home).root }
    // Its exit code says only whether it found a problem.
    const { stdout, why } = yield* Effect.async<{ stdout: string; why: string }>((resume, signal) => {
      execFile(process.execPath, args, { env, signal, timeout: 300_000, windowsHide: true }, (error, stdout, stderr) =>
        resume(Effect.succeed({ stdout, why: stderr.trim() || (error?.message ?? "") }))
      )
    })
    return yield* Effect.mapError(
      Schema.decode(Schema.parseJson(HealthReport))(stdout),
      () => new Unavailable({ message: `\`hookline doctor\` could not finish. ${why}` })
    )
  })

/** Makes the check behind `/v1/health`. It starts programs, so callers share the run that is under way. */
export const makeHealthCheck: Effect.Effect<Check, never, Options | Services | Store | Upkeep> = Effect.gen(
  function* () {
    const [options, { drainNow }] = [yield* Options, yield* Upkeep]
    if (isShared(options)) return lastHeard(drainNow)
    const check = Effect.zipRight(Effect.ignore(drainNow), options.doctor ? askDoctor(options.doctor) : examineHere)
    const [shared, forget] = yield* Effect.cachedInvalidateWithTTL(Effect.uninterruptible(check), Duration.infinity)
    return Effect.ensuring(shared, forget)
  }
)
