import * as Redacted from "effect/Redacted"
import { afterAll } from "vitest"
import { Store } from "../../packages/store/src/index.ts"
import { startPostgres } from "../support/postgres.js"
import { fuzz, seconds } from "./harness.ts"
import { agentTargets } from "./targets/agents.ts"
import { commandTargets } from "./targets/commands.ts"
import { coreTargets } from "./targets/core.ts"
import { edgeTargets } from "./targets/edges.ts"
import { policyTargets } from "./targets/policy.ts"
import { storeTargets } from "./targets/store.ts"

// Only a long run starts one. The quick run on PostgreSQL is among the real tests.
let postgres: Awaited<ReturnType<typeof startPostgres>> | undefined
afterAll(() => postgres?.stop())

const newPostgresStore = async () => {
  postgres ??= await startPostgres()
  postgres.query("SET client_min_messages = warning; DROP SCHEMA IF EXISTS hookline CASCADE")
  return Store.layerPostgres(Redacted.make(postgres.url))
}

fuzz([
  ...coreTargets,
  ...agentTargets,
  ...policyTargets,
  ...commandTargets,
  ...edgeTargets,
  ...storeTargets("SQLite"),
  ...(seconds ? storeTargets("PostgreSQL", newPostgresStore) : [])
])
