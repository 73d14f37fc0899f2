// Not in `install/`, because `../assets` must lead to the same file from here and from a bundle.
import { fileURLToPath } from "node:url"
import * as Effect from "effect/Effect"
import { FileError } from "./errors.ts"
import { Host, type HostService } from "./host.ts"
import { hookTimeoutSeconds, type InstallerService, type InstallRequest, type Place } from "./installer.ts"

/** Where an agent looks for a module, and what belongs in it. The rest is an Installer's own. */
export interface ModuleInstallerDefinition extends Omit<InstallerService, "files" | "plan" | "managed"> {
  readonly path: (host: HostService, place: Place) => string
  /** The module's source. Its import of `@hookline/core/hook-commands.js` is replaced by that file's text. */
  readonly template: () => URL
  /** The events that it may send. */
  readonly events: () => ReadonlyArray<string>
  /** Further values for it to find in `settings`. */
  readonly settings?: Readonly<Record<string, unknown>>
}

const readAsset = (url: URL): Effect.Effect<string, FileError, Host> =>
  Effect.gen(function* () {
    const path = fileURLToPath(url)
    const text = yield* (yield* Host).readText(path)
    return text || (yield* new FileError({ path, reason: "is missing", fix: "Install hookline again." }))
  })

const commandsFor = (request: InstallRequest, events: ReadonlyArray<string>, platform: NodeJS.Platform) =>
  Object.fromEntries(
    events.map((event) => {
      const { text, argv, timeoutSeconds } = request.command(event)
      const raised = timeoutSeconds > hookTimeoutSeconds && { deadlineMs: timeoutSeconds * 1000 }
      return [event, { text, ...(platform === "win32" && { argv }), ...raised }]
    })
  )

/** Builds the Installer of an agent that has no command hooks, but loads a module, which can run the commands. */
export const defineModuleInstaller = (definition: ModuleInstallerDefinition): InstallerService => {
  const { path, template, events, settings: more, ...own } = definition
  const fileAt = (host: HostService, place: Place) => ({ path: path(host, place), format: "owned" }) as const
  return {
    ...own,
    files: (place) => Effect.map(Host, (host) => [fileAt(host, place)]),
    plan: (request) =>
      Effect.gen(function* () {
        const host = yield* Host
        const commands = commandsFor(request, events(), host.platform)
        const settings = JSON.stringify({ deadlineMs: hookTimeoutSeconds * 1000, ...more, commands }, null, 2)
        const shared = (yield* readAsset(new URL("../assets/hook-commands.js", import.meta.url)))
          .trimEnd()
          .replace(/^(\/\/.*\r?\n)+|^export /gm, "")
          .replace(/^const settings = .*$/m, () => `const settings = ${settings}`)
        const content = (yield* readAsset(template())).replace(/^import .*\/hook-commands\.js"$/m, () => shared)
        return [{ file: fileAt(host, request), content }]
      })
  }
}
