// The very tests that the `unit` project runs on SQLite.
import * as Redacted from "effect/Redacted"
import { afterAll, beforeAll, describe, expect, it } from "vitest"
import { Store } from "../../packages/store/src/index.ts"
import { startPostgres } from "../support/postgres.js"
import { engine, using } from "../support/store.ts"

let postgres: Awaited<ReturnType<typeof startPostgres>>
beforeAll(async () => {
  postgres = await startPostgres()
  // Quicker than a database for each test, and no test goes back to an earlier store.
  postgres.query("ALTER SYSTEM SET fsync = off")
  postgres.query("SELECT pg_reload_conf()")
  engine.newStore = () => {
    postgres.query("DROP SCHEMA IF EXISTS hookline CASCADE")
    return Store.layerPostgres(Redacted.make(postgres.url))
  }
})
afterAll(() => postgres.stop())

it("runs on PostgreSQL", () =>
  using(function* (store) {
    expect([store.engine, yield* store.end]).toEqual(["postgres", 0])
  }))

const suites = import.meta.glob([
  "../../packages/store/test/*.test.ts",
  "!**/sqlite.test.ts",
  "../../packages/insights/test/{paths,cost,prices,session-cost,spending}.test.ts"
])
for (const [path, load] of Object.entries(suites)) describe(path, async () => void (await load()))

describe("fuzzing", async () => {
  const [{ fuzz }, { storeTargets }] = [await import("../fuzz/harness.ts"), await import("../fuzz/targets/store.ts")]
  fuzz(storeTargets("PostgreSQL"))
})
