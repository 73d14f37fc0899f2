import { existsSync } from "node:fs"
import { describePlugins, isPluginPath, pluginLocation } from "@hookline/plugin-host"
import { addPlugin, removePlugin } from "@hookline/standard"
import * as Effect from "effect/Effect"
import { bundle, core, script } from "../../bundle.ts"
import { type About, type CliCommand, defineCommand, withSubcommands } from "../../command.ts"
import { UsageError } from "../../errors.ts"
import { argument, jsonFlag } from "../../flags.ts"
import { print, printJson, say, warn } from "../../output/print.ts"
import { renderFinding } from "../../output/setup.ts"
import { style } from "../../output/style.ts"
import { inert, shortPath } from "../../output/text.ts"
import { create } from "./new.ts"
import { test } from "./test.ts"

const user = { bundle, core, script, onFault: warn }

const originOf = (word: string) => {
  const path = pluginLocation(process.cwd(), isPluginPath(word) ? word : `./${word}`)
  if (/\.(tgz|tar\.gz)$/.test(word) && !word.includes("://")) return Effect.succeed({ spec: path })
  if (isPluginPath(word) || /\.(mjs|m?ts)$/.test(word)) return Effect.succeed({ path })
  // A repository must not be able to stand in for a package by having a folder of its name.
  return existsSync(path)
    ? new UsageError({ message: `Write ./${word} for the one here, or ${word}@latest for a package.` })
    : Effect.as(say(`Installing ${word} with npm, without its scripts.`), { spec: word })
}

const add = defineCommand(
  {
    name: "add",
    summary: "Add a plugin from a file, a folder or npm",
    details: "A plugin is code that runs as you, and sees every call before redaction. Add only what you trust.",
    examples: ["hookline plugins add ./hook.mjs", "hookline plugins add hookline-plugin-acme@1"]
  },
  { word: argument("plugin", "A path, a package or a tarball") },
  ({ word }) =>
    Effect.gen(function* () {
      const { id, provides, use, nextStep } = yield* addPlugin(yield* originOf(word), user)
      yield* print(inert(`Added ${id} (${provides.join(", ")}) from ${shortPath(use)}.`))
      yield* say(nextStep)
    })
)

const remove = defineCommand(
  {
    name: "remove",
    summary: "Stop using a plugin; your own files stay",
    details: "For an agent's plugin, run `hookline uninstall --source ID` first.",
    examples: ["hookline plugins remove no-publish", "hookline plugins remove ./hook.mjs"]
  },
  { word: argument("plugin", "Its id, its path or its package") },
  ({ word }) => Effect.flatMap(removePlugin(word, user), (use) => print(inert(`Removed ${shortPath(use)}.`)))
)

const listAs = (about: About) =>
  defineCommand(about, { json: jsonFlag }, ({ json }) =>
    Effect.gen(function* () {
      const described = yield* describePlugins
      if (json) return yield* printJson(described)
      const outside = described.filter(({ from }) => from !== "bundled")
      const bundled = described.filter(({ from }) => from === "bundled").map(({ id }) => id)
      const lines = outside.flatMap(({ id, from, provides, problems }) => [
        id
          ? `${style.bold(id)}  ${provides.join(", ")}  ${style.dim(inert(shortPath(from)))}`
          : `${style.bold(inert(shortPath(from)))}  did not load`,
        ...problems.map((message) => renderFinding({ level: "problem", message }))
      ])
      yield* print([...lines, style.dim(`Bundled: ${bundled.join(", ")}`)].join("\n"))
      if (outside.length === 0) yield* say("You have added none. `hookline plugins new my-hook` starts one.")
    })
  )

export const plugins: CliCommand = withSubcommands(
  listAs({
    name: "plugins",
    summary: "List, add, remove or start plugins: your own hooks, sinks and agents",
    examples: ["hookline plugins", ...add.examples, ...create.examples]
  }),
  [
    listAs({ name: "list", summary: "Show what is loaded, and what is wrong", examples: ["hookline plugins list"] }),
    add,
    remove,
    create,
    test
  ]
)
