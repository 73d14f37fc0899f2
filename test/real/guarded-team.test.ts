import { expect, it, onTestFinished } from "vitest"
import { launchBrowser } from "../support/browser.js"
import { openPage } from "../support/dashboard.ts"
import { startPostgres } from "../support/postgres.js"
import { createToken, startRelay } from "../support/relay.js"
import { shellCall, useTeam } from "../support/team.ts"
import { useMachine } from "../support/use-machine.ts"

const before = "rules:\n  - { id: no-publish, match: { command: npm publish }, action: deny, reason: Use CI. }\n"
const now = `${before}  - { id: ask-push, match: { command: git push }, action: ask, reason: Sure? }
  - { id: try-curl, match: { command: curl }, action: deny, mode: audit, reason: No downloads. }\n`

it("shows a fourth machine and a browser which of three senders is guarded, and who was stopped by which rule", async () => {
  const [postgres, browser] = await Promise.all([startPostgres(), launchBrowser()])
  onTestFinished(() => Promise.all([postgres.stop(), browser.close()]))
  const { central, relay, join, setPolicy } = await useTeam(before, { env: { HOOKLINE_DATABASE_URL: postgres.url } })
  const work = async (name, ...flags) => {
    const machine = await join(name, { content: "denied" })
    machine.write("project/.git/config", `[remote "origin"]\n\turl = git@example.com:team/${name.split("@")[1]}.git\n`)
    const { PreToolUse } = await machine.install("claude", ...flags)
    for (const command of ["ls", "npm publish --tag '<b>x</b>'", "git push", "curl example.com"])
      await machine.fire(PreToolUse, shellCall(machine, command))
    await machine.ok("flush")
    return machine
  }
  const stale = await work("cy@stale")
  const [{ hash: oldHash }] = await central.json("policy", "check")
  setPolicy(now)
  const [{ hash }] = await central.json("policy", "check")
  await work("ana@guarded", "--require-policy")
  await work("bo@recording", "--record-only")

  // The lead asks another relay of the same database, and has no store, hooks or settings.
  const other = await startRelay(central)
  onTestFinished(() => other.stop())
  const [lead, token] = [useMachine(), await createToken(central, "lead", "read")]
  lead.env.HOOKLINE_RELAY_TOKEN = token
  const ask = (...args) => lead.json(...args, "--relay", other.url)
  const seen = { version: (await lead.ok("--version")).trim(), lastContactAt: expect.any(String), backlog: 0 }
  expect(await ask("machines")).toMatchObject([
    { machine: "bo@recording", user: "bo", guarded: false, problems: ["record-only"], policyHash: hash, ...seen },
    { machine: "cy@stale", user: "cy", guarded: false, problems: ["stale-policy"], policyHash: oldHash, ...seen },
    { machine: "ana@guarded", user: "ana", guarded: true, problems: [], policyHash: hash, ...seen }
  ])
  const ana = { agent: "claude", session: "s1", user: "ana", machine: "ana@guarded", repo: "example.com/team/guarded" }
  const denial = {
    rule: "no-publish",
    action: "deny",
    applied: "deny",
    tool: { command: "npm publish --tag '<b>x</b>'" }
  }
  expect(await ask("decisions")).toMatchObject([
    { ...ana, rule: "try-curl", action: "deny", applied: "pass", audit: true, tool: { name: "Bash" } },
    { ...ana, rule: "ask-push", action: "ask", applied: "ask" },
    { ...ana, ...denial },
    { user: "cy", machine: "cy@stale", ...denial }
  ])
  expect(await ask("decisions", "--by", "repo")).toMatchObject([
    { repo: "example.com/team/guarded", denied: 1, asked: 1, wouldDeny: 1 },
    { repo: "example.com/team/stale", denied: 1, asked: 0, wouldDeny: 0 }
  ])
  const csv = await lead.ok("decisions", "--user", "cy", "--format", "csv", "--relay", other.url)
  expect(csv.split("\n").slice(1)).toEqual([
    expect.stringContaining(",cy,cy@stale,example.com/team/stale,no-publish,denied,"),
    ""
  ])
  expect((await lead.hookline(["machines", "--relay", other.url])).stderr).toContain(
    "1 of 3 machines. This is each machine's own word"
  )
  expect(lead.has("home/.hookline/hookline.db")).toBe(false)
  const metrics = await (await relay.request(token, "/metrics")).text()
  expect(metrics.split("\n").filter((line) => /^hookline_machine.* [1-9]/.test(line))).toEqual([
    'hookline_machines{state="guarded"} 1',
    'hookline_machines{state="unguarded"} 2',
    'hookline_machine_problems{code="stale-policy"} 1',
    'hookline_machine_problems{code="record-only"} 1',
    'hookline_machine_guarded{machine="ana@guarded"} 1'
  ])

  const { page, visit, audit, faults } = await openPage(browser, relay.url, token)
  const rowsOf = (card) => expect.poll(() => card.locator("tbody tr").allTextContents(), { timeout: 40_000 })
  const machines = page.locator(".card", { has: page.getByRole("heading", { name: "Machines" }) })
  await visit("team", "each machine's own word")
  await rowsOf(machines).toEqual([
    expect.stringMatching(/^bo@recording.*record-only.*only record.*Not guarded$/),
    expect.stringMatching(/^cy@stale.*stale-policy.*Not guarded$/),
    expect.stringMatching(/^ana@guarded.*Guarded$/)
  ])
  await audit()
  await stale.ok("flush")
  await page.getByRole("button", { name: "Refresh" }).click()
  await machines.getByText("2 of 3 guarded").waitFor()

  await visit("decisions", "Would deny")
  const [totals, list] = [page.locator(".card").first(), page.locator(".card").last()]
  await rowsOf(totals).toEqual(["no-publish20000", "ask-push01000", "try-curl00010"])
  await rowsOf(list).toEqual([
    expect.stringMatching(/^Bashtry-curl.*ana on ana@guarded.*Would deny$/),
    expect.stringMatching(/^Bashask-push.*Asked$/),
    expect.stringMatching(/^npm publish --tag '<b>x<\/b>'no-publish.*ana.*Denied$/),
    expect.stringMatching(/^npm publish --tag '<b>x<\/b>'no-publish.*cy.*Denied$/)
  ])
  await audit()
  await page.getByRole("link", { name: "Users" }).click()
  await totals.getByRole("link", { name: "cy" }).click()
  await rowsOf(list).toHaveLength(1)
  await list.getByRole("link").click()
  await page.locator(".decision", { hasText: "Denied by no-publish" }).waitFor()
  expect(faults).toEqual([])
}, 300_000)
