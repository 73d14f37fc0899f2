// What only matters where several processes share a server. Each store here has connections of its own.
import { createRequire } from "node:module"
import { inspect } from "node:util"
import * as Effect from "effect/Effect"
import * as ManagedRuntime from "effect/ManagedRuntime"
import * as Redacted from "effect/Redacted"
import { afterAll, beforeAll, expect, it, onTestFinished } from "vitest"
import { formatVersion, Store } from "../../packages/store/src/index.ts"
import { callEvents } from "../support/events.js"
import { until } from "../support/machine.js"
import { startPostgres } from "../support/postgres.js"

const { Client } = createRequire(new URL("../../packages/store/", import.meta.url))("pg")
const run = Effect.runPromise

let postgres: Awaited<ReturnType<typeof startPostgres>>
beforeAll(async () => {
  postgres = await startPostgres()
})
afterAll(() => postgres.stop())

const open = (url) => {
  const runtime = ManagedRuntime.make(Store.layerPostgres(Redacted.make(url)))
  onTestFinished(() => runtime.dispose())
  return runtime.runPromise(Store)
}

const from = (machine, session, calls = 1) => callEvents({ session, calls, start: 0, origin: { machine } })

/** Makes the store's transactions stop after a kind of change, and before their commit, until `release`. */
const holdAfter = async (url, change, condition = "true") => {
  const client = new Client(url)
  await client.connect()
  await client.query(`
    CREATE FUNCTION hold() RETURNS trigger LANGUAGE plpgsql AS 'BEGIN PERFORM pg_advisory_xact_lock_shared(7); RETURN NULL; END';
    CREATE TRIGGER hold AFTER ${change} FOR EACH ROW WHEN (${condition}) EXECUTE FUNCTION hold();
    SELECT pg_advisory_lock(7)`)
  const waiting = (count) =>
    until(async () => (await client.query("SELECT 1 FROM pg_locks WHERE NOT granted")).rowCount >= count, "a wait")
  return { waiting, release: () => client.end() }
}

it("migrates once when several start together", async () => {
  const url = postgres.createDatabase()
  await Promise.all(Array.from({ length: 6 }, () => open(url)))
  expect(postgres.query("SELECT count(*) FROM hookline.migrations", url)).toBe(String(formatVersion))
})

it("counts everything once while several append, derive, index and prune the same sessions", async () => {
  const url = postgres.createDatabase()
  const stores = await Promise.all([open(url), open(url), open(url)])
  const events = ["a", "b", "c"].flatMap((machine) => [0, 1, 2, 3].flatMap((nth) => from(machine, `s${nth}`, 20)))
  const write = (store, stride) =>
    Effect.reduce(Array.from({ length: 40 }).keys(), 0, (sum, step) => {
      const batch = events.filter((_, index) => (index * stride) % 40 === step)
      const old = from("a", `old${step}`).map((event) => ({ ...event, agent: "old" }))
      return Effect.map(store.append([...(stride > 5 ? batch.reverse() : batch), ...old]), (added) => sum + added)
    })
  const upkeep = (store) =>
    Effect.forever(Effect.all([store.stats(), store.search("npm"), store.prune({ agent: "old" }), store.rebuild]))
  const writers = stores.flatMap((store, nth) => [write(store, 1 + nth), write(store, 7 + nth)])
  await run(
    Effect.raceFirst(Effect.all(writers, { concurrency: 6 }), Effect.all(stores.map(upkeep), { concurrency: 3 }))
  )
  await run(stores[0].prune({ agent: "old" }))
  expect(await run(stores[1].stats())).toMatchObject({ sessions: 12, calls: 240, outcomes: { ok: 240 } })
  expect(await run(stores[2].search("npm"))).toHaveLength(240)
  const counts = `SELECT (SELECT count(*) FROM hookline.events),
    (SELECT count(*) FROM hookline.search_inputs) + (SELECT count(*) FROM hookline.search_outputs)`
  expect(postgres.query(counts, url)).toBe("480|480")
})

it("lets no follower pass an event that commits late, and holds up no other writer", async () => {
  const url = postgres.createDatabase()
  const [one, other] = await Promise.all([open(url), open(url)])
  const hold = await holdAfter(url, "INSERT ON hookline.events", "NEW.machine = 'slow'")
  const late = run(one.append(from("slow", "s")))
  await hold.waiting(1)
  await run(other.append(from("quick", "s")))
  const page = run(other.eventsAfter(0))
  await Promise.race([page, hold.waiting(2)])
  expect(await run(other.append(from("quick", "t")))).toBe(2)
  await Promise.all([hold.release(), late])
  const first = await page
  const rest = await run(other.eventsAfter(first.next))
  const machines = [...first.events, ...rest.events].map(({ origin }) => origin.machine)
  expect(machines).toEqual(["slow", "slow", "quick", "quick", "quick", "quick"])
})

