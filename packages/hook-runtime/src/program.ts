import fs from "node:fs"
import type { Writable } from "node:stream"
import { parseArgs } from "node:util"
import { messageOf, Registry, type Reply } from "@hookline/core"
import { limits, textReply } from "@hookline/core/adapter"
import { uptimeMs } from "@hookline/core/support"
import { logError } from "@hookline/home"
import { endWithParent } from "@hookline/plugin-host"
import * as Effect from "effect/Effect"
import * as FiberRef from "effect/FiberRef"
import * as Layer from "effect/Layer"
import * as Option from "effect/Option"
import { isString } from "effect/Predicate"
import * as Runtime from "effect/Runtime"
import { startDaemon } from "./daemon/control.ts"
import { serveDaemon } from "./daemon/serve.ts"
import { type Asking, decideRecord, toAnswer } from "./decide/answer.ts"
import { type Apart, makeApart, serveApart } from "./decide/apart.ts"
import { Decider } from "./decide/decider.ts"
import type { DecideContext } from "./decide/guards.ts"
import type { Commands } from "./decide/request.ts"
import { refreshLauncher } from "./deploy.ts"
import type { Unanswered } from "./pipe/client.ts"
import { restoreMask, restoreVariables } from "./run/environment.ts"
import { loadCommands, runHook } from "./run-hook.ts"
import { exitWith, inLines, readInput } from "./stdio.ts"

/** What a program that answers hooks is made of. */
export interface HookProgramOptions {
  /** With outside plugins, or with the bundled ones alone. */
  readonly services: (withOutside: boolean) => Layer.Layer<DecideContext>
  /** This program's entry point. It must also answer to `--drain`. */
  readonly script: string
  readonly build: string
  /** For a hook that tried the daemon first, as installed ones do on Windows. */
  readonly unanswered?: Unanswered | undefined
}

/**
 * Keeps stdout and stderr for the reply alone: a plugin that asks for either gets a stream that drops everything.
 * That also spares every hook the making of the real ones.
 */
const reserveOutput = (): void => {
  for (const name of ["stdout", "stderr"]) {
    let stream: Writable | undefined
    const get = () => {
      stream ??= new (process.getBuiltinModule("node:stream").Writable)({ write: (_chunk, _encoding, done) => done() })
      return stream
    }
    Object.defineProperty(process, name, { get })
  }
}

/** Taken now, since plugins get another. */
const { readFileSync } = fs

const finish = (reply: Reply): Effect.Effect<never> => Effect.sync(() => exitWith(reply))

/** From the start of the process, and below the time that the launcher gives it. */
const patienceMs = 5800

/** Commands may have taken minutes, so deciding again has a time of its own. */
const again = (): number => uptimeMs() + patienceMs

/** With no daemon to fall back on, plugins that have changed this moment are left out. */
const decideOnce = ({ decide }: Apart, asking: Asking, patience: number) =>
  Effect.flatMap(decide(asking, { totalMs: patience - uptimeMs() }), (ruling) =>
    typeof ruling === "string"
      ? decideRecord({ ...asking, failure: "The plugins changed while they were loaded" })
      : Effect.succeed(ruling)
  )

/** Lenient, since exit 2 for a bad flag would be a denial. */
const hook = (args: ReadonlyArray<string>, { script, unanswered }: HookProgramOptions, apart?: Apart) =>
  Effect.gen(function* () {
    const options = { event: { type: "string" }, wait: { type: "string" }, "record-only": { type: "boolean" } } as const
    const { values, positionals } = parseArgs({ args: [...args], options, strict: false, allowPositionals: true })
    restoreVariables()
    const agents = (yield* Registry).translators.map(({ agent }) => agent)
    const agent = positionals.find((word) => agents.includes(word)) ?? positionals[0] ?? ""
    const services = yield* Effect.context<Decider>()
    const reply = yield* runHook({
      ...{ agent, script, recordOnly: values["record-only"] === true },
      event: isString(values.event) ? values.event : undefined,
      waitSeconds: Number(values.wait) || undefined,
      payload: unanswered?.payload ?? (yield* Effect.promise(() => readInput(process.stdin, 2 * limits.bytes))),
      record: unanswered?.record,
      ...(apart && {
        decide: (asking) =>
          Effect.provide(decideOnce(apart, asking, asking.commands ? again() : 2 * patienceMs), services),
        moreVariables: () => apart.loaded()?.variables ?? []
      })
    })
    const stderr = agents.includes(agent) ? reply.stderr : `hookline: name an agent, one of ${agents.join(", ")}.`
    // `doctor`'s test has too few variables for a daemon.
    if (unanswered && !unanswered.hasDaemon && !process.env.HOOKLINE_PROBE) yield* startDaemon(script)
    return yield* finish(inLines({ ...reply, stderr }))
  })

