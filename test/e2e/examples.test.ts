import { cpSync, readFileSync } from "node:fs"
import { join } from "node:path"
import { expect, it, onTestFinished } from "vitest"
import { loadPlugin } from "../../packages/core/src/adapter.ts"
import { hookCommand } from "../../packages/core/src/install.ts"
import { bundledPlugins } from "../../packages/standard/src/index.ts"
import { makeSandbox } from "../../packages/testkit/src/index.ts"
import { repository } from "../support/machine.js"
import { blocksIn } from "../support/markdown.ts"
import { claudeCall } from "../support/payloads.ts"
import { createToken, startRelay } from "../support/relay.js"
import { useMachine } from "../support/use-machine.ts"

const example = (name) => join(repository, "examples", name)
const linesOf = (text) => text.trim().split("\n")

it("reads payloads and history with one source alone", async () => {
  const machine = useMachine()
  const run = (args, input?) => machine.run(process.execPath, [example("one-source/index.js"), ...args], { input })
  const { stdout } = await run([], readFileSync(example("recordings/claude.jsonl")))
  expect(linesOf(stdout)).toHaveLength(9)
  expect(stdout).toContain(
    "read: /home/dev/shop/src/price.py\nedit: /home/dev/shop/src/price.py\nshell: python -m pytest"
  )

  const history = join(repository, "packages/source-claude/test/fixtures/history")
  cpSync(history, join(machine.home, ".claude/projects/work"), { recursive: true })
  expect(await run(["--history"])).toMatchObject({ status: 0, stderr: "", stdout: expect.stringMatching(/^shell: /m) })
})

it.each(["pipeline/index.js", "pipeline-effect/index.js"])("filters and redacts into a sink with %s", async (name) => {
  const machine = useMachine()
  const secret = `ghp_${"a1B2".repeat(9)}`
  const input = `not json\n${readFileSync(example("recordings/cursor.jsonl"), "utf8").replaceAll("python3 -c", secret)}`
  const { status, stderr } = await machine.run(process.execPath, [example(name), "out.ndjson"], { input })
  expect({ status, stderr }).toEqual({ status: 0, stderr: expect.stringMatching(/^Line 1 /) })
  const written = machine.read("project/out.ndjson")
  const tools = linesOf(written).flatMap((line) => JSON.parse(line).tool ?? [])
  expect(tools.map(({ kind }) => kind)).toEqual(["shell", "shell", "shell", "shell"])
  expect(written).toContain("[REDACTED]")
  expect(written).not.toContain(secret)
})

it("denies in all sixteen agents with one lone file and no policy", async () => {
  const machine = useMachine()
  machine.write("project/guard.mjs", readFileSync(example("guard/guard.mjs")))
  expect((await machine.hookline(["plugins", "add", "./guard.mjs"])).stderr).toContain("Run `hookline init`")
  const loaded = await Promise.all(bundledPlugins(machine.home).map((plugin) => makeSandbox().run(loadPlugin(plugin))))
  const translators = loaded.flatMap(({ translator }) => translator ?? [])
  expect(translators).toHaveLength(16)

  for (const { agent, neutral, example: sample } of translators) {
    const fire = (command) => {
      const { event, payload } = sample({ kind: "shell", command, cwd: machine.project })
      const launcher = join(machine.hooklineHome, "launcher.sh")
      return machine.fire(hookCommand({ launcher }, { agent, neutral, event, scope: "user" }).text, payload)
    }
    const { stdout, stderr } = await fire("psql -h prod-db.internal")
    expect(stdout + stderr, agent).toContain("Use the staging database.")
    const lockfile = await fire("echo {} > package-lock.json")
    expect(lockfile.stdout + lockfile.stderr, agent).toContain("Run npm install.")
    expect(await fire("ls"), agent).toEqual({ status: 0, stdout: neutral && `${neutral}\n`, stderr: "" })
  }
  const denied = await machine.json("list", "--outcome", "denied")
  expect(denied.map(({ agent }) => agent).sort()).toEqual(translators.flatMap(({ agent }) => [agent, agent]).sort())
  for (const { decision } of denied) expect(decision).toMatchObject({ applied: "deny", rule: "no-production" })
})

