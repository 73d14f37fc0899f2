import type { FileSystem } from "@effect/platform/FileSystem"
import { Host, type LoadedPlugin, type RunnerService } from "@hookline/core"
import * as Effect from "effect/Effect"
import type { AcpError, AgentIdentity } from "./errors.ts"
import type { BridgeContext } from "./gate.ts"
import type { CommandLine } from "./process.ts"
import { type ProxyOptions, proxy } from "./proxy.ts"
import { programOf, speaksAcp } from "./runners.ts"
import { type BridgeOptions, serveHeadless } from "./serve/agent.ts"
import type { HeadlessAgent } from "./serve/turn.ts"

/** How an agent is started. */
export interface Launch extends AgentIdentity {
  readonly command: CommandLine
  /** Present if the command is a headless one, of which the bridge makes an ACP agent. */
  readonly bridge?: (BridgeOptions & Pick<HeadlessAgent, "headless" | "format">) | undefined
}

/** What the user may choose about how an agent is started. */
export interface LaunchOptions extends BridgeOptions {
  /** Arguments of the user's own. */
  readonly args?: ReadonlyArray<string>
  /** Runs it headless, if it can be, even though it speaks ACP. */
  readonly prefersHeadless?: boolean
}

/** An agent's own ACP where the installed version has it, and otherwise the headless bridge. */
export const launchOf = (
  { id: agent, runner, source }: Pick<LoadedPlugin, "id" | "source"> & { readonly runner: RunnerService },
  { args = [], prefersHeadless, ...bridge }: LaunchOptions
): Effect.Effect<Launch, never, Host> =>
  Effect.gen(function* () {
    const [program, headless, format] = [yield* programOf(runner), runner.headless, source?.formats[0]]
    const { env } = yield* Host
    return !headless || !format || (!prefersHeadless && (yield* speaksAcp(program, runner, env)))
      ? { agent, runner, command: { program, args: [...(runner.acp ?? []), ...args], env } }
      : { agent, runner, command: { program, args, env }, bridge: { ...bridge, headless, format } }
  })

/** Serves an agent to an editor, recorded and guarded, until one of them leaves. */
export const serve = (options: Launch & ProxyOptions): Effect.Effect<void, AcpError, BridgeContext | FileSystem> =>
  options.bridge ? serveHeadless({ ...options, ...options.bridge }) : proxy(options)
