// A relay on PostgreSQL with default settings. The sender, the relay and the server share this machine.
import { createRequire } from "node:module"
import { ndjson } from "../support/events.js"
import { startPostgres } from "../support/postgres.js"
import { createToken, startRelay } from "../support/relay.js"
import { report } from "./measure.js"
import { batchesOf, callsEach } from "./team-work.js"
import { elapsed, rate, reportRate } from "./throughput.js"

const { Client } = createRequire(new URL("../../packages/store/", import.meta.url))("pg")

const sessions = 100
const senders = 2
const derived = ["calls", "failures", "texts", "usage", "turns", "calls_tallies", "texts_tallies", "usage_tallies"]
const overview = ["stats?", "activity?bucket=day", "usage?by=day", "paths?limit=5", "sessions?limit=10"]

/** Each sender's batches of some sessions. */
const sharesOf = (first, count) =>
  Array.from({ length: senders }, (_, sender) => batchesOf(first + (sender * count) / senders, count / senders))

const plainInsert = (events) => ({
  text: `INSERT INTO plain (id, event) VALUES ${events.map((_, row) => `($${2 * row + 1}, $${2 * row + 2})`)}`,
  values: events.flatMap((event) => [event.id, JSON.stringify(event)])
})

/** Adds copies of the first sessions' rows, each 21 hours before the last. */
const multiply = async (database, tables, [from, to]) => {
  const earlier = (name) => `${name} - copy * ${21n * 3_600_000n}`
  const changed = {
    ref: "ref + copy * 1000000",
    seq: "seq + copy * 1000000",
    id: "left(md5(id || copy), 24)",
    session: "left(md5(session || copy), 24)",
    ...Object.fromEntries(["time", "started_at", "ended_at"].map((name) => [name, earlier(name)]))
  }
  for (const table of tables) {
    const { fields } = await database.query(`SELECT * FROM ${table} LIMIT 0`)
    await database.query(`
      INSERT INTO ${table} SELECT ${fields.map(({ name }) => changed[name] ?? name)}
      FROM generate_series(${from}::bigint, ${to}) copy, ${table} WHERE ref IN (SELECT ref FROM first) ORDER BY 1`)
  }
  await database.query("SELECT setval('events_seq_seq', max(seq)) FROM events")
  await database.query("UPDATE search_progress SET seq = (SELECT max(seq) FROM events)")
  // As autovacuum and the checkpointer would have, had the rows come over time.
  await database.query("VACUUM ANALYZE")
  await database.query("CHECKPOINT")
}

const measure = async (relay, tokens, clients) => {
  const [database] = clients
  const one = async (sql) => Number(Object.values((await database.query(sql)).rows[0])[0])
  const json = async (token, path, init) => {
    const response = await relay.request(token, `/v1/${path}`, init)
    if (!response.ok) throw new Error(`${path} gave ${response.status}: ${await response.text()}`)
    return response.json()
  }
  const get = (path) => json(tokens.read, path)
  const post = (body, sender) => json(tokens.senders[sender], "events", { method: "POST", body })
  const catchUp = () => Promise.all([get("paths"), get("search?q=passed&limit=1")])
  const expectSessions = async (count) => {
    const { calls } = await get("stats")
    if (calls !== count * callsEach) throw new Error(`${calls} calls were counted, not ${count * callsEach}`)
  }

  const warmUp = 20
  await rate(sharesOf(2 * sessions, warmUp), ndjson, post)
  await catchUp()
  await database.query("CREATE TEMPORARY TABLE warm_up AS SELECT ref FROM sessions")
  const shares = sharesOf(0, sessions)
  const events = shares.flat(2).length
  const small = await rate(shares, ndjson, post)
  const upkeepMs = await elapsed(catchUp)
  await expectSessions(warmUp + sessions)
  await database.query("CREATE TEMPORARY TABLE first AS SELECT ref FROM sessions EXCEPT SELECT ref FROM warm_up")
  const size = "SELECT sum(pg_total_relation_size(relid)) FROM pg_stat_user_tables WHERE schemaname = 'hookline'"
  const bytes = (await one(size)) / (await one("SELECT count(*) FROM events"))

  await database.query("CREATE TABLE plain (seq bigserial PRIMARY KEY, id text UNIQUE, event text)")
  const plain = await rate(shares, plainInsert, (query, sender) => clients[sender].query(query))
  reportRate("acknowledged, in batches of 1,000", small, 3000)
  reportRate("plain batched inserts of the same events", plain)
  report("those, against the relay", plain / small, "×")
  reportRate("also derived, labelled and indexed", events / (events / small + upkeepMs / 1000))
  report("an event as JSON", ndjson(shares.flat(2)).length / events, "bytes")
  report("an event on disk, with all that is derived", bytes, "bytes")

  await multiply(database, ["sessions", "events", ...derived], [1, 11])
  const large = await rate(sharesOf(sessions, sessions), ndjson, post)
  reportRate("acknowledged, with ten times as many stored", large)
  report("slower by", 100 * (1 - large / small), "%", 25)
  await catchUp()

  // The overview reads next to no events, so from here only what is derived from them is copied.
  await multiply(database, ["sessions", ...derived], [12, 98])
  await expectSessions(warmUp + sessions * 100)
  for (const [span, filter] of [
    ["all time", ""],
    ["30 days", "&since=30d"]
  ]) {
    const times = []
    for (let round = 0; round < 5; round++)
      times.push(await elapsed(() => Promise.all(overview.map((path) => get(path + filter)))))
    report(`the overview of a million calls, ${span}`, times.sort((a, b) => a - b)[2], "ms", 1000)
  }
}

export const bench = async (machine) => {
  const postgres = await startPostgres()
  const clients = Array.from({ length: senders }, () => new Client(postgres.url))
  machine.env.HOOKLINE_DATABASE_URL = postgres.url
  let relay
  try {
    const tokens = {
      read: await createToken(machine, "reader", "read"),
      senders: await Promise.all(clients.map((_, nth) => createToken(machine, `machine-${nth}`, "ingest")))
    }
    relay = await startRelay(machine)
    for (const client of clients) await (await client.connect()).query("SET search_path = hookline")
    await measure(relay, tokens, clients)
  } finally {
    await relay?.stop()
    await Promise.all(clients.map((client) => client.end()))
    await postgres.stop()
  }
}
