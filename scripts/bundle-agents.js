// The bundled plugins as a hook has them. A hook is about one agent, so the others are not even built.
import { existsSync } from "node:fs"
import { createRequire } from "node:module"
import { join } from "node:path"
import { build } from "esbuild"
import { members, root } from "./workspace.js"

const standard = join(root, "packages", "standard")
const list = join(standard, "src", "plugins.ts")

const idOf = (name) => name.replace(/^@hookline\/(source-)?|-bridge$/g, "")

const takesHooks = (name) => existsSync(join(root, "packages", `source-${idOf(name)}`, "src", "translator.ts"))

/** What every hook asks of every translator, by package. It never changes, so it is asked while building. */
const readFacts = async (options) => {
  const names = members.map(({ manifest }) => manifest.name).filter(takesHooks)
  const contents = names.map((name) => `export { translator as "${name}" } from "${name}"`).join("\n")
  const { outputFiles } = await build({ ...options, stdin: { contents, resolveDir: standard }, write: false })
  const module = {}
  new Function("module", "require", "__filename", outputFiles[0].text)(module, createRequire(list), list)
  return (name) => {
    const { agent, variables, projectVariable = null, neverClaims } = module.exports[name]
    const facts = JSON.stringify({ agent, variables, projectVariable, neverClaims }).replace(":null", ":undefined")
    return neverClaims ? `{ ...${facts}, claims: constFalse }` : facts
  }
}

/**
 * Gives the list of bundled plugins only each agent's translator and installer. Nothing else of them is then reachable,
 * which keeps all history, streams, ACP and SQLite out of the hook's bundle. `only` leaves out the other agents.
 */
export const hookPartsOnly = (options, only) => ({
  name: "hook-parts-only",
  setup: ({ onResolve, onLoad }) => {
    let facts
    onResolve({ filter: /^@hookline./ }, ({ path, importer }) =>
      importer === list && path !== "@hookline/policy" ? { path, namespace: "hook-parts" } : undefined
    )
    onLoad({ filter: /./, namespace: "hook-parts" }, async ({ path }) => {
      const id = idOf(path)
      const head = `import { apiVersion, Installer, Translator } from "@hookline/core"`
      if (!takesHooks(path) || only?.includes(id) === false)
        return { contents: `${head}\nexport const plugin = { id: "${id}", apiVersion }`, resolveDir: standard }
      facts ??= readFacts(options)
      const contents = `${head}
        import { constFalse } from "effect/Function"
        import { succeed } from "effect/Layer"
        import { installer, translator } from "${path}"
        import { deferred } from "./src/deferred.ts"
        export const plugin = {
          id: "${id}",
          apiVersion,
          translator: succeed(Translator, deferred(() => translator, ${(await facts)(path)})),
          installer: succeed(Installer, deferred(() => installer, {}))
        }`
      return { contents, resolveDir: standard }
    })
  }
})
