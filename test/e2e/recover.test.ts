import { readFileSync, writeFileSync } from "node:fs"
import { join } from "node:path"
import { expect, it } from "vitest"
import { openDatabase } from "../../packages/sqlite/src/index.ts"
import { callEvents, ndjson } from "../support/events.js"
import { serve } from "../support/traces.ts"
import { useMachine } from "../support/use-machine.ts"

const page = 16_384
const events = callEvents({ session: "s", calls: 300 })
// Rows that spill over into one page, and into several.
for (const [index, words] of [
  [3, 4000],
  [5, 20_000]
])
  events[index].tool.output = "word ".repeat(words)

const withStore = async () => {
  const machine = useMachine()
  await machine.hookline(["ingest"], { input: ndjson(events) })
  return { machine, path: join(machine.hooklineHome, "hookline.db") }
}

/** Wipes a table's first page. In the schema, its number is the one byte before the table's definition. */
const wipe = (bytes, table) => {
  const number = bytes[bytes.indexOf(`CREATE TABLE ${table} (`) - 1]
  return bytes.fill(0, (number - 1) * page, number * page)
}

const pageOf = (bytes, text) => Math.floor(bytes.indexOf(text) / page) * page
const middle = '"id":"s-150"'

it.each([
  ["a page overwritten", (bytes) => bytes.fill(7, pageOf(bytes, middle), pageOf(bytes, middle) + page), 540],
  ["its end cut off", (bytes) => bytes.subarray(0, pageOf(bytes, middle)), 230],
  ["its first page wiped", (bytes) => bytes.fill(0, 0, page), 600],
  ["the page that leads to its events wiped", (bytes) => wipe(bytes, "events"), 600],
  ["one character changed", (bytes) => bytes.fill("?", bytes.indexOf(middle), bytes.indexOf(middle) + 1), 599],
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
  const exported = (await machine.ok("export")).split("\n").flatMap((line) => (line ? JSON.parse(line) : []))
  const kept = new Set(exported.map(({ id }) => id))
  expect(exported).toMatchObject(events.filter(({ id }) => kept.has(id)))
  const again = await machine.hookline(["ingest", "--json"], { input: ndjson(events) })
  expect(JSON.parse(again.stdout).recorded).toBe(events.length - found.events)
})

it("has doctor find damage that no reader has met, and loses no event to it", async () => {
  const { machine, path } = await withStore()
  writeFileSync(path, wipe(readFileSync(path), "tokens"))
  await machine.ok("list")
  expect((await machine.hookline(["doctor"])).stdout).toContain("hookline recover")
  expect(await machine.json("recover")).toMatchObject({ events: events.length, complete: true })
  expect((await machine.hookline(["doctor"])).stdout).not.toContain("hookline recover")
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

it("sends a collector only what it had not had before the recovery", async () => {
  const { machine } = await withStore()
  const collector = await serve(() => [200, ""])
  const callsSent = () => collector.requests.flatMap(({ body }) => body.toString("latin1").match(/execute_tool/g) ?? [])
  await machine.hookline(["ingest"], { input: ndjson(callEvents({ session: "kept", calls: 3 })) })
  // So that no event has the same place in the new store.
  await machine.ok("prune", "--session", "s")
  machine.write("home/.hookline/config.yaml", JSON.stringify({ otlp: { endpoint: collector.url } }))
  await machine.ok("flush")
  const forEach = callsSent().length / 3
  machine.write("home/.hookline/config.yaml", "")
  await machine.hookline(["ingest"], { input: ndjson(callEvents({ session: "unsent", calls: 2 })) })

  await machine.ok("recover")
  machine.write("home/.hookline/config.yaml", JSON.stringify({ otlp: { endpoint: collector.url } }))
  await machine.ok("flush")
  expect([forEach > 0, callsSent().length]).toEqual([true, 5 * forEach])
})

it("says when the store has been emptied, also to someone who was not watching", async () => {
  const { machine, path } = await withStore()
  writeFileSync(path, "")
  expect((await machine.hookline(["list"])).stderr).toContain("has been emptied")
  expect((await machine.hookline(["list"])).stderr).not.toContain("has been emptied")
  expect((await machine.hookline(["doctor"])).stdout).toContain("has been emptied")
})