const fallBack = (args: ReadonlyArray<string>, { script, build }: HookProgramOptions, apart: Apart) =>
  Effect.gen(function* () {
    const asking = { bytes: readFileSync(0) }
    const ruling = yield* args.includes("--alone") ? decideRecord(asking) : decideOnce(apart, asking, patienceMs)
    if (args.includes("--refresh") && !apart.hasPlugins) yield* refreshLauncher(build)
    const isNeeded = apart.loaded()?.mayGuard || !args.includes("--no-policy")
    if (isNeeded && args.includes("--start-daemon")) yield* startDaemon(script)
    return yield* finish(textReply(toAnswer(ruling)))
  })

/** The launcher starts this with the agent's environment, once a decision has said that commands must run. */
const runCommands = (args: ReadonlyArray<string>, script: string, apart: Apart) =>
  Effect.gen(function* () {
    const { runErrand, serveCommands } = yield* loadCommands
    restoreVariables()
    if (args[0] === "--detached") return yield* Effect.zipRight(runErrand(script), finish(textReply("")))
    const [wait, launcherPid, agentPid = "", path] = args
    restoreMask(agentPid)
    const bytes = readFileSync(0)
    const decide = (commands?: Commands) => decideOnce(apart, { bytes, isInherited: true, commands }, again())
    const hook = { decide, script, waitSeconds: Number(wait), launcherPid: Number(launcherPid) }
    return yield* finish(textReply(toAnswer(yield* serveCommands(yield* decide(), { path, bytes }, hook))))
  })

/**
 * Runs this process as a hook (`hook ID`), as the launcher's fallback (`--decide`), as the daemon (`--daemon`), to run
 * commands (`--run`) or as the plugins' process of any of those (`--plugins`).
 * Nothing that a plugin prints, throws or leaves running can reach the agent.
 */
export const runHookProgram = (options: HookProgramOptions): void => {
  const { script, build } = options
  const services = (withOutside: boolean) => Layer.provideMerge(Decider.layer(), options.services(withOutside))
  const [mode, ...args] = process.argv.slice(2)
  if (mode === "--plugins") endWithParent()
  reserveOutput()
  const stop = finish(textReply(""))

  const withPlugins = Effect.gen(function* () {
    if (args.includes("--refresh")) yield* refreshLauncher(build)
    return yield* Effect.zipRight(serveApart, stop)
  })

  const withoutPlugins = Effect.gen(function* () {
    const run = Runtime.runFork(yield* Effect.runtime<DecideContext>())
    const apart = yield* makeApart([script, "--plugins", ...args.filter((flag) => flag === "--refresh")])
    const isBundled = (yield* Registry).translators.some(({ agent }) => args.includes(agent))
    // Only its plugin can read an outside agent's hook. Loading plugins sets a handler that names the culprit.
    if (mode === "hook" && !isBundled && apart.hasPlugins)
      return yield* Effect.provide(hook(args, options), services(true))
    process.on("uncaughtException", (error) => run(logError(`Uncaught: ${messageOf(error)}`)))
    if (mode === "--daemon") return yield* Effect.zipRight(serveDaemon({ build, script, apart }), stop)
    if (mode === "--run") return yield* runCommands(args, script, apart)
    return yield* mode === "--decide" ? fallBack(args, options, apart) : hook(args, options, apart)
  })

  Effect.provide(mode === "--plugins" ? withPlugins : withoutPlugins, services(mode === "--plugins")).pipe(
    // A plugin may bring another 3.x of Effect, which would otherwise be logged.
    Effect.locally(FiberRef.versionMismatchErrorLogLevel, Option.none()),
    Effect.runFork
  )
}
