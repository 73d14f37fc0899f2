// What the other scripts share. It runs before anything is installed, so it imports only Node's own modules.
import { spawnSync } from "node:child_process"
import { createHash } from "node:crypto"
import { existsSync, readdirSync, readFileSync, writeFileSync } from "node:fs"
import { dirname, join } from "node:path"
import { fileURLToPath } from "node:url"

export const root = fileURLToPath(new URL("..", import.meta.url))

/** The built CLI. */
export const program = join(root, "apps", "cli", "dist", "lib", "hookline.cjs")

/** The package.json in a folder. */
export const manifestOf = (folder) => JSON.parse(readFileSync(join(folder, "package.json"), "utf8"))

/** Every package and app, with its folder and manifest. */
export const members = ["packages", "apps"].flatMap((group) =>
  readdirSync(join(root, group))
    .map((name) => join(root, group, name))
    .filter((folder) => existsSync(join(folder, "package.json")))
    .map((folder) => ({ group, folder, manifest: manifestOf(folder) }))
)

/** Those that are published. The page ships inside the relay. */
export const published = members.filter(({ manifest }) => !manifest.private)

/** Where `npm run pack` puts a package. The name has no version, so that instructions can spell it out. */
export const tarballOf = (name, folder = join(root, "tarballs")) =>
  join(folder, `${name.replace("@", "").replace("/", "-")}.tgz`)

/** Runs a program and ends this process if it fails. Its output goes to stderr, which leaves stdout to the CLI. */
export const run = (program, args, options = {}) => {
  const { status, error } = spawnSync(program, args, { cwd: root, stdio: ["ignore", 2, 2], ...options })
  if (error) console.error(`Could not run ${program}: ${error.message}`)
  if (status !== 0) process.exit(status ?? 1)
}

/** Runs a development dependency's program. Its link in `.bin` would need a shell on Windows, which splits paths at spaces. */
export const runTool = (dependency, args) => {
  const folder = join(root, "node_modules", dependency)
  run(process.execPath, [join(folder, Object.values(manifestOf(folder).bin)[0]), ...args])
}

/** On Windows `npx` is a batch file too, so Node is given the script behind it. */
const npx = () => {
  if (process.platform !== "win32") return ["npx"]
  const besideNode = join(dirname(process.execPath), "node_modules", "npm", "bin", "npx-cli.js")
  const besideNpm = join(dirname(process.env.npm_execpath ?? besideNode), "npx-cli.js")
  return [process.execPath, existsSync(besideNpm) ? besideNpm : besideNode]
}

/** Runs the pinned pnpm, which a fresh machine does not have. */
export const pnpm = (args, options) => {
  const [program, ...first] = npx()
  run(program, [...first, "--yes", manifestOf(root).packageManager, ...args], options)
}

/** Installs the dependencies unless this lockfile is already installed. */
export const install = () => {
  const stamp = join(root, "node_modules", ".lockfile-hash")
  const hash = createHash("sha256")
    .update(readFileSync(join(root, "pnpm-lock.yaml")))
    .digest("hex")
  if (existsSync(stamp) && readFileSync(stamp, "utf8") === hash) return
  pnpm(["install", "--frozen-lockfile", "--prod=false", "--config.confirmModulesPurge=false"])
  writeFileSync(stamp, hash)
}