it("reads someone's home in ten lines, with what still waits in its spool", async () => {
  const [owner, reader] = [useMachine(), useMachine()]
  await owner.ok("init", "--source", "claude")
  await owner.hookline(["hook", "claude"], { input: JSON.stringify(claudeCall("make test")) })
  const { stdout, stderr } = await reader.run(process.execPath, [example("third-app/index.js"), owner.hooklineHome])
  expect({ stdout, stderr }).toEqual({ stdout: "Bash: 1\n", stderr: "" })
  expect(reader.has("home/.hookline")).toBe(false)
  expect(linesOf(readFileSync(example("third-app/index.js"), "utf8")).length).toBeLessThanOrEqual(10)
})

it("shows an invented agent in init, policy, reports and both relays", async () => {
  const machine = useMachine()
  machine.write("home/.acme/hooks.json", "{}\n")
  expect((await machine.hookline(["plugins", "add", example("acme-agent")])).stderr).toContain("init --source acme")
  expect(await machine.ok("init")).toContain("Acme Agent: installed hooks")
  const { hooks } = JSON.parse(machine.read("home/.acme/hooks.json"))
  const fire = (payload) => machine.fire(hooks[payload.hook][0].command, payload)
  const session = linesOf(readFileSync(example("acme-agent/fixtures/sessions/one-turn/hooks.jsonl"), "utf8"))
  for (const line of session)
    expect(await fire(JSON.parse(line).payload)).toEqual({ status: 0, stdout: "", stderr: "" })
  expect(machine.daemonPid()).toBe(0)

  machine.write(
    "home/.hookline/policy.yaml",
    "rules: [{ id: r, match: { command: npm publish }, action: deny, reason: No. }]"
  )
  const publish = { hook: "beforeCall", chat: "c2", call: { id: "9", tool: "run", args: { command: "npm publish" } } }
  expect(await fire(publish)).toMatchObject({ status: 2, stderr: expect.stringContaining("No.") })
  expect(await machine.json("stats")).toMatchObject({ calls: 3, outcomes: { ok: 1, failed: 1, denied: 1 } })
  expect(await machine.ok("report")).toMatch(/^acme .*python: command not found/ms)

  const chat = readFileSync(example("acme-agent/fixtures/sessions/one-turn/history/c1.jsonl"))
  machine.write("home/.acme/chats/c1.jsonl", chat)
  expect(await machine.json("backfill")).toMatchObject([{ agent: "acme", units: 1, imported: 7, errors: [] }])
  expect(await machine.json("stats")).toMatchObject({ calls: 3, prompts: 1 })
  expect(await machine.ok("sources")).toMatch(/^acme +Acme Agent +yes +user +deny/m)
  expect((await machine.hookline(["doctor"])).stdout).toContain("Acme Agent")

  const token = await createToken(machine, "me", "admin")
  for (const command of [undefined, [join(repository, "apps/relay/bin/hookline-relay.js")]]) {
    const relay = await startRelay(machine, { command })
    onTestFinished(() => relay.stop())
    const get = async (path) => (await relay.request(token, path)).json()
    const answer = await relay.request(token, "/hooks/acme", { method: "POST", body: JSON.stringify(publish) })
    expect(answer.headers.get("x-hookline-exit-code")).toBe("2")
    expect((await get("/v1/sessions")).map(({ agent }) => agent)).toEqual(["acme", "acme"])
    expect((await get("/v1/health")).agents).toContainEqual(
      expect.objectContaining({ name: "Acme Agent", findings: [] })
    )
    expect(await relay.stop()).toMatchObject({ stdout: `${relay.link}\n` })
  }
  await machine.ok("uninstall", "--source", "acme")
  expect(machine.read("home/.acme/hooks.json")).toBe("{}\n")
}, 120_000)

it("shows the example agent in the manual as it is", () => {
  const [shown] = blocksIn("js").filter(({ code }) => code.startsWith("// acme.mjs"))
  const fromImports = (code) => code.slice(code.indexOf("import "))
  expect(fromImports(shown.code)).toBe(fromImports(readFileSync(example("acme-agent/index.js"), "utf8")))
})
