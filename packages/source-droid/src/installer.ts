// An event that `hooks.json` names hides that event's hooks in `settings.json`. So each of our hooks goes where the
// user's own for that event are, and neither stops the other.
import { type Finding, Host, type HostService, type InstallerService, type Place } from "@hookline/core"
import { Dialect, fieldsOf, listOf } from "@hookline/core/adapter"
import { detectInstalled, type Edit, mcpFile, ownerMark } from "@hookline/core/install"
import * as Effect from "effect/Effect"
import { hooks } from "./translator.ts"

/** `FACTORY_HOME_OVERRIDE` stands in for the home, not for this folder. */
export const configFolder = ({ env, home, path }: HostService): string =>
  path.join(env.FACTORY_HOME_OVERRIDE || home, ".factory")

const fileIn = (host: HostService, { scope, project }: Place, ...names: ReadonlyArray<string>) => {
  const folder = scope === "user" ? configFolder(host) : host.path.join(project, ".factory")
  return { path: host.path.join(folder, ...names), format: "jsonc" } as const
}

const isOurs = (value: unknown): boolean => JSON.stringify(value ?? null).includes(ownerMark)

/** A place's two files, and the one in which an event belongs. */
const layoutOf = (place: Place) =>
  Effect.gen(function* () {
    const host = yield* Host
    const [newer, older] = [fileIn(host, place, "hooks.json"), fileIn(host, place, "hooks", "hooks.json")]
    // The older file is read only while there is no newer one.
    const main = (yield* host.exists(older.path)) && !(yield* host.exists(newer.path)) ? older : newer
    const settings = fileIn(host, place, "settings.json")
    const first = fieldsOf(yield* host.readJson(main.path))
    const second = fieldsOf(fieldsOf(yield* host.readJson(settings.path)).hooks)
    const isOursAlone = (groups: unknown) => isOurs(groups) && listOf(groups).every(isOurs)
    const belongsInSettings = (event: string) =>
      !listOf(second[event]).every(isOurs) && (!(event in first) || isOursAlone(first[event]))
    return { main, settings, first, second, belongsInSettings }
  })

const plan: InstallerService["plan"] = (request) =>
  Effect.map(layoutOf(request), ({ main, settings, first, second, belongsInSettings }): ReadonlyArray<Edit> => {
    const entriesAt = (...keys: ReadonlyArray<string>) =>
      Object.keys(hooks)
        .filter((event) => belongsInSettings(event) === keys.length > 0)
        .map((event) => ({ at: [...keys, event], value: Dialect.groupOf(request.command(event)) }))
    return [
      { file: main, entries: entriesAt() },
      { file: settings, entries: entriesAt("hooks") }
    ].filter(({ file, entries }) => entries.length > 0 || isOurs(file === main ? first : second))
  })

const check = (place: Place): Effect.Effect<ReadonlyArray<Finding>, never, Host> =>
  Effect.gen(function* () {
    const [host, { main, settings, first, second, belongsInSettings }] = [yield* Host, yield* layoutOf(place)]
    const hidden = Object.keys(hooks).filter(
      (event) => event in first && (belongsInSettings(event) || isOurs(second[event]))
    )
    const message = `${main.path} hides the hooks for ${hidden.join(", ")} in ${settings.path}.`
    const switches = (["project", "user"] as const).map(
      (scope) => fileIn(host, { ...place, scope }, "settings.json").path
    )
    return [
      ...(hidden.length > 0 ? [Dialect.problem(message, "Run `hookline init --source droid` again.")] : []),
      ...(yield* Dialect.switchedOffBy("hooksDisabled", [main.path, ...switches]))
    ]
  })

/** Puts a hook for each event into `hooks.json`, or beside the user's own in `settings.json`. */
export const installer: InstallerService = {
  detect: detectInstalled({ programs: ["droid"] }),
  files: (place) =>
    Effect.map(Host, (host) =>
      [["hooks.json"], ["settings.json"], ["hooks", "hooks.json"]].map((names) => fileIn(host, place, ...names))
    ),
  plan,
  check,
  protects: (host) =>
    ["**/.factory", configFolder(host)].map(
      (folder) => `${folder}/{hooks.json,hooks/hooks.json,settings.json,settings.local.json}`
    ),
  mcp: mcpFile((host, place) => fileIn(host, place, "mcp.json")),
  harmless: { matcher: [".*"] }
}
