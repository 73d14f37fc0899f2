import * as Effect from "effect/Effect"
import { Host } from "../host.ts"
import { fieldsOf } from "../input/values.ts"
import { defineInstaller, type InstallerDefinition } from "../install/define-installer.ts"
import type { Finding, HookCommand, InstallerService } from "../installer.ts"

/** An agent that speaks the dialect: its events, and what its entries need. */
export interface GroupsDefinition extends Omit<InstallerDefinition, "contents"> {
  readonly events: ReadonlyArray<string>
  /** A handler's fields beside `type`. By default they are the plain `command`, and `timeout` in seconds. */
  readonly handler?: (command: HookCommand, event: string) => object
  /** By event, for those that should not always fire. */
  readonly matchers?: Readonly<Record<string, string>>
  /** Its files are hookline's alone, so each is written whole. */
  readonly isOwned?: boolean
}

const plainHandler = ({ text, timeoutSeconds }: HookCommand): object => ({ command: text, timeout: timeoutSeconds })

/** An event's list item that holds one command. */
export const groupOf = (command: HookCommand, handler: object = plainHandler(command)): object => ({
  hooks: [{ type: "command", ...handler }]
})

/**
 * A command for an agent that pastes variables into its settings, where a quote in one would break it. Each `$` lies
 * within single quotes, where an empty pair after it hides it. Windows runs PowerShell.
 */
export const unexpanded = ({ text, powershellSafe }: HookCommand): string =>
  powershellSafe ?? text.replace(/\$(?=[A-Za-z_{])/g, "$&''")

/** Something that stops hooks from running, and what to do about it. */
export const problem = (message: string, fix: string): Finding => ({ level: "problem", message, fix })

/** A problem if the first of some JSON files to have a top-level key has it set to true, which switches hooks off. */
export const switchedOffBy = (
  key: string,
  paths: ReadonlyArray<string>
): Effect.Effect<ReadonlyArray<Finding>, never, Host> =>
  Effect.gen(function* () {
    const { readJson } = yield* Host
    for (const path of paths) {
      const value = fieldsOf(yield* readJson(path))[key]
      if (value === true) return [problem(`${path} switches hooks off.`, `Remove "${key}" from it.`)]
      if (value === false) break
    }
    return []
  })

/** An Installer that appends one group with one command to `hooks.<event>`, for each event. */
export const installer = ({
  events,
  handler = plainHandler,
  matchers,
  isOwned,
  ...own
}: GroupsDefinition): InstallerService =>
  defineInstaller({
    ...own,
    contents: ({ command }) => {
      const groups = events.map((event) => {
        const matcher = matchers?.[event] && { matcher: matchers[event] }
        return [event, { ...matcher, ...groupOf(command(event), handler(command(event), event)) }] as const
      })
      if (!isOwned) return groups.map(([event, value]) => ({ at: ["hooks", event], value }))
      const hooks = Object.fromEntries(groups.map(([event, group]) => [event, [group]]))
      return `${JSON.stringify({ hooks }, null, 2)}\n`
    }
  })
