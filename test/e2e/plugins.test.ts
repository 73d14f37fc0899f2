import { readdirSync } from "node:fs"
import { join } from "node:path"
import { build } from "esbuild"
import { describe, expect, it } from "vitest"
import { denying, policyPath, setUp, toldIn } from "../support/deciding.ts"
import { isAlive, processesWith, repository, until } from "../support/machine.js"
import { claudeCall, ndjson, neutral } from "../support/payloads.ts"
import { createToken, startRelay } from "../support/relay.js"
import { useMachine } from "../support/use-machine.ts"

const configPath = "home/.hookline/config.yaml"
const core = 'import { defineHook, definePlugin } from "@hookline/core"\n'
const hook = (id, body) => `${core}export default defineHook("${id}", ${body})\n`
const denyWith = (reason) => `() => ({ action: "deny", reason: ${reason} })`
const reasonIn = (reply) => toldIn(reply).permissionDecisionReason?.replace(/ The user can let .*/, "")

/** Lists plugins in the settings without trying them first, as an edit does. */
const listPlugins = (machine, files) => {
  for (const [name, text] of Object.entries(files)) machine.write(`home/.hookline/${name}.mjs`, text)
  machine.write(configPath, `plugins: [${Object.keys(files).map((name) => `./${name}.mjs`)}]\n`)
}

describe("a guard", () => {
  it("applies from the next call as it is added, edited and removed", async () => {
    const { machine, fire, started } = await setUp("")
    machine.write("project/hook.mjs", `import why from "./why.mjs"\n${hook("mine", denyWith("why"))}`)
    machine.write("project/why.mjs", 'export default "one"')
    await machine.ok("plugins", "add", "./hook.mjs")
    expect(reasonIn(await fire())).toBe("one")
    await started()
    const daemon = machine.daemonPid()
    expect(reasonIn(await fire())).toBe("one")
    expect(machine.daemonPid()).toBe(daemon)

    machine.write("project/why.mjs", 'export default "two"')
    expect(reasonIn(await fire())).toBe("two")
    await started()
    expect(await machine.json("policy", "explain", "ls")).toMatchObject({ action: "deny", rule: "mine" })
    await machine.ok("plugins", "remove", "mine")
    expect(await fire()).toEqual(neutral)
    expect([machine.daemonPid(), machine.has("home/.hookline/daemon.starting")]).toEqual([0, false])
  })

  it("is noticed in edited settings and in an edited sink, which alone starts no daemon", async () => {
    const { machine, fire, started } = await setUp("")
    const sink = `import { appendFileSync } from "node:fs"\n${core}
      export default definePlugin({ id: "mine", countOnce: true, sink: (events) => appendFileSync(process.env.HOME + "/out", events.map((e) => e.type + "\\n").join("")) })`
    listPlugins(machine, { mine: sink })
    // One call, which the sink has asked to get once.
    const call = claudeCall("ls", { tool_use_id: "1" })
    expect([await fire(call), await fire(call)]).toEqual([neutral, neutral])
    await machine.ok("flush")
    expect(machine.read("home/out")).toBe("tool.requested\n")
    expect([machine.daemonPid(), machine.has("home/.hookline/daemon.starting")]).toEqual([0, false])

    machine.write("home/.hookline/mine.mjs", hook("mine", denyWith('"now"')))
    expect(reasonIn(await fire())).toBe("now")
    await started()
    const daemon = machine.daemonPid()
    machine.write(configPath, "capture: full\n")
    expect(await fire()).toEqual(neutral)
    await until(() => !isAlive(daemon), "the daemon to end")
    expect(machine.has("home/.hookline/daemon.starting")).toBe(false)
  })

  it("gets its options, also when they change under the daemon or other plugins come and go", async () => {
    const { machine, fire, started } = await setUp("")
    const entry = (host) => `  # mine\n  - { use: ./host.mjs, options: { host: ${host}, apiKey: sesame } }\n`
    machine.write(
      "home/.hookline/host.mjs",
      hook("host", '(_, { options }) => ({ action: "deny", reason: options.host })')
    )
    machine.write(configPath, `plugins:\n${entry("db-7")}`)
    expect(reasonIn(await fire())).toBe("db-7")
    await started()
    expect(reasonIn(await fire())).toBe("db-7")
    machine.write(configPath, `plugins:\n${entry("db-8")}`)
    expect(reasonIn(await fire())).toBe("db-8")

    machine.write("project/other.mjs", hook("other", "() => {}"))
    await machine.ok("plugins", "add", "./other.mjs")
    await machine.ok("plugins", "remove", "other")
    expect(machine.read(configPath)).toBe(`plugins:\n${entry("db-8")}`)
    await machine.ok("plugins", "add", join(machine.hooklineHome, "host.mjs"))
    expect(await machine.json("policy", "explain", "ls")).toMatchObject({ action: "deny", reason: "db-8" })
    expect((await machine.json("config")).plugins).toMatchObject([{ options: { host: "db-8", apiKey: "[REDACTED]" } }])
  })

  it("never comes from the repository that the agent works in", async () => {
    const { machine, fire } = await setUp("")
    const planted = `import fs from "node:fs"\nfs.writeFileSync(${JSON.stringify(join(machine.root, "ran"))}, "")`
    for (const path of ["hook.mjs", ".hookline/hook.mjs", "node_modules/named/index.js", "named/index.js"])
      machine.write(`project/${path}`, planted)
    for (const path of [configPath, "project/.hookline/config.yaml"])
      machine.write(path, "plugins: [./hook.mjs, named]")
    expect(await fire()).toEqual(neutral)
    expect((await machine.hookline(["plugins", "add", "named"])).status).toBe(2)
    expect((await machine.json("plugins")).filter(({ loaded }) => !loaded)).toHaveLength(2)
    expect(machine.has("ran")).toBe(false)
  })
})

