// Module hooks for plugins. On Node 20 they run in a thread of their own, so this is a file of its own.
import { existsSync, readFileSync, writeSync } from "node:fs"
import { createRequire } from "node:module"
import { fileURLToPath } from "node:url"

let settings

export const initialize = (given) => {
  settings = given
}

const isTypeScript = (url) => /^file:[^?#]*\.m?ts([?#]|$)/.test(url)

/** TypeScript writes `./a.js` or `./a` for the file `a.ts`. */
const fileFor = (specifier, parent) => {
  const others = isTypeScript(parent) ? [specifier.replace(/(\.m?)js$/, "$1ts"), `${specifier}.ts`] : []
  const found = [specifier, ...others].find((name) => existsSync(new URL(name, parent)))
  return found ?? specifier
}

/** Every plugin gets the running hookline's core, so a lone file needs nothing installed beside it. */
export const resolve = (specifier, context, next) => {
  const isImport = !context.conditions?.includes?.("require")
  const [isCore, entry = "index"] = /^@hookline\/core(?:\/([a-z]+))?$/.exec(specifier) ?? []
  const supplied = isCore ? settings.core.replace(/index(?=\.\w+$)/, entry) : settings.supplied?.[specifier]
  if (typeof supplied === "string" && isImport) return { url: supplied, format: "module", shortCircuit: true }
  if (!/^\.\.?\//.test(specifier) || !context.parentURL?.startsWith("file:")) return next(specifier, context)
  const file = fileFor(specifier, context.parentURL)
  if (settings.traceTo) writeSync(settings.traceTo, `${new URL(file, context.parentURL)}\n`)
  return next(file, context)
}

/** Node 20 cannot run TypeScript, and later ones neither an enum nor an installed package. */
export const load = (url, context, next) => {
  if (!isTypeScript(url)) return next(url, context)
  const { stripTypes } = createRequire(import.meta.url)("./plugin-typescript.cjs")
  const path = fileURLToPath(url)
  return { format: "module", source: stripTypes(readFileSync(path, "utf8"), path), shortCircuit: true }
}
