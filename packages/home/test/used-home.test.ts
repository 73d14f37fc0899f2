import { readdirSync } from "node:fs"
import { join, relative } from "node:path"
import { expect, it, onTestFinished } from "vitest"
import { openChat, withFakeCursor } from "../../../test/support/chat.ts"
import { openEditor } from "../../../test/support/editor.ts"
import { until } from "../../../test/support/machine.js"
import { claudeCall } from "../../../test/support/payloads.ts"
import { createToken, startRelay } from "../../../test/support/relay.js"
import { useMachine } from "../../../test/support/use-machine.ts"
import { homeFileAt, homeFiles } from "../src/index.ts"

/** The table's row for a file, or for a folder that it is in. What is in `runtime/` has a list of its own. */
const rowOf = (path: string, deployed: ReadonlyArray<string>) => {
  if (deployed.includes(path)) return path === homeFiles.script.path ? homeFiles.script : homeFiles.runtime
  const parts = path.split("/")
  return parts.map((_, index) => homeFileAt(parts.slice(0, index + 1).join("/"))).find(Boolean)
}

it("has a row for every file in a home that has seen each feature", async () => {
  const [central, machine] = [useMachine(), useMachine()]
  central.write("home/.hookline/policy.yaml", "rules: [{ id: no-make, match: { command: make }, action: deny }]")
  const token = await createToken(central, "laptop", "ingest")
  const relay = await startRelay(central)
  onTestFinished(() => relay.stop())
  Object.assign(machine.env, withFakeCursor(machine, "headless"), { HOOKLINE_FORWARD_URL: relay.url })
  machine.write("home/.claude/settings.json", "{}")
  machine.write("project/.hookline/policy.yaml", "rules: [{ id: t, match: { type: turn.ended }, run: 'true' }]")
  machine.write(
    "project/mine.mjs",
    'import { defineHook } from "@hookline/core"\nexport default defineHook("mine", () => {})'
  )

  const seen = new Set<string>()
  const look = () => {
    for (const entry of readdirSync(machine.hooklineHome, { recursive: true, withFileTypes: true }))
      if (!entry.isDirectory()) seen.add(relative(machine.hooklineHome, join(entry.parentPath, entry.name)))
  }
  const hooks = await machine.install("claude")
  for (const command of [
    `config set forward.token ${token}`,
    "config set retention 90d",
    "policy init",
    "trust",
    "alias add python python3",
    "plugins add ./mine.mjs",
    "flush"
  ])
    await machine.ok(...command.split(" "))
  const inProject = { cwd: machine.project }
  for (const payload of [
    claudeCall("git reset --hard", inProject),
    claudeCall("ls", { ...inProject, tool_name: "NewShell" }),
    "{"
  ]) {
    await machine.fire(hooks.PreToolUse, payload)
    look()
  }
  await until(machine.daemonPid, "the daemon")
  await machine.fire(hooks.Stop, { hook_event_name: "Stop", session_id: "session-1" })
  await machine.ok("allow", "--last")
  await machine.ok("pause", "1m")
  const editor = await openEditor(machine, ["serve", "cursor"])
  await editor.prompt(await editor.newSession(), "Hello")
  await editor.close()
  const chat = await openChat(machine, await createToken(machine, "me", "admin"), {})
  await chat.turn((await chat.create("cursor")).id, "Hello")
  look()
  await chat.relay.stop()
  await machine.hookline(["doctor"])
  await machine.drainsExited()
  await machine.ok("recover")
  look()

  const deployed = machine
    .read("home/.hookline/hookline.runtime")
    .split("\n")
    .map((name) => `runtime/${name}`)
  expect([...seen].filter((path) => !rowOf(path, deployed))).toEqual([])
  // A new row must either be brought about above, or be named here.
  const met = new Set([...seen].map((path) => rowOf(path, deployed)))
  const unmet = Object.entries(homeFiles).flatMap(([name, row]) => (met.has(row) ? [] : name))
  const rare = ["turns", "retentionHeld", "plugins", "daemonAddress"]
  const brief = [
    "spool",
    "daemonStarting",
    "drainLock",
    "lateDrainLock",
    "relayLock",
    "deliveryLock",
    "followLock",
    "indexLock",
    "reportLock"
  ]
  expect(unmet.filter((name) => ![...rare, ...brief].includes(name))).toEqual([])
}, 240_000)
