// The store for tests that run on both engines: SQLite in the `unit` project, PostgreSQL in test/real/postgres-store.test.ts.
import { mkdtempSync } from "node:fs"
import { tmpdir } from "node:os"
import { join } from "node:path"
import * as Effect from "effect/Effect"
import { Store } from "../../packages/store/src/index.ts"

export const engine = {
  /** The Layer of an empty store. Providing it again opens the same store. */
  newStore: () => Store.layerSqlite(join(mkdtempSync(join(tmpdir(), "store-")), "hookline.db"))
}

/** Runs a generator with a store open. */
export const using = (use, layer = engine.newStore()) =>
  Effect.runPromise(
    Effect.provide(
      Effect.flatMap(Store, (store) => Effect.gen(() => use(store))),
      layer
    )
  )
