// The bundled plugins as a hook has them. A hook is about one agent, so the others are not even built.
import { existsSync } from "node:fs"
import { createRequire } from "node:module"
import { join, posix } from "node:path"
import { build } from "esbuild"
import { members, root } from "./workspace.js"

const standard = join(root, "packages", "standard")
const list = join(standard, "src", "plugins.ts")

const idOf = (name) => name.replace(/^@hookline\/(source-)?|-bridge$/g, "")

const fileOf = (name, file) => join(root, "packages", `source-${idOf(name)}`, "src", file)

const takesHooks = (name) => existsSync(fileOf(name, "translator.ts"))

/** What an installer protects where none of the variables is set that it turns out to read. */
const usuallyProtected = ({ protects = () => [] }) => {
  const variables = new Set()
  const env = new Proxy({}, { get: (_, name) => void variables.add(name) })
  const on = (platform) => protects({ platform, env, home: "~", path: posix })
  const globs = { linux: on("linux"), darwin: on("darwin") }
  return { variables: [...variables], globs }
}

/** What a hook asks of every agent, by package. It never changes, so it is asked while building. */
const readFacts = async (options) => {
  const names = members.map(({ manifest }) => manifest.name).filter(takesHooks)
  const contents = names
    .map((name) => `export { translator as "${name}", installer as "${name} installer" } from "${name}"`)
    .join("\n")
  const { outputFiles } = await build({ ...options, stdin: { contents, resolveDir: standard }, write: false })
  const module = {}
  new Function("module", "require", "__filename", outputFiles[0].text)(module, createRequire(list), list)
  return (name) => {
    const { agent, variables, projectVariable = null, neverClaims } = module.exports[name]
    const facts = JSON.stringify({ agent, variables, projectVariable, neverClaims }).replace(":null", ":undefined")
    return {
      translator: `{ ...${facts}, claims }`,
      // Every hook asks it, so it has a file of its own, which can be had without the translator.
      claims: neverClaims
        ? 'import { constFalse as claims } from "effect/Function"'
        : `import { claims } from ${JSON.stringify(fileOf(name, "claims.ts"))}`,
      usual: JSON.stringify(usuallyProtected(module.exports[`${name} installer`]))
    }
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
      const known = (await facts)(path)
      const contents = `${head}
        ${known.claims}
        import { succeed } from "effect/Layer"
        import { installer, translator } from "${path}"
        import { deferred, protecting } from "./src/deferred.ts"
        const read = () => installer
        export const plugin = {
          id: "${id}",
          apiVersion,
          translator: succeed(Translator, deferred(() => translator, ${known.translator})),
          installer: succeed(Installer, deferred(read, { protects: protecting(read, ${known.usual}) }))
        }`
      return { contents, resolveDir: standard }
    })
  }
})
