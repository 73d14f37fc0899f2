import { mkdirSync, mkdtempSync, writeFileSync } from "node:fs"
import { tmpdir } from "node:os"
import { join } from "node:path"
import * as NodeFileSystem from "@effect/platform-node/NodeFileSystem"
import { defineJsonlHistory, definePlugin, Host, PayloadError, planInstall } from "@hookline/core"
import { Effect, Layer, Stream } from "effect"
import { expect, it } from "vitest"
import acme, { translator } from "../../../examples/acme-agent/index.js"
import { loadContained } from "../src/contain.ts"
import { tryParts } from "../src/try-parts.ts"

const home = mkdtempSync(join(tmpdir(), "home-"))
mkdirSync(join(home, "chats"))
writeFileSync(join(home, "chats", "a.jsonl"), '{"say":"a"}\n{"say":5}\n{"say":"c"}\n')

const run = (effect) =>
  Effect.runPromise(
    Effect.provide(Effect.scoped(effect), Layer.provideMerge(Host.layer({ home }), NodeFileSystem.layer))
  )

const problemsOf = (plugin) => {
  const said = []
  return run(
    Effect.flatMap(
      loadContained(plugin, (what) => said.push(what)),
      (loaded) => tryParts(loaded, () => said.splice(0))
    ).pipe(Effect.catchAll((why) => Effect.succeed([why])))
  )
}

const file = { path: join(home, "hooks.json"), format: "json" }
const plan = (request) => [{ file, entries: [{ at: ["hooks"], value: request.command("done").text }] }]
const installer = { detect: () => true, files: () => [file], plan }
const history = { roots: ["~/chats"], isHistoryFile: () => true, read: () => [{ type: "message", text: "a" }] }
const boom = () => {
  throw new Error("boom")
}

it("finds nothing wrong with working parts", async () => {
  expect(await problemsOf(acme)).toEqual([])
  expect(await problemsOf(definePlugin({ id: "acme", translator, installer, history }))).toEqual([])
})

const installing = (editOf) => ({
  installer: { ...installer, plan: (request) => [{ file, ...editOf(request.command("done")) }] }
})
const replying = (reply) => ({ ...translator, reply: () => ({ reply }) })

it.each([
  [{ translator: { ...translator, example: boom } }, /translator: failed in example: boom/],
  [{ translator: { ...translator, example: () => ({ event: "before", payload: {} }) } }, /names the hook "before"/],
  [{ translator: { ...translator, hooks: { a: { records: ["tool.finishd"], enforces: [] } } } }, /"tool.finished"/],
  [{ translator: { ...translator, hooks: { a: { records: [], enforces: ["block"] } } } }, /enforces` has "block"/],
  [{ translator: replying("no") }, /`render` must return/],
  [{ translator: replying({ stdout: "", stderr: "No.", exitCode: 0 }) }, /neutral reply/],
  [{ translator: undefined }, /installer: there is no translator/],
  [{ installer: { ...installer, detect: true } }, /needs the function `detect`/],
  [{ installer: { ...installer, detect: () => "yes" } }, /`detect` must return true or false/],
  [{ installer: { ...installer, files: () => [file.path] } }, /`files` must return/],
  [{ installer: { ...installer, files: () => [{ ...file, path: "/other" }] } }, /`files` does not list/],
  [{ installer: { ...installer, plan: boom } }, /installer: .*boom/],
  [{ installer: { ...installer, plan: () => [{ file, entries: [] }] } }, /installs no `request.command/],
  [installing((command) => ({ entries: [{ at: ["hooks"], value: { command } }] })), /installs the whole of/],
  [installing(({ text }) => ({ entries: [{ at: ["hooks"], value: `nice ${text}` }] })), /could not be found again/],
  [{ history: { ...history, roots: boom } }, /history: .*boom/],
  [{ history: { ...history, roots: ["chats"] } }, /must be absolute/],
  [{ history: { ...history, isHistoryFile: boom } }, /history: .*boom/],
  [{ history: { ...history, read: undefined } }, /needs the function `read`/],
  [{ history: { ...history, read: () => [{ type: "mesage" }] } }, /a\.jsonl.*Did you mean "message"/]
])("names what is wrong in case %#", async (parts, why) => {
  const plugin = definePlugin({ id: "acme", translator, installer, history, ...parts })
  expect(await problemsOf(plugin)).toEqual([expect.stringMatching(why)])
})

it("names every part that is wrong", async () => {
  const parts = { installer: { ...installer, plan: boom }, history: { ...history, read: boom } }
  expect(await problemsOf(definePlugin({ id: "acme", translator, ...parts }))).toHaveLength(2)
})

/** The batches up to the end or the failure, and that failure. */
const readWith = async (read) => {
  const lines = defineJsonlHistory({ ...history, agent: "acme", recognises: () => true, open: async () => ({ read }) })
  const batches = []
  const reading = Effect.gen(function* () {
    const { source } = yield* loadContained(definePlugin({ id: "acme", history: lines }), () => {})
    const [unit] = yield* source.history.find((yield* source.history.roots)[0])
    yield* Stream.runForEach(source.history.read(unit), (batch) => Effect.sync(() => batches.push(batch)))
  })
  const failure = await run(Effect.match(reading, { onFailure: ({ message }) => message, onSuccess: () => undefined }))
  const texts = batches.flatMap(({ events }) => events.map(({ text }) => text))
  return { failure, texts, isSaved: batches.some(({ checkpoint }) => checkpoint) }
}

it("fails a file on which a reader throws or gives an invalid event, keeps the rest, and saves no place", async () => {
  const partly = { texts: ["a", "c"], isSaved: false }
  expect(await readWith(({ say }) => [{ type: "message", text: say.trim() }])).toEqual({
    ...partly,
    failure: expect.stringContaining("line 2: say.trim is not a function")
  })
  expect(await readWith(({ say }) => [{ type: "notification", text: say === 5 ? "b" : say, model: say }])).toEqual({
    ...partly,
    failure: expect.stringContaining("has an unusable model")
  })
})

it("takes a PayloadError for a damaged record, not for a fault of the reader", async () => {
  const read = ({ say }) => {
    if (say === 5) throw new PayloadError({ reason: "is torn" })
    return [{ type: "message", text: say }]
  }
  expect(await readWith(read)).toEqual({ failure: undefined, texts: ["a", "c"], isSaved: true })
})

it("takes an agent with settings in one scope, and says so when it is installed in the other", async () => {
  const inUser = (make) => (place) => (place.scope === "user" ? make(place) : [])
  const own = { ...installer, files: inUser(installer.files), plan: inUser(plan) }
  const plugin = definePlugin({ id: "acme", translator, installer: own })
  expect(await problemsOf(plugin)).toEqual([])
  const site = { scope: "project", project: home, home, program: { launcher: "/launcher.sh" } }
  const installing = Effect.flatMap(loadContained(plugin, boom), (loaded) => planInstall(loaded, site))
  await expect(run(installing)).rejects.toThrow("has no project settings")
})
