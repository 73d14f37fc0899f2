// A Windows machine under Wine, with spaces and other letters than ASCII in its paths. Benchmarks use it too.
import { execFile, spawn } from "node:child_process"
import * as fs from "node:fs"
import { tmpdir } from "node:os"
import { dirname, join, win32 } from "node:path"
import { promisify } from "node:util"
import { cli, repository, until } from "../support/machine.js"
import { installConda } from "./programs.js"

const [wine, wineserver] = ["/usr/lib/wine/wine64", "/usr/lib/wine/wineserver"]
const cached = (name) => join(repository, ".cache", name)
const template = cached("wine-prefix")
const execute = promisify(execFile)

const variablesFor = (prefix) => ({
  ...{ PATH: "/usr/bin:/bin", HOME: prefix, LANG: "C.UTF-8", WINEPREFIX: prefix, WINEDEBUG: "-all" },
  // Wine would otherwise offer to download .NET and a browser, and wait in a debugger after a crash.
  WINEDLLOVERRIDES: "mscoree,mshtml,winemenubuilder.exe,winedbg.exe=d"
})

/** Installs Windows' builds of Node and of the bash that Git for Windows has, and boots Wine once, without a network. */
export const installWindows = async () => {
  if (!fs.existsSync(wine)) throw new Error("Wine is missing. Install Debian's package wine64.")
  for (const name of ["windows-node", "windows-bash"]) await installConda(name)
  if (fs.existsSync(join(template, "booted"))) return
  fs.mkdirSync(template, { recursive: true })
  const script = `${wine} wineboot --init && ${wine} winecfg -v win10 && ${wineserver} --wait`
  await execute("unshare", ["--net", "--map-root-user", "sh", "-c", script], { env: variablesFor(template) })
  fs.writeFileSync(join(template, "booted"), "")
}

/** A prefix of its own, which shares the template's 700 MB of system files. */
const makePrefix = () => {
  const prefix = fs.realpathSync(fs.mkdtempSync(join(tmpdir(), "wine-")))
  for (const name of ["system.reg", "user.reg", "userdef.reg", ".update-timestamp"])
    fs.copyFileSync(join(template, name), join(prefix, name))
  const links = {
    "drive_c/windows": join(template, "drive_c/windows"),
    "drive_c/Program Files/nodejs": cached("windows-node"),
    "drive_c/Program Files/Git/bin": cached("windows-bash/Library/usr/bin"),
    "dosdevices/c:": "../drive_c",
    "dosdevices/z:": "/"
  }
  for (const [name, target] of Object.entries(links)) {
    fs.mkdirSync(dirname(join(prefix, name)), { recursive: true })
    fs.symlinkSync(target, join(prefix, name))
  }
  return prefix
}

/** Node under Wine cannot use a Linux pipe, so one process there starts all others. Gives its address. */
const startLauncher = async (prefix, node) => {
  const [portFile, log] = [join(prefix, "port"), fs.openSync(join(prefix, "log"), "a+")]
  const args = [node, `Z:${join(repository, "test/real/windows-launch.cjs")}`, `Z:${portFile}`]
  spawn(wine, args, { cwd: join(prefix, "drive_c"), env: variablesFor(prefix), stdio: [log, log, log] }).unref()
  fs.closeSync(log)
  await until(() => fs.existsSync(portFile) && fs.statSync(portFile).size > 0, "Wine to start", 90)
  return `http://127.0.0.1:${fs.readFileSync(portFile, "utf8")}`
}

export const makeWindows = async () => {
  const prefix = makePrefix()
  const [node, bash] = ["C:\\Program Files\\nodejs\\node.exe", "C:\\Program Files\\Git\\bin\\bash.exe"]
  const [home, project] = ["C:\\Users\\Zoë 王", "C:\\Work\\Café app"]
  const env = {
    ...{ USERPROFILE: home, APPDATA: `${home}\\AppData\\Roaming`, LOCALAPPDATA: `${home}\\AppData\\Local` },
    ...{ TEMP: `${home}\\AppData\\Local\\Temp`, SystemRoot: "C:\\windows", ComSpec: "C:\\windows\\system32\\cmd.exe" },
    Path: "C:\\windows\\system32;C:\\Program Files\\nodejs;C:\\Program Files\\Git\\cmd",
    PATHEXT: ".COM;.EXE;.BAT;.CMD"
  }
  /** Where Linux has a path, which may be relative to the user's home. */
  const local = (path) => join(prefix, "drive_c", win32.resolve(home, path).slice(2).replaceAll("\\", "/"))
  for (const folder of [project, env.TEMP, env.APPDATA, "C:\\Program Files\\Git\\cmd"])
    fs.mkdirSync(local(folder), { recursive: true })
  const script = `${env.APPDATA}\\npm\\node_modules\\hookline\\lib\\hookline.cjs`
  fs.cpSync(dirname(dirname(cli)), dirname(dirname(local(script))), { recursive: true })
  const address = await startLauncher(prefix, node)

  const machine = {
    ...{ prefix, address, node, bash, script, home, project, env, local },
    run: async (program, args, { input, ...options } = {}) => {
      const text = input && typeof input === "object" ? JSON.stringify(input) : input
      const body = { program, args, input: text, cwd: project, ...options, env: { ...env, ...options.env } }
      const request = { method: "POST", body: JSON.stringify(body), headers: { connection: "close" } }
      return (await fetch(address, request)).json()
    },
    /** Runs text as Node's `shell: true` does. */
    cmd: (text, options) =>
      machine.run(env.ComSpec, ["/d", "/s", "/c", `"${text}"`], { ...options, windowsVerbatimArguments: true }),
    hookline: (args, options) => machine.run(node, [script, ...args], options),
    ok: async (...args) => {
      const { status, stdout, stderr } = await machine.hookline(args)
      if (status !== 0) throw new Error(`hookline ${args.join(" ")} exited ${status}: ${stderr}${stdout}`)
      return stdout
    },
    json: async (...args) => JSON.parse(await machine.ok(...args, "--json")),
    write: (path, content) => {
      fs.mkdirSync(dirname(local(path)), { recursive: true })
      fs.writeFileSync(local(path), content)
    },
    read: (path) => fs.readFileSync(local(path), "utf8"),
    has: (path) => fs.existsSync(local(path)),
    /** Ends every process of this prefix. */
    dispose: async () => {
      for (const flag of ["--kill", "--wait"])
        await execute(wineserver, [flag], { env: variablesFor(prefix) }).catch(() => {})
      fs.rmSync(prefix, { recursive: true, force: true })
    }
  }
  return machine
}
