// A user's machine in a scratch folder, with the built CLI on it. Plain JavaScript, so that benchmarks can use it too.
import { spawn, spawnSync } from "node:child_process"
import { once } from "node:events"
import {
  existsSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  realpathSync,
  rmSync,
  statSync,
  writeFileSync
} from "node:fs"
import { rm } from "node:fs/promises"
import { createServer } from "node:net"
import { tmpdir } from "node:os"
import { delimiter, dirname, join } from "node:path"
import { setTimeout as sleep } from "node:timers/promises"
import { fileURLToPath } from "node:url"

export const repository = fileURLToPath(new URL("../..", import.meta.url))
export const cli = join(repository, "apps/cli/dist/lib/hookline.cjs")

const isWindows = process.platform === "win32"

/** Not for benchmarks, which must leave in the home the code that a user's runs would. */
const preload = process.env.VITEST ? ["-r", join(repository, "test/support/precompiled.cjs")] : []

/** Runs a program to its end. With `input: null` its stdin stays open. */
const run = (program, args, { input = "", ...options } = {}) => {
  const child = spawn(program, args, { timeout: 150_000, killSignal: "SIGKILL", ...options })
  const output = { stdout: [], stderr: [] }
  for (const name of ["stdout", "stderr"]) child[name].on("data", (chunk) => output[name].push(chunk))
  child.stdin.on("error", () => {})
  if (input !== null)
    child.stdin.end(typeof input === "string" || input instanceof Uint8Array ? input : JSON.stringify(input))
  const finished = new Promise((resolve, reject) => {
    child.on("error", reject).on("close", (status) => {
      resolve({
        status,
        stdout: Buffer.concat(output.stdout).toString(),
        stderr: Buffer.concat(output.stderr).toString()
      })
    })
  })
  return Object.assign(finished, { child })
}

/** Waits for something that another process will bring about. */
export const until = async (condition, what, seconds = 30) => {
  for (let tries = 0; tries < seconds * 50; tries++) {
    if (await condition()) return
    await sleep(20)
  }
  throw new Error(`Gave up waiting for ${what}`)
}

/** A port on loopback, for a program that cannot pick its own. */
export const freePort = async () => {
  const server = createServer().listen(0, "127.0.0.1")
  await once(server, "listening")
  const { port } = server.address()
  await once(server.close(), "close")
  return port
}

/** Empty for a process that has just ended. */
const aboutProcess = (pid, file) => {
  try {
    return readFileSync(`/proc/${pid}/${file}`, "utf8")
  } catch {
    return ""
  }
}

/** The live processes, with their command lines. A minimal Linux has no `ps`. */
const processes = () => {
  if (process.platform !== "linux") {
    const lines = spawnSync("ps", ["-axww", "-o", "pid=,stat=,args="]).stdout.toString()
    return Array.from(lines.matchAll(/^ *(\d+) [^Z]\S* +(.*)$/gm), ([, pid, command]) => ({
      pid: Number(pid),
      command
    }))
  }
  const commandOf = (pid) => aboutProcess(pid, "cmdline").replaceAll("\0", " ").trim()
  const pids = readdirSync("/proc").map(Number).filter(Boolean)
  return pids.map((pid) => ({ pid, command: commandOf(pid) })).filter(({ command }) => command)
}

export const isAlive = (pid) => processes().some((found) => found.pid === pid)

/** The ids of the processes whose command lines end in some text. */
export const processesWith = (ending) =>
  processes().flatMap(({ pid, command }) => (command.endsWith(ending) ? pid : []))

/** Whether any process has some text in its command line. */
export const anyProcessNames = (text) => processes().some(({ command }) => command.includes(text))

/** The id of the process that started another. */
export const parentOf = (pid) =>
  Number(
    process.platform === "linux"
      ? /^PPid:\s*(\d+)/m.exec(aboutProcess(pid, "status"))?.[1]
      : spawnSync("ps", ["-o", "ppid=", "-p", String(pid)]).stdout
  )

const stringsIn = (text) =>
  (text.match(/"(?:[^"\\\n]|\\.)*--managed-by=hookline[^"\n]*"/g) ?? []).map((s) => JSON.parse(s))

/** Windows finds the home by variables of its own, and Node hands a child the real ones unless they are given. */
export const homeVariables = (home, tmp) => ({
  HOME: home,
  TMPDIR: tmp,
  ...(isWindows && {
    USERPROFILE: home,
    APPDATA: join(home, "AppData", "Roaming"),
    LOCALAPPDATA: join(home, "AppData", "Local"),
    TEMP: tmp,
    TMP: tmp
  })
})