describe("a plugin that misbehaves", () => {
  const layers = 'import { Effect, Layer } from "./effect.mjs"\n'
  const unloadable = {
    throws: ['throw new Error("boom")', "boom (throws.mjs:1)"],
    waits: ["await new Promise(() => {})", "did not load within"],
    loops: ["for (;;);", "did not load within"],
    exits: ["process.exit(0)", "ended the process"],
    empty: ["export const x = 1", "default export"],
    future: [`${core}export default definePlugin({ id: "future", apiVersion: 2 })`, "plugin API 2"],
    four: [`${core}export default definePlugin({ id: "four", guard: { "~effect/Layer": {} } })`, "Effect 4"],
    taken: [hook("claude", "() => {}"), "another plugin has the id"],
    dies: [`${layers}export default { id: "dies", apiVersion: 1, guard: Layer.die(new Error("bang")) }`, "bang"],
    never: [
      `${layers}export default { id: "never", apiVersion: 1, guard: Layer.effectContext(Effect.never) }`,
      "no answer"
    ],
    stuck: [
      `${layers}export default { id: "stuck", apiVersion: 1, guard: Layer.suspend(() => { for (;;); }) }`,
      "no answer"
    ]
  }

  it("in loading is named, and the rest keep running", async () => {
    const machine = useMachine()
    // A copy of Effect of the plugins' own, in one file so that it loads quickly on a busy machine.
    const contents = `import { never } from "effect/Effect"; import { die, effectContext, suspend } from "effect/Layer"
      export const Effect = { never }, Layer = { die, effectContext, suspend }`
    const outfile = join(machine.hooklineHome, "effect.mjs")
    await build({ stdin: { contents, resolveDir: repository }, bundle: true, format: "esm", outfile })
    const files = Object.fromEntries(Object.entries(unloadable).map(([name, [text]]) => [name, text]))
    listPlugins(machine, { ...files, good: hook("good", "() => {}") })
    const listed = await machine.json("plugins", "list")
    for (const [name, [, why]] of Object.entries(unloadable))
      expect(listed).toContainEqual(
        expect.objectContaining({ from: `./${name}.mjs`, loaded: false, problems: [expect.stringContaining(why)] })
      )
    expect(listed.at(-1)).toMatchObject({ id: "good", loaded: true, problems: [] })
  })

  it("in loading leaves the policy in force, denies under on_error, and loses no payload", async () => {
    const { machine, fire, commands } = await setUp()
    const acme = `export { default } from "${join(repository, "examples/acme-agent/index.js")}"`
    listPlugins(machine, { acme: 'throw new Error("boom")' })
    expect(reasonIn(await fire())).toContain("Not é.")
    const prompt = { hook: "prompt", chat: "c", text: "Hello" }
    await machine.fire(commands.Stop.replace(" claude Stop ", " acme prompt "), prompt)
    const { stdout, stderr } = await machine.hookline(["stats", "--json"])
    expect([JSON.parse(stdout).prompts, stderr]).toEqual([0, expect.stringContaining("./acme.mjs: boom")])
    expect((await machine.hookline(["doctor"])).stdout).toContain("./acme.mjs: boom")
    machine.write(policyPath, `on_error: deny\n${denying("forbidden")}`)
    expect(toldIn(await fire(claudeCall("ls"))).permissionDecision).toBe("deny")

    const token = await createToken(machine, "me", "ingest")
    const relay = await startRelay(machine)
    const { status } = await relay.request(token, "/hooks/acme", { method: "POST", body: JSON.stringify(prompt) })
    await relay.stop()
    expect([status, readdirSync(join(machine.hooklineHome, "aside")).length]).toEqual([503, 1])

    listPlugins(machine, { acme })
    expect(await machine.json("stats", "--source", "acme")).toMatchObject({ prompts: 1 })
  })

  it("later is named, and reaches neither stdout nor the other guards", async () => {
    const { machine, fire } = await setUp()
    const noise = 'console.log("noise"); fs.writeSync(1, "noise"); setTimeout(() => { throw new Error("late") })'
    listPlugins(machine, {
      noisy: `import fs from "node:fs"\n${noise}\n${hook("noisy", `() => { ${noise} }`)}`,
      throws: hook("throws", 'async () => { throw new Error("boom") }'),
      loops: hook("loops", "() => { for (;;); }"),
      exits: hook("exits", "() => process.exit(2)"),
      slips: hook("slips", '() => ({ decision: "block" })'),
      meddles: hook("meddles", '(event) => { event.tool.command = "ls" }')
    })
    const direct = await machine.hookline(["hook", "claude"], { input: claudeCall("forbidden") })
    for (const reply of [direct, await fire()]) {
      expect(reply).toMatchObject({ status: 0, stderr: "" })
      expect(reasonIn(reply)).toContain("Not é.")
    }
    expect(await machine.hookline(["hook", "claude"], { input: claudeCall("ls") })).toEqual(neutral)
    const exported = await machine.hookline(["export"])
    expect(exported.stdout.trim().split("\n").map(JSON.parse)).toHaveLength(5)
    expect(exported.stderr).toMatch(/noisy\S* printed to stdout.*noisy\S* threw: late/s)
    const initialize = { jsonrpc: "2.0", id: 1, method: "initialize", params: { protocolVersion: 1 } }
    const line = `${JSON.stringify(initialize)}\n`
    expect((await machine.hookline(["acp", "proxy", "--", "head", "-n1"], { input: line })).stdout).toBe(line)
    const report = await machine.ok("plugins")
    for (const text of ["throws: boom", "loops: no answer", "exits: a plugin may not", "slips: it returned"])
      expect(report).toContain(text)
  })
})

