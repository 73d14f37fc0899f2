import * as Effect from "effect/Effect"
import { Host, type HostService } from "../host.ts"
import type { InstallerService, InstallRequest, Place, SettingsEntry, SettingsFile } from "../installer.ts"

/** Finds an agent by one of some folders, or one of its programs on `PATH`. `detectInstalled` is not misled by a left-over folder. */
export const detectBy = (
  folders: (host: HostService) => ReadonlyArray<string>,
  programs: ReadonlyArray<string>
): Effect.Effect<boolean, never, Host> =>
  Effect.gen(function* () {
    const host = yield* Host
    if (yield* Effect.exists(folders(host), host.exists)) return true
    return yield* Effect.exists(programs, (program) => Effect.map(host.which(program), Boolean))
  })

/** Where an agent keeps its hooks, and what belongs there. The rest is an Installer's own. */
export interface InstallerDefinition extends Omit<InstallerService, "files" | "plan" | "managed"> {
  readonly file: (host: HostService, place: Place) => SettingsFile
  /** The file that an administrator manages, if the agent reads one. */
  readonly managedFile?: (host: HostService) => SettingsFile
  /** Entries among other people's, or the whole text of a file that is hookline's alone. */
  readonly contents: (request: InstallRequest) => ReadonlyArray<SettingsEntry> | string
}

/** Builds the Installer of an agent that has one file of hooks in each place. */
export const defineInstaller = ({ file, managedFile, contents, ...own }: InstallerDefinition): InstallerService => {
  const editOf = (target: SettingsFile, request: InstallRequest) => {
    const wanted = contents(request)
    return typeof wanted === "string" ? { file: target, content: wanted } : { file: target, entries: wanted }
  }
  return {
    ...own,
    files: (place) => Effect.map(Host, (host) => [file(host, place)]),
    plan: (request) => Effect.map(Host, (host) => [editOf(file(host, request), request)]),
    ...(managedFile && { managed: (request) => Effect.map(Host, (host) => editOf(managedFile(host), request)) })
  }
}
