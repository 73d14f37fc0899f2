import { dirname, join } from "node:path"
import { afterAll, beforeAll, expect, it } from "vitest"
import { finished, shell } from "../../packages/core/test/events.ts"
import { call, eventsOf, prices, prompt, reply } from "../../packages/insights/test/story.ts"
import { patched } from "../../packages/record/test/edits.ts"
import { launchBrowser } from "../support/browser.js"
import { openDashboard } from "../support/dashboard.ts"
import { ndjson } from "../support/events.js"
import { until } from "../support/machine.js"
import { claudeCall, claudeFailure } from "../support/payloads.ts"
import { createToken } from "../support/relay.js"
import { ingest, sampleRecord } from "../support/sample-record.js"
import { useMachine } from "../support/use-machine.ts"
import * as claude from "./agents/claude.ts"
import { serveModel } from "./models/server.ts"
import { programPath } from "./programs.js"

let browser: Awaited<ReturnType<typeof launchBrowser>>
beforeAll(async () => {
  browser = await launchBrowser()
})
afterAll(() => browser.close())

const patience = { timeout: 40_000 }
const button = (page, name) => page.getByRole("button", { name, exact: true })
const textsOf = (locator) => expect.poll(() => locator.allTextContents(), patience)

it("signs in once by the link, shows hooks live and once each across a restart, and takes a reader's token", async () => {
  const machine = useMachine()
  machine.write(
    "home/.hookline/policy.yaml",
    "rules: [{ id: r, match: { command: mkdir }, action: deny, reason: By hand only. }]"
  )
  const hooks = await machine.install("claude")
  const fire = (payload) => machine.fire(hooks[payload.hook_event_name], payload)
  const { page, url, link, faults, visit, audit, interrupt } = await openDashboard(browser, machine)
  expect(page.url()).toBe(`${url}/#/`)
  await page.getByText("Nothing is recorded yet").waitFor()

  await visit("search", "hookline backfill")
  await visit("search?q=hello", "hookline backfill")
  await visit("live", "Waiting for an agent")
  const rows = page.locator(".feed > li")
  await fire(claudeCall("make one", { tool_use_id: "1" }))
  await textsOf(rows).toEqual([expect.stringMatching(/make one\s*open/)])
  await fire(claudeFailure("make one", "Exit code 2\nNo rule", { tool_use_id: "1" }))
  await textsOf(rows).toEqual([expect.stringMatching(/make one.*exit 2/)])

  await button(page, "Pause").click()
  await fire(claudeCall("mkdir two", { tool_use_id: "2" }))
  await button(page, "Resume (1 new)").waitFor()
  expect(await rows.count()).toBe(1)
  await button(page, "Resume (1 new)").click()
  await textsOf(rows.first()).toEqual([expect.stringMatching(/mkdir two.*denied.*By hand only/)])
  await audit()
  expect(faults).toEqual([])

  await interrupt(async () => {
    await page.getByText("Reconnecting").waitFor()
    await fire(claudeCall("make three", { tool_use_id: "3" }))
  })
  await textsOf(rows.locator(".call-subject")).toEqual(["make three", "mkdir two", "make one"])

  await button(page, "Sign out").click()
  await page.goto(link)
  await page.getByRole("alert").waitFor()
  await audit()
  await page.getByLabel("Token").fill(await createToken(machine, "viewer", "read"))
  await page.keyboard.press("Enter")
  await page.getByRole("link", { name: "Chat" }).click()
  await page.getByText("Chat needs an admin's token").waitFor()
  // The browser itself reports each broken connection and the spent code.
  expect(faults.filter((fault) => !/^Failed to load resource: .*(net::ERR_|401)/.test(fault))).toEqual([])
})

