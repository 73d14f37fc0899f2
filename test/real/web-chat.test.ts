import { afterAll, beforeAll, expect, it } from "vitest"
import { launchBrowser } from "../support/browser.js"
import { withFakeCursor } from "../support/chat.ts"
import { openDashboard } from "../support/dashboard.ts"
import { useMachine } from "../support/use-machine.ts"

let browser: Awaited<ReturnType<typeof launchBrowser>>
beforeAll(async () => {
  browser = await launchBrowser()
})
afterAll(() => browser.close())

const patience = { timeout: 40_000 }

it("loses nothing of a chat at a reload, shows a denial with its rule, and tells Live of a new agent", async () => {
  const machine = useMachine()
  machine.write(
    "home/.hookline/policy.yaml",
    "rules: [{ id: by-hand, match: { command: mkdir }, action: deny, reason: By hand only. }]"
  )
  const { page, url, faults, visit, audit } = await openDashboard(browser, machine, { env: withFakeCursor(machine) })
  const button = (name) => page.getByRole("button", { name, exact: true })
  const live = await page.context().newPage()
  await live.goto(`${url}/#/live?outcome=denied`)
  await live.getByText("Waiting for an agent").waitFor()

  await visit("chat", "Cursor")
  await page.getByLabel("Cursor").check()
  await button("Start the chat").click()
  const prompt = page.getByLabel("Prompt")
  await prompt.fill("count")
  await page.reload()
  expect(await prompt.inputValue()).toBe("count")
  await prompt.press("Enter")

  const numbers = async () => (await page.locator(".turn .markdown").textContent()).trim().split(" ").map(Number)
  const hasCounted = (count) => expect.poll(async () => (await numbers()).length, patience).toBeGreaterThan(count)
  await hasCounted(3)
  // The history is held back until more text has been streamed than it has.
  await page.route("**/session/*/message", async (route) => {
    const response = await route.fetch()
    const length = (await response.text()).length
    await expect.poll(async () => (await (await route.fetch()).text()).length, patience).toBeGreaterThan(length + 10)
    await route.fulfill({ response })
  })
  await page.reload()
  await hasCounted((await numbers()).length + 3)
  expect(await prompt.inputValue()).toBe("")

  await page.setViewportSize({ width: 320, height: 640 })
  const boxOf = (label) => page.getByLabel(label, { exact: true }).boundingBox()
  const widthOf = async (label) => (await boxOf(label)).width
  const onPhone = await widthOf("Mode")
  await page.setViewportSize({ width: 1280, height: 800 })
  expect(onPhone).toBeGreaterThanOrEqual(await widthOf("Mode"))
  expect((await boxOf("Mode")).y).toBe((await boxOf("Model")).y)

  await button("Stop").click()
  await page.getByText("Stopped", { exact: true }).waitFor()
  const shown = await numbers()
  const [{ session }] = await machine.json("sessions")
  const { text } = (await machine.json("show", session)).events.find(({ type }) => type === "message")
  expect(shown).toEqual(shown.map((_, nth) => nth + 1))
  expect(shown.join(" ")).toBe(text.trim())

  await prompt.fill("run mkdir x")
  await prompt.press("Enter")
  const denial = [expect.stringMatching(/mkdir x\s*denied.*by-hand: By hand only\./)]
  await expect.poll(() => page.locator(".call").allTextContents(), patience).toEqual(denial)
  await expect.poll(() => live.locator(".feed > li").allTextContents(), patience).toEqual(denial)
  expect(await live.getByRole("combobox", { name: "Agent" }).locator("option").allTextContents()).toContain("cursor")
  await audit()
  expect(faults).toEqual([])
})
