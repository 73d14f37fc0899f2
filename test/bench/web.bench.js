// In Chromium, from asking for the page to its content being painted. A second is a person's patience, so these targets are times.
import { join } from "node:path"
import { launchBrowser } from "../support/browser.js"
import { cli } from "../support/machine.js"
import { startRelay } from "../support/relay.js"
import { ingest, sampleRecord } from "../support/sample-record.js"
import { callsEach, sessions, writeBigRecord } from "./big-record.js"
import { median, report, time } from "./measure.js"

const rounds = 5

/** Sample work as one session of 5,000 events, not counting reports of usage. */
const longSession = () => {
  const events = sampleRecord()
  const last = events.filter(({ type }) => type !== "usage.reported").at(4999)
  return events.slice(0, events.indexOf(last) + 1).map((event) => ({ ...event, agent: "claude", session: "long" }))
}

/** Runs in the page, so that the driver's round trips are not timed. It reports once a frame with the content is painted. */
const watch = (calls) => {
  const all = (selector) => document.querySelectorAll(selector)
  const isShown = () =>
    location.hash.startsWith("#/sessions/")
      ? all(".timeline > li").length >= 50
      : all("canvas").length === 3 &&
        all("[aria-busy=true]").length === 0 &&
        document.body.textContent.includes(`Tool calls${calls}`)
  const check = () => requestAnimationFrame(isShown() ? () => console.info(performance.now()) : check)
  check()
}

/** Loads the page afresh each time. */
const load = async (page, url) => {
  const times = []
  for (let round = 0; round <= rounds; round++) {
    await page.goto("about:blank")
    const [shown] = await Promise.all([
      page.waitForEvent("console", (message) => message.type() === "info"),
      page.goto(url)
    ])
    times.push(Number(shown.text()))
  }
  return { first: times[0], usual: median(times.slice(1)) }
}

export const bench = async (machine) => {
  const path = join(machine.root, "events.ndjson")
  writeBigRecord(path)
  const long = longSession()
  await ingest(machine, long)
  for (const args of [["ingest", path], ["paths"]])
    time({ program: process.execPath, args: [cli, ...args], env: machine.env })
  const calls = sessions * callsEach + long.filter(({ type }) => type === "tool.requested").length
  const relay = await startRelay(machine, { command: [cli, "ui"], args: ["--no-open"] })
  const browser = await launchBrowser()
  try {
    const page = await browser.newPage()
    await page.goto(relay.link)
    await page.getByRole("navigation").waitFor()
    await page.addInitScript(watch, calls.toLocaleString("en"))
    const cases = { "the overview of 300,000 calls": "#/overview", "a session of 5,000 events": "#/sessions/long" }
    for (const [name, address] of Object.entries(cases)) {
      const { first, usual } = await load(page, `${relay.url}/${address}`)
      report(name, usual, "ms", 1000)
      report("  the first time", first, "ms")
    }
  } finally {
    await browser.close()
    await relay.stop()
  }
}
