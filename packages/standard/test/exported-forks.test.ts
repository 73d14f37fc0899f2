// Histories that real agents wrote, with their forks, from an import to a collector.
import { readdirSync, readFileSync } from "node:fs"
import { join } from "node:path"
import { flushRecord, importHistory, withRecord } from "@hookline/record"
import { Store } from "@hookline/store"
import * as Effect from "effect/Effect"
import { describe, expect, it } from "vitest"
import { useCollector } from "../../../test/support/collector.ts"
import { figuresIn } from "../../../test/support/counted.ts"
import { scratchHome } from "../../../test/support/in-process.ts"

const fixtures = (agent, path) => join(import.meta.dirname, `../../source-${agent}/test/fixtures`, path)
const filesIn = (folder) =>
  readdirSync(folder, { recursive: true })
    .filter((name) => /\.jsonl?$/.test(name))
    .sort()
    .map((name) => [name, readFileSync(join(folder, name), "utf8")])

const useHome = async (agent) => {
  const collector = await useCollector()
  const home = scratchHome({ env: collector.env })
  home.write("config.yaml", `otlp: { endpoint: "${collector.url}" }`)
  const run = (effect) => home.run(withRecord(effect))
  return {
    collector,
    ask: (question) => run(Effect.flatMap(Store, question)),
    flush: (resend = false) => run(flushRecord({ within: "30 seconds", resend })),
    add: (files) => {
      for (const [name, text] of files) home.write(`histories/${name}`, text)
      return run(importHistory({ path: join(home.root, "histories"), sources: [agent] }))
    }
  }
}

/** Claude Code copies the main file, and the fork here goes on with the same work under new ids, a day later. */
const claude = () => {
  const original = filesIn(fixtures("claude", "history"))
  const [name, text] = original[0]
  const copy = text.replaceAll(name.replace(".jsonl", ""), "fork")
  const own = copy
    .replace(/"(uuid|parentUuid|promptId|requestId)":"/g, "$&f")
    .replace(/"(msg|toolu)_/g, "$&f")
    .replace(/"timestamp":"([^"]+)"/g, (_, time) => `"timestamp":"${new Date(Date.parse(time) + 864e5).toISOString()}"`)
    .replace(/^.*"type":"cost-state".*\n/gm, "")
  return [original, [["fork.jsonl", copy + own]]]
}

const codex = () => {
  const files = filesIn(fixtures("codex", "sessions/resumed/history"))
  const isFork = ([, text]) => /^.*"forked_from_id"/.test(text) && !/^.*"parent_thread_id"/.test(text)
  return [files.filter((file) => !isFork(file)), files.filter(isFork)]
}

const pi = () => filesIn(join(import.meta.dirname, "fixtures/pi")).map((file) => [file])

describe.each(Object.entries({ claude, codex, pi }))("a fork in %s", (agent, histories) => {
  it.each([
    ["after", true],
    ["after", false],
    ["before", true],
    ["before", false]
  ])("is exported once when it is stored %s its original (a flush between: %s)", async (when, isApart) => {
    const { collector, add, ask, flush } = await useHome(agent)
    for (const files of when === "after" ? histories() : histories().reverse()) {
      expect(await add(files)).toMatchObject([{ errors: [] }])
      if (isApart) await flush()
    }
    await flush()
    const figures = await ask(figuresIn)
    collector.expectToHave(figures)
    // A fork copies no subagent's file. Where it took the turn, that work is left with a trace of its own.
    const leftOver = agent === "claude" && when === "before" ? 1 : 0
    expect(collector.spans("invoke_agent")).toHaveLength(figures.prompts + leftOver)
    for (const { session, prompts } of when === "after" ? await ask((store) => store.sessions()) : []) {
      const isOwn = ({ attributes }) => attributes["gen_ai.conversation.id"] === session
      expect(collector.spans("invoke_agent").filter(isOwn)).toHaveLength(prompts)
    }
  })

  it("gives its own work the ids that it has without its original, and the same again at a resend", async () => {
    const [[original, fork], alone, both] = [histories(), await useHome(agent), await useHome(agent)]
    await alone.add(fork)
    await alone.flush()
    await both.add(original)
    await both.flush()
    const before = both.collector.spans().length
    await both.add(fork)
    await both.flush()
    const idsIn = ({ collector }) => collector.spans().map(({ traceId, spanId }) => traceId + spanId)
    const sent = idsIn(both)
    expect(sent.length).toBeGreaterThan(before)
    expect(idsIn(alone)).toEqual(expect.arrayContaining(sent.slice(before)))
    await both.flush(true)
    expect(new Set(idsIn(both))).toEqual(new Set(sent))
  })
})
