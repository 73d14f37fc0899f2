import { appendFileSync, mkdtempSync, rmSync, utimesSync, writeFileSync } from "node:fs"
import { tmpdir } from "node:os"
import { join } from "node:path"
import * as Effect from "effect/Effect"
import { describe, expect, it, vi } from "vitest"
import { collect, figuresOf } from "../../../test/support/counted.ts"
import { ndjson } from "../../../test/support/events.js"
import { countOnce, defineJsonlHistory, defineSource, inBatches, merge, pipeline, redact } from "../src/index.ts"

const useHistory = () => {
  const [folder, opened] = [mkdtempSync(join(tmpdir(), "history-")), []]
  const history = defineJsonlHistory({
    agent: "test",
    roots: Effect.succeed([folder]),
    isHistoryFile: () => true,
    recognises: () => true,
    open: (path) => opened.push(path) && { read: (record) => [record] }
  })
  const add = (name, ...records) => appendFileSync(join(folder, name), ndjson(records))
  return { folder, opened, add, read: defineSource({ history }).readHistory }
}

const day = (n) => `2026-01-${String(n).padStart(2, "0")}T00:00:00.000Z`
const said = (text, n = 1, session = "s") => ({ type: "message", text, time: day(n), session })
const textsOf = async (events) => (await collect(events)).map(({ text }) => text)
async function* passOn(events) {
  yield* events
}

it("reads one session, or what is not older than a time", async () => {
  const { add, read } = useHistory()
  add("a", said("old", 1), said("new", 3), said("other", 3, "t"))
  for (const since of [day(3), new Date(day(2)), Date.parse(day(2)), "2026-01-02"])
    expect(await textsOf(read({ since }))).toEqual(["new", "other"])
  expect(await textsOf(read({ session: "s" }))).toEqual(["old", "new"])
})

it("opens an old file only if a session's total takes it in", async () => {
  const { folder, opened, add, read } = useHistory()
  const spent = (scope, output, n, rest) => ({
    type: "usage.reported",
    usage: { scope, output },
    time: day(n),
    session: "s",
    ...rest
  })
  add("ancient", said("long ago", 1, "t"))
  add("subagent", spent("response", 100, 6, { subagent: "x" }))
  add("main", said("begun", 5), spent("response", 1, 20), spent("session", 101, 21))
  utimesSync(join(folder, "ancient"), new Date(day(1)), new Date(day(1)))
  utimesSync(join(folder, "subagent"), new Date(day(6)), new Date(day(6)))
  expect(figuresOf(await collect(pipeline(read({ since: day(10) }), countOnce))).output).toBe(1)
  expect(opened).not.toContain(join(folder, "ancient"))
})

it.each([
  [{ since: "yesterday" }, "`since` is no time"],
  [{ since: "7" }, "`since` is no time"],
  [{ sinse: 1 }, 'There is no option "sinse"'],
  [{ checkpoint: "{}" }, "`checkpoint` must be"],
  [{ checkpoint: null }, "`checkpoint` must be"],
  [{ checkpoint: { test: 1 } }, "`checkpoint` must be"]
])("refuses %j", async (options, message) => {
  await expect(collect(useHistory().read(options))).rejects.toThrow(message)
})