it("filters, searches and opens a session, with the CLI's figures, and every page is accessible", async () => {
  const machine = useMachine()
  await ingest(machine, sampleRecord({ days: 5, sessionsADay: 3 }))
  const [stats, paths, [edited], failing] = await Promise.all([
    machine.json("stats"),
    machine.json("paths"),
    machine.json("sessions", "--tool", "Edit", "--outcome", "ok"),
    machine.json("sessions", "--source", "claude", "--outcome", "failed")
  ])
  const { page, faults, visit, audit, settled } = await openDashboard(browser, machine)
  await visit("overview", "Cost, with estimates")
  await textsOf(page.locator(".figure-value")).toEqual([
    String(stats.sessions),
    String(stats.calls),
    `${Number(((100 * stats.outcomes.failed) / stats.calls).toFixed(1))}%`,
    expect.stringMatching(/^~\$\d/)
  ])
  await textsOf(
    page
      .getByRole("row", { name: /^cursor/ })
      .getByRole("cell")
      .last()
  ).toEqual(["unpriced"])
  await page.getByLabel("Cost by day").focus()
  await page.locator(".tooltip").getByText("Reported").waitFor()
  await audit()

  await visit("overview?tool=Edit", "cannot be filtered by tool")
  await textsOf(page.locator(".figure-value").last()).toEqual(["–"])
  await visit("overview", "Cost, with estimates")

  await page.getByRole("link", { name: "Sessions" }).click()
  await page.getByRole("heading", { name: "Sessions" }).waitFor()
  await page.getByRole("combobox", { name: "Agent" }).selectOption("claude")
  await button(page, "Filters").click()
  await page.getByLabel("Outcome").selectOption("failed")
  await audit()
  await button(page, "Apply").click()
  expect(page.url()).toMatch(/#\/sessions\?source=claude&outcome=failed$/)
  await page.reload()
  await textsOf(page.locator("tbody a")).toEqual(failing.map(({ title }) => title))
  await audit()

  await page.keyboard.press("/")
  await page.getByRole("searchbox").fill("python not found")
  await page.locator("mark").first().waitFor()
  await audit()
  await page.getByRole("list", { name: "Results" }).getByRole("link").first().click()
  await textsOf(page.locator(".timeline [aria-current=true] pre")).toEqual([
    "python scripts/seed.py",
    "bash: python: command not found"
  ])
  await settled()
  await audit()
  await visit(`sessions/${edited.session}`, "Session started")
  await page.getByRole("link", { name: "Edits" }).click()
  await textsOf(page.locator(".diff").first().locator("ins").last()).toEqual(["  return round(net * RATE)"])
  await audit()

  const path = paths.find(({ pattern }) => pattern.startsWith("python"))
  await visit("paths", "fix proposed")
  await audit()
  await page.getByRole("link", { name: path.pattern }).click()
  await page.getByText(`hookline pave ${path.id}`, { exact: true }).waitFor()
  await audit()
  await visit("health", "Not found")
  await audit()
  await visit("team?by=repo", "example.com/acme/orchard")
  await audit()
  await page.getByRole("link", { name: "example.com/acme/orchard" }).click()
  await page.getByRole("heading", { name: "Overview" }).waitFor()
  expect(page.url()).toContain("repo=example.com%2Facme%2Forchard")

  await button(page, "Switch to dark").click()
  await page.reload()
  await button(page, "Switch to light").waitFor()
  expect(faults).toEqual([])
})

it("keeps hostile text inert, and draws a long session as it is read", async () => {
  const machine = useMachine()
  const html = `<img src="/ran" onerror="window.ran=1"><script>window.ran=1</script>`
  const hostile = `${html} [go](javascript:window.ran=1) ![pic](/ran) <http://localhost/ran> \u202e${"w".repeat(300)}`
  const time = new Date().toISOString()
  const shared = { v: 1, agent: "claude", via: "hook", time, receivedAt: time, session: `a/b?${html}`, cwd: `/${html}` }
  const events = [
    { type: "prompt.submitted", text: hostile, origin: { user: hostile } },
    {
      type: "message",
      text: `# ${hostile}\n\n${html}\n\n|a|b|\n|-|-|\n|${hostile}|${hostile}|\n\n${">".repeat(9000)} deep`
    },
    { type: "tool.finished", tool: { name: html, kind: "shell", command: hostile, outcome: "failed", error: hostile } },
    {
      type: "tool.finished",
      tool: { name: "W", kind: "edit", paths: [html], input: { content: hostile }, outcome: "failed" }
    },
    ...Array.from({ length: 400 }, (_, nth) => ({ type: "notification", text: `note ${nth}` }))
  ]
  await ingest(
    machine,
    events.map((event, nth) => ({ ...shared, id: `e${nth}`, ...event }))
  )
  const { page, faults, visit } = await openDashboard(browser, machine)
  const expectInert = async () => {
    await page.locator("main").getByText("<img src=").first().waitFor()
    expect(await page.locator("body :is(img, script, a:not([href^='#/']))").count()).toBe(0)
    expect(await page.locator("main").textContent()).not.toContain("\u202e")
    expect(
      await page.evaluate(() => [window.ran, document.documentElement.scrollWidth - innerWidth]),
      page.url()
    ).toEqual([undefined, 0])
  }
  await page.setViewportSize({ width: 360, height: 740 })
  await expectInert()
  for (const [address, title] of [
    ["search?q=onerror", "Search"],
    ["team", "Team"],
    ["live?outcome=failed", "Live"],
    ["sessions", "Sessions"]
  ]) {
    await visit(address, title)
    await expectInert()
  }
  await page.locator("tbody a").click()
  for (const nth of [0, 1]) await page.locator(".call-head").nth(nth).click()
  await page.locator(".diff").waitFor()
  await expectInert()

  expect(await page.locator(".timeline > li").count()).toBeLessThan(200)
  await until(async () => {
    await page.evaluate(() => scrollTo(0, document.body.scrollHeight))
    return page.getByText("note 399").isVisible()
  }, "the last row")
  expect(await page.getByText(/^Notification: note \d+$/).count()).toBe(400)
  expect(faults).toEqual([])
})

it("chats with the real Claude Code: a model, an approval, a queued prompt, a stop, and on from the record", async () => {
  const machine = useMachine()
  const { shell, write, api } = claude.claude
  const model = await serveModel(api, {
    main: [
      { text: "Writing **the file**.", calls: [write(join(machine.project, "approved"), "first line\n")] },
      { text: "Written." },
      { calls: [shell("touch started; sleep 96")] }
    ]
  })
  const env = { ...claude.environment(model.url), PATH: `${dirname(programPath("claude"))}:${machine.env.PATH}` }
  const { page, faults, visit, audit } = await openDashboard(browser, machine, { env })
  await visit("chat", "Claude Code")
  await audit()
  await page.getByLabel("Claude Code").check()
  await button(page, "Start the chat").click()
  await page.getByLabel("Model").selectOption("haiku")
  const send = async (text) => {
    await page.getByLabel("Prompt").fill(text)
    await page.keyboard.press("Enter")
  }

  await send("Write it. [[script:main]]")
  await button(page, "Allow once").waitFor()
  await textsOf(page.locator(".markdown strong")).toEqual(["the file"])
  await send("Then the slow one.")
  await page.getByText("Queued").waitFor()
  await page.reload()
  await textsOf(page.locator(".diff ins")).toEqual(["first line"])
  await audit()
  expect(machine.has("project/approved")).toBe(false)
  await button(page, "Allow once").click()
  await page.getByText("Written.").waitFor()
  expect([machine.read("project/approved"), model.wasTold("claude-haiku")]).toEqual(["first line\n", true])

  await page.locator(".call", { hasText: "sleep 96" }).getByRole("button", { name: "Allow once" }).click()
  await until(() => machine.has("project/started"), "the slow command")
  await button(page, "Stop").click()
  await page.getByText("Stopped", { exact: true }).waitFor()
  await button(page, "Continue in a terminal").click()
  const [{ session }] = await machine.json("sessions")
  expect(await page.locator(".command code").textContent()).toContain(session)

  page.once("dialog", (dialog) => dialog.accept())
  await button(page, "Delete this chat").click()
  await page.getByRole("heading", { name: "New chat" }).waitFor()
  await visit(`sessions/${session}`, "Written.")
  await button(page, "Continue in chat").click()
  await page.getByRole("list", { name: "Conversation" }).getByText("Written.", { exact: true }).waitFor()
  await send("And once more.")
  await page.getByText("Done.", { exact: true }).waitFor()
  expect(await machine.json("sessions")).toMatchObject([{ session, prompts: 3 }])
  expect(faults).toEqual([])
})

it("shows what each path costs, and keeps the single ones under the table", async () => {
  const machine = useMachine()
  const failures = [..."aabcde"].map((name, index) =>
    JSON.stringify(claudeFailure(`tool-${name}`, "Error: it broke", { tool_use_id: `c${index}` }))
  )
  await machine.hookline(["ingest", "--source", "claude"], { input: failures.join("\n") })
  const { page, visit, audit } = await openDashboard(browser, machine)
  await visit("paths", "4 more that happened only once")
  const patterns = page.getByRole("link", { name: /it broke/ })
  await textsOf(patterns).toEqual(["tool-a: it broke"])
  await page.getByRole("cell", { name: /^2 calls/ }).waitFor()
  await page.getByText("4 more that happened only once").click()
  await expect.poll(() => patterns.count(), patience).toBe(5)
  await audit()
})

it("leads from the dearest session to its cost, with a cache miss in the chart and a prompt as text", async () => {
  const machine = useMachine()
  machine.write("home/.hookline/config.yaml", JSON.stringify({ prices }))
  const dear = [prompt(0, "<img src=x> Fix the tax"), reply(1, 0, 100), call(2, 62, "go test"), reply(63, 100, 0)]
  const cheap = [{ ...prompt(9000, "Rename the cart"), session: "t" }, reply(9001, 0, 1, { session: "t" })]
  const input = ndjson(eventsOf([...dear, prompt(663, "Go on"), reply(664, 0, 100), ...cheap]))
  await machine.hookline(["ingest"], { input })
  const { page, faults, visit, audit } = await openDashboard(browser, machine)
  await visit("sessions?sort=cost", "Rename the cart")
  await page.getByRole("row").nth(1).getByRole("link").click()
  await page.getByRole("link", { name: "Cost", exact: true }).click()
  const cellsOf = (name) => textsOf(page.getByRole("row", { name }).getByRole("cell"))
  await cellsOf(/Fix the tax/).toEqual(["<img src=x> Fix the tax", expect.any(String), "2", "100K", "~$2.10"])
  await cellsOf(/A pause/).toEqual(["A pause of 10m 1s", expect.any(String), "100K", "~$2.00"])
  await cellsOf(/go test/).toEqual(["go test", "1", "1m 0s", "9%"])
  await page.getByRole("slider", { name: "Context for each request" }).focus()
  await page.getByText("Likely cause: A pause of 10m 1s").waitFor()
  await audit()
  expect(faults).toEqual([])
})

it("shows the files that a session changed, with their diffs as text, and leads to the edit", async () => {
  const machine = useMachine()
  const long = `src/${"deeply/nested/".repeat(6)}cart.ts`
  const edits = [
    `*** Add File: ${long}\n+const total = "<img src=x>"`,
    "*** Update File: old.ts\n*** Move to: new.ts\n@@\n keep\n-before\n+after"
  ].map((body) => patched(body, "/shop"))
  await machine.hookline(["ingest"], { input: ndjson([...edits, finished(shell("make"), "ok")]) })
  const { page, faults, visit, audit } = await openDashboard(browser, machine)
  await visit("sessions/s", "Changes")
  await page.getByRole("link", { name: "Changes" }).click()
  await textsOf(page.locator(".changed-path")).toEqual(["old.ts → new.ts", long])
  await textsOf(page.locator("ins, del")).toEqual(["before", "after", 'const total = "<img src=x>"'])
  await page.getByText("Changes by shell commands and MCP tools are not recorded").waitFor()
  await audit()
  await page.getByRole("link", { name: "Go to the edit" }).first().click()
  await page.getByText("apply_patch").first().waitFor()
  expect(faults).toEqual([])
})
