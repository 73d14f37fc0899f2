// A mount namespace in which the launcher finds what it would on macOS. hookline is told that it runs there,
// but the kernel and Node are still Linux's.
import {
  copyFileSync,
  existsSync,
  linkSync,
  mkdirSync,
  mkdtempSync,
  readFileSync,
  realpathSync,
  rmSync,
  symlinkSync,
  writeFileSync
} from "node:fs"
import { tmpdir } from "node:os"
import { basename, dirname, join } from "node:path"
import { expect, onTestFinished } from "vitest"
import { cli, makeMachine, repository } from "../support/machine.js"

/** The flags that each of these programs takes on macOS, as `getopts` spells them. */
const bsdFlags = {
  cat: "belnstuv",
  date: "jnRuf:r:v:",
  env: "iu:P:S:v",
  grep: "abcEFGHhIiLlnoqRrsvwxA:B:C:e:f:m:",
  head: "0123456789c:n:",
  ls: "1AadFlRrt",
  mkdir: "pvm:",
  mv: "fhinv",
  nice: "n:",
  ps: "AacEefhjlMmrSTvwxG:g:O:o:p:t:U:u:",
  rm: "dfiRrv",
  sed: "Ealne:f:i:",
  seq: "wf:s:t:",
  sleep: "",
  tail: "0123456789Ffqrb:c:n:",
  tee: "ai",
  touch: "acfhmA:r:t:",
  tr: "Ccdsu",
  wc: "clmw",
  xargs: "0optxE:I:J:L:n:P:R:s:"
}

/** These are the same programs on both systems, or take no flags. */
const sharedPrograms = ["bash", "curl", "git", "perl", "printenv", "true", "false", "yes"]

/** The `PATH` of a program that the Dock has started. */
export const dockPath = "/usr/bin:/bin:/usr/sbin:/sbin"

const template = join(repository, "apps/cli/dist/assets/launcher.sh")
const sqliteFor = (platform: string) => join(repository, `apps/cli/dist/prebuilds/${platform}-${process.arch}`)

const writeSystem = (root: string) => {
  const [linux, bin, localBin, refusals] = ["linux", "bin", "local-bin", "refusals"].map((name) => join(root, name))
  const node = join(root, "Cellar/node/20/bin/node")
  for (const folder of [linux, bin, localBin, dirname(node)]) mkdirSync(folder, { recursive: true })
  const real = (name: string) => join(linux, basename(realpathSync(`/usr/bin/${name}`)))
  const writeProgram = (path: string, ...lines: Array<string>) =>
    writeFileSync(path, `${lines.join("\n")}\n`, { mode: 0o755 })

  for (const name of sharedPrograms) symlinkSync(real(name), join(bin, name))
  for (const [name, flags] of Object.entries(bsdFlags))
    writeProgram(
      join(bin, name),
      `#!${real("dash")}`,
      `while getopts ':${flags}' letter; do [ "$letter" != '?' ] || { echo "${name} $*" >>'${refusals}'; exit 64; }; done`,
      `exec '${real(name)}' "$@"`
    )

  // Apple's `sh` is bash 3.2 in POSIX mode, with an `echo` that reads escapes. No package has that version,
  // so a newer one stands in unless OLD_BASH names it.
  const { OLD_BASH } = process.env
  symlinkSync(OLD_BASH ?? real("bash"), join(root, "sh"))
  const options = OLD_BASH ? "-O xpg_echo" : "-O xpg_echo -O compat32"
  writeProgram(join(bin, "sh"), `#!${real("dash")}`, `exec '${root}/sh' ${options} "$@"`)

  // Node names itself by its real path, and the launcher searches that folder.
  try {
    linkSync(process.execPath, node)
  } catch {
    copyFileSync(process.execPath, node)
  }
  // Node and `ps` cannot do without /proc, so only the launcher loses it.
  writeFileSync(join(root, "launcher.sh"), readFileSync(template, "utf8").replaceAll("/proc/", "/no-proc/"))
  const disguise = 'Object.defineProperty(process, "platform", { value: "darwin" });'
  writeProgram(join(root, "hookline.cjs"), readFileSync(cli, "utf8").replace(/\n("use strict";)?/, `$&${disguise}`))
  const mounts = [
    ["/usr/bin", linux],
    [join(root, "launcher.sh"), template],
    [join(root, "hookline.cjs"), cli],
    [sqliteFor("linux"), sqliteFor("darwin")],
    // The launcher and Node must agree that this is not there.
    ["/dev/null", "/proc/1/stat"],
    [localBin, "/usr/local/bin"],
    [bin, "/usr/bin"]
  ]
  const mounting = mounts.map(([from, to]) => `/usr/bin/mount -n --bind '${from}' '${to}'`).join(" && ")
  return {
    root,
    node,
    /** Seen as /usr/local/bin. */
    localBin,
    /** The arguments with which `/usr/bin/unshare` runs a command in there. */
    entering: (...command: Array<string>) => [
      "--mount",
      "/usr/bin/dash",
      "-c",
      `${mounting} && exec "$@"`,
      "-",
      ...command
    ],
    /** The commands that had a flag which macOS lacks. */
    refused: () => (existsSync(refusals) ? readFileSync(refusals, "utf8").trim().split("\n") : [])
  }
}

/** A system that lasts for the running test. */
export const useSystem = () => {
  const root = mkdtempSync(join(tmpdir(), "macos-"))
  onTestFinished(() => rmSync(root, { recursive: true }))
  return writeSystem(root)
}

/**
 * A scratch machine whose programs all run in such a system. Its path is too long for a socket, and `linked` spells a path
 * on it as /var does one in /private/var. The test fails if a program is given a flag that macOS lacks.
 */
export const useMac = () => {
  const system = useSystem()
  const root = join(system.root, "private/var", `Données ${"x".repeat(104)}`)
  mkdirSync(root, { recursive: true })
  symlinkSync("private/var", join(system.root, "var"))
  const machine = makeMachine(root)
  const { run } = machine
  machine.env.PATH = `${dirname(system.node)}:${dockPath}`
  machine.run = (program, args, options) =>
    run("/usr/bin/unshare", system.entering(program === process.execPath ? system.node : program, ...args), options)
  onTestFinished(async () => {
    await machine.dispose()
    expect(system.refused()).toEqual([])
  })
  return { machine, system, linked: (path: string) => path.replace("/private/var/", "/var/") }
}
