import { join } from "node:path"
import { expect, it } from "vitest"
import { useMachine } from "../support/use-machine.ts"
import { approveHooks, codex, exec, listHooks } from "./agents/codex.ts"
import { serveModel } from "./models/server.ts"
import { summaryOf } from "./summary.ts"

const init = (machine, ...flags) => machine.ok("init", "--source", "codex", ...flags)

it("lists each call of the real Codex once, with the outcome that its history adds to its hooks", async () => {
  const machine = useMachine()
  const shellPatch = `apply_patch <<'EOF'\n${codex.write("by-shell.txt", "x").input}EOF`
  const badPatch = "*** Begin Patch\n*** Update File: missing.txt\n@@\n-a\n+b\n*** End Patch\n"
  const model = await serveModel(codex.api, {
    main: [
      { text: "I will look around first.", calls: [codex.shell("touch parallel"), codex.shell("exit 3")] },
      { calls: [codex.shell("echo again >> twice")] },
      { calls: [codex.shell("echo again >> twice")] },
      { calls: [codex.write("greeting.txt", "hello\n")] },
      { calls: [{ name: "apply_patch", input: badPatch }] },
      { calls: [codex.shell(shellPatch)] },
      { calls: [codex.subagent("side")] },
      { text: "All done." }
    ],
    side: [{ calls: [codex.shell("touch from-subagent")] }, { text: "Side task finished." }]
  })
  await init(machine)

  expect(await codex.run(machine, { url: model.url, prompt: "Take the tour. [[script:main]]" })).toMatchObject({
    status: 0
  })

  const made = ["twice", "greeting.txt", "by-shell.txt", "from-subagent"].map((name) => machine.read(`project/${name}`))
  expect(made).toEqual(["again\nagain\n", "hello\n", "x\n", ""])
  const calls = await machine.json("list")
  expect(summaryOf(calls)).toEqual([
    "Bash echo again >> twice: ok",
    "Bash echo again >> twice: ok",
    "Bash exit 3: failed",
    "Bash touch from-subagent: ok",
    "Bash touch parallel: ok",
    "apply_patch : failed",
    "apply_patch : ok",
    "apply_patch : ok",
    "multi_agent_v1wait_agent : ok",
    "spawn_agent : ok"
  ])
  expect(calls.flatMap(({ tool }) => tool.paths ?? []).sort()).toEqual(
    ["by-shell.txt", "greeting.txt", "missing.txt"].map((name) => join(machine.project, name))
  )
  expect(calls.filter(({ subagent }) => subagent).map(({ tool }) => tool.command)).toEqual(["touch from-subagent"])
  expect(await machine.json("stats")).toMatchObject({ sessions: 1, prompts: 1, messages: 3, calls: 10, keptAside: 0 })
})

it("says that Codex needs an approval for exactly as long as Codex does", async () => {
  const machine = useMachine()
  const model = await serveModel(codex.api, { main: [{ calls: [codex.shell("touch ran")] }] })
  const statuses = async () => (await listHooks(machine)).hooks.map(({ trustStatus }) => trustStatus)
  const mine = { hooks: { PreToolUse: [{ matcher: "Bash", hooks: [{ type: "command", command: "true" }] }] } }
  machine.write("home/.codex/hooks.json", JSON.stringify(mine))
  await approveHooks(machine)

  expect(await init(machine)).toContain("/hooks")
  expect(await statuses()).toEqual(["trusted", ...Array(12).fill("untrusted")])
  await exec(machine, { url: model.url, prompt: "[[script:main]]" })
  expect([machine.has("project/ran"), await machine.json("list")]).toEqual([true, []])

  await approveHooks(machine)
  expect(await listHooks(machine)).toMatchObject({ warnings: [], errors: [] })
  expect(await init(machine)).not.toContain("/hooks")

  const edited = JSON.parse(machine.read("home/.codex/hooks.json"))
  edited.hooks.Stop[0].hooks[0].timeout = 20
  machine.write("home/.codex/hooks.json", JSON.stringify(edited))
  expect((await statuses()).filter((status) => status !== "trusted")).toEqual(["modified"])
  expect(await init(machine)).toContain("hooks for Stop until")
})

it("knows the approval of hooks that the user has adjusted, in a project", async () => {
  const machine = useMachine()
  expect(await init(machine, "--project")).toContain("does not trust")
  const file = JSON.parse(machine.read("project/.codex/hooks.json"))
  for (const [group] of Object.values(file.hooks)) group.matcher = ".*"
  Object.assign(file.hooks.PreToolUse[0].hooks[0], { onFailure: "block", statusMessage: "Checking…" })
  Object.assign(file.hooks.PostToolUse[0].hooks[0], { async: true, timeout: undefined, additionalContextLimit: 100 })
  Object.assign(file.hooks.Stop[0].hooks[0], { onFailure: "continue", commandWindows: "other" })
  Object.assign(file.hooks.SessionEnd[0].hooks[0], { timeout: 60 })
  Object.assign(file.hooks.Interrupt[0].hooks[0], { timeout: undefined })
  machine.write("project/.codex/hooks.json", JSON.stringify(file))
  machine.write("home/.codex/config.toml", `[projects.${JSON.stringify(machine.project)}]\ntrust_level = "trusted"\n`)

  await approveHooks(machine)

  expect((await listHooks(machine)).hooks.map(({ trustStatus }) => trustStatus)).toEqual(Array(12).fill("trusted"))
  expect(await init(machine, "--project")).not.toMatch(/\/hooks |does not trust/)
})

it("lists each call of the real Codex's scripts once, with its hooks and without them", async () => {
  const machine = useMachine()
  const rules = [{ id: "no", match: { command: "touch denied" }, action: "deny", reason: "Not this one." }]
  machine.write("home/.hookline/policy.yaml", JSON.stringify({ version: 1, rules }))
  const patch = (header) => `*** Begin Patch\n*** ${header}\n+b\n*** End Patch`
  const run = (cmd) => `await tools.exec_command({ cmd: ${JSON.stringify(cmd)} })`
  const scripts = [
    `const { session_id } = await tools.exec_command({ cmd: "read x; exit 3", tty: true, yield_time_ms: 250 })
      await tools.write_stdin({ session_id, chars: "go\\n", yield_time_ms: 30000 })`,
    [run("touch one"), run("touch denied"), run("touch never")].join(";"),
    `await tools.apply_patch(${JSON.stringify(patch("Update File: missing.txt\n@@\n-a"))})`,
    run(`apply_patch <<'E'\n${patch("Add File: new.txt")}\nE`),
    'await tools.exec_command({ cmd: "touch " + "computed".toUpperCase() })'
  ]
  const main = [...scripts.map((input) => ({ calls: [{ name: "exec", input }] })), { text: "All done." }]
  const model = await serveModel(codex.api, { main })
  await machine.ok("init", "--source", "codex")

  await codex.run(machine, { url: model.url, prompt: "[[script:main]]" })

  for (const record of [machine.env.HOOKLINE_HOME, `${machine.root}/without-hooks`]) {
    machine.env.HOOKLINE_HOME = record
    await machine.ok("backfill")
    expect(summaryOf(await machine.json("list"))).toEqual([
      "Bash read x; exit 3: failed",
      "Bash touch COMPUTED: ok",
      "Bash touch denied: denied",
      "Bash touch one: ok",
      "apply_patch : failed",
      "apply_patch : ok",
      "write_stdin : ok"
    ])
  }
})
