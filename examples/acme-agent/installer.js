import { existsSync } from "node:fs"
import { translator } from "./translator.js"

/** @type {(place: import("@hookline/core").Place, host: import("@hookline/core").PlainHost) => import("@hookline/core").SettingsFile} */
const hooksFile = ({ scope, project }, { home, path }) => ({
  path: path.join(scope === "user" ? home : project, ".acme", "hooks.json"),
  format: "json"
})

/** @type {import("@hookline/core").PlainInstaller} */
export const installer = {
  detect: ({ home, path }) => existsSync(path.join(home, ".acme")),
  files: (place, host) => [hooksFile(place, host)],
  plan: (request, host) => [
    {
      file: hooksFile(request, host),
      entries: Object.keys(translator.hooks).map((hook) => ({
        at: ["hooks", hook],
        value: { command: request.command(hook).text }
      }))
    }
  ]
}
