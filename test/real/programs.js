// Outside programs, each installed at a pinned version into a folder of its own under .cache.
import { execFile } from "node:child_process"
import { existsSync, mkdirSync, writeFileSync } from "node:fs"
import { homedir } from "node:os"
import { join } from "node:path"
import { promisify } from "node:util"
import { root } from "../../scripts/workspace.js"

/** The npm package behind each program. */
export const pinned = {
  claude: "@anthropic-ai/claude-code@2.1.358",
  copilot: "@github/copilot@1.0.102",
  codex: "@openai/codex@0.177.3",
  gemini: "@google/gemini-cli@0.72.0",
  opencode: "opencode-ai@1.19.5",
  opencode2: "@opencode/cli@2.2.5",
  kilo: "@kilocode/cli@7.7.7",
  cline: "cline@3.0.76",
  pi: "@earendil-works/pi-coding-agent@1.10.0",
  qwen: "@qwen-code/qwen-code@0.24.4",
  droid: "droid@0.215.0",
  grok: "@xai-official/grok@1.0.41",
  kimi: "@moonshot-ai/kimi-code@2.1.0"
}

/** A Claude Code from before 2.1.101, which ignores a settings file that has one event too many. */
export const oldClaude = "@anthropic-ai/claude-code@2.1.90"

/** An ACP client that we did not write. On Node 20 a bare `acpx` would be a much older one. */
export const acpx = "acpx@0.19.1"

/** Codex's ACP adapter. It is pointed at the pinned Codex, so the binary of its own copy is left out. */
export const codexAcp = "@agentclientprotocol/codex-acp@2.13.0"

/** A Claude Code hook that we did not write. */
export const blockNoVerify = "block-no-verify@1.3.0"

/** What only the long tests need, as `installPackages` takes it. */
export const forLongTests = [oldClaude, acpx, blockNoVerify, [codexAcp, "--omit=optional"]]

const folderOf = (spec) => join(root, ".cache", spec.replace(/\W+/g, "-").replace(/^-/, ""))

/** `npm run test:drift` puts other versions in place of the pinned ones. */
const chosen = { ...pinned, ...JSON.parse(process.env.DRIFT_PACKAGES ?? "{}") }

/** The path of an installed program. Never one from `PATH`, which might be a person's own. */
export const programPath = (name, spec = chosen[name]) =>
  // Cline's packages for each system claim its name too, and npm removes the link with one that does not fit.
  join(folderOf(spec), "node_modules", name === "cline" ? "cline/bin" : ".bin", name)

/** An OTLP receiver that we did not write. */
export const otelTui = join(root, ".cache", "otel-tui", "bin", "otel-tui")

/** A receiver of notices that we did not write. */
export const ntfy = join(root, ".cache", "ntfy", "bin", "ntfy")

export const powershell = join(root, ".cache", "powershell", "bin", "pwsh")

const node22 = join(root, ".cache", "node-22", "bin")

/** A `PATH` for an agent that needs Node 22. hookline's hooks stay on the Node that ran `init`. */
export const withNode22 = (path) => `${node22}:${path}`

const forWindows = ["--platform", "win-64", "--no-deps"]

/** The conda-forge package in each folder. */
const condaPackages = {
  ntfy: "ntfy=2.21.0",
  "otel-tui": "otel-tui=0.7.1",
  powershell: "powershell=7.6.6",
  "node-22": "nodejs=22",
  "windows-node": [...forWindows, "nodejs=20.20.0"],
  "windows-bash": [...forWindows, "m2-bash=5.2.037.2", "m2-msys2-runtime=3.6.1.4"]
}

const execute = promisify(execFile)

export const installConda = async (name) => {
  const prefix = join(root, ".cache", name)
  const args = ["create", "--yes", "--quiet", "--prefix", prefix, "--channel", "conda-forge", condaPackages[name]]
  if (!existsSync(join(prefix, "conda-meta"))) await execute("micromamba", args.flat())
}

/** What npm needs of the environment. An agent's install script gets no variable that names its user's own folders. */
const forNpm = /^(npm_config_|(https?|no)_proxy$|node_extra_ca_certs$|ssl_cert_|tmpdir$|lang$)/i

/** A package's newest published version, or the given one if that is newer, as a preview may be. */
export const newestOf = async (spec) => {
  const [, name, given] = /^(.+)@(.+)$/.exec(spec)
  const latest = (await execute("npm", ["view", `${name}@latest`, "version"])).stdout.trim()
  return latest.localeCompare(given, "en", { numeric: true }) > 0 ? `${name}@${latest}` : spec
}

/** Installs a package unless it is there. Install scripts may write to `HOME`, so that is a scratch one. */
const installPackage = async (spec, ...flags) => {
  const folder = folderOf(spec)
  if (existsSync(join(folder, "installed"))) return
  const home = join(folder, "home")
  mkdirSync(home, { recursive: true })
  writeFileSync(join(folder, "package.json"), '{ "private": true }\n')
  const inherited = Object.entries(process.env).filter(([name]) => forNpm.test(name))
  const npmFiles = { npm_config_userconfig: join(homedir(), ".npmrc"), npm_config_cache: join(homedir(), ".npm") }
  const env = { ...npmFiles, ...Object.fromEntries(inherited), HOME: home, PATH: withNode22(process.env.PATH) }
  const args = ["install", "--prefix", folder, "--no-audit", "--no-fund", "--loglevel=error", ...flags, spec]
  await execute("npm", args, { cwd: folder, env })
  writeFileSync(join(folder, "installed"), spec)
  console.error(`Installed ${spec}`)
}

/** Installs several, each a spec or a list of one and its flags. Most of the time is spent waiting, so four go at once. */
export const installPackages = async (packages) => {
  await installConda("node-22")
  const waiting = packages.values()
  const work = async () => {
    for (const each of waiting) await installPackage(...[each].flat())
  }
  await Promise.all([work(), work(), work(), work()])
}

/** The commit of the last release. */
const release = "5101362"

/** That release's CLI. */
export const releasedCli = join(root, ".cache", `hookline-${release}`, "apps/cli/dist/lib/hookline.cjs")

/** Builds it from the repository's history, which a shallow clone lacks. */
export const installRelease = async () => {
  if (existsSync(releasedCli)) return
  const folder = join(root, ".cache", `hookline-${release}`)
  mkdirSync(folder, { recursive: true })
  await execute("git", ["archive", "--output", join(folder, "source.tar"), release], { cwd: root })
  await execute("tar", ["-xf", "source.tar"], { cwd: folder })
  await execute(process.execPath, ["scripts/build.js"], { cwd: folder, maxBuffer: Number.POSITIVE_INFINITY })
}
