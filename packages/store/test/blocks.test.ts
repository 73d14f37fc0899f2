import { mkdtempSync, readFileSync, statSync, writeFileSync } from "node:fs"
import { tmpdir } from "node:os"
import { join } from "node:path"
import { openDatabase } from "@hookline/sqlite"
import * as Effect from "effect/Effect"
import * as Stream from "effect/Stream"
import { expect, it } from "vitest"
import { makeText } from "../../../test/support/histories/text.js"
import { seeded } from "../../../test/support/seeded.js"
import { using } from "../../../test/support/store.ts"
import { filesWith } from "../../../test/support/traces.ts"
import { Store } from "../src/index.ts"

const newFile = () => {
  const folder = mkdtempSync(join(tmpdir(), "blocks-"))
  const path = join(folder, "hookline.db")
  return { folder, path, layer: Store.layerSqlite(path) }
}

const at = (second) => new Date(Date.UTC(2026, 0, 1, 0, 0, second)).toISOString()
const said = (nth, text, rest = {}) => ({
  ...{ v: 1, id: `e${nth}`, type: "message", agent: "one", via: "history", time: at(nth), receivedAt: at(nth) },
  ...{ session: `s${nth % 3}`, text, raw: { text }, ...rest }
})
/** Each has a word that no other has. */
const talk = (count, rest) => {
  const { code } = makeText(seeded(3))
  return Array.from({ length: count }, (_, nth) => said(nth, `${code(2000)} only${nth}here`, rest))
}
const all = (store) => Effect.map(Stream.runCollect(store.events()), Array.from)

const fill = (layer, events) =>
  using(function* (store) {
    yield* store.append(events)
  }, layer)

const inFile = async (path, query) => {
  const database = await openDatabase(path)
  const rows = database.prepare(query).all()
  database.close()
  return rows
}

it.each([1, 2, 3])("gives back every text as it was, in batches of any size (seed %i)", (seed) => {
  const random = seeded(seed)
  const odd = ["", "\n", "[1,2]", "\0", "\ud800", "日本語\u2028", "x".repeat(300_000), "é".repeat(9000)]
  const events = Array.from({ length: 400 }, (_, nth) => said(nth, odd[random(40)] ?? `word${nth} `.repeat(random(99))))
  return using(function* (store) {
    // The batches overlap, so some of each are known already.
    for (let end = 0; end < events.length; ) {
      const start = Math.max(0, end - random(20))
      end += 1 + random(120)
      yield* store.append(events.slice(start, end))
    }
    expect(yield* all(store)).toEqual(events)
    yield* store.verify
  }, newFile().layer)
})

it("takes less than half the room of its text", async () => {
  const [{ path, layer }, events] = [newFile(), talk(2000)]
  await fill(layer, events)
  expect(statSync(path).size).toBeLessThan(JSON.stringify(events).length / 2)
})

it("erases what is pruned or corrected from a block that others share, and does not take it in again", async () => {
  const [{ folder, path, layer }, events] = [newFile(), talk(60)]
  const holders = (...numbers) => numbers.map((nth) => filesWith(folder, ` only${nth}here"`).length)
  const run = (effect) => Effect.runPromise(Effect.provide(Effect.flatMap(Store, effect), layer))
  await run((store) => store.append(events))
  expect([readFileSync(path).includes(events[3].text.slice(-200)), holders(3, 4, 5)]).toEqual([false, [1, 1, 1]])

  const corrected = said(4, "put right", { merge: { reader: 2 } })
  await run((store) => Effect.zipRight(store.append([corrected]), store.prune({ session: "s0" })))
  expect(await run((store) => store.append([...events, said(61, "new")]))).toBe(1)
  expect(holders(3, 4, 5)).toEqual([0, 0, 1])
  const left = events.flatMap((event) => (event.id === "e4" ? corrected : event.session === "s0" ? [] : event))
  expect(await run(all)).toEqual([...left, said(61, "new")])

  await run((store) => store.prune({}))
  expect(await inFile(path, "SELECT block FROM blocks")).toEqual([])
})

it("compresses an earlier format's bodies, goes on where it was stopped, and can be read meanwhile", async () => {
  const [{ path, layer }, events] = [newFile(), talk(2500)]
  await fill(layer, events)
  const database = await openDatabase(path)
  const inline = database.prepare("UPDATE events SET body = ? WHERE id = ?")
  database.exec("BEGIN; DELETE FROM blocks; UPDATE marks SET value = 2500 WHERE name = 'unpacked_to'")
  for (const { id, text, raw } of events) inline.all(JSON.stringify({ text, raw }), id)
  database.exec("COMMIT; PRAGMA wal_checkpoint(TRUNCATE)")
  database.close()
  const [before, told] = [statSync(path).size, []]
  await using(function* (store) {
    yield* Effect.exit(
      store.compress((done) =>
        Effect.zipRight(
          Effect.sync(() => told.push(done)),
          Effect.interrupt
        )
      )
    )
    expect(yield* all(store)).toEqual(events)
    for (const _ of ["to the end", "with nothing left"])
      yield* store.compress((done) => Effect.sync(() => told.push(done)))
    expect(yield* all(store)).toEqual(events)
  }, layer)
  expect(told).toEqual([1000, 2000, 2500])
  expect(statSync(path).size).toBeLessThan(before / 2)
})

it.each([
  ["hook", 600],
  ["history", 350]
])("names a damaged block, and salvages what else a %s gave", async (via, kept) => {
  const { path, layer } = newFile()
  const events = Array.from({ length: 600 }, (_, nth) => said(nth, `${"short ".repeat(20)}${nth}`, { via }))
  await fill(layer, events)
  const [{ data }] = await inFile(path, "SELECT data FROM blocks WHERE block = 1")
  const bytes = readFileSync(path)
  writeFileSync(path, bytes.fill(7, bytes.indexOf(data), bytes.indexOf(data) + 50))
  await using(function* (store) {
    for (const reading of [all(store), store.verify])
      expect((yield* Effect.flip(reading)).message).toMatch(/is damaged\. `hookline recover`/)
  }, layer)
  await using(function* (store) {
    expect(yield* store.salvage(path)).toMatchObject({ events: kept, complete: false })
    const whole = (yield* all(store)).filter(({ text }) => text)
    // A block has at most 250 bodies.
    expect(whole).toEqual(events.slice(250))
  }, newFile().layer)
})
