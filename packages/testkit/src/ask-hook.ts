import { randomUUID } from "node:crypto"
import { join } from "node:path"
import { type Decision, describeTool, Host, type Plugin, PluginOptions } from "@hookline/core"
import { loadPlugin, toEvent } from "@hookline/core/adapter"
import { withTouches } from "@hookline/policy"
import * as Effect from "effect/Effect"
import { makeSandbox } from "./harness.ts"

/** A call to try: shell text, or a file tool's path. It is only read, never run. */
export type TriedCall = (
  | { readonly command: string }
  | { readonly kind: "read" | "edit" | "delete"; readonly path: string }
) & {
  /** The default is an empty scratch folder. */
  readonly cwd?: string
}

/** What a plugin's hook decides about a call, given these options and the policy's own `touches`. */
export const askHook = (
  plugin: Plugin,
  call: TriedCall,
  options: Readonly<Record<string, unknown>> = {}
): Promise<Decision> => {
  const { run, project, home } = makeSandbox()
  const { cwd = project } = call
  const [kind, input] =
    "command" in call ? (["shell", { command: call.command }] as const) : [call.kind, { path: call.path }]
  const event = toEvent(
    { type: "tool.requested", session: "example", cwd, tool: describeTool({ name: kind, kind, input, cwd }) },
    { agent: "example", via: "hook", receivedAt: new Date().toISOString(), identity: randomUUID() }
  )
  return Effect.gen(function* () {
    const { guard } = yield* loadPlugin(plugin)
    if (!guard) return yield* Effect.fail(new Error(`${plugin.id} has no hook`))
    return yield* guard.decide(event, withTouches(event, { project: cwd }, yield* Host, join(home, ".hookline")))
  }).pipe(Effect.provideService(PluginOptions, options), run)
}
