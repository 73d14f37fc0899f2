// The launcher with the shell, the programs, the paths and the editors of macOS. macos.long.test.ts has more.
import { execFileSync, spawnSync } from "node:child_process"
import { chmodSync, mkdirSync, readdirSync, renameSync, symlinkSync, truncateSync, writeFileSync } from "node:fs"
import { dirname, join } from "node:path"
import { expect, it, onTestFinished } from "vitest"
import { setUpCommands } from "../support/commands.ts"
import { denying, forbidden, launcherPath, setUp, toldIn } from "../support/deciding.ts"
import { isAlive, until } from "../support/machine.js"
import { claudeCall, neutral } from "../support/payloads.ts"
import { dockPath, useMac, useSystem } from "./like-macos.ts"

/** What an editor that the Dock started, or one that clears its variables, gives a hook. */
const editors = [dockPath, "", undefined].map((PATH) => ({ env: { PATH, LANG: undefined, SHELL: undefined } }))
const [fromDock] = editors

const stop = { hook_event_name: "Stop", session_id: "session-1" }
const commandRule = (run: string) => `{ id: check, match: { command: make }, run: ${JSON.stringify(run)} }`

it("has the shell of macOS, no `timeout` and no GNU flags", () => {
  const { entering, refused } = useSystem()
  const script = 'shopt -qo posix && echo "a\\tb"; command -v timeout node; date -d now; tail --lines=1'
  const { stdout } = spawnSync("/usr/bin/unshare", entering("/bin/sh", "-c", script), { env: { PATH: dockPath } })
  expect([stdout.toString(), refused()]).toEqual(["a\tb\n", ["date -d now", "tail --lines=1"]])
})

it("decides through curl in a home that is too long for a socket, whatever the editor's PATH", async () => {
  const { machine } = useMac()
  const { fire, started, expectDenials } = await setUp(denying("forbidden"), "claude", machine)
  expect(machine.read(launcherPath)).not.toContain("/proc/")
  // An empty PATH stands for the working folder, and so does the end of the one that bash makes up.
  machine.write("project/timeout", "#!/bin/sh\n: >../ran\n")
  chmodSync(join(machine.project, "timeout"), 0o755)
  const replies = [await fire(forbidden, fromDock)]
  await started()
  // Only the daemon can answer now.
  machine.write("home/.hookline/runtime/lib/hook.cjs", "")
  for (const editor of editors) replies.push(await fire(forbidden, editor))
  const open = fire(forbidden, { input: null })
  open.child.stdin.write(JSON.stringify(forbidden))
  await expectDenials([...replies, await open])
  expect(machine.has("ran")).toBe(false)
  const daemon = machine.daemonPid()
  await machine.hookline(["daemon", "stop"], { env: { PATH: "", LANG: undefined } })
  expect(isAlive(daemon)).toBe(false)
})

it("runs commands and one drain at a time for an editor with no shell PATH", async () => {
  const { machine } = useMac()
  const policy = `rules: [${commandRule("node -p 6*7 | tee -a ../seen")}]`
  const { commands, shell, lines } = await setUpCommands(policy, "claude", machine)
  for (const editor of editors) await shell("make", {}, editor)
  expect(lines("seen")).toEqual(["42", "42", "42"])

  await until(() => machine.drainPid() === 0, "any drain to end")
  const release = machine.holdDrains()
  const holder = machine.drainPid()
  await machine.fire(commands.UserPromptSubmit, { ...stop, hook_event_name: "UserPromptSubmit", prompt: "Go" })
  expect(await machine.fire(commands.Stop, stop, fromDock)).toEqual(neutral)
  const afterwards = machine.drainPid()
  await release()
  expect(afterwards).toBe(holder)
  expect(await machine.fire(commands.Stop, stop, fromDock)).toEqual(neutral)
  await until(() => readdirSync(join(machine.hooklineHome, "spool")).length === 0, "the spool to empty")
  expect(await machine.json("stats")).toMatchObject({ calls: 3, keptAside: 0 })
})

