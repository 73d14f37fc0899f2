// Bundles the CLI into apps/cli/dist, which then needs nothing but Node: `init` copies that folder into the home.
import { createHash } from "node:crypto"
import { chmodSync, cpSync, existsSync, mkdirSync, readFileSync, renameSync, rmSync, writeFileSync } from "node:fs"
import { createRequire } from "node:module"
import { basename, dirname, join } from "node:path"
import { build, transform } from "esbuild"
import { hookPartsOnly } from "./bundle-agents.js"
import { withLazyConstants } from "./bundle-lazy.js"
import { buildPage } from "./web.js"
import { manifestOf, members, program, root } from "./workspace.js"

const cli = join(root, "apps", "cli")
const core = join(root, "packages", "core")
const dist = join(cli, "dist")
/** Stands for the build's hash until that is known. */
const unknownBuild = "@@BUILD-ID@@"

const commonOptions = {
  bundle: true,
  platform: "node",
  target: "node20",
  // CommonJS starts faster, and a dynamic import inside it becomes a lazy require.
  format: "cjs",
  supported: { "dynamic-import": false },
  conditions: ["hookline-source"],
  mainFields: ["module", "main"],
  minify: true,
  legalComments: "eof",
  define: { "import.meta.url": "importMetaUrl" },
  banner: { js: 'const importMetaUrl = require("node:url").pathToFileURL(__filename).href;' }
}

/** Libraries that few runs need, by a package that uses them. Each gets a file of its own, so that no other run reads it. */
const lazyLibraries = {
  "@agentclientprotocol/sdk": "packages/acp-bridge",
  "@modelcontextprotocol/server": "packages/mcp",
  "@pydantic/genai-prices": "packages/insights",
  "@effect/sql-pg/PgClient": "packages/store",
  pg: "packages/store",
  "@opentelemetry/otlp-transformer": "packages/sink-otlp",
  "https-proxy-agent": "packages/http",
  "prom-client": "apps/relay",
  yaml: "packages/core",
  marked: "packages/share",
  acorn: "packages/source-codex",
  fzstd: "packages/source-codex",
  luxon: "packages/record",
  unbash: "packages/policy",
  re2js: "packages/policy",
  "@marcbachmann/cel-js": "packages/policy"
}

/** A second entry point of a library goes into the same file, so that the two share their classes. */
const secondEntries = { "@modelcontextprotocol/server/stdio": "@modelcontextprotocol/server" }

