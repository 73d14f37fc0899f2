// The main job on Windows' build of Node, under Wine. The tests follow one user from `init` to `uninstall --purge`.
import {
  appendFileSync,
  cpSync,
  readdirSync,
  readFileSync,
  rmSync,
  statSync,
  truncateSync,
  writeFileSync
} from "node:fs"
import { dirname, join } from "node:path"
import { afterAll, beforeAll, expect, it, onTestFinished } from "vitest"
import { makeProfile } from "../../packages/source-cursor-sqlite/test/profile.ts"
import { launchBrowser } from "../support/browser.js"
import { behindTls, certificate, useCompanyProxy } from "../support/company-network.ts"
import { statsOf, writeHistories } from "../support/histories/write.js"
import { cli, until } from "../support/machine.js"
import { claudeCall } from "../support/payloads.ts"
import { serve } from "../support/traces.ts"
import { makeWindows } from "./wine.js"

// Git's shell cannot fork under Wine, so these commands are built into it.
const policy = `
use: [destructive-commands]
rules:
  - { id: no-publish, match: { command: npm publish }, action: deny }
  - { id: guard, match: { command: git commit }, run: 'echo "Not in $PWD"; exit 1' }
  - { id: lint, match: { type: tool.finished, kind: edit, path: "*.ts" }, run: 'printf "[%s]" {files}; exit 1' }
  - { id: slow, match: { command: make }, run: "while :; do :; done", timeout: 2s }
`
const settings = '{\r\n\t"model": "mine"\r\n}\r\n'
const init = ["init", "--source", "claude", "--source", "cursor"]

let machine: Awaited<ReturnType<typeof makeWindows>>
let calls = 0
const address = () => machine.has(".hookline/daemon.address") && JSON.parse(machine.read(".hookline/daemon.address"))
const end = (pid) => machine.run(machine.node, ["-e", `process.kill(${pid})`])
const isAlive = async (pid) => (await machine.run(machine.node, ["-e", `process.kill(${pid}, 0)`])).status === 0

const commandFor = (event) => JSON.parse(machine.read(".claude/settings.json")).hooks[event][0].hooks[0].command

const fire = async (event, fields = {}, ending = "") => {
  const input = { hook_event_name: event, session_id: "live", cwd: machine.project, ...fields }
  const { status, stdout, stderr } = await machine.cmd(commandFor(event) + ending, { input })
  expect([status, stderr]).toEqual([0, ""])
  const { hookSpecificOutput, ...reply } = JSON.parse(stdout)
  return { ...reply, ...hookSpecificOutput }
}
const shell = (command) =>
  fire("PreToolUse", claudeCall(command, { session_id: "live", cwd: machine.project, tool_use_id: `${calls++}` }))
const denial = (text) => ({ permissionDecision: "deny", permissionDecisionReason: expect.stringContaining(text) })

beforeAll(async () => {
  machine = await makeWindows()
  machine.write(".claude/settings.json", settings)
  machine.write(".hookline/policy.yaml", `\ufeff${policy.replaceAll("\n", "\r\n")}`)
  machine.write(`${machine.project}\\.git\\HEAD`, "ref: refs/heads/main\n")
  await machine.ok(...init)
})
afterAll(() => machine?.dispose())

it("decides without a daemon, starts one, and is then answered by it without loading the bundle", async () => {
  expect(await shell("npm publish")).toMatchObject(denial("no-publish"))
  await until(address, "the daemon", 60)
  expect(await machine.ok("daemon", "status")).toContain(String(address().pid))

  const bundle = ".hookline/runtime/lib/hook.cjs"
  const code = machine.read(bundle)
  machine.write(bundle, "process.exit(9)")
  try {
    expect(await shell("npm publish --tag 王")).toMatchObject(denial("no-publish"))
    expect(await shell("npm test")).toEqual({})
    expect(await fire("UserPromptSubmit", { prompt: "Grüße, 世界" })).toEqual({})
  } finally {
    machine.write(bundle, code)
  }
})

it("goes on deciding when the daemon is killed, and starts another", async () => {
  const { pid } = address()
  await end(pid)
  expect(await shell("npm publish")).toMatchObject(denial("no-publish"))
  await until(() => address()?.pid && address().pid !== pid, "another daemon", 60)
})

it("starts a daemon that holds no copy of the agent's pipe, whatever a damaged address says", async () => {
  const { build } = address()
  await machine.ok("daemon", "stop")
  machine.write(".hookline/daemon.address", JSON.stringify({ build }))
  // The redirection leaves such a copy, and the reply counts only once the pipe has closed.
  expect(await fire("UserPromptSubmit", { prompt: "Again" }, " 2>&1")).toEqual({})
  await until(() => address().pid, "the daemon", 60)
})