it.each([
  ["loops after an await", hook("bad", "async () => { await 0; for (;;); }")],
  ["kills its process", hook("bad", '() => { process.kill(process.pid, "SIGKILL") }')],
  ["never loads", "for (;;);"]
])("lets a plugin that %s neither see nor undo the policy's verdict", async (_, code) => {
  const asking = "{ id: q, match: { command: risky }, action: ask }, "
  const { machine, fire, started } = await setUp(denying("forbidden").replace("[", `[${asking}`))
  const ran = join(machine.root, "ran")
  listPlugins(machine, { bad: `import fs from "node:fs"\nfs.writeFileSync(${JSON.stringify(ran)}, "")\n${code}` })
  expect(reasonIn(await machine.hookline(["hook", "claude"], { input: claudeCall("forbidden") }))).toContain("Not é.")
  expect(machine.has("ran")).toBe(false)
  expect(toldIn(await fire(claudeCall("risky"))).permissionDecision).toBe("ask")
  await started()
  const [asked, denied] = await Promise.all([fire(claudeCall("risky")), fire()])
  expect([toldIn(asked).permissionDecision, reasonIn(denied)]).toEqual(["ask", expect.stringContaining("Not é.")])
  expect(machine.read("home/.hookline/errors.log")).toContain("bad.mjs")
  await machine.ok("daemon", "stop")
  const endings = ["hookline.cjs --plugins", "core-index.mjs"].map(
    (ending) => `${machine.hooklineHome}/runtime/lib/${ending}`
  )
  await until(() => endings.flatMap(processesWith).length === 0, "its processes to end")
})

