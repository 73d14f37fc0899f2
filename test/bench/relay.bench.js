// A relay on SQLite. The sender and the relay share this machine.
import { createRequire } from "node:module"
import { join } from "node:path"
import { ndjson } from "../support/events.js"
import { createToken, startRelay } from "../support/relay.js"
import { report } from "./measure.js"
import { batchesOf, callsEach } from "./team-work.js"
import { rate, reportRate } from "./throughput.js"

const { DatabaseSync } = createRequire(new URL("../../packages/sqlite/", import.meta.url))("@photostructure/sqlite")

const [warmUp, sessions] = [20, 300]

/** As durable as the relay's store: a write-ahead log that is synced at each commit. */
const plainRate = (path, shares) => {
  const database = new DatabaseSync(path)
  database.exec("PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL")
  database.exec("CREATE TABLE plain (seq INTEGER PRIMARY KEY, id TEXT UNIQUE, event TEXT)")
  const insert = database.prepare("INSERT INTO plain (id, event) VALUES (?, ?)")
  const rowsOf = (events) => events.map((event) => [event.id, JSON.stringify(event)])
  return rate(shares, rowsOf, (rows) => {
    database.exec("BEGIN")
    for (const row of rows) insert.run(...row)
    database.exec("COMMIT")
  }).finally(() => database.close())
}

export const bench = async (machine) => {
  const token = await createToken(machine, "sender", "ingest")
  const relay = await startRelay(machine)
  try {
    const post = async (body) => {
      const response = await relay.request(token, "/v1/events", { method: "POST", body })
      if (!response.ok) throw new Error(await response.text())
      await response.json()
    }
    await rate([batchesOf(sessions, warmUp)], ndjson, post)
    const shares = [batchesOf(0, sessions / 2), batchesOf(sessions / 2, sessions / 2)]
    const acknowledged = await rate(shares, ndjson, post)
    await relay.stop("SIGKILL")
    const { calls } = await machine.json("stats")
    if (calls !== (warmUp + sessions) * callsEach) throw new Error(`Only ${calls} calls are there after kill -9`)
    const plain = await plainRate(join(machine.root, "plain.db"), shares)
    reportRate("acknowledged, in batches of 1,000", acknowledged, 5000)
    reportRate("plain SQLite inserts of the same events", plain)
    report("those, against the relay", plain / acknowledged, "×")
  } finally {
    await relay.stop()
  }
}
