// kill -9 at seeded moments. KILL_ROUNDS makes a longer run.
import { existsSync, readdirSync, readFileSync, statSync, truncateSync, utimesSync } from "node:fs"
import { join } from "node:path"
import { setImmediate as breathe } from "node:timers/promises"
import * as Effect from "effect/Effect"
import * as Random from "effect/Random"
import { expect, it, onTestFinished } from "vitest"
import { ndjson } from "../support/events.js"
import { anyProcessNames, until } from "../support/machine.js"
import { claudeCall } from "../support/payloads.ts"
import { useMachine } from "../support/use-machine.ts"

const rounds = Number(process.env.KILL_ROUNDS || 5)
const options = { timeout: rounds * 20_000 }
const random = Random.make("kill")
const below = (most) => Effect.runSync(random.nextRange(0, most))

/** Kills a program's process group at a random moment within some time of a sign that it is at work. */
const killDuring = async (running, hasBegun, withinMs) => {
  const { child } = running
  const isRunning = () => child.exitCode === null && child.signalCode === null
  while (isRunning() && !hasBegun()) await breathe()
  for (const end = performance.now() + below(withinMs); isRunning() && performance.now() < end; ) await breathe()
  if (isRunning()) process.kill(-child.pid, "SIGKILL")
  return running
}

const alone = { detached: true }
const spoolOf = (machine) => join(machine.hooklineHome, "spool")
const commandsIn = async (machine) => (await machine.json("list")).map(({ tool }) => tool.command).sort()

it("keeps every answered hook once, and a killed one once at most", options, async () => {
  const machine = useMachine()
  const { PreToolUse } = await machine.install("claude")
  onTestFinished(machine.holdDrains())
  const answered = []
  const results = []
  for (let nth = 0; nth < rounds * 30; nth++) {
    const before = readdirSync(spoolOf(machine)).length
    const hook = machine.fire(PreToolUse, claudeCall(`call ${nth}`, { padding: "x".repeat(200_000) }), alone)
    const { status } = await killDuring(
      hook,
      () => readdirSync(spoolOf(machine)).length > before,
      nth % 3 === 0 ? 5000 : 6
    )
    if (status === 0) answered.push(`call ${nth}`)
    results.push(status)
  }
  machine.write("home/.hookline/drain.pid", "")
  expect(new Set(results)).toEqual(new Set([0, null]))
  // `timeout` makes a process group of its own, so the `tee` below it outlives the hook and would make the record new again.
  await until(() => !anyProcessNames(spoolOf(machine)), "the last writer to end")
  // Old enough to be taken for abandoned.
  for (const name of readdirSync(spoolOf(machine))) utimesSync(join(spoolOf(machine), name), 1e9, 1e9)
  const recorded = await commandsIn(machine)
  expect(recorded).toEqual(expect.arrayContaining(answered))
  expect([new Set(recorded).size, readdirSync(spoolOf(machine))]).toEqual([recorded.length, []])
})

it("drains although a killed drain's process id now belongs to another program", async () => {
  const machine = useMachine()
  const { PreToolUse, Stop } = await machine.install("claude")
  machine.write("home/.hookline/drain.pid", `${process.pid}\n`)
  await machine.fire(PreToolUse, claudeCall("ls"))
  await machine.fire(Stop, { hook_event_name: "Stop", session_id: "s" })
  await until(() => readdirSync(spoolOf(machine)).length === 0, "the drain")
  expect(await commandsIn(machine)).toEqual(["ls"])
})

it("comes back for the record of a killed hook, although no other hook follows", async () => {
  const machine = useMachine()
  const { PreToolUse, Stop } = await machine.install("claude")
  const release = machine.holdDrains()
  await machine.fire(PreToolUse, claudeCall("ls"))
  await release()
  const [name] = readdirSync(spoolOf(machine))
  const record = join(spoolOf(machine), name)
  truncateSync(record, readFileSync(record).lastIndexOf("}") + 1)

  await machine.fire(Stop, { hook_event_name: "Stop", session_id: "s" })
  await until(() => machine.has("home/.hookline/late-drain.pid"), "the drain to leave it for later")
  expect(readdirSync(spoolOf(machine))).toEqual([name])
  utimesSync(record, 1e9, 1e9)

  await until(() => readdirSync(spoolOf(machine)).length === 0, "the drain to come back")
  expect(await commandsIn(machine)).toEqual(["ls"])
})

