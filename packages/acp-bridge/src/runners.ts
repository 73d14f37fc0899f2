import { basename } from "node:path"
import { text } from "node:stream/consumers"
import { Host, type LoadedPlugin, type RunnerService } from "@hookline/core"
import * as Effect from "effect/Effect"
import * as Option from "effect/Option"
import type { AgentIdentity } from "./errors.ts"
import { type CommandLine, startChild } from "./process.ts"

/** A Runner's program on `PATH`, or else its usual name, which fails with the advice to install it. */
export const programOf = ({ programs }: RunnerService): Effect.Effect<string, never, Host> =>
  Effect.flatMap(Host, (host) =>
    Effect.map(Effect.forEach(programs, host.which), (found) => found.find(Boolean) ?? programs[0] ?? "")
  )

/** Asks for help, not for a session: a version without ACP would take the word for a prompt. */
export const speaksAcp = (program: string, { acp }: RunnerService, env?: CommandLine["env"]): Effect.Effect<boolean> =>
  Effect.gen(function* () {
    if (!acp) return false
    const child = yield* startChild({ program, args: [...acp, "--help"], env })
    child.stdin.end()
    const help = yield* Effect.timeoutOption(
      Effect.tryPromise(() => text(child.stdout)),
      "15 seconds"
    )
    return Option.exists(help, (printed) => /\bacp\b|agent client protocol/i.test(printed))
  }).pipe(
    Effect.scoped,
    Effect.orElseSucceed(() => false)
  )

const nameOf = (word: string): string =>
  basename(word.replaceAll("\\", "/")).replace(/(\.(exe|cmd|[cm]?js)|@[^@]+)$/i, "")

/** Whose command this is, so that what its hooks also see counts once. It may stand behind `npx`, `node` or `env`. */
export const identify = (plugins: ReadonlyArray<LoadedPlugin>, { program, args }: CommandLine): AgentIdentity => {
  const isBehind = /^(npx|bunx|pnpm|node|env)$/.test(nameOf(program))
  const names = (isBehind ? args.filter((word) => !word.startsWith("-") && !word.includes("=")) : [program]).map(nameOf)
  // A name as plain as `agent` counts only as the program itself.
  const owns = ({ id, runner }: LoadedPlugin) =>
    names.some(
      (name) =>
        runner?.programs.slice(0, isBehind ? 1 : undefined).includes(name) || (runner && name.startsWith(`${id}-`))
    )
  const plugin = plugins.find(owns)
  return plugin ? { agent: plugin.id, runner: plugin.runner } : { agent: names[0] ?? nameOf(program) }
}
