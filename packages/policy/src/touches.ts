// The policy's reading of a call, for plugins' hooks.
import type { Event, GuardContext, HostFacts, TouchedCommand, TouchedPath, Touches } from "@hookline/core"
import { isBlank } from "@hookline/core/adapter"
import { commandLine, shownPath } from "./explain.ts"
import { type Call, callOf, type Step } from "./match/call.ts"
import { once } from "./memo.ts"
import { isComputed, readable } from "./shell/command.ts"
import { machineOf, placeOf, siteOf } from "./site.ts"

const pathKinds = ["read", "edit", "delete", "search"] as const

const whereabouts = ({ command }: Step) => (command?.remote || command?.contained ? { remote: true as const } : {})

const commandsOf = (step: Step): ReadonlyArray<TouchedCommand> => {
  const { command } = step
  if (!command?.program) return []
  const args = command.args.map(({ value }) => readable(value))
  return [{ program: readable(command.program), args, text: commandLine(command), ...whereabouts(step) }]
}

const pathsOf = (step: Step): ReadonlyArray<TouchedPath> =>
  step.targets().map(({ kind, path, recursive, glob }) => ({
    kind: pathKinds.find((known) => known === kind) ?? "other",
    path: shownPath(path),
    ...(recursive && { recursive }),
    ...(glob && { glob }),
    ...whereabouts(step)
  }))

const doubtIn = ({ command, targets, guessed }: Step): string | undefined => {
  if (guessed) return undefined
  if (command && isComputed(command.program)) return "the name of a program is only known once it runs"
  return targets().some(({ path }) => isComputed(path)) ? "a path is only known once it runs" : undefined
}

const touchesIn = (call: Call): Touches => {
  const { steps } = call.parts()
  const paths = [...new Map(steps.flatMap(pathsOf).map((one) => [JSON.stringify(one), one])).values()]
  // After the paths, since looking for them is what can run out of time.
  const opaque =
    call.opaque() ??
    steps.map(doubtIn).find(Boolean) ??
    (isBlank(call.event) ? "it has no command or path where hookline can find one" : undefined)
  return { commands: steps.flatMap(commandsOf), paths, ...(opaque && { opaque }) }
}

/** A guard's context with its `touches`, which reads the call when it is first asked, and only then. */
export const withTouches = (event: Event, context: GuardContext, host: HostFacts, home: string): GuardContext => ({
  ...context,
  touches: once(() => {
    const machine = machineOf(host, home)
    const site = siteOf(machine, event, context)
    return touchesIn(callOf(event, placeOf(machine, site, context), site.checkoutOf, context.opaque))
  })
})
