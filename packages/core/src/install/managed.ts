import { join } from "node:path"
import * as Effect from "effect/Effect"
import { PluginError } from "../errors.ts"
import { hashText } from "../hash.ts"
import { Host } from "../host.ts"
import type { InstallRequest, Place } from "../installer.ts"
import { hookCommand } from "./command.ts"
import type { Installable, Site } from "./installation.ts"

/** How to plan managed settings. */
export interface ManagedOptions {
  /** A folder that stands for `/`, to build a package for device management in. */
  readonly root?: string | undefined
  readonly recordOnly?: boolean | undefined
}

const onWindows =
  "on Windows a hook must name one user's Node and home, so managed settings cannot hold it. Run `hookline init` as each user."

/**
 * An agent whose installer edits the settings that an administrator manages, if it has any. Their commands name no
 * one's path: each finds the hookline home of whoever runs it. Use it with `managedSite`.
 */
export const asManaged = (
  { translator, installer }: Installable,
  { root, recordOnly }: ManagedOptions = {}
): Installable | undefined => {
  const { managed, detect, releases, checkManaged, outranking, harmless } = installer
  if (!managed) return undefined
  const { agent, neutral } = translator
  const commandFor = (place: Place | InstallRequest) => (event: string) => {
    const wait = "command" in place ? place.command(event).timeoutSeconds : undefined
    return hookCommand({ launcher: "" }, { agent, neutral, event, scope: "system", recordOnly, wait })
  }
  const editFor = (place: Place | InstallRequest) =>
    Effect.map(managed({ ...place, options: {}, command: commandFor(place) }), (edit) => ({
      ...edit,
      file: { ...edit.file, path: root === undefined ? edit.file.path : join(root, edit.file.path) }
    }))
  return {
    translator,
    installer: {
      detect,
      ...(harmless && { harmless }),
      // A package is for other machines, whose versions this one cannot tell.
      ...(releases && root === undefined && { releases }),
      ...(checkManaged && { check: (_, version) => checkManaged({ root, version }) }),
      ...(outranking && { outranking: ({ version }) => outranking({ root, version }) }),
      files: (place) => Effect.map(editFor(place), ({ file }) => [file]),
      plan: (request) =>
        Effect.flatMap(Host, ({ platform }) =>
          platform === "win32" ? new PluginError({ plugin: agent, reason: onWindows }) : Effect.all([editFor(request)])
        )
    }
  }
}

/** Managed files have backups of their own, so that a plain `uninstall` leaves them alone. */
export const managedSite = (home: string, root = "/"): Site => ({
  home: join(home, "installs", `system-${hashText(root).slice(0, 8)}`),
  scope: "user",
  project: home
})
