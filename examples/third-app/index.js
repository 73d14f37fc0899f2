// Counts the calls of each tool in a hookline home: node index.js ~/.hookline
import { Hookline, withRecord } from "@hookline/standard"
import { Store } from "@hookline/store"
import { Effect } from "effect"

const stats = withRecord(Effect.flatMap(Store, (store) => store.stats({})))
const { byTool } = await Effect.runPromise(Effect.provide(stats, Hookline.layer({ home: process.argv[2] })))

for (const { tool, calls } of byTool) console.log(`${tool}: ${calls}`)
