// The homes that releases wrote. What is expected of them comes from the inputs in scripts/write-fixture-home.js.
import { readdirSync, readFileSync, renameSync } from "node:fs"
import { join, relative } from "node:path"
import { gunzipSync } from "node:zlib"
import { expect } from "vitest"
import { hashText } from "../../packages/core/src/support.ts"
import { openChat } from "./chat.ts"
import { repository } from "./machine.js"
import { using } from "./store.ts"

const homes = join(repository, "test/fixtures/homes")
const writtenAt = "/srv/laptop"
const tour = "5e253d5d-5c8b-4508-8036-98d7004c377b"

export const releases = readdirSync(homes)

export const readFixture = (release, name) => {
  const bytes = readFileSync(join(homes, release, name))
  return name.endsWith(".gz") ? gunzipSync(bytes) : bytes
}

/** Moves a release's files onto a machine, with the paths in them and the names that are hashes of paths. */
export const restoreHome = (machine, release) => {
  const folder = join(homes, release, "laptop")
  for (const entry of readdirSync(folder, { recursive: true, withFileTypes: true }).filter((one) => one.isFile())) {
    const name = relative(folder, join(entry.parentPath, entry.name))
    const bytes = readFixture(release, join("laptop", name))
    if (name.endsWith(".gz")) machine.write(name.slice(0, -3), bytes)
    else machine.write(name, bytes.toString().replaceAll(writtenAt, machine.root))
  }
  for (const [kind, path] of [
    ["trusted", "project"],
    ["installs", "home/.claude/settings.json"]
  ]) {
    const [from, to] = [writtenAt, machine.root].map((root) =>
      join(machine.hooklineHome, kind, hashText(join(root, path)))
    )
    renameSync(from, to)
  }
}

const expectSettings = async (machine) => {
  expect(await machine.json("config")).toMatchObject({
    retention: "36500d",
    prices: { "my-model": { input: 3, output: 15 } },
    forward: { url: expect.stringContaining("127.0.0.1") }
  })
  const rulings = {
    "npm publish": { action: "deny", rule: "no-publish" },
    "git reset --hard": { action: "deny" },
    "terraform destroy": { action: "deny", rule: "team-infra" },
    // Only a trusted project may allow.
    make: { action: "allow", rule: "make" }
  }
  for (const [command, ruling] of Object.entries(rulings))
    expect(await machine.json("policy", "explain", command), command).toMatchObject(ruling)
  expect(await machine.json("alias", "list")).toMatchObject([{ from: "python", to: "python3" }])
}

const expectRecord = async (machine, release) => {
  const calls = (await machine.json("list")).reverse()
  const of = (id) => calls.filter(({ session }) => session === id)
  const outlines = (id) => of(id).map(({ tool, decision }) => [tool.command, tool.outcome, decision?.rule])
  expect(calls).toHaveLength(11 + 3 + 2 + 2)
  expect(of(tour).map(({ via }) => via.join())).toEqual(Array(11).fill("hook,stream,history"))
  expect(await machine.json("stats", "--session", tour)).toMatchObject({
    ...{ prompts: 1, messages: 3, calls: 11 },
    usage: { input: 1278, output: 318, cacheRead: 12000, cacheWrite: 600 }
  })
  expect(of("sent").map(({ machine, tool }) => [machine, tool.output ?? tool.error])).toEqual([
    ["ci", "npm: command not found"],
    ["ci", "Crème brûlée"],
    ["ci", "Crème brûlée"]
  ])
  expect(outlines("decided")).toEqual([
    ["npm publish", "denied", "no-publish"],
    ["python3 app.py", "unknown", "alias:python"]
  ])
  // Git keeps no times, so the spool's order is lost.
  expect(outlines("waiting").sort()).toEqual([
    ["ls", "unknown", undefined],
    ["terraform destroy", "denied", "team-infra"]
  ])
  expect(await machine.json("search", "brulee")).toHaveLength(2)
  // The earlier releases did not index a decision, or what an edit wrote.
  expect(await machine.json("search", "no-publish")).toMatchObject([{ type: "call", session: "decided" }])
  expect(await machine.json("search", "gamma", "--kind", "edit")).toMatchObject([{ tool: "Edit", session: tour }])
  expect(await machine.ok("paths", "--json")).toContain("npm: command not found")
  if (release >= "0.4") return
  // The earlier releases gave this id to a path whose cause is now worded otherwise.
  const path = await machine.json("inspect", "76fe35dd")
  expect([path.id === "76fe35dd", path.example.session]).toEqual([false, tour])
}

/** Reads everything in a restored home back. `layer` opens its store. */
export const expectWholeHome = async (machine, release, tokens, layer) => {
  await expectSettings(machine)
  // That relay is long gone, and its port may be anyone's.
  await machine.ok("config", "unset", "forward.url")
  await expectRecord(machine, release)

  await using(function* (store) {
    const [cursor] = yield* store.cursors.list
    const { events } = yield* store.eventsAfter(cursor.place)
    expect(new Set(events.map(({ session }) => session))).toEqual(new Set(["waiting"]))
    const checkpoints = [...(yield* store.checkpoints).values()]
    expect(checkpoints).toHaveLength(2)
    for (const checkpoint of checkpoints)
      expect(checkpoint).toMatchObject({ unit: expect.stringContaining(tour), revision: expect.any(String) })
  }, layer)

  const chat = await openChat(machine, tokens.me, {})
  expect(await (await chat.relay.request(tokens.ci, "/v1/me")).json()).toMatchObject({ name: "ci", role: "ingest" })
  const { data: chats } = await chat.client.session.list()
  expect(chats).toMatchObject([{ title: "Fruit", agent: "cursor" }])
  expect(await chat.history(chats[0].id)).toEqual(["user: Name a fruit.", "assistant: 1 auto agent: Name a fruit."])

  await machine.ok("uninstall")
  expect(machine.read("home/.claude/settings.json")).toBe('{\n\t"model": "mine"\n}\n')
  expect(readdirSync(join(machine.hooklineHome, "installs"))).toEqual([])
}
