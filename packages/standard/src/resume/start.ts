import { constants } from "node:os"
import { Host, messageOf } from "@hookline/core"
import spawn from "cross-spawn"
import * as Effect from "effect/Effect"
import { ResumeError } from "./errors.ts"
import type { ResumePlan } from "./plan.ts"

/** The terminal sends these to the agent too, which decides what they mean. */
const leftToAgent = ["SIGINT", "SIGQUIT"] as const
const passedOn = ["SIGTERM", "SIGHUP"] as const

/**
 * Runs a plan's agent on this process's terminal, and gives its exit code as a shell would. It cannot be interrupted,
 * since the agent would be left to share the terminal with the shell.
 */
export const startAgent = ({ command, folder, obstacles }: ResumePlan): Effect.Effect<number, ResumeError, Host> =>
  Effect.gen(function* () {
    if (obstacles.length > 0) return yield* new ResumeError({ message: obstacles.join("\n") })
    const [{ which, env, path }, [name = "", ...args]] = [yield* Host, command]
    // Found from here, so that no file in the session's folder can stand in for it.
    const program = path.resolve((yield* which(name)) ?? name)
    const failure = (cause: unknown) => new ResumeError({ message: `${program} did not start: ${messageOf(cause)}` })
    // Some agents believe `PWD` more than their real folder.
    const options = { cwd: folder, env: { ...env, ...(folder && { PWD: folder }) }, stdio: "inherit" } as const
    const child = yield* Effect.try({ try: () => spawn(program, args, options), catch: failure })
    const listeners = [
      ...leftToAgent.map((signal) => [signal, () => {}] as const),
      ...passedOn.map((signal) => [signal, () => child.kill(signal)] as const)
    ]
    for (const [signal, listener] of listeners) process.on(signal, listener)
    return yield* Effect.async<number, ResumeError>((resume) => {
      child.on("error", (cause) => resume(failure(cause)))
      child.on("exit", (code, signal) => resume(Effect.succeed(signal ? 128 + constants.signals[signal] : (code ?? 1))))
    }).pipe(Effect.ensuring(Effect.sync(() => listeners.map(([signal, listener]) => process.off(signal, listener)))))
  }).pipe(Effect.uninterruptible)
