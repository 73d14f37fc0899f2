// What all pages share: failed requests, days, Back, filters and signing in. The relay is most of a day ahead of the browser.
import { join } from "node:path"
import { afterAll, afterEach, beforeAll, describe, expect, it } from "vitest"
import { launchBrowser } from "../support/browser.js"
import { callEvents, ndjson } from "../support/events.js"
import { makeMachine } from "../support/machine.js"
import { createToken, startRelay } from "../support/relay.js"

const machine = makeMachine()
const desktop = { width: 1280, height: 800 }
/** Dec 30 at 09:00 for the relay, and Dec 29 at 12:00 for the browser. */
const start = Date.parse("2025-12-29T20:00:00Z")
const faults = []
let [browser, relay, page, token] = []

const signIn = async (bearer) => {
  await page.getByLabel("Token").fill(bearer)
  await page.keyboard.press("Enter")
}

beforeAll(async () => {
  token = await createToken(machine, "me", "admin")
  ;[browser, relay] = await Promise.all([launchBrowser(), startRelay(machine, { env: { TZ: "Pacific/Auckland" } })])
  const context = await browser.newContext({ viewport: desktop, locale: "en-US", timezoneId: "America/Los_Angeles" })
  page = await context.newPage()
  page.setDefaultTimeout(40_000)
  page.on("pageerror", (error) => faults.push(error.message))
  await page.goto(relay.url)
  await signIn(token)
  await page.getByRole("heading", { name: "Status" }).waitFor()
})
afterEach(() => Promise.all([page.unrouteAll(), page.setViewportSize(desktop)]))
afterAll(async () => {
  await Promise.all([browser?.close(), relay?.stop()])
  await machine.dispose()
  expect(faults).toEqual([])
})

const settled = () => page.waitForFunction(() => !document.querySelector("[aria-busy=true]"))
const button = (name) => page.getByRole("button", { name, exact: true })
const link = (name) => page.getByRole("link", { name, exact: true })
const shows = (text) => page.locator("main").getByText(text).first().waitFor()
const eventually = (read) => expect.poll(read, { timeout: 40_000 })
const cellsOf = (name) => page.getByRole("row", { name }).getByRole("cell").allTextContents()

const leave = async () => {
  await page.goto(`${relay.url}/#/nowhere`)
  await shows("There is no such page")
}

/** By way of an empty page, so that nothing of the last one is taken for it. */
const visit = async (address) => {
  await leave()
  await page.goto(`${relay.url}/#/${address}`)
  await page.getByText("There is no such page").waitFor({ state: "detached" })
  await settled()
}

const refuse = (isMeant) =>
  page.route(isMeant, (route) => route.fulfill({ status: 503, json: { message: "It is away." } }))

it.each([
  "",
  "overview",
  "sessions",
  "sessions?since=7d",
  "paths",
  "paths?outcome=denied",
  "search",
  "search?q=a",
  "team"
])("says how to begin on an empty home: #/%s", async (address) => {
  await visit(address)
  await shows("hookline init")
})

