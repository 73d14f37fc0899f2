import { mkdirSync, readFileSync } from "node:fs"
import { dirname, join } from "node:path"
import { fileURLToPath } from "node:url"
import { source as opencode } from "@hookline/source-opencode"
import { openDatabase } from "@hookline/sqlite"
import { eventsOf, expectCountedOnce, makeSandbox, readHistory, readOutput, sessionFixtures } from "@hookline/testkit"
import { expect, it } from "vitest"
import { source, translator } from "../src/index.ts"

const fixtures = fileURLToPath(new URL("fixtures", import.meta.url))
const [{ envelopes, expected }] = sessionFixtures(fixtures, "kilo")
const output = new URL("fixtures/output.jsonl", import.meta.url)

const databaseAt = async (name: string, more = "") => {
  const path = join(makeSandbox().root, name)
  mkdirSync(dirname(path), { recursive: true })
  const database = await openDatabase(path)
  database.exec(readFileSync(join(fixtures, "kilo-db.sql"), "utf8") + more)
  database.close()
  return path
}

it.each([eventsOf(translator, ...envelopes), []].map((hooks) => [hooks.length, hooks]))(
  "counts a session once from %i events of hooks, its output and its database",
  async (_, hooks) => {
    const path = await databaseAt("kilo.db")
    const repeatable = [
      () => readOutput(source, output).events,
      async () => (await readHistory(source.history, path)).events
    ]
    await expectCountedOnce({ hooks, repeatable }, { ...expected, usage: expected.usageServed })
    expect(await readHistory(source.history, path)).toMatchObject({ skipped: [], unknown: [] })
  }
)

it.each([
  ["kilo.db", "DROP TABLE kilo_board", "kilo"],
  ["kilo/opencode-beta.db", "DROP TABLE kilo_board", "kilo"],
  ["copy.db", "", "kilo"],
  ["copy.db", "DROP TABLE kilo_board", "opencode"],
  ["opencode/opencode.db", "DROP TABLE kilo_board", "opencode"]
])("takes %s after %j for the database of %s alone", async (name, change, owner) => {
  const path = await databaseAt(name, change)
  for (const root of [path, dirname(path)]) {
    const read = await Promise.all([source, opencode].map(({ history }) => readHistory(history, root)))
    expect([...new Set(read.flatMap(({ events }) => events.map(({ agent }) => agent)))]).toEqual([owner])
  }
})

it("has an output that OpenCode's reader refuses whole, unless it is named", () => {
  const { events, problems } = readOutput(opencode, output)
  expect([events, problems[0]]).toEqual([[], expect.stringContaining("--source kilo")])
  expect(readOutput(opencode, output, { agent: "opencode" }).problems).toEqual([])
})