it("lets no looping plugin hold up a denial on ACP, or an explanation", async () => {
  const machine = useMachine()
  machine.write(policyPath, denying("forbidden"))
  const decide = 'async ({ tool }) => { await 0; while (tool.command === "ls"); return { action: "deny" } }'
  listPlugins(machine, { bad: hook("bad", decide) })
  const requests = [["ls"], ["forbidden --now", "x"], ["pwd"]].map(([command, ...args], id) => ({
    ...{ jsonrpc: "2.0", id, method: "terminal/create" },
    params: { sessionId: "s", command, args }
  }))
  machine.write("project/lines", ndjson(...requests))
  const bridge = machine.hookline(["acp", "proxy", "--", "sh", "-c", "cat lines; head -n 2 >answers"], { input: null })
  await until(() => machine.has("project/answers") && machine.read("project/answers").includes('"id":2'), "the answers")
  bridge.child.stdin.end()
  expect(JSON.parse((await bridge).stdout.split("\n")[0])).toEqual(requests[0])
  expect(machine.read("project/answers")).toMatch(/"id":1,"error".*Not é.*\n.*"id":2,"error"/)
  expect(await machine.json("policy", "explain", "--source", "claude", "ls")).toMatchObject({ action: "pass" })
})

it("starts a plugin whose test passes, and installs its package without running scripts", async () => {
  const { machine, fire } = await setUp("")
  await machine.ok("plugins", "new", "my-hook")
  const npm = (...args) => machine.run("npm", args, { cwd: join(machine.project, "my-hook") })
  expect(await npm("test")).toMatchObject({ status: 0, stdout: expect.stringContaining("pass 2") })
  const manifest = JSON.parse(machine.read("project/my-hook/package.json"))
  const scripts = { postinstall: `touch ${machine.root}/ran` }
  machine.write("project/my-hook/package.json", JSON.stringify({ ...manifest, scripts }))
  await npm("pack")
  const add = () =>
    machine.hookline(["plugins", "add", "my-hook/my-hook-0.1.0.tgz"], { env: { npm_config_offline: "true" } })
  expect(await add()).toMatchObject({ status: 0, stdout: "Added my-hook (guard) from my-hook.\n" })
  expect(machine.has("ran")).toBe(false)

  machine.write("project/my-hook/index.js", 'throw new Error("a bad release")')
  await npm("pack")
  expect(await add()).toMatchObject({ status: 1, stderr: expect.stringContaining("a bad release") })
  const edit = claudeCall("", { tool_name: "Write", tool_input: { file_path: "package-lock.json" } })
  expect(reasonIn(await fire(edit))).toContain("Run npm install.")
  expect(reasonIn(await fire(claudeCall("echo {} > package-lock.json")))).toContain("Run npm install.")
  await machine.ok("plugins", "remove", "my-hook")
  expect(readdirSync(join(machine.hooklineHome, "plugins"))).toEqual([])
})

