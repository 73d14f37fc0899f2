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

/** Loads the page afresh each time, until `isShown` holds in it and a frame has been painted. */
const load = async (page, url, isShown, argument) => {
  const times = []
  for (let round = 0; round <= rounds; round++) {
    await page.goto("about:blank")
    await page.goto(url, { waitUntil: "commit" })
    await page.waitForFunction(isShown, argument)
    times.push(await page.evaluate(() => new Promise((done) => requestAnimationFrame(() => done(performance.now())))))
  }
  return { first: times[0], usual: median(times.slice(1)) }
}

const isOverviewShown = (calls) =>
  document.querySelectorAll("canvas").length === 3 &&
  !document.querySelector("[aria-busy=true]") &&
  document.body.textContent.includes(`Tool calls${calls}`)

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
    const cases = [
      ["the overview of 300,000 calls", "#/", isOverviewShown, calls.toLocaleString("en")],
      ["a session of 5,000 events", "#/sessions/long", () => document.querySelectorAll(".timeline > li").length > 50]
    ]
    for (const [name, address, isShown, argument] of cases) {
      const { first, usual } = await load(page, `${relay.url}/${address}`, isShown, argument)
      report(name, usual, "ms", 1000)
      report("  the first time", first, "ms")
    }
  } finally {
    await browser.close()
    await relay.stop()
  }
}
