import { expect, it, onTestFinished } from "vitest"
import { launchBrowser } from "../support/browser.js"
import { openDashboard } from "../support/dashboard.ts"
import { claudeCall, ndjson } from "../support/payloads.ts"
import { useMachine } from "../support/use-machine.ts"

it("opens on the board, which follows the hooks by itself and says when it no longer can", async () => {
  const [machine, browser] = [useMachine(), await launchBrowser()]
  onTestFinished(() => browser.close())
  machine.write("project/.git/HEAD", "ref: refs/heads/feature/a-rather-long-name-for-a-branch-on-a-phone\n")
  machine.write("home/.hookline/config.yaml", "prices: { big: { input: 1000000, output: 0 } }")
  const hooks = await machine.install("claude")
  const fire = (session_id, hook_event_name, rest = {}) =>
    machine.fire(
      hooks[hook_event_name],
      claudeCall("ls", { session_id, hook_event_name, cwd: machine.project, ...rest })
    )
  const { page, audit, interrupt, faults } = await openDashboard(browser, machine)
  const rows = () => expect.poll(() => page.locator("tbody tr").allTextContents(), { timeout: 40_000 })

  await fire("session-a", "UserPromptSubmit", { prompt: "Fix the <b>tax</b> rounding" })
  await fire("session-b", "UserPromptSubmit", { prompt: "Write the release notes" })
  await fire("session-a", "PermissionRequest")
  await rows().toEqual([
    expect.stringMatching(/^Fix the <b>tax<\/b> rounding.*project.*feature\/a-rather.*waiting\d+s$/),
    expect.stringMatching(/^Write the release notes.*working/)
  ])

  const message = { id: "m", model: "big", content: [], usage: { input_tokens: 3 } }
  const line = { type: "assistant", sessionId: "session-b", uuid: "u", timestamp: new Date().toISOString(), message }
  machine.write("home/.claude/projects/shop/session-b.jsonl", ndjson(line))
  await fire("session-b", "Stop")
  await rows().toEqual([expect.stringContaining("waiting"), expect.stringMatching(/~\$3\.00idle/)])
  await page.locator(".figure", { hasText: "Cost today" }).getByText("~$3.00").waitFor()
  await audit()
  expect(faults).toEqual([])

  await interrupt(() => page.getByText("This is no longer current.").waitFor())
  await page.getByText("This is no longer current.").waitFor({ state: "detached" })
  await page.getByRole("link", { name: "Write the release notes" }).click()
  await page.getByRole("heading", { name: "Write the release notes" }).waitFor()
})
