import { basename, join, resolve } from "node:path"
import { FileSystem } from "@effect/platform/FileSystem"
import { Host, Registry } from "@hookline/core"
import { shellQuote } from "@hookline/core/install"
import { writeAtomically } from "@hookline/core/support"
import { isPluginPath } from "@hookline/plugin-host"
import * as Effect from "effect/Effect"
import { bundle } from "../../bundle.ts"
import { type CliCommand, defineCommand } from "../../command.ts"
import { Failure, refuseIf } from "../../errors.ts"
import { argument, flag } from "../../flags.ts"
import { print, say } from "../../output/print.ts"
import { inert } from "../../output/text.ts"

const isId = /^[a-z0-9][a-z0-9._-]*$/

const templates = {
  hook: { assets: "new-plugin", ownName: /new-plugin/g, start: "Its rule is in decide.js." },
  agent: { assets: "new-agent", ownName: /Acme Agent|acme/g, start: "The whole agent is in index.js." }
}

export const create: CliCommand = defineCommand(
  {
    name: "new",
    summary: "Write a working plugin with a test, to start from",
    examples: ["hookline plugins new my-hook", "hookline plugins new acme --agent"]
  },
  {
    word: argument("folder", "A new folder, whose name becomes the plugin's id"),
    agent: flag("agent", "Write a whole agent: its hooks, installer and history")
  },
  ({ word, agent }) =>
    Effect.gen(function* () {
      const [fs, host] = yield* Effect.all([FileSystem, Host])
      const folder = resolve(word)
      const id = basename(folder)
      yield* refuseIf(!isId.test(id), `"${id}" cannot be an id. Use small letters, digits and dashes.`)
      const isTaken = (yield* Registry).plugins.some((plugin) => plugin.id === id)
      yield* refuseIf(isTaken, `A bundled plugin has the id "${id}". Name another folder.`)
      if ((yield* host.list(folder)).length > 0)
        return yield* new Failure({ message: `${folder} is not empty. Name a new folder.` })
      const { assets, ownName, start } = agent ? templates.agent : templates.hook
      const from = join(bundle.folder, "assets", assets)
      for (const name of yield* fs.readDirectory(from, { recursive: true })) {
        if ((yield* fs.stat(join(from, name))).type !== "File") continue
        const text = yield* fs.readFileString(join(from, name))
        yield* writeAtomically(join(folder, name.replace(/\.template$/, "")), text.replace(ownName, id))
      }
      const path = shellQuote(isPluginPath(word) ? word : `./${word}`)
      yield* print(inert(`Created ${folder}. ${start}`))
      yield* say(`  ${agent ? "hookline plugins test" : "npm test --prefix"} ${path}\n  hookline plugins add ${path}`)
    })
)
