// Imports point one way, and never in a circle: apps, then packages, then core. And only a source, or the list of
// plugins, knows an agent.
import { readdirSync, readFileSync } from "node:fs"
import { basename, dirname, join, relative, resolve, sep } from "node:path"
import ts from "typescript"
import { members, root } from "./workspace.js"

const shortName = (name) => name.replace("@hookline/", "").split("/")[0]
const groupOf = new Map(members.map(({ group, manifest }) => [shortName(manifest.name), group]))
const agents = [...groupOf.keys()]
  .filter((name) => /^source-[a-z]+$/.test(name))
  .map((name) => name.slice("source-".length))
const pluginList = join("packages", "standard", "src", "plugins.ts")
/** An agent that is a fork of another says so in its manifest, and may then build on that one's adapter. */
const forkedFrom = new Map(
  members.flatMap(({ manifest: { name, hookline } }) =>
    hookline?.forkOf ? [[shortName(name), `source-${hookline.forkOf}`]] : []
  )
)

/** Why `from` may not import `to`, if it may not. */
const objection = (from, to, file, specifier) => {
  if (groupOf.get(to) === "apps")
    return groupOf.get(from) === "apps" && to === "relay" ? undefined : "nothing imports an app, but apps the relay"
  if (from === "core" || from === "sqlite") return `${from} imports no other package`
  if (forkedFrom.get(from) === to)
    return specifier.endsWith("/family") ? undefined : `a fork imports only the /family of ${to}`
  if (from.startsWith("source-"))
    return to === "core" || to === "sqlite" ? undefined : "a source imports only core and sqlite"
  return to.startsWith("source-") && file !== pluginList
    ? "only the list of bundled plugins imports a source"
    : undefined
}

/** What each file and each package imports, types included. */
const graph = new Map()
const link = (from, to) => graph.set(from, (graph.get(from) ?? new Set()).add(to))

/** The circles that can be reached from a file or a package. Each import is followed once. */
const circlesFrom = (node, trail = []) => {
  if (trail.includes(node)) return [`A circle of imports: ${[...trail.slice(trail.indexOf(node)), node].join(" > ")}`]
  const imported = [...(graph.get(node) ?? [])]
  graph.delete(node)
  return imported.flatMap((next) => circlesFrom(next, [...trail, node]))
}

const problemsIn = ({ folder, manifest }, path) => {
  const [from, file, text] = [basename(folder), relative(root, path), readFileSync(path, "utf8")]
  const declared = {
    ...manifest.dependencies,
    ...manifest.peerDependencies,
    ...(manifest.bin && manifest.devDependencies)
  }
  const imports = ts.preProcessFile(text).importedFiles.map(({ fileName: specifier }) => {
    if (specifier.startsWith("node:")) return undefined
    if (specifier.startsWith(".")) {
      const target = resolve(dirname(path), specifier)
      link(file, relative(root, target))
      return target.startsWith(folder + sep) ? undefined : `${specifier} is in another package`
    }
    const name = /^(@[^/]+\/)?[^/]+/.exec(specifier)[0]
    link(manifest.name, name)
    // The page runs in a browser, so it takes only types from the workspace, and the one module that is written for it.
    if (from === "web" && ["@hookline/share/diffs", "@hookline/record/problem-codes"].includes(specifier))
      return undefined
    if (from === "web" && name.startsWith("@hookline/"))
      return new RegExp(`(import|export) (?!type )[^"]*"${specifier}"`).test(text)
        ? `only types may come from ${name}`
        : undefined
    if (!declared[name]) return `${name} is not among its dependencies`
    return name.startsWith("@hookline/") ? objection(from, shortName(name), file, specifier) : undefined
  })
  const code = text.replace(/^\s*(\/\/|\/?\*).*/gm, "")
  const named = from.startsWith("source-")
    ? []
    : agents.filter((agent) => new RegExp(`["'\`]\\.?${agent}["'\`/]`).test(code))
  return [...imports.filter(Boolean), ...named.map((agent) => `it names the agent "${agent}"`)].map(
    (why) => `${file}: ${why}`
  )
}

const problems = members.flatMap((member) =>
  readdirSync(join(member.folder, "src"), { recursive: true })
    .filter((name) => /\.tsx?$/.test(name))
    .flatMap((name) => problemsIn(member, join(member.folder, "src", name)))
)
problems.push(...[...graph.keys()].flatMap((node) => circlesFrom(node)))
console.log(problems.join("\n") || `The imports of ${members.length} packages point the right way.`)
process.exitCode = problems.length > 0 ? 1 : 0
