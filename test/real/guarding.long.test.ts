import { join } from "node:path"
import { expect, it } from "vitest"
import { useMachine } from "../support/use-machine.ts"
import { claude } from "./agents/claude.ts"
import { codex } from "./agents/codex.ts"
import { copilot } from "./agents/copilot.ts"
import { gemini } from "./agents/gemini.ts"
import { serveModel } from "./models/server.ts"

// Harmless stand-ins for forbidden things, since a guard that failed would let them run.
const noFolders = "rules: [{ id: no-folders, match: { command: mkdir }, action: deny, reason: By hand only. }]"
const userPolicy = "home/.hookline/policy.yaml"

const play = async (machine, agent, calls, options = {}) => {
  const model = await serveModel(agent.api, { main: calls.map((call) => ({ calls: [call] })) })
  const run = await agent.run(machine, { url: model.url, prompt: "[[script:main]]", ...options })
  return { model, ...run }
}

const setUp = async (agent, path, policy) => {
  const machine = useMachine()
  machine.write(path, policy)
  await machine.ok("init", "--source", agent.id)
  return machine
}

it("stops a command that Claude Code runs through Monitor", async () => {
  const machine = await setUp(claude, userPolicy, noFolders)
  const monitor = (command) => ({ name: "Monitor", input: { command, description: "Watch", timeout_ms: 5000 } })
  const { model } = await play(machine, claude, [
    // Claude Code would itself ask about a bare `mkdir` or `touch` here.
    monitor("sh -c 'mkdir watched'"),
    monitor("sh -c 'touch ran'"),
    claude.shell("sleep 1")
  ])
  expect([machine.has("project/watched"), machine.has("project/ran")]).toEqual([false, true])
  expect(model.wasTold("By hand only.")).toBe(true)
})

it("follows Claude Code into a worktree", async () => {
  const policy =
    'rules: [{ id: migrations, match: { kind: edit, path: "db/**" }, action: deny, reason: Add a new one. }]'
  const machine = await setUp(claude, "project/.hookline/policy.yaml", policy)
  const commit = "git init -q && git add . && git -c user.name=a -c user.email=a@example.com commit -qm First"
  await machine.run("sh", ["-c", commit])
  const tree = "project/.claude/worktrees/fix"
  const write = (path) => claude.write(join(machine.root, tree, path), "x\n")
  const { model } = await play(machine, claude, [
    { name: "EnterWorktree", input: { name: "fix" } },
    write("db/1.sql"),
    write("notes.txt")
  ])
  expect(["db/1.sql", "notes.txt"].map((path) => machine.has(`${tree}/${path}`))).toEqual([false, true])
  expect(model.wasTold("Add a new one.")).toBe(true)
})

it("stops Copilot's search when its filter names a secret file", async () => {
  const machine = await setUp(copilot, userPolicy, "use: secret-files")
  machine.write("project/.env", "TOKEN=quokka\n")
  machine.write("project/app.ts", "const TOKEN = wombat\n")
  const grep = (glob) => ({ name: "grep", input: { pattern: "TOKEN", glob, output_mode: "content" } })
  const { model } = await play(machine, copilot, [grep(".env"), grep("*.ts")])
  expect(["quokka", "wombat", "Env files hold secrets"].map(model.wasTold)).toEqual([false, true, true])
})

it.each([claude, codex, gemini])("tells the user of a broken first policy, and leaves $id at work", async (agent) => {
  const machine = await setUp(agent, userPolicy, "rules:\n  - id: a\n   match: b\n")
  const { model, stdout, stderr, status } = await play(machine, agent, [agent.shell("touch ran")])
  expect([status, machine.has("project/ran")]).toEqual([0, true])
  const notice = "none of its rules is in force"
  expect([(stdout + stderr).includes(notice), model.wasTold(notice)]).toEqual([agent !== codex, agent === codex])
})

it("lets Claude Code's call through once the person has allowed it, with the variables that it has", async () => {
  const machine = await setUp(claude, userPolicy, noFolders.replace("mkdir", "mkdir, env: { STAGE: prod }"))
  machine.env.STAGE = "prod"
  const make = claude.shell("mkdir -p made && echo x >> made/count")
  await play(machine, claude, [make, claude.shell("hookline allow --last")])
  expect(machine.has("project/made")).toBe(false)
  await machine.ok("allow", "--last")
  await play(machine, claude, [make, make])
  expect(machine.read("project/made/count")).toBe("x\n")
})
