import type { FileSystem } from "@effect/platform/FileSystem"
import * as Effect from "effect/Effect"
import { unlessThrown } from "../attempt.ts"
import { readOptional } from "../files.ts"
import type { Host } from "../host.ts"
import { decodeText } from "../input/text.ts"
import type { Finding, SettingsFile } from "../installer.ts"
import { onlyRecords } from "./command.ts"
import { installedCommands } from "./contents.ts"
import { type Installable, type Site, settingsFiles } from "./installation.ts"
import { asManaged, managedSite } from "./managed.ts"

/** A file that holds hookline's hooks, with their commands. */
export interface FileWithHooks {
  readonly path: string
  readonly commands: ReadonlyArray<string>
}

/** Whether a file's hooks were installed with `--record-only`. */
export const isRecordOnly = ({ commands }: FileWithHooks): boolean => commands.some(onlyRecords)

/** What is installed for one agent in one place. */
export interface InstallStatus {
  readonly files: ReadonlyArray<FileWithHooks>
  readonly findings: ReadonlyArray<Finding>
}

const inspect = (file: SettingsFile): Effect.Effect<InstallStatus, never, FileSystem> =>
  Effect.gen(function* () {
    const { path } = file
    const bytes = yield* readOptional(path)
    const commands = yield* installedCommands(file, bytes)
    if (!bytes || commands.length === 0) return { files: [], findings: [] }
    const isIgnored = file.format === "json" && unlessThrown(() => JSON.parse(decodeText(bytes))) === undefined
    const ignored: Finding = {
      level: "problem",
      message: `${path} has comments or a trailing comma, so the agent ignores the whole file.`,
      fix: "Make it plain JSON.",
      voidsFile: true
    }
    return { files: [{ path, commands }], findings: isIgnored ? [ignored] : [] }
  }).pipe(
    Effect.catchAll(({ path, reason }) =>
      Effect.succeed<InstallStatus>({
        files: [],
        findings: [{ level: "problem", message: `${path} ${reason}.`, fix: "Correct the file." }]
      })
    )
  )

/**
 * Reads an agent's settings, and asks its installer what stands in the way of the hooks found there. Hooks call this
 * too, so it never asks the agent for its `version`.
 */
export const installStatus = (
  agent: Installable,
  site: Site,
  version?: string
): Effect.Effect<InstallStatus, never, FileSystem | Host> =>
  Effect.gen(function* () {
    const inspected = yield* Effect.forEach(yield* settingsFiles(agent, site), inspect)
    const files = inspected.flatMap((status) => status.files)
    const own = files.length > 0 && agent.installer.check ? yield* agent.installer.check(site, version) : []
    return { files, findings: [...inspected.flatMap((status) => status.findings), ...own] }
  })

/** The same for the settings that an administrator manages. */
export const managedStatus = (
  agent: Installable,
  home: string,
  version?: string
): Effect.Effect<InstallStatus, never, FileSystem | Host> => {
  const managed = asManaged(agent)
  return managed ? installStatus(managed, managedSite(home), version) : Effect.succeed({ files: [], findings: [] })
}
