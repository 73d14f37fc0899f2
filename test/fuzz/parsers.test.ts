import * as Redacted from "effect/Redacted"
import { afterAll } from "vitest"
import { Store } from "../../packages/store/src/index.ts"
import { startPostgres } from "../support/postgres.js"
import { fuzz, seconds } from "./harness.ts"
import { agentTargets } from "./targets/agents.ts"
import { coreTargets } from "./targets/core.ts"
import { edgeTargets } from "./targets/edges.ts"
import { policyTargets } from "./targets/policy.ts"
import { storeTargets } from "./targets/store.ts"

/** Only for a long run. The quick one on PostgreSQL is among the real tests. */
const postgresTargets = async () => {
  const postgres = await startPostgres()
  afterAll(() => postgres.stop())
  postgres.query("ALTER SYSTEM SET fsync = off")
  postgres.query("SELECT pg_reload_conf()")
  return storeTargets("PostgreSQL", () => {
    postgres.query("DROP SCHEMA IF EXISTS hookline CASCADE")
    return Store.layerPostgres(Redacted.make(postgres.url))
  })
}

fuzz([
  ...coreTargets,
  ...agentTargets,
  ...policyTargets,
  ...edgeTargets,
  ...storeTargets("SQLite"),
  ...(seconds ? await postgresTargets() : [])
])
