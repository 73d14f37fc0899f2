import { mkdtempSync, readFileSync, writeFileSync } from "node:fs"
import { tmpdir } from "node:os"
import { join } from "node:path"
import { openDatabase } from "@hookline/sqlite"
import * as Effect from "effect/Effect"
import { expect, it } from "vitest"
import { formatVersion, Store } from "../src/index.ts"

const newPath = () => join(mkdtempSync(join(tmpdir(), "store-")), "hookline.db")
const using = (path, use) => Effect.runPromise(Effect.provide(Effect.flatMap(Store, use), Store.layerSqlite(path)))

it("refuses a store from a newer release, untouched", async () => {
  const path = newPath()
  await using(path, (store) => store.stats())
  const database = await openDatabase(path)
  database.exec(`INSERT INTO migrations VALUES (${formatVersion + 1}); PRAGMA wal_checkpoint(TRUNCATE)`)
  database.close()
  const before = readFileSync(path)
  await expect(using(path, (store) => store.stats())).rejects.toThrow("Upgrade hookline")
  expect(readFileSync(path).equals(before)).toBe(true)
})

it("names a damaged store and a way to recover", async () => {
  const path = newPath()
  writeFileSync(path, "not a database, ".repeat(100))
  await expect(using(path, (store) => store.stats())).rejects.toThrow(new RegExp(`${path}.*recover`))
})

it("names the cause when SQLite has rolled back by itself, as on a full disk", async () => {
  const path = newPath()
  await using(path, (store) => store.stats())
  const database = await openDatabase(path)
  database.exec("CREATE TRIGGER full BEFORE INSERT ON checkpoints BEGIN SELECT RAISE(ROLLBACK, 'disk is full'); END")
  database.close()
  const checkpoint = { unit: "a", revision: null, position: null }
  await expect(using(path, (store) => store.append([], checkpoint))).rejects.toThrow("full. Free some disk space")
})
