// A program that reads history by itself, and a sink, get the figures of the record.
import { appendFileSync, cpSync, mkdirSync, mkdtempSync, readdirSync, readFileSync, renameSync } from "node:fs"
import { tmpdir } from "node:os"
import { dirname, join } from "node:path"
import { countOnce, merge, pipeline } from "@hookline/core"
import { source as claude } from "@hookline/source-claude"
import { source as codex } from "@hookline/source-codex"
import { source as copilot } from "@hookline/source-copilot"
import { source as gemini } from "@hookline/source-gemini"
import { source as opencode } from "@hookline/source-opencode"
import { deliver } from "@hookline/store"
import * as Effect from "effect/Effect"
import { describe, expect, it } from "vitest"
import { collect, figuresIn, figuresOf } from "../../../test/support/counted.ts"
import { using } from "../../../test/support/store.ts"
import { openDatabase } from "../../sqlite/src/index.ts"

const fixture = (path) => join(import.meta.dirname, "../..", path.replace("/", "/test/fixtures/"))
const scratch = () => mkdtempSync(join(tmpdir(), "library-"))
const strict = { onUnreadable: (error) => expect.fail(error.message) }
const counted = (source, options) => collect(pipeline(source.readHistory({ ...strict, ...options }), countOnce))
const saved = (checkpoint) => JSON.parse(JSON.stringify(checkpoint))

const recorded = async (source, path) => {
  const events = await collect(source.readHistory({ path, ...strict }))
  return using(function* (store) {
    yield* store.append(events)
    return yield* figuresIn(store)
  })
}

const histories = [
  ["Claude Code, with a subagent", claude, "source-claude/history"],
  ["Codex, resumed and forked", codex, "source-codex/sessions/resumed/history"],
  ["Codex, replayed", codex, "standard/codex/replay-moves-the-day"],
  ["Codex, replayed without turns", codex, "standard/codex/replay-without-turns"],
  ["Copilot, with totals at its end", copilot, "source-copilot/history"],
  ["Copilot, with a subagent", copilot, "source-copilot/sessions/nested"],
  ["Gemini CLI, resumed", gemini, "source-gemini/sessions/resumed/project"]
]

describe.each(histories)("%s", (_, source, name) => {
  const path = fixture(name)

  it("has the record's calls, prompts and tokens, and one end for each call", async () => {
    const [events, expected] = [await counted(source, { path }), await recorded(source, path)]
    expect(expected.output).toBeGreaterThan(0)
    expect(figuresOf(events)).toEqual(expected)
    const idsOf = (type) => events.flatMap((event) => (event.type === type ? event.entryId : [])).sort()
    expect(idsOf("tool.finished")).toEqual(idsOf("tool.requested"))
    expect(new Set(events.map(({ id }) => id)).size).toBe(events.length)
  })

  it("has the same when it is read from a checkpoint after every few lines", async () => {
    const [folder, all] = [scratch(), []]
    let checkpoint = {}
    for (const file of readdirSync(path, { recursive: true }).filter((file) => file.endsWith(".jsonl"))) {
      const lines = readFileSync(join(path, file), "utf8").split(/(?<=\n)/)
      mkdirSync(dirname(join(folder, file)), { recursive: true })
      for (let step = 0; lines.length > 0; step++) {
        appendFileSync(join(folder, file), lines.splice(0, 1 + (step % 3)).join(""))
        all.push(...(await counted(source, { path: folder, checkpoint, onUnreadable: () => {} })))
        checkpoint = saved(checkpoint)
      }
    }
    expect(figuresOf(all)).toEqual(await recorded(source, path))
    expect(await counted(source, { path: folder, checkpoint })).toEqual([])
  })

  it("has the same when each read is left after a few events", async () => {
    const all = []
    for (let [checkpoint, before] = [{}, -1]; all.length > before; checkpoint = saved(checkpoint)) {
      before = all.length
      for await (const event of pipeline(source.readHistory({ path, checkpoint }), countOnce))
        if (all.push(event) - before === 7) break
    }
    expect(all.map(({ id }) => id).sort()).toEqual((await counted(source, { path })).map(({ id }) => id).sort())
  })

  it("has, since any time, what the whole has from then on", async () => {
    const whole = await counted(source, { path })
    for (const { time } of whole.filter((_, place) => place % 9 === 4))
      expect(figuresOf(await counted(source, { path, since: time }))).toEqual(
        figuresOf(whole.filter((event) => event.time >= time))
      )
  })

  it("has, for each session, what the whole has of it", async () => {
    const whole = await counted(source, { path })
    for (const session of new Set(whole.map(({ session }) => session)))
      expect(figuresOf(await counted(source, { path, session }))).toEqual(
        figuresOf(whole.filter((event) => event.session === session))
      )
  })
})

