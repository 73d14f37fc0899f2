import { Registry, type RegistryService } from "@hookline/core"
import type { Services } from "@hookline/home"
import { Progress } from "@hookline/record"
import * as Cause from "effect/Cause"
import * as Effect from "effect/Effect"
import * as Exit from "effect/Exit"
import type * as Layer from "effect/Layer"
import * as Runtime from "effect/Runtime"
import * as RuntimeFlags from "effect/RuntimeFlags"
import type { CliCommand } from "./command.ts"
import { say, warn } from "./output/print.ts"
import { progressBar } from "./output/progress.ts"
import { runProgram } from "./run.ts"

/** Runs a command line with the program that has its command. */
export const runCommandLine = (
  program: (registry: RegistryService) => CliCommand,
  args: ReadonlyArray<string>
): Effect.Effect<number, never, Services> =>
  Effect.flatMap(Registry, (registry) => {
    const namesFailures = args[0] === "doctor" || args[0] === "plugins"
    if (!namesFailures) for (const { message } of registry.failures) warn(`A plugin did not load: ${message}`)
    return Effect.provideService(runProgram(program(registry), args), Progress, progressBar)
  })

/** Runs this process to its end, with the exit code that `main` gives. */
export const start = (main: Effect.Effect<number, unknown, Services>, services: Layer.Layer<Services>): void => {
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