it("runs commands in the project with Git's shell, hands them names whole, and ends one that takes too long", async () => {
  expect(await shell("git commit")).toMatchObject(denial("Work/Café app"))
  const file = `${machine.project}\\src\\it's [a] $b 王.ts`
  machine.write(file, "x")
  const reply = await fire("PostToolUse", { tool_name: "Write", tool_input: { file_path: file, content: "x" } })
  expect(JSON.stringify(reply).replaceAll("\\\\", "/")).toContain("[C:/Work/Café app/src/it's [a] $b 王.ts]")
  await shell("make")
  const runs = (await machine.json("export")).filter(({ type }) => type === "command.ran")
  expect(runs.map(({ run }) => [run.rule, run.exitCode])).toEqual([
    ["guard", 1],
    ["lint", 1],
    ["slow", undefined]
  ])
})

it("stores each hook once, and by itself when a turn ends", async () => {
  await fire("Stop")
  await until(() => readdirSync(machine.local(".hookline/spool")).length === 0, "the drain", 60)
  const events = await machine.json("export")
  const count = (type) => events.filter((event) => event.type === type).length
  expect([count("tool.requested"), count("turn.ended")]).toEqual([calls, 1])
  expect(events.find(({ type }) => type === "prompt.submitted")).toMatchObject({ text: "Grüße, 世界" })
})

it("delivers to a collector, and from a hook's drain to a relay behind the proxy that `init` saved", async () => {
  const linesIn = ({ body }) => String(body).split("\n").filter(Boolean)
  const relay = await serve((got) => (got.method === "GET" ? [204] : [200, `{"accepted":${linesIn(got).length}}`]))
  const collector = await serve(() => [200])
  const proxy = await useCompanyProxy({ "relay.example.test:443": await behindTls(relay.url) })
  const forward = { url: "https://relay.example.test", token: "made-up-token" }
  machine.write(".hookline/config.yaml", JSON.stringify({ forward, otlp: { endpoint: collector.url } }))
  onTestFinished(() => rmSync(machine.local(".hookline/config.yaml")))
  const env = { Https_Proxy: proxy.host, NODE_EXTRA_CA_CERTS: `Z:${certificate().cert}` }
  expect((await machine.hookline(init, { env })).stderr).toContain("HTTPS_PROXY")
  await fire("Stop")
  const sentTo = (route) => relay.requests.filter(({ path }) => path === route)
  await until(() => sentTo("/v1/events").length > 0, "the events to arrive", 60)
  expect(await machine.hookline(["flush"], { env })).toMatchObject({ status: 0 })
  expect(JSON.parse(sentTo("/v1/machine").at(-1).body).agents).toContainEqual({
    id: "claude",
    guarded: false,
    problems: ["no-policy"]
  })
  expect(sentTo("/v1/events").flatMap(linesIn)).toHaveLength((await machine.json("export")).length)
  expect(collector.requests.map(({ body }) => String(body)).join()).toContain("execute_tool Bash")
})

it("imports histories, Cursor's databases among them, and nothing twice", async () => {
  const truth = writeHistories(machine.local("."), 1)
  const profile = await makeProfile("4-global-index")
  cpSync(profile.at(".config/Cursor"), machine.local(`${machine.env.APPDATA}\\Cursor`), { recursive: true })
  const { cases } = JSON.parse(readFileSync("packages/source-cursor-sqlite/test/fixtures/expected.json", "utf8"))
  const { conversations, toolCalls } = cases["4-global-index"].totals

  await machine.ok("backfill")
  const all = await machine.json("stats")
  expect(await machine.json("stats", "--source", "cursor")).toMatchObject({ sessions: conversations, calls: toolCalls })
  expect(await machine.json("stats", "--until", "2026-01-03")).toMatchObject(statsOf(truth))
  await machine.ok("backfill")
  expect(await machine.json("stats")).toEqual(all)
})

it("reads the record", async () => {
  expect(await machine.json("sessions", "--project", ".")).toMatchObject([{ session: "live" }])
  expect(await machine.ok("search", "Grüße")).toContain("世界")
  expect(await machine.ok("changes", "live")).toContain("$b 王.ts")
  expect(await machine.ok("show", "live")).toContain("git commit")
  expect(await machine.ok("status")).toContain("Café app")
  expect(await machine.ok("list", "--rule", "no-publish")).toContain("npm publish --tag 王")
  for (const reader of ["usage", "time", "activity", "paths", "report"]) expect(await machine.ok(reader)).toMatch(/\d/)
})

