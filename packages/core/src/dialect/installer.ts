import { defineInstaller, type InstallerDefinition } from "../install/define-installer.ts"
import type { HookCommand, InstallerService } from "../installer.ts"

/** An agent that speaks the dialect: its events, and what its entries need. */
export interface GroupsDefinition extends Omit<InstallerDefinition, "contents"> {
  readonly events: ReadonlyArray<string>
  /** A handler's fields beside `type`. By default they are the plain `command`, and `timeout` in seconds. */
  readonly handler?: (command: HookCommand, event: string) => object
  /** By event, for those that should not always fire. */
  readonly matchers?: Readonly<Record<string, string>>
}

const plainHandler = ({ text, timeoutSeconds }: HookCommand): object => ({ command: text, timeout: timeoutSeconds })

/** An Installer that appends one group with one command to `hooks.<event>`, for each event. */
export const installer = ({ events, handler = plainHandler, matchers, ...own }: GroupsDefinition): InstallerService =>
  defineInstaller({
    ...own,
    contents: ({ command }) =>
      events.map((event) => ({
        at: ["hooks", event],
        value: {
          ...(matchers?.[event] && { matcher: matchers[event] }),
          hooks: [{ type: "command", ...handler(command(event), event) }]
        }
      }))
  })
