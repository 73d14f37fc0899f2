import { appendFileSync, cpSync, readFileSync, rmSync } from "node:fs"
import { join } from "node:path"
import { describe, expect, it } from "vitest"
import { openDatabase } from "../../packages/sqlite/src/index.ts"
import { repository, until } from "../support/machine.js"
import { ndjson } from "../support/payloads.ts"
import { useMachine } from "../support/use-machine.ts"

const fixtures = join(repository, "packages/source-claude/test/fixtures")
const textOf = (name) => readFileSync(join(fixtures, name), "utf8")
const session = "5e253d5d-5c8b-4508-8036-98d7004c377b"
const projects = "home/.claude/projects"
const truth = {
  sessions: 1,
  prompts: 1,
  messages: 3,
  calls: 11,
  usage: { input: 1278, output: 318, cacheRead: 12000, cacheWrite: 600, costUsd: 0.016872 }
}

const addHistory = (machine) =>
  cpSync(join(fixtures, "history"), join(machine.root, projects, "p"), { recursive: true })
const prompt = (sessionId, nth) => ({
  type: "user",
  sessionId,
  uuid: `${sessionId}-${nth}`,
  timestamp: "2026-01-01T00:00:00Z",
  message: { content: `prompt ${nth}` }
})

const routes = {
  hook: (machine) => {
    const input = ndjson(
      ...textOf("sessions/tour/hooks.jsonl")
        .trim()
        .split("\n")
        .map((line) => JSON.parse(line).payload)
    )
    return machine.hookline(["ingest", "--source", "claude"], { input })
  },
  stream: (machine) => machine.ok("ingest", join(fixtures, "stream/tour.jsonl")),
  history: (machine) => machine.ok("backfill", "--path", join(fixtures, "history"))
}

it.each(["hook stream history stream", "history stream hook history", "stream history hook"])(
  "counts once by %s",
  async (order) => {
    const machine = useMachine()
    for (const route of order.split(" ")) await routes[route](machine)
    expect(await machine.json("stats")).toMatchObject(truth)
    expect(new Set((await machine.json("list")).map(({ via }) => via.join()))).toEqual(new Set(["hook,stream,history"]))
  }
)

describe("backfill", () => {
  it("stores nothing in a dry run, is picked up by report, and keeps what the agent deletes", async () => {
    const machine = useMachine()
    addHistory(machine)
    expect(await machine.json("backfill", "--dry-run")).toMatchObject([{ agent: "claude", units: 2, sessions: 1 }])
    expect(machine.has("home/.hookline")).toBe(false)
    expect(await machine.json("report")).toMatchObject(truth)
    expect(await machine.json("backfill")).toMatchObject([{ unchanged: 2, imported: 0 }])
    rmSync(join(machine.root, projects), { recursive: true })
    expect(await machine.json("report")).toMatchObject(truth)
  })

  it.each([["after"], ["before"]])("counts only a fork's own work when it is read %s its original", async (when) => {
    const machine = useMachine()
    // Claude Code gives a fork's copies the id of its own first prompt.
    const copy = textOf(`history/${session}.jsonl`)
      .replaceAll(session, "fork")
      .replace(/"promptId": ?"[^"]*"/g, '"promptId":"new"')
    const importFork = (content) => {
      machine.write(`${projects}/p/fork.jsonl`, content)
      return machine.ok("backfill")
    }
    await (when === "after" ? routes.history(machine) : importFork(copy))
    await (when === "after" ? importFork(copy) : routes.history(machine).then(() => routes.hook(machine)))
    expect(await machine.json("stats")).toMatchObject(truth)
    await importFork(copy + ndjson(prompt("fork", 1)))
    expect(await machine.json("stats")).toMatchObject({ ...truth, sessions: 2, prompts: 2 })
    expect(await machine.json("sessions", "--session", "fork")).toMatchObject([{ prompts: 1, calls: 0 }])
  })

  it.each([
    ["copilot", "history"],
    ["codex", "sessions/resumed/history"],
    ["gemini", "sessions/resumed/project"]
  ])("takes %s's history at a given path for no other agent's", async (agent, folder) => {
    const machine = useMachine()
    await machine.ok("backfill", "--path", join(repository, `packages/source-${agent}/test/fixtures`, folder))
    expect((await machine.json("stats")).byAgent).toMatchObject([{ agent }])
  })

  it("reports a damaged line with exit 0, and an unknown layout by name with exit 1", async () => {
    const machine = useMachine()
    machine.write(`${projects}/p/a.jsonl`, `${ndjson(prompt("a", 1))}{"torn\n${ndjson(prompt("a", 2))}`)
    expect(await machine.hookline(["backfill"])).toMatchObject({
      status: 0,
      stderr: expect.stringMatching(/a.jsonl: line 2/)
    })
    machine.write(`${projects}/p/b.jsonl`, '{"novel":true}\n')
    machine.write(`${projects}/p/c.jsonl`, ndjson(prompt("c", 1)))
    for (const _ of [1, 2])
      expect(await machine.hookline(["backfill"])).toMatchObject({
        status: 1,
        stderr: expect.stringContaining("b.jsonl")
      })
    expect(await machine.json("stats")).toMatchObject({ prompts: 3 })
  })

  it.each(["SIGKILL", "SIGINT"])("goes on after %s where it stopped", async (signal) => {
    const machine = useMachine()
    machine.write(
      `${projects}/p/a.jsonl`,
      ndjson(...Array.from({ length: 20_000 }, (_, nth) => ({ ...prompt("a", nth), padding: "x".repeat(300) })))
    )
    await machine.ok("stats")
    const first = machine.hookline(["backfill"])
    const store = await openDatabase(join(machine.hooklineHome, "hookline.db"), { readOnly: true })
    await until(() => store.prepare("SELECT 1 FROM checkpoints").all().length > 0, "some batches to be stored")
    first.child.kill(signal)
    await first
    store.close()
    const before = (await machine.json("stats")).prompts
    expect([before > 0, before < 20_000]).toEqual([true, true])
    expect(await machine.json("backfill", "--dry-run")).toMatchObject([{ imported: 20_000 - before }])
    await machine.ok("backfill")
    expect(await machine.json("stats")).toMatchObject({ prompts: 20_000 })
  })

  it("follows history as it grows with --watch", async () => {
    const machine = useMachine()
    machine.write(`${projects}/p/a.jsonl`, ndjson(prompt("a", 1)))
    const watching = machine.hookline(["backfill", "--watch"])
    const reaches = (prompts) =>
      until(async () => (await machine.json("stats")).prompts === prompts, `${prompts} prompts`)
    await reaches(1)
    appendFileSync(join(machine.root, projects, "p/a.jsonl"), ndjson(prompt("a", 2)))
    await reaches(2)
    watching.child.kill("SIGINT")
    expect(await watching).toMatchObject({ status: 130, stdout: expect.stringContaining("claude: 1 new event") })
  })
})

