import { cpSync, mkdirSync, readdirSync, readFileSync, statSync, writeFileSync } from "node:fs"
import { dirname, join, relative } from "node:path"
import { expect, it } from "vitest"
import { cli, isAlive, until } from "../support/machine.js"
import { claudeCall } from "../support/payloads.ts"
import { useMachine } from "../support/use-machine.ts"

const dist = dirname(dirname(cli))
const [wording, oldWording] = ["(hookline rule: ", "(previous rule: "]

const filesIn = (folder) =>
  readdirSync(folder, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map(({ parentPath, name }) => join(parentPath, name))

/**
 * A machine set up by another build, which words its denials differently and has files that this one lacks. Its code
 * has the same length as this build's, which is all that V8 checks before it trusts compiled code.
 */
const withOldBuild = async () => {
  const machine = useMachine()
  const old = join(machine.root, "old")
  cpSync(dist, old, { recursive: true })
  const [, build] = /build:"([\da-f]{12})"/.exec(readFileSync(cli, "utf8"))
  for (const path of filesIn(join(old, "lib")))
    writeFileSync(path, readFileSync(path, "utf8").replaceAll(build, "0".repeat(12)).replaceAll(wording, oldWording))
  mkdirSync(join(old, "assets/retired"))
  for (const name of ["lib/retired.cjs", "assets/retired/page.js"]) writeFileSync(join(old, name), "// Retired\n")

  machine.write("home/.claude/settings.json", '{\n\t"model": "mine"\n}\n')
  machine.write(
    "home/.hookline/policy.yaml",
    "rules: [{ id: no-publish, match: { command: npm publish }, action: deny }]"
  )
  const agents = ["claude", "codex", "copilot", "cursor", "gemini", "kiro", "opencode", "windsurf"]
  const init = ["init", ...agents.flatMap((id) => ["--source", id])]
  expect(await machine.run(process.execPath, [join(old, "lib/hookline.cjs"), ...init])).toMatchObject({ status: 0 })
  const [{ command }] = JSON.parse(machine.read("home/.claude/settings.json")).hooks.PreToolUse[0].hooks
  let fired = 0
  const publish = async () => {
    const { status, stdout, stderr } = await machine.fire(
      command,
      claudeCall("npm publish", { tool_use_id: `${fired++}` })
    )
    expect([status, stderr]).toEqual([0, ""])
    expect(JSON.parse(stdout).hookSpecificOutput.permissionDecision).toBe("deny")
    return stdout
  }
  return { machine, init, publish, fired: () => fired }
}

it("replaces the bundle and the daemon while hooks fire, and touches no agent's settings", async () => {
  const { machine, init, publish, fired } = await withOldBuild()
  const settings = () =>
    filesIn(machine.home)
      .filter((path) => !path.startsWith(machine.hooklineHome))
      .map((path) => [path, readFileSync(path, "utf8"), statSync(path).mtimeMs])
  const before = settings()
  expect(before.length).toBeGreaterThanOrEqual(8)
  expect(await publish()).toContain(oldWording)
  await until(machine.daemonPid, "the old daemon")
  const oldDaemon = machine.daemonPid()
  expect(await machine.hookline(["doctor"])).toMatchObject({ status: 1, stdout: expect.stringContaining("is stale") })

  let isUpgraded = false
  const keepFiring = async () => {
    for (let count = 0; count < 500 && !isUpgraded; count++) await publish()
  }
  const upgrade = machine.ok(...init).finally(() => {
    isUpgraded = true
  })
  await Promise.all([upgrade, keepFiring(), keepFiring()])

  expect(isAlive(oldDaemon)).toBe(false)
  // A hook that began before the switch may have started one more old daemon, which the new one ends.
  const hasNewDaemon = async () => {
    expect(await publish()).toContain(wording)
    const sockets = readdirSync(machine.hooklineHome).filter((name) => name.endsWith(".sock"))
    return sockets.length === 1 && !sockets[0].includes("0".repeat(12))
  }
  await until(hasNewDaemon, "the new daemon")
  expect(await publish()).toContain(wording)
  expect(await machine.json("list", "--outcome", "denied")).toHaveLength(fired())
  expect(settings()).toEqual(before)

  const runtime = join(machine.hooklineHome, "runtime")
  for (const path of filesIn(runtime))
    expect(readFileSync(path).equals(readFileSync(join(dist, relative(runtime, path)))), path).toBe(true)
  expect(machine.has("home/.hookline/runtime/assets/retired")).toBe(false)
  expect(machine.has("home/.hookline/errors.log")).toBe(false)
}, 180_000)

it("keeps no old compiled code from a hook that ran when only some files were new", async () => {
  const { machine, init, publish } = await withOldBuild()
  cpSync(cli, join(machine.hooklineHome, "runtime/lib/hookline.cjs"))
  expect(await publish()).toContain(oldWording)
  await until(machine.daemonPid, "the old daemon")
  await machine.ok(...init)
  expect(await publish()).toContain(wording)
})

it("takes the files of the first release for its own, though that kept no list of them", async () => {
  const machine = useMachine()
  await machine.install("claude")
  machine.remove("home/.hookline/hookline.runtime")
  machine.write("home/.hookline/runtime/lib/core.mjs", "")
  await machine.install("claude")
  await machine.ok("uninstall", "--purge")
  expect(machine.has("home/.hookline")).toBe(false)
})