describe("with a record", () => {
  beforeAll(async () => {
    const cwd = join(machine.env.HOME, "shop")
    const work = callEvents({
      session: "work",
      calls: 4,
      failEvery: 2,
      start,
      cwd,
      origin: { user: "ann", repo: "shop" }
    })
    const [asked] = callEvents({ session: "work", calls: 1, command: "make", start: start + 1000, cwd })
    const { tool, ...base } = asked
    const usage = { scope: "turn", input: 100_000, output: 0 }
    const events = [
      ...work,
      { ...base, id: "no", type: "tool.finished", tool: { ...tool, id: "no", outcome: "denied", error: "Not that." } },
      { ...base, id: "unpriced", type: "usage.reported", model: "home-made", usage: { ...usage, key: "b" } },
      { ...base, id: "usage", type: "usage.reported", model: "claude-sonnet-4-5", usage }
    ]
    expect(await machine.hookline(["ingest"], { input: ndjson(events) })).toMatchObject({ status: 0 })
    const old = Array.from({ length: 130 }, (_, nth) =>
      callEvents({ session: `old-${nth}`, calls: 1, agent: "codex", start: start - 9 * 86_400_000 + nth * 1000 })
    )
    expect((await relay.request(token, "/v1/events", { method: "POST", body: ndjson(old.flat()) })).ok).toBe(true)
  })

  it.each([
    "",
    "?source=claude",
    "live",
    "sessions",
    "sessions/work",
    "paths",
    "paths/npm",
    "search?q=absent",
    "team",
    "chat",
    "health"
  ])("shows the failure of each request of #/%s, and mends it on a retry", async (address) => {
    const asked = new Set()
    const note = (request) => request.resourceType() === "fetch" && asked.add(request.url())
    // The last page may still be asking.
    await leave()
    page.on("request", note)
    await visit(address)
    page.off("request", note)
    expect(asked.size).toBeGreaterThan(0)
    for (const url of asked) {
      await refuse(({ href }) => href === url)
      await visit(address)
      const alerts = page.getByRole("alert").filter({ hasText: "It is away." })
      await eventually(async () => [url, (await alerts.count()) > 0]).toEqual([url, true])
      await page.unrouteAll()
      // A stream also tries again by itself, and may be quicker.
      await alerts.getByRole("button", { name: "Try again" }).evaluateAll(([retry]) => retry?.click())
      await eventually(() => alerts.count()).toBe(0)
      await settled()
    }
  })

  it("names the relay's day in every chart, filter and session", async () => {
    const lastDayOf = (chart) => page.getByRole("slider", { name: chart }).getAttribute("aria-valuetext")
    const dayOf = async (chart) => {
      await page.getByRole("slider", { name: chart }).focus()
      await eventually(() => lastDayOf(chart)).toMatch(/^Dec 30, 2025/)
    }
    await visit("overview")
    for (const chart of ["Calls by day", "Failure rate by day", "Cost by day"]) await dayOf(chart)
    await page.getByText("Times are the relay's: Pacific/Auckland").waitFor()
    await visit("?since=2025-12-30&until=2025-12-30")
    for (const chart of ["Calls by hour", "Cost by day"]) await dayOf(chart)
    await visit("paths/npm")
    await dayOf("Calls by day")
    await shows("first on Dec 30, 2025")
    await visit("sessions/work")
    await shows("Dec 30, 2025, 09:00")
    expect(await page.locator(".timeline .day").count()).toBe(0)
  })

  it("returns to a list with its length, scroll and filters, by Back and by the link above a session", async () => {
    await visit("sessions?source=codex")
    await button("Show more").click()
    await link("Session old-10").scrollIntoViewIfNeeded()
    const state = () => page.evaluate(() => [location.hash, document.querySelectorAll("tbody tr").length, scrollY])
    const before = await state()
    expect(before).toEqual(["#/sessions?source=codex", 130, expect.toSatisfy((top) => top > 3000)])
    for (const back of [() => page.goBack(), () => page.locator(".crumb").click()]) {
      await link("Session old-10").click()
      await page.getByRole("list", { name: "Timeline" }).waitFor()
      await back()
      await eventually(state).toEqual(before)
    }
    await link("Team").click()
    await link("Sessions").click()
    await eventually(state).toEqual(["#/sessions?source=codex", 100, 0])
  })

  it("keeps the Denials tab to its page, and refreshes a path", async () => {
    await visit("paths?source=claude")
    await link("Denials").click()
    await page.locator("[aria-current=true]", { hasText: "Denials" }).waitFor()
    expect(await link("Sessions").getAttribute("href")).toBe("#/sessions?source=claude")
    await visit("paths/npm?outcome=ok")
    await Promise.all([page.waitForRequest(/\/v1\/paths\/npm/), button("Refresh").click()])
    await shows("in 1 session")
  })

  it("closes the phone's menu on Escape", async () => {
    await page.setViewportSize({ width: 360, height: 740 })
    await button("Menu").click()
    await link("Health").focus()
    await page.keyboard.press("Escape")
    await link("Health").waitFor({ state: "hidden" })
    expect(await page.locator(":focus").getAttribute("aria-label")).toBe("Menu")
  })

  it("counts denials and failures, and estimates a session's cost", async () => {
    await visit("sessions?project=~/shop")
    expect((await page.locator("tbody td").allTextContents()).slice(1, -1)).toEqual([
      "0",
      "5",
      "2",
      "1",
      "200K",
      expect.stringMatching(/^~\$0\.30 \+ unpriced$/)
    ])
    await visit("overview")
    expect((await cellsOf(/^claude/)).slice(1, 3)).toEqual(["5", "2 40%"])
  })

  it.each([1280, 900, 360])("keeps each table within its card, and its names readable, at %i pixels", async (width) => {
    await page.setViewportSize({ ...desktop, width })
    for (const address of ["", "sessions", "paths", "team?by=machine"]) {
      await visit(address)
      const cramped = await page
        .locator("table")
        .evaluateAll((tables) =>
          tables
            .filter(
              (table) =>
                table.offsetWidth > table.closest(".card").offsetWidth || table.rows[0].cells[0].offsetWidth < 90
            )
            .map((table) => table.rows[0].textContent)
        )
      expect(cramped, address).toEqual([])
    }
  })

  it("keeps the filters on one line on a phone, and gives a session the whole width", async () => {
    await page.setViewportSize({ width: 360, height: 740 })
    await visit("sessions?project=~/shop&since=2025-12-01")
    const topOf = async (control) => (await control.boundingBox()).y
    expect(await topOf(button("Refresh"))).toBe(await topOf(page.getByLabel("Time", { exact: true })))
    expect(await page.getByRole("cell").allInnerTexts()).toEqual([
      expect.stringMatching(/2 failed\s+1 denied\s+~\$0\.30 \+ unpriced$/)
    ])
  })

  it.each([
    ["user", "Unknown user", "130"],
    ["repo", "No repository", "130"],
    ["machine", "The relay's own machine", "1"]
  ])("opens the row of the team without a %s", async (by, name, sessions) => {
    await visit(`team?by=${by}`)
    await link(name).click()
    await eventually(() => page.locator(".figure-value").first().textContent()).toBe(sessions)
    await page.locator(".chip", { hasText: name }).waitFor()
  })

  it("leaves out the cost of calls that went well, says why, and shows no error", async () => {
    await visit("?outcome=ok")
    await shows("cannot be filtered by outcome")
    expect(await page.getByRole("alert").or(page.getByText("What keeps failing")).count()).toBe(0)
  })

  it.each([
    ["sessions/absent", "Go to Sessions"],
    ["paths/absent", "Go to Desire paths"],
    ["sessions?since=lately", "The filter “Since” cannot be read"]
  ])("speaks of pages and filters at #/%s", async (address, text) => {
    await visit(address)
    await shows(text)
  })
})

