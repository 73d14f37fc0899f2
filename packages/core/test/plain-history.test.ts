import { mkdtempSync, writeFileSync } from "node:fs"
import { tmpdir } from "node:os"
import { join } from "node:path"
import * as Effect from "effect/Effect"
import * as Either from "effect/Either"
import * as FastCheck from "effect/FastCheck"
import * as Stream from "effect/Stream"
import { expect, it } from "vitest"
import { defineHistory, definePlugin, defineSource, defineTranslator } from "../src/index.ts"
import { localMachine } from "../src/plain/local-files.ts"

const folder = mkdtempSync(join(tmpdir(), "chats-"))
const path = join(folder, "a.jsonl")
const run = (effect) => Effect.runPromise(Effect.provide(effect, localMachine()))

const plain = {
  agent: "echo",
  roots: [folder],
  isHistoryFile: (file) => file.endsWith(".jsonl"),
  async *read({ records, unknown }) {
    for await (const { say, kind, id, session = "s" } of records()) {
      if (kind) unknown(kind)
      else yield { type: "message", session, text: say, identity: id }
    }
  }
}

const read = async (text, checkpoint?, definition = plain) => {
  writeFileSync(path, text)
  const batches = [...(await run(Stream.runCollect(defineHistory(definition).read({ path }, checkpoint))))]
  const all = (name) => batches.flatMap((batch) => batch[name])
  return {
    ...{ ids: all("events").map(({ id }) => id), skipped: all("skipped"), unknown: all("unknown") },
    checkpoint: batches.findLast((batch) => batch.checkpoint)?.checkpoint ?? checkpoint
  }
}
const linesOf = (records) => records.map((record) => `${JSON.stringify(record)}\n`).join("")

it.each([
  ["a list", [folder]],
  ["a promise", Promise.resolve([folder])],
  ["a function", ({ path }) => [path.join(folder, ".")]],
  ["an async function", async () => [folder]],
  ["an Effect", Effect.succeed([folder])]
])("takes its roots as %s", async (_, roots) => {
  writeFileSync(path, '{"say":"a"}\n')
  const texts = []
  for await (const { text } of defineSource({ history: { ...plain, roots } }).readHistory()) texts.push(text)
  expect(texts).toEqual(["a"])
})

it("gives each event once, equal ones too, wherever a growing file is cut", () => {
  const record = FastCheck.constantFrom({ say: "a" }, { say: "é" }, { kind: "new" })
  const property = FastCheck.asyncProperty(FastCheck.array(record), FastCheck.nat(), async (records, cut) => {
    const [first, rest] = ['{"say":"first"}\n', Buffer.from(linesOf(records))]
    const whole = await read(first + rest)
    expect(new Set(whole.ids).size).toBe(1 + records.filter(({ say }) => say).length)
    const start = await read(Buffer.concat([Buffer.from(first), rest.subarray(0, cut % (rest.length + 1))]))
    const end = await read(first + rest, start.checkpoint)
    expect([...start.ids, ...end.ids]).toEqual(whole.ids)
    const unknown = [...start.unknown, ...end.unknown].reduce((sum, { count }) => sum + count, 0)
    expect(unknown).toBe(records.filter(({ kind }) => kind).length)
  })
  return FastCheck.assert(property, { seed: 1, numRuns: 60 })
})

it("reads a rewritten file from its start, and more than one batch of it", async () => {
  const many = linesOf(Array.from({ length: 2500 }, (_, at) => ({ say: `${at}` })))
  expect((await read(many, (await read('{"say":"old"}\n')).checkpoint)).ids).toHaveLength(2500)
})

it("keeps an identity's id when the content changes, and apart from another session's", async () => {
  const { ids } = await read(
    linesOf([
      { id: "1", say: "a" },
      { id: "1", say: "b" },
      { id: "1", say: "a", session: "t" }
    ])
  )
  expect([ids[0] === ids[1], ids[0] === ids[2]]).toEqual([true, false])
})

it("reports damage, and refuses a file of which it reads nothing", async () => {
  expect(await read('{"torn\n{"say":"a"}\n')).toMatchObject({ skipped: [expect.stringMatching(/^line 1/)] })
  for (const text of ['{"kind":"new"}\n', "not json\n"]) await expect(read(text)).rejects.toThrow("is in no layout")
  expect((await read("")).ids).toEqual([])
})

it.each([
  [() => undefined, "must be a generator"],
  [() => [[{ type: "message" }]], "one event at a time"],
  [() => [{ type: "message", session: 5 }], "has an unusable session"],
  [() => [{ type: "usage.reported", usage: { input: 1 } }], "has no usage.scope"]
])("names the slip of reader %#", (reader, why) =>
  expect(read("", undefined, { ...plain, read: reader })).rejects.toThrow(why)
)

it("takes the whole contract as plain functions", async () => {
  const history = defineHistory({
    ...{ agent: "echo", roots: ["/"], find: async (root) => [{ path: root, revision: "1", bytes: 0 }] },
    async *read(_, checkpoint) {
      yield { events: [], skipped: [], checkpoint: `after ${checkpoint}`, progress: 1 }
    }
  })
  const [unit] = await run(history.find("/db"))
  expect([...(await run(Stream.runCollect(history.read(unit, "7"))))]).toMatchObject([{ checkpoint: "after 7" }])
})

it("refuses a payload that an unchecked translator turns into nonsense, and names the field", () => {
  const { translate } = defineTranslator({
    ...{ agent: "echo", eventOf: () => "say", common: ({ chat }) => ({ session: chat.id }) },
    hooks: { say: { records: ["message"] } }
  })
  const answerTo = (payload) =>
    Either.merge(translate({ agent: "echo", env: {}, receipt: "r", receivedAt: "2026-01-01T00:00:00Z", payload }))
  expect(answerTo({ chat: { id: "c" } })).toMatchObject([{ type: "message", session: "c" }])
  expect(answerTo({ chat: { id: 5 } }).message).toContain("has an unusable session")
  expect(answerTo({}).message).toContain("could not be translated")
})

it("refuses a part under a wrong name or in a wrong form", () => {
  expect(() => definePlugin({ id: "a", histroy: plain })).toThrow("Did you mean `history`?")
  expect(() => definePlugin({ id: "a", sink: { write: () => {} } })).toThrow("A sink must be a function")
})
