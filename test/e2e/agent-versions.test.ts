import { chmodSync } from "node:fs"
import { join } from "node:path"
import { expect, it } from "vitest"
import { useMachine } from "../support/use-machine.ts"

const settingsPath = "home/.claude/settings.json"

/** The list in Claude Code 2.0.0, and what 2.1.90 has beside it and the worktree pair. */
const oldest =
  "PreToolUse PostToolUse Notification UserPromptSubmit SessionStart SessionEnd Stop SubagentStop PreCompact".split(" ")
const added =
  `PostToolUseFailure StopFailure SubagentStart PostCompact PermissionRequest PermissionDenied Setup TeammateIdle
  TaskCreated TaskCompleted Elicitation ElicitationResult ConfigChange InstructionsLoaded CwdChanged FileChanged`.split(
    /\s+/
  )

const setUp = () => {
  const machine = useMachine()
  machine.env.PATH = `${join(machine.root, "bin")}:${machine.env.PATH}`
  return {
    machine,
    have: (printed, path = "bin/claude") => {
      machine.write(path, `#!/bin/sh\necho "${printed}"\n`)
      chmodSync(join(machine.root, path), 0o755)
    },
    init: (...flags) => machine.hookline(["init", "--source", "claude", ...flags]),
    doctor: (...flags) => machine.hookline(["doctor", "--source", "claude", ...flags]),
    events: (path = settingsPath) => Object.keys(JSON.parse(machine.read(path)).hooks).sort()
  }
}
const told = (status, text) => ({ status, stdout: expect.stringMatching(text) })

it("writes only the events that an old version knows, and offers the rest after an upgrade", async () => {
  const { have, init, doctor, events } = setUp()
  have("Now using node v22.1.0\n2.1.90 (Claude Code)")
  expect(await init()).toMatchObject(told(0, /2\.1\.90 does not know .*PostToolBatch/))
  expect(events()).toEqual([...oldest, ...added].sort())
  expect(await doctor()).toMatchObject(told(0, /^(?!.*!)/s))

  have("2.1.358 (Claude Code)")
  expect(await doctor()).toMatchObject(told(0, /2\.1\.358 knows events that have no hook .*PreSkillShellCommand/))
  await doctor("--fix")
  expect(events()).toHaveLength(33)
})

it("names a file that the installed version drops, mends it, and can still give the user's bytes back", async () => {
  const { machine, have, init, doctor, events } = setUp()
  const mine = '{ "permissions": { "deny": ["WebFetch"] } }\n'
  machine.write(settingsPath, mine)
  expect(await init()).toMatchObject(told(0, /need version 2\.1\.101 or later/))
  have("2.1.101 (Claude Code)")
  expect(await doctor()).toMatchObject(told(0, /Interrupt\), so it skips those/))
  have("2.1.100 (Claude Code)")
  expect(await doctor()).toMatchObject(told(1, /settings\.json has hooks .*Interrupt\), so it ignores the whole file/))
  expect((await doctor("--fix")).status).toBe(0)
  expect(events()).toEqual([...oldest, ...added].sort())
  await machine.ok("uninstall")
  expect(machine.read(settingsPath)).toBe(mine)
})

it("takes a version that cannot be read for the oldest, and says so", async () => {
  const { have, init, doctor, events } = setUp()
  have("Segmentation fault")
  expect(await init()).toMatchObject(told(0, /gave no version/))
  expect(events()).toEqual(oldest.toSorted())
  expect(await doctor()).toMatchObject(told(0, /gave no version/))
})

it("asks a program that is not on the PATH, and refuses one that is too old", async () => {
  const { machine, have, init } = setUp()
  have("1.0.60 (Claude Code)", "home/.claude/local/claude")
  expect(await init()).toMatchObject({ status: 1, stderr: expect.stringContaining("needs 2.0.0 or later") })
  expect(machine.has(settingsPath)).toBe(false)
})

it("tells a hook that was removed from one that came with an upgrade", async () => {
  const { machine, have, init, doctor } = setUp()
  have("2.1.90 (Claude Code)")
  await init()
  const { PermissionRequest: _, ...hooks } = JSON.parse(machine.read(settingsPath)).hooks
  machine.write(settingsPath, JSON.stringify({ hooks }))
  have("2.1.358 (Claude Code)")
  expect(await doctor()).toMatchObject(told(1, /are missing/))
  expect(await doctor("--fix")).toMatchObject({ status: 0, stderr: expect.not.stringContaining("Could not") })
})

it.each([
  ["2.1.90", { Nope: [] }, "hooks.Nope is no event of version 2.1.90"],
  ["2.1.239", { Stop: [{ matcher: {}, hooks: [] }] }, "hooks.Stop[0].matcher should be text"]
])("judges other people's entries as %s does", async (version, hooks, cause) => {
  const { machine, have, init, doctor } = setUp()
  machine.write(settingsPath, JSON.stringify({ hooks }))
  have(version)
  expect(await init()).toMatchObject({ status: 1, stdout: expect.stringContaining(cause) })
  have("2.1.358")
  expect((await doctor()).status).toBe(0)
})

it("builds a package for other machines with every event, whatever this one has", async () => {
  const { machine, have, init, events } = setUp()
  have("2.1.90 (Claude Code)")
  expect(await init("--system", "--root", join(machine.root, "package"), "--platform", "linux")).toMatchObject({
    status: 0,
    stderr: expect.stringContaining("2.1.101 or later")
  })
  expect(events("package/etc/claude-code/managed-settings.json")).toHaveLength(33)
})

it("leaves Cursor's newest event out for an older CLI", async () => {
  const { machine, have, events } = setUp()
  have("2026.03.11-6dfa30c", "bin/cursor-agent")
  expect(await machine.ok("init", "--source", "cursor")).toContain("cursor-agent update")
  expect(events("home/.cursor/hooks.json")).toHaveLength(20)
  expect(events("home/.cursor/hooks.json")).not.toContain("workspaceOpen")
})
