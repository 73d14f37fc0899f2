import { type Finding, Host, type HostService, type InstallerService, type Place, PluginError } from "@hookline/core"
import { fieldsOf } from "@hookline/core/adapter"
import { defineInstaller, detectInstalled, mcpFile } from "@hookline/core/install"
import * as Effect from "effect/Effect"
import { translator } from "./translator.ts"

/** The top-level keys of `hooks.json` are names that each author chooses. */
const name = "hookline"

/** Gemini CLI has `~/.gemini` too, but nothing in `config`. Its variable for the home does not move this. */
const fileIn = ({ home, path }: HostService, { scope, project }: Place, file: string): string =>
  scope === "user" ? path.join(home, ".gemini", "config", file) : path.join(project, ".agents", file)

const check = (place: Place): Effect.Effect<ReadonlyArray<Finding>, never, Host> =>
  Effect.gen(function* () {
    const host = yield* Host
    const path = fileIn(host, place, "hooks.json")
    const isOff = fieldsOf(fieldsOf(yield* host.readJson(path))[name]).enabled === false
    const fix = `Remove "enabled" under "${name}".`
    return isOff ? [{ level: "problem", message: `${path} turns hookline's hooks off.`, fix } as const] : []
  })

const onPosix = defineInstaller({
  detect: detectInstalled({
    programs: ["agy", "antigravity"],
    paths: ({ env, path }) => (env.LOCALAPPDATA ? [path.join(env.LOCALAPPDATA, "agy", "bin", "agy.exe")] : []),
    applications: ["Antigravity", "Antigravity IDE"]
  }),
  file: (host, place) => ({ path: fileIn(host, place, "hooks.json"), format: "json" }),
  contents: (request) =>
    Object.keys(translator.hooks).map((event) => {
      const { text, timeoutSeconds } = request.command(event)
      const handler = { type: "command", command: text, timeout: timeoutSeconds }
      return { at: [name, event], value: event.endsWith("ToolUse") ? { matcher: "*", hooks: [handler] } : handler }
    }),
  releases: { program: "agy", since: {}, oldest: "1.2.4" },
  protects: () => ["**/.gemini/config/hooks.json", "**/.agents/hooks.json"],
  mcp: mcpFile((host, place) =>
    place.scope === "user" ? { path: fileIn(host, place, "mcp_config.json"), format: "json" } : undefined
  ),
  check
})

const onWindows =
  "on Windows it breaks the quotes in a hook's command, and then denies every call. `hookline backfill` still reads its history."

/** Puts the hooks into the file that Antigravity's CLI and editor share. */
export const installer: InstallerService = {
  ...onPosix,
  plan: (request) =>
    Effect.flatMap(Host, ({ platform }) =>
      platform === "win32" ? new PluginError({ plugin: "antigravity", reason: onWindows }) : onPosix.plan(request)
    )
}
