import fs from "node:fs"
import type { Writable } from "node:stream"
import { parseArgs } from "node:util"
import { type Host, messageOf, Registry, type Reply, textReply } from "@hookline/core"
import * as Effect from "effect/Effect"
import * as FiberRef from "effect/FiberRef"
import type * as Layer from "effect/Layer"
import * as Option from "effect/Option"
import { hasProperty, isString } from "effect/Predicate"
import * as Runtime from "effect/Runtime"
import { startDaemon } from "./daemon/control.ts"
import { serveDaemon } from "./daemon/serve.ts"
import { answerLauncher } from "./decide/answer.ts"
import type { DecideContext } from "./decide/guards.ts"
import { refreshLauncher } from "./deploy.ts"
import { logError } from "./error-log.ts"
import { mayGuard, OutsidePlugins } from "./plugins/outside.ts"
import { readInput, runHook } from "./run-hook.ts"

/** What a program that answers hooks is made of. */
export interface HookProgramOptions {
  readonly services: Layer.Layer<DecideContext | Host>
  /** This program's entry point. It must also answer to `--drain`. */
  readonly script: string
  readonly build: string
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
const { readFileSync, writeSync } = fs

/** A pipe may take only a part at a time, and a reader that has left takes nothing. */
const writeAll = (descriptor: number, text: string): void => {
  for (let rest = Buffer.from(text); rest.length > 0; ) {
    try {
      rest = rest.subarray(writeSync(descriptor, rest))
    } catch (error) {
      if (!hasProperty(error, "code") || error.code !== "EAGAIN") return
    }
  }
}

const finish = ({ stdout, stderr, exitCode }: Reply): Effect.Effect<never> =>
  Effect.sync(() => {
    writeAll(1, stdout)
    writeAll(2, stderr)
    return process.exit(exitCode)
  })

/** Lenient, since exit 2 for a bad flag would be a denial. */
const hook = (args: ReadonlyArray<string>, script: string) =>
  Effect.gen(function* () {
    const options = { event: { type: "string" }, "record-only": { type: "boolean" } } as const
    const { values, positionals } = parseArgs({ args: [...args], options, strict: false, allowPositionals: true })
    const agents = (yield* Registry).translators.map(({ agent }) => agent)
    const agent = positionals.find((word) => agents.includes(word)) ?? positionals[0] ?? ""
    const event = isString(values.event) ? values.event : undefined
    const payload = yield* readInput(process.stdin)
    const reply = yield* runHook({ agent, event, recordOnly: values["record-only"] === true, payload, script })
    return agents.includes(agent)
      ? reply
      : { ...reply, stderr: `hookline: name an agent, one of ${agents.join(", ")}.` }
  })

const line = (text: string): string => text && `${text}\n`

/**
 * Runs this process as a hook (`hook ID`), as the launcher's fallback (`--decide`) or as the daemon (`--daemon`).
 * Nothing that a plugin prints, throws or leaves running can reach the agent.
 */
export const runHookProgram = ({ services, script, build }: HookProgramOptions): void => {
  const [mode, ...args] = process.argv.slice(2)
  reserveOutput()

  const program = Effect.gen(function* () {
    const run = Runtime.runFork(yield* Effect.runtime<DecideContext>())
    const { all: plugins } = yield* OutsidePlugins
    // Loading outside plugins sets a handler that names the culprit.
    if (plugins.length === 0) process.on("uncaughtException", (error) => run(logError(`Uncaught: ${messageOf(error)}`)))
    if (mode === "--daemon") return yield* Effect.zipRight(serveDaemon({ build, script }), finish(textReply("")))
    if (mode === "--decide") {
      const answer = yield* answerLauncher(readFileSync(0))
      if (args.includes("--refresh")) yield* refreshLauncher(build)
      const isNeeded = mayGuard(plugins) || !args.includes("--no-policy")
      if (isNeeded && args.includes("--start-daemon")) yield* startDaemon(script)
      return yield* finish(textReply(answer))
    }
    const reply = yield* hook(args, script)
    return yield* finish({ ...reply, stdout: line(reply.stdout), stderr: line(reply.stderr) })
  })
  program.pipe(
    Effect.provide(services),
    // A plugin may bring another 3.x of Effect, which would otherwise be logged.
    Effect.locally(FiberRef.versionMismatchErrorLogLevel, Option.none()),
    Effect.runFork
  )
}