describe("a checkpoint", () => {
  it("gives nothing the second time and opens no file, and then the one new line", async () => {
    const { opened, add, read } = useHistory()
    const first = {}
    add("a", said("one"), said("two"))
    expect(await textsOf(read({ checkpoint: first }))).toEqual(["one", "two"])
    const checkpoint = JSON.parse(JSON.stringify(first))
    expect(checkpoint).toEqual(first)
    expect([await textsOf(read({ checkpoint })), opened.length]).toEqual([[], 1])
    add("a", said("three"))
    expect(await textsOf(read({ checkpoint }))).toEqual(["three"])
  })

  it("waits for a line that is half written, and sees through a rewrite", async () => {
    const { folder, add, read } = useHistory()
    const [options, line] = [{ checkpoint: {}, onUnreadable: vi.fn() }, ndjson([said("two")])]
    add("a", said("one"))
    appendFileSync(join(folder, "a"), line.slice(0, 9))
    expect(await textsOf(read(options))).toEqual(["one"])
    appendFileSync(join(folder, "a"), line.slice(9))
    expect(await textsOf(read(options))).toEqual(["two"])
    writeFileSync(join(folder, "a"), ndjson([said("two"), said("zero"), said("one")]))
    expect(await textsOf(read(options))).toEqual(["zero"])
    expect(options.onUnreadable).not.toHaveBeenCalled()
  })

  it("forgets a deleted file, and no file in another folder", async () => {
    const [one, other, checkpoint] = [useHistory(), useHistory(), {}]
    one.add("gone", said("one"))
    one.add("kept", said("two"))
    other.add("a", said("three"))
    for (const { read } of [other, one]) await collect(read({ checkpoint }))
    rmSync(join(one.folder, "gone"))
    expect([await textsOf(one.read({ checkpoint })), await textsOf(other.read({ checkpoint }))]).toEqual([[], []])
    expect(JSON.stringify(checkpoint)).not.toContain('/gone"')
  })

  it("still has what a filter left out", async () => {
    const { add, read } = useHistory()
    const checkpoint = {}
    add("a", said("old", 1), said("new", 3), said("other", 3, "t"))
    expect(await textsOf(read({ checkpoint, since: day(2), session: "s" }))).toEqual(["new"])
    expect(await textsOf(read({ checkpoint, since: day(2) }))).toEqual(["other"])
    expect(await textsOf(read({ checkpoint }))).toEqual(["old"])
  })

  it.each([
    ["alone", (events) => events],
    ["through an operator and a generator", (events) => pipeline(events, redact, passOn)],
    ["merged", (events) => merge(events, [])],
    ["counted", (events) => pipeline(merge(events), passOn, countOnce, passOn)],
    ["in batches", (events) => inBatches(pipeline(events, countOnce), { size: 2, within: "1 minute" })]
  ])("is exactly where the loop was left, %s", async (_, through) => {
    const { add, read } = useHistory()
    const [checkpoint, texts, got] = [{}, [..."abcdefg"], []]
    add("a", ...texts.map((text) => said(text)))
    for (const _ of texts)
      for await (const some of through(read({ checkpoint }))) {
        got.push(...[some].flat().map(({ text }) => text))
        break
      }
    expect(got).toEqual(texts)
  })
})

describe("following", () => {
  it.each([
    ["alone", (events) => events],
    ["counted behind a generator", (events) => pipeline(events, passOn, countOnce)]
  ])("gives new lines and new files until the loop is left, %s", async (_, through) => {
    const { add, read } = useHistory()
    const got = []
    add("a", said("one"))
    for await (const { text } of through(read({ follow: true }))) {
      if (got.push(text) === 3) break
      add(text === "one" ? "a" : "b", said(text === "one" ? "two" : "three"))
    }
    expect(got).toEqual(["one", "two", "three"])
  })

  it("ends without an error at a signal, while it reads or waits", async () => {
    const { add, read } = useHistory()
    const [stop, got] = [new AbortController(), []]
    add("a", said("one"), said("two"))
    for await (const { text } of read({ follow: true, signal: stop.signal })) stop.abort(got.push(text))
    expect(got).toEqual(["one"])
    expect(await textsOf(read({ follow: true, signal: stop.signal }))).toEqual([])

    const later = new AbortController()
    const events = read({ follow: true, signal: later.signal })[Symbol.asyncIterator]()
    await Promise.all([events.next(), events.next()])
    const waiting = events.next()
    setImmediate(() => later.abort())
    expect(await waiting).toMatchObject({ done: true })
  })
})

it("names a stage that gives no events", async () => {
  await expect(collect(pipeline([], () => true))).rejects.toThrow("stages such as `async function* (events) {}`")
})

it.each([
  ["both go on", ["shared", "in a"], ["shared", "in b"], [["shared", "in a"], ["in b"]]],
  ["only the first goes on", ["shared", "in a"], ["shared"], [["in a"], ["shared"]]]
])("gives a copied record to one of two sessions that are read alone, where %s", async (_, a, b, expected) => {
  const { add, read } = useHistory()
  const prompt = (session) => (text) => ({
    ...said(text, 1, session),
    type: "prompt.submitted",
    merge: { original: text }
  })
  add("a", ...a.map(prompt("a")))
  add("b", ...b.map(prompt("b")))
  const alone = async (session) => (await textsOf(pipeline(read({ session }), countOnce))).filter(Boolean)
  expect([await alone("a"), await alone("b")]).toEqual(expected)
})

it.each([undefined, {}])(
  "gives nothing and opens nothing after an abort, with the checkpoint %j",
  async (checkpoint) => {
    const { add, opened, read } = useHistory()
    for (const name of "abcdef") add(name, ...Array.from({ length: 700 }, (_, n) => said(`${name}${n}`, 1, name)))
    const [stop, got] = [new AbortController(), []]
    for await (const { text } of pipeline(read({ signal: stop.signal, checkpoint }), countOnce))
      if (text) stop.abort(got.push(text))
    expect(got).toEqual(["a0"])
    expect(opened.length).toBeLessThan(6)
    const rest = (await textsOf(pipeline(read({ checkpoint }), countOnce))).filter(Boolean)
    expect(rest).toHaveLength(checkpoint ? 4199 : 4200)
  }
)
