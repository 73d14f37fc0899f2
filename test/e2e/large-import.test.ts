// Imports that are large enough for threads, on a machine with two cores or more.
import { appendFileSync, readdirSync, readFileSync } from "node:fs"
import { join } from "node:path"
import { expect, it } from "vitest"
import { openDatabase } from "../../packages/sqlite/src/index.ts"
import { statsOf, writeHistories } from "../support/histories/write.js"
import { until } from "../support/machine.js"
import { claudeCall } from "../support/payloads.ts"
import { filesWith } from "../support/traces.ts"
import { useMachine } from "../support/use-machine.ts"

const options = { timeout: 240_000 }
const token = `ghp_${"a1B2c3D4e5".repeat(4)}`

const oneCore = 'require("node:os").availableParallelism = () => 1'
const noteThreads = 'process.on("worker", () => require("node:fs").appendFileSync(__dirname + "/threads", "+"))'

const transcriptsOf = ({ home }) =>
  readdirSync(join(home, ".claude"), { recursive: true })
    .filter((name) => name.endsWith(".jsonl"))
    .map((name) => join(home, ".claude", name))
    .sort()

it("stores in threads just what one thread does, with the settings applied and no secret", options, async () => {
  const machine = useMachine()
  writeHistories(machine.home, 6)
  const [first] = transcriptsOf(machine)
  const last = JSON.parse(readFileSync(first, "utf8").trim().split("\n").at(-1))
  const prompt = { ...last, type: "user", uuid: "late", message: { role: "user", content: `findme ${token}` } }
  appendFileSync(first, `{"torn\n${JSON.stringify(prompt)}\n${JSON.stringify({ ...last, type: "novelty" })}\n`)
  machine.write("home/.claude/projects/other/notes.jsonl", '{"not":"a transcript"}\n')

  const importInto = async (name, ...preload) => {
    const env = { HOOKLINE_HOME: join(machine.root, name), ...machine.preloading(noteThreads, ...preload) }
    machine.write(`${name}/config.yaml`, "track_tools: [shell, edit]\n")
    const said = await machine.hookline(["backfill", "--json"], { env })
    const { stdout } = await machine.hookline(["export"], { env })
    const events = stdout
      .trim()
      .split("\n")
      .map((line) => ({ ...JSON.parse(line), receivedAt: 0 }))
    return { said, events, hadThreads: machine.has("threads") }
  }
  const alone = await importInto("alone", oneCore)
  const together = await importInto("together", 'require("node:os").availableParallelism = () => 4')
  expect([alone.hadThreads, together.hadThreads]).toEqual([false, true])
  expect(together.said).toEqual(alone.said)
  expect(JSON.stringify(together.events) === JSON.stringify(alone.events)).toBe(true)

  expect(JSON.parse(together.said.stdout)[0]).toMatchObject({
    ...{ skipped: 1, unknown: [{ kind: "novelty", count: 1 }] },
    errors: [{ message: expect.stringContaining("notes.jsonl is in no layout") }]
  })
  expect(new Set(together.events.flatMap(({ tool }) => tool?.kind ?? []))).toEqual(new Set(["shell", "edit"]))
  const record = join(machine.root, "together")
  expect([filesWith(record, "findme [REDACTED]"), filesWith(record, token)]).toEqual([["hookline.db"], []])
})

it("counts everything once although it is killed, and hooks are answered meanwhile", options, async () => {
  const machine = useMachine()
  machine.write("home/.hookline/policy.yaml", "rules: [{ id: no-make, match: { command: make }, action: deny }]\n")
  const { PreToolUse } = await machine.install("claude")
  const truth = writeHistories(machine.home, 24)
  await machine.ok("stats")
  const store = await openDatabase(join(machine.hooklineHome, "hookline.db"), { readOnly: true })
  const env = machine.preloading('require("node:os").availableParallelism = () => 4')

  const running = machine.hookline(["backfill"], { env })
  await until(() => store.prepare("SELECT 1 FROM events WHERE seq = 500").all().length > 0, "the first commits", 120)
  // Stopped, it keeps whatever lock it has for as long as the hook takes.
  running.child.kill("SIGSTOP")
  store.close()
  const { stdout } = await machine.fire(PreToolUse, claudeCall("make", { session_id: "live" }))
  running.child.kill("SIGKILL")
  expect([(await running).status, stdout]).toEqual([null, expect.stringContaining('"deny"')])

  const { calls: before } = await machine.json("stats")
  expect([before > 1, before < truth.calls]).toEqual([true, true])
  await machine.ok("prune", "--session", "live")
  await machine.hookline(["backfill"], { env })
  expect(await machine.json("stats")).toMatchObject(statsOf(truth))
  expect(await machine.json("backfill")).toMatchObject([{ imported: 0 }, { imported: 0 }])
})

it("reads by itself what a thread could not, and says so", options, async () => {
  const machine = useMachine()
  const truth = writeHistories(machine.home, 6)
  const failing = `const { parentPort } = require("node:worker_threads")
    if (parentPort) parentPort.postMessage = () => { throw new Error("out of room") }`
  const env = machine.preloading('require("node:os").availableParallelism = () => 2', failing)
  expect(await machine.hookline(["report"], { env })).toMatchObject({
    status: 0,
    stderr: expect.stringContaining("out of room")
  })
  expect(await machine.json("stats")).toMatchObject(statsOf(truth))
})
