import { type Finding, Host, type InstallerService, type Place } from "@hookline/core"
import { fieldsOf, listOf } from "@hookline/core/adapter"
import { defineModuleInstaller, detectInstalled, mcpFile } from "@hookline/core/install"
import * as Effect from "effect/Effect"
import { agentFolder, folderOf } from "./locations.ts"
import { translator } from "./translator.ts"

/** Other programs are called `pi` too, so one counts only if it is this package's, or has been run as an agent. */
const detect: InstallerService["detect"] = Effect.gen(function* () {
  const host = yield* Host
  const program = yield* host.which("pi")
  if (program && (yield* host.realPath(program)).includes("pi-coding-agent")) return true
  return (yield* host.exists(agentFolder(host))) && (yield* detectInstalled({ programs: ["pi"] }))
})

const untrusted: Finding = {
  level: "note",
  skipsHeadless: true,
  message: "pi loads a project's extensions only once you trust the project."
}

const check = (place: Place): Effect.Effect<ReadonlyArray<Finding>, never, Host> =>
  Effect.gen(function* () {
    const host = yield* Host
    const path = host.path.join(folderOf(host, place), "settings.json")
    const entries = listOf(fieldsOf(yield* host.readJson(path)).extensions)
    const isOff = entries.some((entry) => /^[-!](.*[\\/])?hookline(\.js|\*)$/.test(String(entry)))
    const off: Finding = {
      level: "problem",
      message: `${path} turns hookline's extension off.`,
      fix: "Turn it on with `pi config`."
    }
    return [...(isOff ? [off] : []), ...(place.scope === "project" ? [untrusted] : [])]
  })

/** pi has no command hooks, so this writes an extension that runs the commands. */
export const installer: InstallerService = defineModuleInstaller({
  detect,
  path: (host, place) => host.path.join(folderOf(host, place), "extensions", "hookline.js"),
  template: () => new URL("../assets/pi-extension.js", import.meta.url),
  events: () => Object.keys(translator.hooks),
  protects: (host) =>
    ["**/.pi{,/agent}", agentFolder(host)].flatMap((folder) => [
      `${folder}/extensions/hookline*`,
      `${folder}/settings.json`
    ]),
  mcp: mcpFile((host, place) => ({ path: host.path.join(folderOf(host, place), "mcp.json"), format: "json" })),
  check
})