export const makeMachine = (root = realpathSync.native(mkdtempSync(join(tmpdir(), "machine-")))) => {
  const [home, project, tmp] = ["home", "project", "tmp"].map((name) => join(root, name))
  for (const folder of [home, project, tmp]) mkdirSync(folder)
  const env = {
    ...homeVariables(home, tmp),
    PATH: [dirname(process.execPath), "/usr/bin", "/bin"].join(delimiter),
    SHELL: "/bin/bash",
    LANG: process.platform === "darwin" ? "en_US.UTF-8" : "C.UTF-8"
  }
  const inProject = (options = {}) => ({ cwd: project, ...options, env: { ...env, ...options.env } })
  const hooklineHome = join(home, ".hookline")
  const pidIn = (name) => (existsSync(join(hooklineHome, name)) ? Number(readFileSync(join(hooklineHome, name))) : 0)
  const isDrain = ({ command }) => command.includes(root) && command.endsWith("--drain")
  const drainsExited = () => until(() => !processes().some(isDrain), "the drains to exit", 90)
  const awaitDrains = async () => {
    await until(() => !pidIn("drain.pid") || !isAlive(pidIn("drain.pid")), "the drain to end")
    // A drain gives up its pid file before it exits, and then still waits for unfinished records and writes the code cache.
    await rm(join(hooklineHome, "spool"), { recursive: true, force: true }).catch(() => {})
    await drainsExited()
  }

  const machine = {
    root,
    home,
    project,
    hooklineHome,
    env,
    run: (program, args, options) => run(program, args, inProject(options)),
    hookline: (args, options) => machine.run(process.execPath, [...preload, cli, ...args], options),
    /** Runs the CLI on a terminal, at which `input` is typed. The `script` of macOS has other arguments, and reads no socket. */
    onTerminal: (args, input) => {
      const command = [process.execPath, cli, ...args]
      const line = command.map((word) => `'${word.replaceAll("'", "'\\''")}'`).join(" ")
      return process.platform === "darwin"
        ? machine.fire(`cat | script -q /dev/null ${line}`, input)
        : machine.run("script", ["-qec", line, "/dev/null"], { input })
    },
    /** Runs a command that must succeed, and gives its stdout. */
    ok: async (...args) => {
      const { status, stdout, stderr } = await machine.hookline(args)
      if (status !== 0) throw new Error(`hookline ${args.join(" ")} exited ${status}: ${stderr}${stdout}`)
      return stdout
    },
    json: async (...args) => JSON.parse(await machine.ok(...args, "--json")),
    /** Writes a file at a path such as `home/.cursor/hooks.json`. */
    write: (path, content) => {
      mkdirSync(dirname(join(root, path)), { recursive: true })
      writeFileSync(join(root, path), content)
    },
    read: (path) => readFileSync(join(root, path), "utf8"),
    has: (path) => existsSync(join(root, path)),
    remove: (path) => rmSync(join(root, path), { recursive: true }),
    /** Makes `init` find some agents' programs. They are off the `PATH`, so nothing runs them. */
    pretendInstalled: (...programs) => {
      for (const program of programs) machine.write(`home/.npm-global/bin/${program}`, "")
    },
    /** The variables with which Node first runs some lines of code. */
    preloading: (...lines) => {
      machine.write("preload.cjs", lines.join("\n"))
      return { NODE_OPTIONS: `--require=${join(root, "preload.cjs")}` }
    },
    /** Installs an agent's hooks, and gives the installed command of each event. */
    install: async (agent, ...flags) => {
      await machine.ok("init", "--source", agent, ...flags)
      const scope = flags.includes("--project") ? "project" : "user"
      const { files } = (await machine.json("sources")).find(({ id }) => id === agent)
      const commands = files
        .filter((file) => file.scope === scope)
        .flatMap(({ path }) => stringsIn(readFileSync(path, "utf8")))
      return Object.fromEntries(commands.map((command) => [/ (\S+) \S+ --managed-by/.exec(command)[1], command]))
    },
    /** Runs an installed command as an agent does. */
    fire: (command, input, options) => machine.run("/bin/sh", ["-c", command], { input, ...options }),
    daemonPid: () => pidIn("daemon.pid"),
    drainPid: () => pidIn("drain.pid"),
    /** Waits for the drains that hooks have started. Until then they have the store open, and the settings as they were. */
    drainsExited,
    /** Keeps hooks from starting drains, by a process in drain.pid with a drain's command line. Gives its release. */
    holdDrains: () => {
      const script = join(hooklineHome, "runtime/lib/hookline.cjs")
      const holder = machine.run("/bin/sh", ["-c", "read line", script, "--drain"], { input: null })
      machine.write("home/.hookline/drain.pid", `${holder.child.pid}\n`)
      return async () => {
        holder.child.stdin.end()
        await holder
      }
    },
    /** Leaves no process and no file behind. */
    dispose: async () => {
      // Windows has no `ps`. It keeps a folder for as long as a process works in it, so removing the files waits there.
      if (!isWindows) await awaitDrains()
      // A hook that is killed leaves this marker behind, and hookline heeds it for ten seconds.
      const marker = join(hooklineHome, "daemon.starting")
      const startedAt = () => (existsSync(marker) && statSync(marker, { throwIfNoEntry: false })?.mtimeMs) || 0
      await until(() => Date.now() - startedAt() > 10_000, "the daemon to start")
      if (machine.daemonPid()) await machine.hookline(["daemon", "stop"])
      // An agent's last hook may outlive it, and start one more drain.
      const remove = () =>
        rm(root, { recursive: true, force: true }).then(
          () => true,
          () => false
        )
      await until(remove, "the machine's files to go")
    }
  }
  return machine
}