it("shows the record in a browser", async () => {
  const { stdout, pid } = await machine.hookline(["ui", "--no-open", "--port", "0"], { until: "#sign-in=\\S+\\s" })
  onTestFinished(() => end(pid))
  const browser = await launchBrowser()
  onTestFinished(() => browser.close())
  const page = await browser.newPage()
  await page.goto(stdout.trim())
  await page.getByRole("link", { name: "Sessions" }).click()
  expect(await page.locator("main").getByText("Grüße, 世界").first().textContent()).toContain("世界")
})

it("passes `doctor`, which notices a hook that cannot start", async () => {
  // The command that took too long is in the error log.
  expect(await machine.ok("doctor", "--fix")).toContain("recorded a test payload")
  machine.write("C:\\loud.cjs", "if (process.argv[2] === 'hook') console.log('loaded')")
  const env = { NODE_OPTIONS: "--require C:/loud.cjs" }
  expect(await machine.hookline(["doctor"], { env })).toMatchObject({
    status: 1,
    stdout: expect.stringContaining("NODE_OPTIONS")
  })
  const installed = machine.read(".claude/settings.json")
  machine.write(".claude/settings.json", installed.replaceAll("nodejs", "moved"))
  expect(await machine.hookline(["doctor"])).toMatchObject({ status: 1 })
  machine.write(".claude/settings.json", installed)
})

it("takes the system's policy from a folder that only administrators can write to", async () => {
  const rules = "rules: [{ id: for-all, match: { command: ls }, action: deny }]"
  machine.write("C:\\etc\\hookline\\policy.yaml", rules)
  expect(await shell("ls")).toEqual({})
  expect((await machine.hookline(["doctor"])).stdout).toContain(
    "Move its rules to C:\\Program Files\\hookline\\policy.yaml"
  )
  machine.write("C:\\Program Files\\hookline\\policy.yaml", rules)
  expect(await shell("ls")).toMatchObject(denial("for-all"))
})

it("upgrades while the daemon runs and a program has the old SQLite loaded", async () => {
  const before = { settings: machine.read(".claude/settings.json"), daemon: address() }
  const filesIn = (folder) =>
    readdirSync(folder, { recursive: true, encoding: "utf8" })
      .map((name) => join(folder, name))
      .filter((path) => statSync(path).isFile())
  const library = filesIn(machine.local(".hookline/runtime")).find((path) => /win32-x64.*\.node$/.test(path))
  const loading = "require(process.argv[1]); console.log('loaded'); setTimeout(() => {}, 90000)"
  const inWindows = `C:${library.split("drive_c")[1]}`
  const holder = await machine.run(machine.node, ["-e", loading, inWindows], { until: "loaded" })
  expect(holder.stdout).toBe("loaded\n")

  const [, build] = /build:"([\da-f]{12})"/.exec(readFileSync(cli, "utf8"))
  const next = (code) => code.replaceAll(build, "0".repeat(12)).replaceAll("(hookline rule: ", "(upgraded rule: ")
  for (const path of filesIn(dirname(dirname(machine.local(machine.script)))))
    if (path.endsWith(".cjs")) writeFileSync(path, next(readFileSync(path, "utf8")))
    else if (path.endsWith(".node")) appendFileSync(path, "\0")
  expect(await shell("npm publish")).toMatchObject(denial("(hookline rule: "))
  await machine.ok(...init)

  expect(await shell("npm publish")).toMatchObject(denial("(upgraded rule: "))
  await until(() => address()?.build === "0".repeat(12), "the new daemon", 60)
  expect(await shell("npm publish")).toMatchObject(denial("(upgraded rule: "))
  expect(await isAlive(before.daemon.pid)).toBe(false)
  expect(machine.read(".claude/settings.json")).toBe(before.settings)
  await end(holder.pid)
})

it("recovers a record that was cut short", async () => {
  const { sessions } = await machine.json("stats")
  const database = machine.local(".hookline/hookline.db")
  truncateSync(database, statSync(database).size - 8192)
  await machine.ok("recover")
  await machine.ok("backfill")
  expect(await machine.json("stats")).toMatchObject({ sessions })
})

it("leaves nothing after `uninstall --purge`, and the settings as they were", async () => {
  await shell("npm test")
  await until(address, "the daemon", 60)
  const { pid } = address()
  await machine.ok("uninstall", "--purge")
  expect(machine.read(".claude/settings.json")).toBe(settings)
  expect([machine.has(".hookline"), machine.has(".cursor/hooks.json")]).toEqual([false, false])
  expect(await isAlive(pid)).toBe(false)
})
