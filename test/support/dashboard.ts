// `hookline ui` on a scratch machine, open in a browser that notes everything that should not happen.

import { readFileSync } from "node:fs"
import { createRequire } from "node:module"
import { expect, onTestFinished } from "vitest"
import { cli } from "./machine.js"
import { startRelay } from "./relay.js"

const axeSource = readFileSync(createRequire(import.meta.url).resolve("axe-core/axe.min.js"), "utf8")

const desktop = { width: 1280, height: 800 }
const phone = { width: 360, height: 740 }

export const openDashboard = async (browser, machine, options = {}) => {
  const start = (...args) => startRelay(machine, { command: [cli, "ui"], ...options, args: ["--no-open", ...args] })
  let relay = await start()
  onTestFinished(() => relay.stop())
  return {
    ...(await openPage(browser, relay.link)),
    /** Stops the relay, does something meanwhile, and starts it again at the same address. */
    interrupt: async (meanwhile) => {
      await relay.stop()
      await meanwhile()
      relay = await start("--port", new URL(relay.url).port)
    }
  }
}

/** Opens a relay's page by a sign-in link, or by its address and a token. */
export const openPage = async (browser, link, token?) => {
  const url = new URL(link).origin
  const context = await browser.newContext({ viewport: desktop, reducedMotion: "reduce" })
  onTestFinished(() => context.close())
  const page = await context.newPage()
  page.setDefaultTimeout(40_000)
  /** Errors, breaches of the content security policy, and requests to anywhere else. */
  const faults = []
  page.on("console", (message) => ["error", "warning"].includes(message.type()) && faults.push(message.text()))
  page.on("pageerror", (error) => faults.push(error.message))
  context.on("request", (request) => request.url().startsWith(`${url}/`) || faults.push(request.url()))
  await page.goto(link)
  if (token) {
    await page.getByLabel("Token").fill(token)
    await page.keyboard.press("Enter")
  }
  await page.getByRole("heading", { name: "Status" }).waitFor()

  const settled = () => page.waitForFunction(() => !document.querySelector("[aria-busy=true]"))
  return {
    page,
    url,
    link,
    faults,
    settled,
    /** Goes to an address, and waits for some text on it. */
    visit: async (address, text) => {
      await page.goto(`${url}/#/${address}`)
      await page.locator("main").getByText(text).first().waitFor()
      await settled()
    },
    /** Expects what is shown to have no serious axe finding in either theme, and to fit a phone. */
    audit: async () => {
      if (await page.evaluate("!window.axe")) await page.evaluate(axeSource)
      const findings = (options) =>
        page.evaluate(async (options) => {
          const { violations } = await window.axe.run({ resultTypes: ["violations"], preload: false, ...options })
          return violations
            .filter(({ impact }) => impact === "serious" || impact === "critical")
            .map(({ id, nodes }) => `${id}: ${nodes[0].html} ${nodes[0].failureSummary}`)
        }, options)
      const useTheme = async (colorScheme) => {
        await page.emulateMedia({ colorScheme })
        await page.locator(`html[data-theme=${colorScheme}]`).waitFor()
      }
      expect(await findings({}), page.url()).toEqual([])
      // The themes differ only in colour.
      await useTheme("dark")
      expect(
        await findings({ runOnly: ["color-contrast", "link-in-text-block"] }),
        `${page.url()} in the dark`
      ).toEqual([])
      await useTheme("light")
      await page.setViewportSize(phone)
      expect(await page.evaluate(() => document.documentElement.scrollWidth), page.url()).toBe(phone.width)
      await page.setViewportSize(desktop)
    }
  }
}
