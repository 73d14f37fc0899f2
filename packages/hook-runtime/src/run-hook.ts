import { randomUUID } from "node:crypto"
import { join } from "node:path"
import { FileSystem } from "@effect/platform/FileSystem"
import { Host, messageOf, Registry, type Reply } from "@hookline/core"
import { textReply } from "@hookline/core/adapter"
import { hookTimeoutSeconds } from "@hookline/core/install"
import { unlessThrown } from "@hookline/core/support"
import { Home, logError } from "@hookline/home"
import * as Cause from "effect/Cause"
import * as Effect from "effect/Effect"
import { startInBackground } from "./background.ts"
import { type Asking, decideRecord } from "./decide/answer.ts"
import { Decider } from "./decide/decider.ts"
import type { DecideContext } from "./decide/guards.ts"
import type { Commands, Ruling } from "./decide/request.ts"
import { ensureHome } from "./deploy.ts"
import { isDrainDue } from "./drain-due.ts"
import { envelopeVariables } from "./launcher.ts"
import { bootMark } from "./processes.ts"
import { encodeHeader, encodeTrailer } from "./spool/encode.ts"

/** One hook, as its command line and stdin gave it. */
export interface HookInvocation {
  readonly agent: string
  readonly event?: string | undefined
  readonly recordOnly?: boolean | undefined
  /** How long the agent waits, where its hook was installed with a longer timeout. */
  readonly waitSeconds?: number | undefined
  readonly payload: Uint8Array
  /** Its record in the spool, if that has been started already. */
  readonly record?: { readonly path: string; readonly bytes: Uint8Array } | undefined
  /** The bundle's entry point, to start a drain with. */
  readonly script: string
  /** By default, this process decides with the plugins that it has loaded. */
  readonly decide?: (asking: Asking) => Effect.Effect<Ruling, never, DecideContext>
  /** The variables that outside plugins' translators want, once that is known. */
  readonly moreVariables?: () => ReadonlyArray<string>
}

/** Loaded late, since most hooks run no command. */
export const loadCommands: Effect.Effect<typeof import("./run/serve.ts")> = Effect.promise(
  () => import("./run/serve.ts")
)

const decideHere = (asking: Asking) => Effect.provide(decideRecord(asking), Decider.layer())

/** All that the launcher does, in Node: spool first, then decide. It gives a reply whatever goes wrong. */
export const runHook = (hook: HookInvocation): Effect.Effect<Reply, never, DecideContext> =>
  Effect.gen(function* () {
    const fs = yield* FileSystem
    const { spool } = yield* Home
    const { env: all } = yield* Host
    const { translators } = yield* Registry
    const { agent, event, payload, decide = decideHere, moreVariables = () => [] } = hook
    const translator = translators.find((candidate) => candidate.agent === agent)
    const neutral: Ruling = { reply: textReply(translator?.neutral ?? "") }
    const logged = <A, E, R>(step: Effect.Effect<A, E, R>, otherwise: A) =>
      Effect.catchAllCause(step, (cause) =>
        Effect.as(logError(`${agent} hook: ${messageOf(Cause.squash(cause))}`), otherwise)
      )

    // The folder may have been deleted.
    const cwd = unlessThrown(() => process.cwd())
    // On Windows the parent is mostly a shell, whose id is soon used again. It could be taken for the agent's.
    const parents = process.platform === "win32" ? "-" : String(process.ppid)
    const header = { agent, event, cwd, nonce: randomUUID(), parents, boot: bootMark() }
    const recordWith = (names: ReadonlyArray<string>) =>
      Buffer.concat([
        encodeHeader({ ...header, env: Object.fromEntries(names.map((name) => [name, all[name]])) }),
        payload
      ])
    const path = hook.record?.path ?? join(spool, `${all.HOOKLINE_PROBE ?? process.pid}.${header.nonce}`)
    const write = (bytes: Uint8Array, flag: "a" | "w") =>
      logged(fs.writeFile(path, bytes, { flag, mode: 0o600 }), undefined)
    const variables = envelopeVariables(translators)
    const bytes = hook.record?.bytes ?? recordWith(variables)
    yield* logged(Effect.asVoid(ensureHome), undefined)
    if (!hook.record) yield* write(bytes, "a")
    const decideWith = (commands?: Commands) => logged(decide({ bytes, isInherited: true, commands }), neutral)
    const first = hook.recordOnly ? neutral : yield* decideWith()
    if (!hook.record && moreVariables().some((name) => all[name] && !variables.includes(name)))
      yield* write(recordWith(moreVariables()), "w")
    const { script, waitSeconds = hookTimeoutSeconds } = hook
    // `doctor`'s test is no real event.
    const { reply, verdict } = yield* first.plans && !all.HOOKLINE_PROBE
      ? Effect.flatMap(loadCommands, ({ serveCommands }) =>
          serveCommands(first, { path, bytes }, { decide: decideWith, script, waitSeconds })
        )
      : Effect.as(write(encodeTrailer(first.verdict && JSON.stringify(first.verdict)), "a"), first)

    if (!all.HOOKLINE_PROBE && (yield* isDrainDue(translator, hook, verdict)))
      yield* startInBackground([script, "--drain"])
    return reply
  })
