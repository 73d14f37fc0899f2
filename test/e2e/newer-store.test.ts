import { readdirSync, readFileSync } from "node:fs"
import { join } from "node:path"
import { expect, it } from "vitest"
import { openDatabase } from "../../packages/sqlite/src/index.ts"
import { callEvents, ndjson } from "../support/events.js"
import { isAlive, repository, until } from "../support/machine.js"
import { claudeCall } from "../support/payloads.ts"
import { useMachine } from "../support/use-machine.ts"

const refusing = [
  ...[
    "report",
    "stats",
    "activity",
    "list",
    "sessions",
    "show s",
    "search x",
    "usage",
    "team",
    "tail",
    "export",
    "doctor --fix"
  ],
  ...[
    "machines",
    "decisions",
    "cost s",
    "limits",
    "time",
    "resume s --print",
    "status",
    "changes s",
    "blame .hookline/policy.yaml"
  ],
  ...["prune --until 1d", "recover", "paths", "inspect x", "similar x", "pave", "token list", "flush", "backfill"],
  ...["ingest", "acp replay s", "ui --no-open --port 0", "relay --port 0"]
]
/** These do their job without the record. */
const working = [
  ...["init --source claude", "sources", "config", "alias add python python3", "policy check", "trust", "pause 1m"],
  ...["allow", "hook claude", "daemon stop", "plugins list", "completions bash", "statusline", "mcp", "uninstall"]
]

it("refuses a store from a newer release in every command, untouched, while hooks go on", async () => {
  const machine = useMachine()
  const input = ndjson(callEvents({ session: "s", calls: 1 }))
  await machine.hookline(["ingest"], { input })
  const path = join(machine.hooklineHome, "hookline.db")
  const change = async (sql) => {
    const database = await openDatabase(path)
    database.exec(sql)
    database.close()
  }
  await change("INSERT INTO migrations VALUES (1000)")
  const before = readFileSync(path)

  machine.write("project/.hookline/policy.yaml", "rules: [{ id: r, match: { command: npm publish }, action: deny }]")
  const hooks = await machine.install("claude")
  const publish = claudeCall("npm publish", { cwd: machine.project })
  expect((await machine.fire(hooks.PreToolUse, publish)).stdout).toContain('"deny"')
  expect(await machine.fire(hooks.Stop, { hook_event_name: "Stop", session_id: "session-1" })).toMatchObject({
    status: 0
  })
  await until(() => !isAlive(machine.drainPid()), "the drain to give up")

  const [, commands] = /^Commands\n(.*?)\n\n/ms.exec(await machine.ok("--help"))
  const firstWords = (lines) => lines.map((line) => line.trim().split(" ")[0]).sort()
  expect(firstWords([...refusing, ...working, "notify"])).toEqual(firstWords(commands.split("\n")))
  const expectRefusal = async (running, what) => {
    const { status, stdout, stderr } = await running
    expect([what, status, stdout + stderr]).toEqual([
      what,
      1,
      expect.stringMatching(/newer release.*Upgrade hookline/s)
    ])
  }
  const refuseEach = async (lines) => {
    for (const line of lines) await expectRefusal(machine.hookline(line.split(" "), { input }), line)
  }
  await Promise.all([refuseEach(refusing.slice(0, 12)), refuseEach(refusing.slice(12))])
  const relay = join(repository, "apps/relay/bin/hookline-relay.js")
  await expectRefusal(machine.run(process.execPath, [relay, "--port", "0"]), relay)
  expect(readdirSync(join(machine.hooklineHome, "spool"))).toHaveLength(2)
  for (const line of working)
    expect(await machine.hookline(line.split(" "), { input: publish }), line).toMatchObject({ status: 0 })
  expect((await machine.hookline(["notify"])).stderr).toContain("Notices are off")
  await until(() => !isAlive(machine.drainPid()), "the drain to give up")
  expect(readFileSync(path).equals(before)).toBe(true)

  await change("DELETE FROM migrations WHERE version = 1000")
  expect((await machine.json("list", "--session", "session-1")).at(-1).tool.outcome).toBe("denied")
}, 180_000)

it("leaves the write-ahead log of a newer release that crashed as it is", async () => {
  const machine = useMachine()
  await machine.ok("list")
  const files = ["home/.hookline/hookline.db", "home/.hookline/hookline.db-wal"]
  const contents = () => files.map((file) => readFileSync(join(machine.root, file), "latin1"))
  const database = await openDatabase(join(machine.root, files[0]))
  database.exec("INSERT INTO migrations VALUES (1000)")
  const crashed = contents()
  database.close()
  files.forEach((file, index) => machine.write(file, Buffer.from(crashed[index], "latin1")))
  for (const command of ["list", "recover"])
    expect((await machine.hookline([command])).stderr).toContain("from a newer release. Upgrade hookline")
  expect(contents().map((content, index) => content === crashed[index])).toEqual([true, true])
})
