import { readFileSync, writeFileSync } from "node:fs"
import { join } from "node:path"
import { fileURLToPath } from "node:url"
import { shellQuote } from "@hookline/core/install"
import { openDatabase } from "@hookline/sqlite"
import { eventsOf, expectCountedOnce, makeSandbox, readHistory, sessionFixtures, tally } from "@hookline/testkit"
import { describe, expect, it, onTestFinished } from "vitest"
import { installer, source, translator } from "../src/index.ts"

const fixtures = fileURLToPath(new URL("fixtures", import.meta.url))
const { envelopes, expected } = sessionFixtures(fixtures, "opencode").find(({ name }) => name === "v2-tour")
// A script's call that was denied has no end in hooks. The decision, which is not in the fixture, would close it.
const truth = { ...expected, calls: expected.calls.map((call) => call.replace("unknown", "failed")) }

const running = async () => {
  const { root } = makeSandbox()
  const database = await openDatabase(join(root, "opencode.db"))
  onTestFinished(() => database.close())
  database.exec(readFileSync(join(fixtures, "opencode2-db.sql"), "utf8"))
  return { database, read: (checkpoint?) => readHistory(source.history, root, checkpoint) }
}

it.each([
  ["by hooks and database", eventsOf(translator, ...envelopes)],
  ["by the database alone", []]
])("is what the model was told to do, %s", async (_, hooks) => {
  const { read } = await running()
  expect(await read()).toMatchObject({ skipped: [], unknown: [] })
  const repeatable = [async () => (await read()).events]
  await expectCountedOnce({ hooks, repeatable }, { ...truth, usage: expected.usageServed })
})

it("takes no text or tokens from a reply that is still arriving, and takes them later", async () => {
  const { database, read } = await running()
  const { id, data } = database.prepare("SELECT id, data FROM session_message WHERE data LIKE '%All done%'").all()[0]
  const update = database.prepare("UPDATE session_message SET data = ?, time_updated = time_updated + 1 WHERE id = ?")
  update.all(
    JSON.stringify({ time: { created: 1 }, content: [{ type: "text", text: "All" }], tokens: { input: 1 } }),
    id
  )
  const first = await read()
  update.all(data, id)
  const events = [...first.events, ...(await read(first.checkpoint)).events]
  expect(tally(first.events).messages).toBe(2)
  await expectCountedOnce({ hooks: events, repeatable: [] }, { ...truth, usage: expected.usageServed })
})

it("reports a damaged row, and counts one of an unknown kind once", async () => {
  const { database, read } = await running()
  database.exec(`
    UPDATE session_message SET type = 'hologram' WHERE type = 'idle';
    UPDATE session_message SET data = '{"torn' WHERE data LIKE '%All done%'`)
  const first = await read()
  expect(first).toMatchObject({
    skipped: [expect.stringContaining("session_message msg_")],
    unknown: [{ kind: "session_message/hologram", version: "2.2.5", count: 2 }]
  })
  expect((await read(first.checkpoint)).unknown).toEqual([])
})

describe("the plugin", () => {
  const load = async (reply) => {
    const { root, project, run } = makeSandbox()
    const command = (event) => ({ text: event === "v2.execute.before" ? `printf %s ${shellQuote(reply)}` : "true" })
    const [{ content }] = await run(installer.plan({ scope: "user", project, options: {}, command }))
    writeFileSync(join(root, "plugin.mjs"), content)
    const hooks = {}
    const hook = (name, handler) => Reflect.set(hooks, name, handler)
    const context = { location: { directory: project }, tool: { hook }, permission: { hook }, session: { hook } }
    await (await import(join(root, "plugin.mjs"))).default.setup(context)
    return hooks
  }

  it.each([
    ['{"ask":"Sure?"}', "allow", "ask"],
    ['{"ask":"Sure?"}', "deny", "deny"],
    ['{"allow":true}', "ask", "allow"],
    ['{"allow":true}', "deny", "deny"],
    ["{}", "ask", "ask"],
    ["junk", "allow", "allow"]
  ])("with the reply %s turns OpenCode's %s into %s", async (reply, effect, result) => {
    const hooks = await load(reply)
    await hooks["execute.before"]({ sessionID: "s", id: "1", tool: "write", input: {} })
    const permission = { sessionID: "s", action: "edit", source: { id: "1" }, effect }
    await hooks.evaluate(permission)
    expect(permission.effect).toBe(result)
  })

  it("never throws at arguments that it does not expect", async () => {
    const hooks = await load("{}")
    expect(Object.keys(hooks)).toHaveLength(5)
    for (const junk of [undefined, null, 3, {}])
      for (const hook of Object.values(hooks)) await expect(hook(junk)).resolves.toBeUndefined()
  })
})
