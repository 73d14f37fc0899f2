import { setImmediate as pause } from "node:timers/promises"
import { setFlagsFromString } from "node:v8"
import { runInNewContext } from "node:vm"
import { expect, it } from "vitest"
import { openDatabase } from "../src/index.ts"

it("goes on iterating through a garbage collection", async () => {
  setFlagsFromString("--expose-gc")
  const collect = runInNewContext("gc")
  const database = await openDatabase(":memory:")
  const found = []
  for (const { value } of database.prepare("SELECT value FROM json_each('[1, 2, 3]')").iterate()) {
    collect()
    await pause()
    found.push(value)
  }
  expect(found).toEqual([1, 2, 3])
})
