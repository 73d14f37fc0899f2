import { readFileSync, writeFileSync } from "node:fs"
import { join } from "node:path"
import { expect, it } from "vitest"
import { openDatabase } from "../../packages/sqlite/src/index.ts"
import { callEvents, ndjson } from "../support/events.js"
import { useMachine } from "../support/use-machine.ts"

const page = 16_384
const events = callEvents({ session: "s", calls: 300 })

const withStore = async () => {
  const machine = useMachine()
  await machine.hookline(["ingest"], { input: ndjson(events) })
  return { machine, path: join(machine.hooklineHome, "hookline.db") }
}

const pageOf = (bytes, text) => Math.floor(bytes.indexOf(text) / page) * page
const middle = '"id":"s-150"'

it.each([
  ["a page overwritten", (bytes) => bytes.fill(7, pageOf(bytes, middle), pageOf(bytes, middle) + page), 540],
  ["its end cut off", (bytes) => bytes.subarray(0, pageOf(bytes, middle)), 250],
  ["nothing left", (bytes) => bytes.fill(7), 0]
])("recovers a store with %s, and keeps the old file", async (_, damage, least) => {
  const { machine, path } = await withStore()
  const damaged = damage(readFileSync(path))
  writeFileSync(path, damaged)
  expect(await machine.hookline(["export"])).toMatchObject({
    status: 1,
    stderr: expect.stringContaining("hookline recover")
  })
  const found = await machine.json("recover")
  expect(found.complete).toBe(false)
  expect(found.events).toBeGreaterThanOrEqual(least)
  expect(readFileSync(found.from).equals(damaged)).toBe(true)
  const again = await machine.hookline(["ingest", "--json"], { input: ndjson(events) })
  expect(JSON.parse(again.stdout).recorded).toBe(events.length - found.events)
})

it("refuses a store that is open elsewhere, and otherwise carries over tokens and what was pruned", async () => {
  const { machine, path } = await withStore()
  await machine.ok("token", "create", "ci", "--role", "ingest")
  await machine.ok("prune", "--session", "s")
  const database = await openDatabase(path)
  database.exec("SELECT count(*) FROM events")
  expect((await machine.hookline(["recover"])).stderr).toContain("Stop it first")
  database.close()
  expect(await machine.json("recover")).toMatchObject({ events: 0, tokens: 1, complete: true })
  const history = await machine.hookline(["ingest", "--json"], { input: ndjson([{ ...events[0], via: "history" }]) })
  expect(JSON.parse(history.stdout)).toMatchObject({ read: 1, recorded: 0 })
})

it("leaves a store from a newer release where it is", async () => {
  const { machine, path } = await withStore()
  const database = await openDatabase(path)
  database.exec("INSERT INTO migrations VALUES (1000)")
  database.close()
  const before = readFileSync(path)
  expect((await machine.hookline(["recover"])).stderr).toContain("Upgrade hookline")
  expect(readFileSync(path).equals(before)).toBe(true)
})