it("neither loses nor doubles a hook when the migration or the drain is killed", options, async () => {
  const machine = useMachine()
  const { PreToolUse } = await machine.install("claude")
  onTestFinished(machine.holdDrains())
  const expected = Array.from({ length: 30 }, (_, nth) => `call ${nth}`).sort()
  for (const command of expected) await machine.fire(PreToolUse, claudeCall(command))
  machine.write("home/.hookline/drain.pid", "")
  const records = readdirSync(spoolOf(machine)).map((name) => [name, machine.read(`home/.hookline/spool/${name}`)])
  let kills = 0
  for (let round = 0; round < rounds; round++) {
    const fresh = useMachine()
    for (const [name, content] of records) fresh.write(`home/.hookline/spool/${name}`, content)
    const stages = [
      [() => fresh.has("home/.hookline/hookline.db"), 40],
      [() => fresh.has("home/.hookline/hookline.db-wal"), 150],
      [() => readdirSync(spoolOf(fresh)).length < records.length, 5]
    ]
    for (const [hasBegun, withinMs] of stages)
      kills += Number((await killDuring(fresh.hookline(["stats"], alone), hasBegun, withinMs)).status === null)
    expect(await commandsIn(fresh)).toEqual(expected)
  }
  expect(kills).toBeGreaterThan(rounds)
})

it("imports history once however often the backfill is killed", options, async () => {
  const machine = useMachine()
  const promptOf = (sessionId, nth) => ({
    ...{ type: "user", sessionId, uuid: `${sessionId}-${nth}`, timestamp: new Date(1.7e12 + nth * 1000).toISOString() },
    message: { role: "user", content: `prompt ${nth}` }
  })
  const sessions = 4 * rounds
  for (let session = 0; session < sessions; session++)
    machine.write(
      `home/.claude/projects/p/s${session}.jsonl`,
      ndjson(Array.from({ length: 600 }, (_, nth) => promptOf(`s${session}`, nth)))
    )
  const results = []
  for (let round = 0; round < rounds; round++) {
    const writtenAt = () =>
      machine.has("home/.hookline/hookline.db-wal")
        ? statSync(join(machine.hooklineHome, "hookline.db-wal")).mtimeMs
        : 0
    const before = writtenAt()
    results.push((await killDuring(machine.hookline(["backfill"], alone), () => writtenAt() > before, 200)).status)
  }
  expect(results).toContain(null)
  await machine.ok("backfill")
  expect(await machine.json("stats")).toMatchObject({ sessions, prompts: sessions * 600 })
})

it("leaves each settings file whole when init is killed, and can still give its bytes back", options, async () => {
  const originals = {
    "home/.claude/settings.json": '{\n  "model": "opus"\n}\n',
    "home/.cursor/hooks.json": '{ "version": 1, // mine\n "hooks": {} }',
    "home/.codex/hooks.json": '{"hooks":{}}',
    "home/.gemini/settings.json": '{\r\n\t"theme": "dark"\r\n}'
  }
  const machine = useMachine()
  const contents = () => Object.keys(originals).map(machine.read)
  for (const [path, text] of Object.entries(originals)) machine.write(path, text)
  machine.pretendInstalled("claude", "cursor", "codex", "gemini")
  await machine.ok("init")
  const installed = contents()
  const results = []
  for (let round = 0; round < rounds; round++) {
    await machine.ok("uninstall", "--purge")
    expect(contents()).toEqual(Object.values(originals))
    const sign = join(machine.hooklineHome, round % 3 === 0 ? "runtime" : "installs")
    results.push((await killDuring(machine.hookline(["init"], alone), () => existsSync(sign), 60)).status)
    for (const [place, text] of contents().entries())
      expect([Object.values(originals)[place], installed[place]]).toContain(text)
    if (round % 2 === 0) continue
    await machine.ok("init")
    expect(contents()).toEqual(installed)
  }
  expect(results).toContain(null)
  await machine.ok("uninstall")
  expect(contents()).toEqual(Object.values(originals))
})
