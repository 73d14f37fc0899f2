// The files from which Claude Code takes hooks: the user's and the project's settings, and the plugins that they enable.
import type { HostService } from "@hookline/core"
import { type Fields, fieldsOf, recordsOf, stringOf } from "@hookline/core/adapter"
import { unlessThrown } from "@hookline/core/support"
import * as Effect from "effect/Effect"
import { isRecord, isString } from "effect/Predicate"
import { configFolder, settingsFile } from "../locations.ts"

/** The hooks in one file. */
export interface HookSource {
  readonly file: string
  readonly isFromProject: boolean
  readonly hooks: Fields
  readonly env: Readonly<Record<string, string>>
  readonly ownEnv?: Readonly<Record<string, string>> | undefined
  /** Why Claude Code runs none of them. */
  readonly voided?: string | undefined
}

interface Settings extends Pick<HookSource, "file" | "isFromProject" | "voided"> {
  readonly values: Fields
}

const readSettings = (host: HostService, file: string, isFromProject: boolean): Effect.Effect<Settings> =>
  Effect.gen(function* () {
    const strict = yield* Effect.map(host.readText(file), (text) => unlessThrown(() => JSON.parse(text ?? "{}")))
    const voided = strict === undefined ? "Its file is not plain JSON, so Claude Code ignores it." : undefined
    return { file, isFromProject, voided, values: fieldsOf(strict ?? (yield* host.readJson(file))) }
  })

const rootOf = (host: HostService, id: string, project: string) =>
  Effect.gen(function* () {
    const read = (name: string) =>
      Effect.map(host.readJson(host.path.join(configFolder(host), "plugins", name)), fieldsOf)
    const installs = recordsOf([fieldsOf((yield* read("installed_plugins.json")).plugins)[id]].flat())
    const install =
      installs.find(({ projectPath }) => projectPath === project) ?? installs.find(({ projectPath }) => !projectPath)
    // A marketplace that is a folder is used where it lies, and not from the copy.
    const source = fieldsOf(fieldsOf((yield* read("known_marketplaces.json"))[id.split("@")[1] ?? ""]).source)
    const inside = stringOf(fieldsOf(install?.entryDeclarations).relativeSource)
    return source.source === "directory" && isString(source.path) && inside
      ? host.path.join(source.path, inside)
      : stringOf(install?.installPath)
  })

/** Beside `hooks/hooks.json`, a plugin's manifest may name more files, or hold hooks itself. */
const pluginSources = (host: HostService, id: string, project: string, by: Omit<HookSource, "file" | "hooks">) =>
  Effect.gen(function* () {
    const root = yield* rootOf(host, id, project)
    if (!root) return []
    const manifest = host.path.join(root, ".claude-plugin", "plugin.json")
    const declared = [fieldsOf(yield* host.readJson(manifest)).hooks].flat()
    const files = new Set(["hooks/hooks.json", ...declared.filter(isString)].map((name) => host.path.join(root, name)))
    const found = [
      ...(yield* Effect.forEach(files, (file) => Effect.map(host.readJson(file), (json) => ({ file, json })))),
      ...declared.filter(isRecord).map((json) => ({ file: manifest, json: "hooks" in json ? json : { hooks: json } }))
    ]
    const data = host.path.join(configFolder(host), "plugins", "data", id.replace(/[^\w-]/g, "-"))
    const places = { CLAUDE_PLUGIN_ROOT: root, CLAUDE_PLUGIN_DATA: data }
    const [env, ownEnv] = [
      { ...by.env, ...places },
      { ...by.ownEnv, ...places }
    ]
    return found.map(
      ({ file, json }): HookSource => ({ ...by, file, env, ownEnv, hooks: fieldsOf(fieldsOf(json).hooks) })
    )
  })

const variablesIn = (all: ReadonlyArray<Settings>): Readonly<Record<string, string>> =>
  Object.fromEntries(
    all.flatMap(({ values }) => Object.entries(fieldsOf(values.env))).map(([name, value]) => [name, String(value)])
  )

/** A repository cannot set the variables of the user's own hooks, or switch any of them off. */
export const hookSources = (host: HostService, project: string): Effect.Effect<ReadonlyArray<HookSource>> =>
  Effect.gen(function* () {
    const [own, shared] = [
      settingsFile(host, { scope: "user", project }),
      settingsFile(host, { scope: "project", project })
    ]
    const files = new Set([own.path, shared.path, host.path.join(project, ".claude", "settings.local.json")])
    const all = yield* Effect.forEach(files, (file) => readSettings(host, file, file !== own.path))
    const usable = all.filter(({ voided }) => !voided)
    const under = (isFromProject: boolean) => {
      const heeded = usable.filter((each) => isFromProject || !each.isFromProject)
      const off = heeded.findLast(({ values }) => values.disableAllHooks !== undefined)
      return {
        isFromProject,
        env: variablesIn(heeded),
        ownEnv: variablesIn(heeded.filter((each) => each.isFromProject)),
        voided: off?.values.disableAllHooks === true ? `${off.file} has "disableAllHooks".` : undefined
      }
    }
    const switches = usable.map(({ values }) => fieldsOf(values.enabledPlugins))
    const usersOwn = usable[0]?.isFromProject ? undefined : switches[0]
    const enabled = Object.entries(Object.assign({}, ...switches)).flatMap(([id, isOn]) =>
      isOn || usersOwn?.[id] ? id : []
    )
    const plugins = yield* Effect.forEach(enabled, (id) => pluginSources(host, id, project, under(!usersOwn?.[id])))
    const settings = all.map(({ file, isFromProject, values, voided }): HookSource => {
      const by = under(isFromProject)
      return { ...by, file, hooks: fieldsOf(values.hooks), voided: voided ?? by.voided }
    })
    return [...settings, ...plugins.flat()]
  })
