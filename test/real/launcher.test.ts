// The launcher with each shell and each client that it may meet.
import { readdirSync } from "node:fs"
import { describe, expect, it } from "vitest"
import { denying, forbidden, policyPath, setUp, toldIn } from "../support/deciding.ts"
import { claudeCall, neutral } from "../support/payloads.ts"

describe("the same answer and one record", () => {
  const basics = ["cat", "tee", "timeout", "env", "date"]

  it.each([["perl"], ["curl"]])("with the daemon absent, and then asked through %s", async (client) => {
    const { machine, fire, started, restrictTools, expectDenials } = await setUp()
    restrictTools(...basics, client)
    const cold = await fire()
    await started()
    // Only the daemon can answer now.
    machine.write("home/.hookline/runtime/lib/hook.cjs", "")
    await expectDenials([cold, await fire(), await fire(claudeCall("forbidden", { padding: "x".repeat(5e6) }))])
  })

  it("with neither curl nor perl, and then no daemon", async () => {
    const { machine, fire, restrictTools, expectDenials } = await setUp()
    restrictTools(...basics)
    await expectDenials([await fire()])
    expect(readdirSync(machine.hooklineHome).filter((name) => name.startsWith("daemon"))).toEqual([])
  })

  it.each([["dash"], ["bash --posix"], ["busybox sh"]])("under %s", async (shell) => {
    const { machine, commands, started, expectDenials } = await setUp("")
    const fire = (payload) => machine.fire(commands.PreToolUse.replace("/bin/sh", shell), payload)
    expect(await fire(claudeCall("ls"))).toEqual(neutral)
    expect(await machine.json("list")).toHaveLength(1)
    for (const name of ["hookline.db", "hookline.db-wal", "hookline.db-shm"])
      machine.write(`home/.hookline/${name}`, "")
    machine.write(policyPath, denying("forbidden"))
    const cold = await fire(forbidden)
    await started()
    await expectDenials([cold, await fire(forbidden)])
    expect(await fire(claudeCall("ls"))).toEqual(neutral)
  })
})

// WSL is Linux, so this cannot be among the tests that macOS runs.
it("finds a project's policy in WSL by a path of Windows, with and without the daemon", async () => {
  const { machine, fire, started } = await setUp("")
  machine.write("other/.hookline/policy.yaml", "rules: [{ id: schema, match: { path: db/** }, action: deny }]")
  const file_path = `//wsl$/Ubuntu${machine.root}/other/db/a.sql`.replaceAll("/", "\\")
  const call = claudeCall("", { tool_name: "Write", tool_input: { file_path } })
  const decide = async () => toldIn(await fire(call, { env: { WSL_DISTRO_NAME: "Ubuntu" } })).permissionDecision
  expect(await decide()).toBe("deny")
  await started()
  expect(await decide()).toBe("deny")
})
