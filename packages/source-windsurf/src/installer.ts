import {
  type Finding,
  Host,
  type HostService,
  type InstallerService,
  type InstallRequest,
  type Place
} from "@hookline/core"
import { detectInstalled, ownerMark, type SettingsEntry } from "@hookline/core/install"
import * as Effect from "effect/Effect"
import { isRecord } from "effect/Predicate"
import { cascadeHooks } from "./cascade.ts"
import { devinHooks } from "./devin.ts"
import { cascadeFiles, cascadeFilesInEffect, cascadeSystemFile, devinFile, devinFolder, protects } from "./locations.ts"

const cascadeEntries = ({ command, scope }: InstallRequest): ReadonlyArray<SettingsEntry> =>
  Object.keys(cascadeHooks)
    // One of the two response events is enough.
    .filter((event) => event !== "post_cascade_response_with_transcript")
    .map((event) => {
      // Without `powershell`, a teammate's Windows would try to run the POSIX command.
      const { text, powershell = scope === "project" ? "exit 0" : undefined } = command(event)
      return { at: ["hooks", event], value: { command: text, powershell, show_output: false } }
    })

const devinEntries = ({ command, scope }: InstallRequest): ReadonlyArray<SettingsEntry> =>
  Object.keys(devinHooks).map((event) => ({
    // The project's file has no wrapper, and drops one without a message.
    at: scope === "user" ? ["hooks", event] : [event],
    value: {
      matcher: "",
      hooks: [{ type: "command", command: command(event).text, timeout: command(event).timeoutSeconds }]
    }
  }))

const unhookedFiles = (host: HostService, place: Place): Effect.Effect<ReadonlyArray<Finding>> =>
  Effect.gen(function* () {
    const files = [devinFile(host, place), ...(yield* cascadeFilesInEffect(host, place))]
    const unhooked = yield* Effect.filter(files, ({ path }) =>
      Effect.map(host.readText(path), (text) => !text?.includes(ownerMark))
    )
    return unhooked.map(({ path }) => ({
      level: "problem",
      message: `${path} is where the agent now looks, and has none of hookline's hooks.`,
      fix: `Run \`hookline init --source windsurf${place.scope === "project" ? " --project" : ""}\`.`
    }))
  })

const laterEvents = ["PreCompact", "PostCompact", "ContextInput"]

const foreignKeys = (host: HostService, place: Place): Effect.Effect<ReadonlyArray<Finding>> =>
  Effect.gen(function* () {
    const { path } = devinFile(host, place)
    const settings = yield* host.readJson(path)
    const events = isRecord(settings) && place.scope === "user" ? settings.hooks : settings
    return Object.keys(isRecord(events) ? events : {})
      .filter((key) => !Object.hasOwn(devinHooks, key) && !laterEvents.includes(key))
      .map((key) => ({
        level: "note",
        message: `${path} has the unknown event "${key}", for which some releases of Devin ignore the whole file.`,
        fix: "Correct or remove that key."
      }))
  })

/** Puts hooks into the files of both agents, since a machine may have either. */
export const installer: InstallerService = {
  protects,
  detect: detectInstalled({ programs: ["windsurf", "devin"], applications: ["Windsurf", "Devin"] }),
  files: (place) => Effect.map(Host, (host) => [devinFile(host, place), ...cascadeFiles(host, place)]),
  plan: (request) =>
    Effect.gen(function* () {
      const host = yield* Host
      const cascade = yield* cascadeFilesInEffect(host, request)
      return [
        { file: devinFile(host, request), entries: devinEntries(request) },
        ...cascade.map((file) => ({ file, entries: cascadeEntries(request) }))
      ]
    }),
  mcp: ({ scope, project }) =>
    Effect.gen(function* () {
      const host = yield* Host
      const cascade = host.path.join(host.home, ".codeium", "windsurf", "mcp_config.json")
      const devin = host.path.join(
        scope === "user" ? devinFolder(host) : host.path.join(project, ".devin"),
        "mcp_config.json"
      )
      // Only older releases of Cascade read the second.
      const paths = scope === "user" && (yield* host.exists(cascade)) ? [devin, cascade] : [devin]
      return paths.map((path) => ({ path, format: "json" }))
    }),
  borrowedFiles: (project) =>
    Effect.map(Host, ({ env, home, path }) =>
      // Only Devin Local sets this variable. Cascade runs no other agent's hooks.
      (env.DEVIN_PROJECT_DIR ? [home, project] : []).flatMap((folder) =>
        ["settings.json", "settings.local.json"].map((name) => path.join(folder, ".claude", name))
      )
    ),
  managed: (request) =>
    Effect.flatMap(Host, (host) =>
      Effect.map(cascadeSystemFile(host), (file) => ({ file, entries: cascadeEntries(request) }))
    ),
  check: (place) =>
    Effect.gen(function* () {
      const host = yield* Host
      return [...(yield* unhookedFiles(host, place)), ...(yield* foreignKeys(host, place))]
    }),
  harmless: { matcher: [".*"], show_output: "any" }
}