it("finds Node with no shell PATH after Homebrew has removed the version that ran init", async () => {
  const { machine, system } = useMac()
  const { fire } = await setUp(denying("forbidden"), "claude", machine)
  const [old, current] = ["20", "21"].map((version) => join(system.root, "Cellar/node", version))
  renameSync(old, current)
  onTestFinished(() => symlinkSync(current, old))
  symlinkSync(join(current, "bin/node"), join(system.localBin, "node"))
  expect(toldIn(await fire(forbidden, fromDock)).permissionDecision).toBe("deny")
  const input = `${JSON.stringify({ jsonrpc: "2.0", id: 1, method: "ping" })}\n`
  const server = await machine.run("/bin/sh", [join(machine.root, launcherPath), "--mcp"], { ...fromDock, input })
  expect(JSON.parse(server.stdout)).toMatchObject({ id: 1, result: {} })
})

it("has one policy and one trust for both spellings of a path in /private", async () => {
  const { machine, linked } = useMac()
  machine.env.HOME = linked(machine.home)
  const { shell, lines } = await setUpCommands("", "claude", machine)
  await machine.run("git", ["init", "-q"])
  machine.write(
    "project/.hookline/policy.yaml",
    `rules: [${commandRule("echo >>../ran")}, { id: no, match: { command: forbidden }, action: deny }]`
  )
  await machine.ok("trust")
  const spellings = [machine.project, linked(machine.project)]
  for (const [session_id, cwd] of spellings.entries()) {
    const [fields, options] = [{ cwd, session_id: `s${session_id}` }, { env: { CLAUDE_PROJECT_DIR: cwd } }]
    expect(await shell("forbidden", fields, options)).toMatchObject({ permissionDecision: "deny" })
    await shell("make", fields, options)
  }
  expect(lines("ran")).toHaveLength(2)
})

it("takes a home behind a link for no project, and uninstalls by its other spelling", async () => {
  const { machine, linked } = useMac()
  machine.env.HOME = linked(machine.home)
  const { shell, lines } = await setUpCommands(`rules: [${commandRule("echo >>../ran")}]`, "claude", machine)
  await shell("make", { cwd: machine.home }, { cwd: machine.home })
  expect(lines("ran")).toHaveLength(1)
  const inHome = async (...args) => (await machine.hookline(args, { cwd: machine.home })).stdout
  const claude = JSON.parse(await inHome("sources", "--json")).find(({ id }) => id === "claude")
  expect(claude.files).toMatchObject([{ scope: "user" }])

  const init = () => machine.ok("init", "--source", "claude", "--mcp", "--statusline")
  await init()
  machine.env.HOME = machine.home
  await init()
  await machine.ok("uninstall")
  expect(readdirSync(machine.home)).toEqual([".hookline"])
  expect(readdirSync(join(machine.hooklineHome, "installs"))).toEqual([])
})

/** Mounts a disk that ignores the case of names. Unlike that of macOS, it lists them all in lower case. */
const mountCaseBlind = (folder: string) => {
  const image = join(dirname(folder), "disk.img")
  writeFileSync(image, "")
  truncateSync(image, 4 * 2 ** 20)
  execFileSync("/usr/sbin/mkntfs", ["--force", "--fast", image], { stdio: "ignore" })
  execFileSync("lowntfs-3g", ["-o", "ignore_case", image, folder], { stdio: "ignore" })
  onTestFinished(() => void execFileSync("fusermount", ["-uz", folder]))
}

it("finds a policy and an agent's settings by names in another case", async () => {
  const { machine } = useMac()
  mountCaseBlind(machine.project)
  const settings = '{ "model": "opus" }\n'
  machine.write("project/Shop/.Claude/Settings.json", settings)
  machine.write("project/Shop/.Hookline/Policy.YAML", "rules: [{ id: no, match: { path: Keys/** }, action: deny }]")
  mkdirSync(join(machine.project, "Shop/.git"))
  const [typed, other] = ["SHOP", "shop"].map((name) => join(machine.project, name))
  expect(await machine.hookline(["init", "--source", "claude", "--project"], { cwd: typed })).toMatchObject({
    status: 0
  })
  const { model, hooks } = JSON.parse(machine.read("project/Shop/.Claude/Settings.json"))
  expect([model, hooks.PreToolUse.length]).toEqual(["opus", 1])

  const [{ command }] = hooks.PreToolUse[0].hooks
  for (const cwd of [typed, other])
    expect(toldIn(await machine.fire(command, claudeCall("cat KEYS/a", { cwd }), { cwd })).permissionDecision).toBe(
      "deny"
    )
  expect(await machine.hookline(["uninstall", "--project"], { cwd: other })).toMatchObject({ status: 0 })
  expect(machine.read("project/Shop/.Claude/Settings.json")).toBe(settings)
})
