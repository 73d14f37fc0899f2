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
import { linesIn } from "../src/bodies/pack.ts"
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

/** A store as format 5 left it, with each body in its row. */
const withOldBodies = async (events, change = (body) => body) => {
  const file = newFile()
  await fill(file.layer, events)
  const database = await openDatabase(file.path)
  const inline = database.prepare("UPDATE events SET body = ? WHERE id = ?")
  database.exec(`BEGIN; DELETE FROM blocks; UPDATE marks SET value = ${events.length} WHERE name = 'unpacked_to'`)
  for (const { id, text, raw } of events) inline.all(change(JSON.stringify({ text, raw }), id), id)
  database.exec("COMMIT; PRAGMA wal_checkpoint(TRUNCATE)")
  database.close()
  return file
}

it("compresses an earlier format's bodies, goes on wherever it was stopped, and can be read meanwhile", async () => {
  const events = talk(2500)
  const { path, layer } = await withOldBodies(events)
  const [before, told] = [statSync(path).size, []]
  const stop = (done) =>
    Effect.zipRight(
      Effect.sync(() => told.push(done)),
      Effect.interrupt
    )
  await using(function* (store) {
    for (const _ of ["1,000", "2,000", "2,500", "the shrinking", "nothing"]) {
      yield* Effect.exit(store.compress({ onProgress: stop }))
      expect(yield* all(store)).toEqual(events)
      expect(statSync(`${path}-wal`).size).toBeLessThan(100_000)
    }
  }, layer)
  expect(told).toEqual([1000, 2000, 2500])
  expect(statSync(path).size).toBeLessThan(before / 2)
})

it("leaves the compressing for later on a disk that it might fill", async () => {
  const { path, layer } = await withOldBodies(talk(300))
  const blocksWith = async (megabytes) => {
    await using(function* (store) {
      yield* store.compress({ freeBytes: Effect.succeed(megabytes * 2 ** 20) })
    }, layer)
    return (await inFile(path, "SELECT block FROM blocks")).length > 0
  }
  expect([await blocksWith(7), await blocksWith(17), await blocksWith(100)]).toEqual([false, false, true])
})

it("lets no damaged body shift the others when it compresses them", async () => {
  const events = talk(40)
  const { path, layer } = await withOldBodies(events, (body, id) => (id === "e9" ? body.replace("so", "\n") : body))
  await using(function* (store) {
    yield* store.compress()
  }, layer)
  await using(function* (store) {
    yield* store.salvage(path, (found) => found)
    expect(yield* all(store)).toEqual(events.toSpliced(9, 1))
  }, newFile().layer)
})

it.each(["hook", "history"])("notices one changed bit in a block, and loses only its text from a %s", async (via) => {
  const { path, layer } = newFile()
  const events = Array.from({ length: 600 }, (_, nth) => said(nth, `${"short ".repeat(20)}${nth}`, { via }))
  await fill(layer, events)
  const [{ data }] = await inFile(path, "SELECT data FROM blocks WHERE block = 1")
  for (let bit = 0; bit < data.length * 8; bit += 37)
    expect(linesIn(data.with(bit >> 3, data[bit >> 3] ^ (1 << (bit & 7))))).toEqual([])
  const bytes = readFileSync(path)
  bytes[bytes.indexOf(data) + 200] ^= 4
  writeFileSync(path, bytes)
  await using(function* (store) {
    for (const reading of [all(store), store.verify])
      expect((yield* Effect.flip(reading)).message).toMatch(/is damaged\. `hookline recover`/)
  }, layer)

  await using(function* (store) {
    expect(yield* store.salvage(path)).toMatchObject({ events: 600, complete: false })
    const texts = Effect.map(all(store), (found) => found.flatMap(({ text }) => text ?? []))
    // A block has at most 250 bodies.
    expect(yield* texts).toEqual(events.slice(250).map(({ text }) => text))
    expect(yield* store.append(events)).toBe(0)
    expect(yield* texts).toHaveLength(via === "history" ? 600 : 350)
  }, newFile().layer)

  await using(function* (store) {
    expect(yield* store.prune({ until: Date.parse(at(250)) })).toMatchObject({ events: 250 })
    expect(yield* all(store)).toEqual(events.slice(250))
  }, layer)
})