it("takes a session's events while it is being derived, and derives it again", async () => {
  const url = postgres.createDatabase()
  const [one, other] = await Promise.all([open(url), open(url)])
  await run(one.append(from("a", "s", 1)))
  const hold = await holdAfter(url, "INSERT ON hookline.calls")
  const deriving = run(one.refresh)
  await hold.waiting(1)
  expect(await run(other.append(from("a", "s", 2)))).toBe(2)
  await Promise.all([hold.release(), deriving])
  expect(await run(other.stats())).toMatchObject({ calls: 2 })
})

it("takes other machines' events during a prune", async () => {
  const url = postgres.createDatabase()
  const store = await open(url)
  await run(store.append(from("a", "old")))
  const hold = await holdAfter(url, "DELETE ON hookline.events")
  const pruning = run(store.prune({}))
  await hold.waiting(1)
  expect(await run(store.append(from("b", "new")))).toBe(2)
  await hold.release()
  expect([await pruning, await run(store.sessions())]).toMatchObject([{ events: 2 }, [{ session: "new" }]])
})

it("has every acknowledged event after a crash, whatever the server's default, and goes on by itself", async () => {
  const url = postgres.createDatabase()
  postgres.query(`ALTER DATABASE ${new URL(url).pathname.slice(1)} SET synchronous_commit = off`)
  const store = await open(url)
  await run(Effect.all([store.end, store.end, store.end], { concurrency: 3 }))
  await run(store.append(from("a", "before")))
  await postgres.halt()
  await expect(run(store.append(from("a", "during")))).rejects.toThrow(/PostgreSQL at .* Check that it is running/)
  await postgres.restart()
  await run(store.append(from("a", "after")))
  expect((await run(store.sessions())).map(({ session }) => session)).toEqual(["after", "before"])
})

it("fails a write whose connection is cut, stores none of it, and goes on", async () => {
  const url = postgres.createDatabase()
  const store = await open(url)
  const hold = await holdAfter(url, "INSERT ON hookline.events")
  const cut = run(Effect.flip(store.append(from("a", "s"))))
  await hold.waiting(1)
  postgres.query("SELECT pg_terminate_backend(pid) FROM pg_locks WHERE NOT granted")
  expect((await cut).message).toMatch(/PostgreSQL at .*terminat/)
  await hold.release()
  expect(await run(store.append(from("a", "s")))).toBe(2)
})

it("refuses a store from a newer release, untouched", async () => {
  const url = postgres.createDatabase()
  await open(url)
  postgres.query(`INSERT INTO hookline.migrations VALUES (${formatVersion + 1})`, url)
  const lastWrite = () => postgres.query("SELECT txid_snapshot_xmax(txid_current_snapshot())")
  const before = lastWrite()
  await expect(open(url)).rejects.toThrow("Upgrade hookline")
  expect(lastWrite()).toBe(before)
})

it("needs no right beyond owning its schema, and says so", async () => {
  const url = postgres.createDatabase()
  postgres.query(`CREATE ROLE modest LOGIN PASSWORD '${postgres.password}'`)
  const modest = url.replace("hookline:", "modest:")
  await expect(open(modest)).rejects.toThrow("own its schema `hookline`")
  postgres.query("CREATE SCHEMA hookline AUTHORIZATION modest", url)
  const store = await open(modest)
  await run(store.append(from("a", "s")))
  expect(await run(store.search("npm"))).toHaveLength(1)
})

it("refuses a database that cannot hold all text", async () => {
  postgres.query("CREATE DATABASE latin ENCODING 'LATIN1' TEMPLATE template0")
  await expect(open(postgres.url.replace(/postgres$/, "latin"))).rejects.toThrow("ENCODING 'UTF8'")
})

it.each([
  ["postgres://hookline:s3cret@HOST/postgres", "password authentication failed"],
  ["postgres://hookline@HOST/postgres?password=s3cret", "password authentication failed"],
  ["postgres://hookline:1/s3cret@HOST/postgres", "percent-encoded"],
  ["postgres://hookline:s3cret#x@HOST/postgres", "percent-encoded"],
  ["postgres://hookline:s3cret@HOST:x/postgres", "cannot be read"],
  ["postgres://hookline:s3cret@HOST/postgres?sslmode=verify-ca&sslrootcert=/none.pem", "/none.pem"],
  ["host=HOST password=s3cret", "It looks like postgres://"]
])("explains %s without its password", async (url, reason) => {
  const layer = Store.layerPostgres(Redacted.make(url.replace("HOST", new URL(postgres.url).host)))
  const error = await run(Effect.flip(Effect.provide(Store, layer)))
  expect(error.message).toContain(reason)
  expect(inspect(error, { depth: 20 }) + JSON.stringify(error)).not.toContain("s3cret")
})