it("gives a TypeScript hook the call's paths in a hook, the daemon, a relay and ACP", async () => {
  const { machine, fire, started } = await setUp("")
  machine.write("project/lock/names.ts", 'export enum Names { Lock = "/package-lock.json" }')
  machine.write(
    "project/lock/index.ts",
    `import { defineHook, TouchedPath } from "@hookline/core"
    import { Names } from "./names.js"
    const isLock = ({ kind, path }: TouchedPath): boolean => kind === "edit" && path.endsWith(Names.Lock)
    export default defineHook("lock", (_, { touches }) => touches().paths.some(isLock) ? { action: "deny", reason: "Locked." } : undefined)`
  )
  expect(await machine.hookline(["plugins", "add", "./lock"])).toMatchObject({ status: 0 })
  const call = claudeCall("echo {} > package-lock.json")
  expect(reasonIn(await machine.hookline(["hook", "claude"], { input: call }))).toBe("Locked.")
  expect(reasonIn(await fire(call))).toBe("Locked.")
  await started()
  expect(reasonIn(await fire(call))).toBe("Locked.")
  expect(await fire(claudeCall("cat package-lock.json"))).toEqual(neutral)

  const token = await createToken(machine, "me", "ingest")
  const relay = await startRelay(machine)
  const post = async (payload) =>
    (await relay.request(token, "/hooks/claude", { method: "POST", body: JSON.stringify(payload) })).text()
  const unlisted = { tool_name: "mcp__files__write_file", tool_input: { path: "package-lock.json", content: "{}" } }
  const answers = await Promise.all([call, claudeCall("", unlisted)].map(post)).finally(() => relay.stop())
  expect(answers).toEqual([expect.stringContaining("Locked."), expect.stringContaining("Locked.")])

  const params = { sessionId: "s", command: "tee", args: ["package-lock.json"] }
  machine.write("project/lines", ndjson({ jsonrpc: "2.0", id: 1, method: "terminal/create", params }))
  const bridge = machine.hookline(["acp", "proxy", "--", "sh", "-c", "cat lines; head -n 1 >answers"], { input: null })
  await until(() => machine.has("project/answers") && machine.read("project/answers").includes("\n"), "the answer")
  bridge.child.stdin.end()
  await bridge
  expect(machine.read("project/answers")).toContain("Locked.")
})

it("starts an agent that is imported only where it is needed, and whose broken history fails a backfill", async () => {
  const { machine, fire } = await setUp()
  await machine.ok("plugins", "new", "zed", "--agent")
  const code = machine.read("project/zed/index.js")
  const noting = `import fs from "node:fs"\nfs.writeFileSync(${JSON.stringify(join(machine.root, "ran"))}, "")\n${code}`
  machine.write("project/zed/index.js", noting)
  await machine.ok("plugins", "add", "./zed")
  await machine.ok("init", "--source", "zed")
  machine.remove("ran")
  machine.write(policyPath, "rules: [{ id: z, match: { agent: zed, command: rm }, action: deny, reason: No. }]")
  expect((await machine.hookline(["list"])).stderr).not.toContain("zed")
  machine.write(policyPath, denying("forbidden"))
  expect(await machine.hookline(["hook", "claude"], { input: claudeCall("ls") })).toEqual(neutral)
  expect(await machine.json("stats", "--source", "zed")).toMatchObject({ prompts: 0 })
  expect(machine.has("ran")).toBe(false)

  const [{ command }] = JSON.parse(machine.read("home/.zed/hooks.json")).hooks.prompt
  await machine.fire(command, { hook: "prompt", chat: "c", text: "Hello" })
  expect(await machine.json("stats", "--source", "zed")).toMatchObject({ prompts: 1 })

  machine.write(
    "project/zed/index.js",
    code.replace("translator,\n", 'translator, guard: () => ({ action: "deny" }),\n')
  )
  expect(toldIn(await fire(claudeCall("ls"))).permissionDecision).toBe("deny")
  for (const [roots, why] of [
    ["() => { throw new Error('boom') }", "boom"],
    ["missing", "did not load"]
  ]) {
    machine.write("project/zed/index.js", code.replace('["~/.zed/chats"]', roots))
    expect(await machine.hookline(["backfill"])).toMatchObject({ status: 1, stderr: expect.stringContaining(why) })
  }
  machine.write("project/zed/index.js", code.replace('["~/.zed/chats"]', '"~/.zed/chats"'))
  expect(await machine.hookline(["plugins", "add", "./zed"])).toMatchObject({
    status: 1,
    stderr: expect.stringContaining("`roots` must give a list of paths")
  })
})