const fileNameOf = (library) => (secondEntries[library] ?? library).replace(/^.*\//, "")

const splitOff = {
  name: "split-off",
  setup: ({ onResolve, onLoad, initialOptions }) => {
    onResolve({ filter: /^[^./]/ }, ({ path, namespace }) => {
      if (path.startsWith("library:")) return { path: path.slice("library:".length), namespace: "library" }
      // Nearly every decision parses a command.
      if (path === "unbash" && initialOptions.entryPoints.hook) return undefined
      return (secondEntries[path] ?? path) in lazyLibraries && namespace === "file"
        ? { path: `./${fileNameOf(path)}.cjs`, external: true }
        : undefined
    })
    onLoad({ filter: /./, namespace: "library" }, ({ path }) => ({
      contents: [path, ...Object.keys(secondEntries).filter((entry) => secondEntries[entry] === path)]
        .map((entry) => `export * from "${entry}"`)
        .join("\n"),
      resolveDir: join(root, lazyLibraries[path])
    }))
  }
}

/** The readers ask no plugin for its source or its runner. Without those two lines, all that only they use is dropped. */
const withoutSources = {
  name: "without-sources",
  setup: ({ onLoad }) =>
    onLoad({ filter: /source-[\w-]+[\\/]src[\\/]plugin\.ts$/ }, ({ path }) => ({
      contents: readFileSync(path, "utf8").replace(/^ {2}(source|runner): \(\) => \w+,?$/gm, ""),
      loader: "ts"
    }))
}

/** The options that a program on the hook path is bundled with. */
export const bundleOptions = { ...commonOptions, plugins: [hookPartsOnly(commonOptions)] }

const coreEntries = Object.values(manifestOf(core).exports).flatMap((target) =>
  target["hookline-source"] ? basename(target["hookline-source"], ".ts") : []
)

/** One bundle holds all of core's entry points, so that they share its classes. */
const wholeCore = {
  name: "whole-core",
  setup: ({ onResolve, onLoad }) => {
    onResolve({ filter: /^whole-core$/ }, ({ path }) => ({ path, namespace: "core" }))
    onLoad({ filter: /./, namespace: "core" }, () => ({
      contents: coreEntries.map((entry) => `export * as ${entry} from "./src/${entry}.ts"`).join("\n"),
      resolveDir: core
    }))
  }
}

/** What plugins import as `@hookline/core` and its subpaths. Naming the exports spares Node a search through the bundle. */
const writeCoreModules = (folder) => {
  for (const [entry, module] of Object.entries(createRequire(import.meta.url)(join(folder, "core.cjs")))) {
    const code = `export const { ${Object.keys(module).join(", ")} } = createRequire(import.meta.url)("./core.cjs").${entry}`
    writeFileSync(join(folder, `core-${entry}.mjs`), `import { createRequire } from "node:module"\n${code}\n`)
  }
}

const exportsOnly = { format: "esm", packages: "external", metafile: true, write: false }

/** What `plugins test` supplies as `@hookline/testkit`. */
const bundleTestkit = async (folder) => {
  const outfile = join(folder, "testkit.cjs")
  const entry = join(root, "packages", "testkit", "src", "index.ts")
  const alias = { vitest: join(cli, "src", "testkit", "vitest.ts") }
  await build({ ...commonOptions, entryPoints: [entry], alias, plugins: [splitOff], outfile })
  const { metafile } = await build({ ...commonOptions, entryPoints: [entry], ...exportsOnly })
  const names = Object.values(metafile.outputs)[0].exports
  const code = `export const { ${names.join(", ")} } = createRequire(import.meta.url)("./testkit.cjs")`
  writeFileSync(join(folder, "testkit.mjs"), `import { createRequire } from "node:module"\n${code}\n`)
}

/** The example agent is also what `plugins new --agent` writes. A manifest under its own name would count as a package's. */
const copyAgentTemplate = (folder) => {
  const filter = (path) => !/^(node_modules|package-lock\.json)$/.test(basename(path))
  cpSync(join(root, "examples", "acme-agent"), folder, { recursive: true, filter })
  renameSync(join(folder, "package.json"), join(folder, "package.json.template"))
}

/** Minifies a file, after the constants of a program have been made lazy. */
const finished = async ({ path, text }) => {
  const code = /^(hook|cli|readers|import-thread)\.cjs$/.test(basename(path)) ? withLazyConstants(text) : text
  const { platform, target, format, legalComments } = commonOptions
  return {
    path,
    text: (await transform(code, { platform, target, format, legalComments, minify: true, treeShaking: true })).code
  }
}

const bundle = (entryPoints, plugins) =>
  build({
    ...commonOptions,
    minify: false,
    absWorkingDir: cli,
    entryPoints,
    plugins: [...plugins, splitOff],
    outdir: join(dist, "lib"),
    outExtension: { ".js": ".cjs" },
    define: {
      ...commonOptions.define,
      HOOKLINE: JSON.stringify({ version: manifestOf(cli).version, build: unknownBuild })
    },
    write: false
  })

const bundleHook = (agents) => bundle({ hook: "src/hook.ts" }, [hookPartsOnly(commonOptions, agents)])

/** A file as it is written. The code cache goes by the build in its first line. */
const stamped = ({ path, text }, id) => {
  // The loader reads a bundle as Latin-1, which is quicker. esbuild leaves other characters in regular expressions.
  const code = text
    .replaceAll(unknownBuild, id)
    .replace(/[^\0-\x7f]/g, (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`)
  return `${path === program ? "#!/usr/bin/env node" : `// ${id}`}\n${code}`
}

/** The text of a hook's bundle that has only some of the agents, to measure what the others cost. */
export const hookBundleWith = async (agents, id) =>
  stamped(await finished((await bundleHook(agents)).outputFiles[0]), id)

export const bundleCli = async () => {
  await buildPage()
  const libraries = Object.keys(lazyLibraries).map((library) => [fileNameOf(library), `library:${library}`])
  const others = { hookline: "src/entry.ts", cli: "src/cli.ts", core: "whole-core", ...Object.fromEntries(libraries) }
  const builds = await Promise.all([
    bundleHook(),
    bundle(others, [wholeCore]),
    bundle({ readers: "src/readers.ts" }, [withoutSources]),
    bundle({ "import-thread": "src/import-thread.ts" }, [])
  ])
  const outputFiles = await Promise.all(builds.flatMap((result) => result.outputFiles.map(finished)))
  const hash = outputFiles.reduce((sum, file) => sum.update(file.text), createHash("sha256")).digest("hex")
  const id = hash.slice(0, 12)
  rmSync(dist, { recursive: true, force: true })
  mkdirSync(dirname(program), { recursive: true })
  for (const file of outputFiles) writeFileSync(file.path, stamped(file, id))
  chmodSync(program, 0o755)
  writeCoreModules(dirname(program))

  // Each is found at ../assets or ../prebuilds from the code, in a package and in the bundle alike.
  for (const { folder } of members) {
    if (existsSync(join(folder, "assets"))) cpSync(join(folder, "assets"), join(dist, "assets"), { recursive: true })
  }
  copyAgentTemplate(join(dist, "assets", "new-agent"))
  const stripper = join("assets", "plugin-typescript.cjs")
  const entryPoints = [join(root, "packages", "plugin-host", stripper)]
  await Promise.all([
    build({ ...commonOptions, entryPoints, outfile: join(dist, stripper) }),
    bundleTestkit(dirname(program))
  ])
  const sqlite = createRequire(join(root, "packages", "sqlite", "package.json")).resolve(
    "@photostructure/sqlite/package.json"
  )
  cpSync(join(dirname(sqlite), "prebuilds"), join(dist, "prebuilds"), { recursive: true })
}