it("shows a rule's command in its session, with its output", async () => {
  const [request, result] = callEvents({ session: "linted", calls: 1 })
  const run = { rule: "lint", command: "eslint a.ts", on: "tool.finished", durationMs: 1200, exitCode: 1 }
  const ran = { ...result, id: "ran", type: "command.ran", tool: undefined, status: "failed", text: "No var.", run }
  await machine.hookline(["ingest"], { input: ndjson([request, result, ran]) })
  await visit("sessions/linted")
  await page.getByRole("button", { name: /Rule lint eslint a\.ts.*exit 1/ }).click()
  await shows("No var.")
})

it("is red on Health once the launcher is gone", async () => {
  await machine.install("claude")
  await visit("health")
  await shows("The launcher, the settings and the store work.")
  machine.remove("home/.hookline/launcher.sh")
  await button("Check again").click()
  await page.locator(".notice.bad", { hasText: /The launcher .* is missing/ }).waitFor()
  expect(await page.getByText("The launcher, the settings and the store work.").count()).toBe(0)
})

it("says why a link or a sender's token does not sign in", async () => {
  await button("Sign out").click()
  await refuse(/sign-in$/)
  await page.goto(`${relay.url}/#sign-in=hkl_used`)
  await shows("It is away.")
  await page.unrouteAll()
  await button("Try again").click()
  await shows("This sign-in link has been used")
  await signIn(await createToken(machine, "laptop", "ingest"))
  await shows("which can only send events")
})