describe("a headless run piped to ingest", () => {
  const noisy = readFileSync(
    join(repository, "packages/source-cursor/test/fixtures/stream/retry-and-noise.ndjson"),
    "utf8"
  )

  it("is recognised, recorded as it goes, and passed on unchanged", async () => {
    const machine = useMachine()
    const ingest = machine.hookline(["ingest", "--tee"], { input: null })
    const middle = noisy.indexOf("interaction_query")
    ingest.child.stdin.write(noisy.slice(0, middle))
    await until(async () => (await machine.json("list")).length === 1, "the call to be recorded")
    ingest.child.stdin.end(noisy.slice(middle))
    expect(await ingest).toEqual({ status: 0, stdout: noisy, stderr: expect.stringContaining("Line 1") })
    expect((await machine.json("stats")).byAgent).toMatchObject([{ agent: "cursor", messages: 2, outcomes: { ok: 1 } }])
  })

  const outputOf = (agent, name) =>
    readFileSync(join(repository, `packages/source-${agent}/test/fixtures`, name), "utf8")
  const copilot = outputOf("copilot", "output.jsonl")

  it("is told from other agents' runs in the same input", async () => {
    const machine = useMachine()
    await machine.hookline(["ingest"], {
      input: [noisy, copilot, textOf("stream/tour.jsonl"), copilot, noisy].join("\n")
    })
    const { byAgent } = await machine.json("stats")
    expect(byAgent.map(({ agent, sessions, calls }) => `${agent} ${sessions} ${calls}`).sort()).toEqual([
      "claude 1 11",
      "copilot 1 11",
      "cursor 1 1"
    ])
  })

  it("is kept aside if it is cut off before it names its session, unless that is given", async () => {
    const machine = useMachine()
    const input = copilot.slice(0, copilot.lastIndexOf('{"type":"result"'))
    const refused = await machine.hookline(["ingest"], { input })
    expect(refused).toMatchObject({ status: 1, stderr: expect.stringContaining("--session") })
    expect(await machine.json("stats")).toMatchObject({ calls: 0, keptAside: 1 })

    expect(await machine.hookline(["ingest", "--session", "given"], { input })).toMatchObject({ status: 0 })
    const { calls, events } = await machine.json("show", "given")
    expect([calls, events.at(-1)]).toMatchObject([11, { type: "turn.ended", status: "failed" }])
  })

  it("is still passed on when the store is broken", async () => {
    const machine = useMachine()
    machine.write("home/.hookline/hookline.db", "not a database ".repeat(99))
    const input = noisy.repeat(300)
    const { status, stdout } = await machine.hookline(["ingest", "--tee"], { input })
    expect([status, stdout === input]).toEqual([1, true])
  })
})
