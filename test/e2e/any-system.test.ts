// The one end-to-end test that needs no shell, so Windows runs it too.
import { expect, it } from "vitest"
import { denying, forbidden, policyPath, toldIn } from "../support/deciding.ts"
import { useMachine } from "../support/use-machine.ts"

it("installs in the scratch home, denies, records and uninstalls", async () => {
  const machine = useMachine()
  await machine.ok("init", "--source", "claude")
  expect(machine.read("home/.claude/settings.json")).toContain("--managed-by=hookline")
  machine.write(policyPath, denying("forbidden"))
  expect(toldIn(await machine.hookline(["hook", "claude"], { input: forbidden })).permissionDecision).toBe("deny")
  expect(await machine.json("list")).toMatchObject([{ tool: { command: "forbidden --now", outcome: "denied" } }])
  await machine.ok("uninstall")
  expect(machine.has("home/.claude/settings.json")).toBe(false)
})