it("merges sources, which share one checkpoint", async () => {
  const [checkpoint, paths] = [{}, histories.map(([, , name]) => fixture(name))]
  const both = () => merge(...[claude, codex].map((source, n) => source.readHistory({ path: paths[n], checkpoint })))
  const apart = [...(await counted(claude, { path: paths[0] })), ...(await counted(codex, { path: paths[1] }))]
  expect(figuresOf(await collect(pipeline(both(), countOnce)))).toEqual(figuresOf(apart))
  expect(await collect(both())).toEqual([])
})

it("gives nothing again when an agent has moved a file", async () => {
  const [path, checkpoint] = [scratch(), {}]
  cpSync(fixture("source-codex/sessions/resumed/history"), join(path, "sessions"), { recursive: true })
  expect(await counted(codex, { path, checkpoint })).not.toEqual([])
  renameSync(join(path, "sessions"), join(path, "archived_sessions"))
  expect(await counted(codex, { path, checkpoint })).toEqual([])
})

it("gives of a database only the row that is new, though its reader looks back", async () => {
  const [path, checkpoint] = [join(scratch(), "opencode.db"), {}]
  const change = async (sql) => {
    const database = await openDatabase(path)
    database.exec(sql)
    database.close()
  }
  await change(readFileSync(fixture("source-opencode/opencode-db.sql"), "utf8"))
  expect(figuresOf(await counted(opencode, { path, checkpoint }))).toEqual(await recorded(opencode, path))
  await change(`
    INSERT INTO part (id, message_id, session_id, time_created, time_updated, data)
    SELECT 'prt_zz', id, session_id, time_updated + 1, time_updated + 1, '{"type":"text","text":"One more.","time":{"end":1}}'
    FROM message WHERE data LIKE '%"assistant"%' ORDER BY time_updated DESC LIMIT 1`)
  expect(await counted(opencode, { path, checkpoint })).toMatchObject([{ type: "message", text: "One more." }])
})

describe("a sink that asks to count once", () => {
  const linesOf = (path) => readFileSync(fixture(path), "utf8")
  const delivered = (routes, batchSize) =>
    using(function* (store) {
      const got = []
      const sink = { countOnce: true, write: (events) => Effect.sync(() => void got.push(...events)) }
      for (const events of routes) {
        yield* store.append(events)
        yield* deliver({ name: "once", sink, batchSize })
      }
      return [got, yield* figuresIn(store)]
    })

  it.each([1, 7, 1000])(
    "gets a call that three routes saw as one request and one end, in batches of %i",
    async (size) => {
      const hooks = linesOf("source-claude/sessions/tour/hooks.jsonl")
        .trim()
        .split("\n")
        .map((line) => JSON.parse(line))
      const [got, expected] = await delivered(
        [
          (await Promise.all(hooks.map((hook) => collect(claude.readEvents(hook.payload ?? hook))))).flat(),
          await collect(claude.readEvents(linesOf("source-claude/stream/tour.jsonl"))),
          await collect(claude.readHistory(fixture("source-claude/history")))
        ],
        size
      )
      expect(figuresOf(got)).toEqual(expected)
      expect(got.filter(({ tool }) => tool?.command?.startsWith("echo hello")).map(({ type }) => type)).toEqual([
        "tool.requested",
        "tool.finished"
      ])
    }
  )

  it.each([3, 1000])("gets no fork's copy, in batches of %i", async (size) => {
    const events = await collect(codex.readHistory(fixture("standard/codex/replay-moves-the-day")))
    const [got, expected] = await delivered([events], size)
    expect(figuresOf(got)).toEqual(expected)
  })
})
