import { Registry } from "@hookline/core"
import { drainInBackground, ImportThreads, Progress, serveReader } from "@hookline/record"
import { bundledAgents, bundledPlugins, Hookline } from "@hookline/standard"
import * as Cause from "effect/Cause"
import * as Effect from "effect/Effect"
import * as Exit from "effect/Exit"
import * as Runtime from "effect/Runtime"
import * as RuntimeFlags from "effect/RuntimeFlags"
import { core, importThread, script } from "./bundle.ts"
import { say, warn } from "./output/print.ts"
import { progressBar } from "./output/progress.ts"
import { program } from "./program.ts"
import { runProgram } from "./run.ts"

const args = process.argv.slice(2)

/** A broken plugin must not stand in the way of its own removal. */
const isWithoutPlugins = /^(--version|-v|config|daemon|plugins (add|remove|new|test))( |$)/.test(args.join(" "))
const namesFailures = args[0] === "doctor" || args[0] === "plugins"
/** These need no more of an added agent than its name, unless its hooks wait in the spool. */
const agentsAside =
  /^(--drain|--help|-h|stats|activity|list|sessions|show|search|usage|team|export|paths|inspect|similar|trust|pause|allow|token|flush)?$/.test(
    args[0] ?? ""
  )
/** Nor do they read any history or start any agent. */
const withoutSources = (home: string) => bundledPlugins(home).map(({ source, runner, ...rest }) => rest)
const services = Hookline.layer({
  plugins: agentsAside ? withoutSources : undefined,
  outside: !isWithoutPlugins && { core, script, agentsAside, onFault: warn }
})

const main =
  args[0] === "--drain"
    ? Effect.as(drainInBackground(script), 0)
    : Effect.flatMap(Registry, (registry) => {
        if (!namesFailures) for (const { message } of registry.failures) warn(`A plugin did not load: ${message}`)
        return runProgram(program(registry, args.includes("--completions") ? undefined : args[0]), args).pipe(
          Effect.provideService(Progress, progressBar),
          Effect.provideService(ImportThreads, { script: importThread, plugins: bundledAgents.map(({ id }) => id) })
        )
      })

const run = () => {
  // A failed write is handled where it is made.
  for (const stream of [process.stdout, process.stderr]) stream.on("error", () => {})

  // Nothing reads Effect's own metrics or spans, which every fiber and every SQL statement would pay for.
  const runFork = Runtime.runFork(Runtime.disableRuntimeFlag(Runtime.defaultRuntime, RuntimeFlags.RuntimeMetrics))
  const fiber = Effect.provide(main, services).pipe(
    Effect.tapDefect((cause) => say(Cause.pretty(cause))),
    Effect.withTracerEnabled(false),
    runFork
  )
  fiber.addObserver((exit) => process.exit(process.exitCode ?? Exit.getOrElse(exit, () => 1)))

  for (const [signal, code] of Object.entries({ SIGINT: 130, SIGTERM: 143 })) {
    process.once(signal, () => {
      process.exitCode = code
      fiber.unsafeInterruptAsFork(fiber.id())
    })
  }
}

if (args[0] === "--read") serveReader()
else run()
