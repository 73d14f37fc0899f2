import { join } from "node:path"
import { expect, it } from "vitest"
import { useMachine } from "../support/use-machine.ts"
import { claude } from "./agents/claude.ts"
import { codex } from "./agents/codex.ts"
import { copilot } from "./agents/copilot.ts"
import { gemini } from "./agents/gemini.ts"
import { opencode } from "./agents/opencode.ts"
import { serveModel } from "./models/server.ts"
import { blockNoVerify, programPath } from "./programs.js"

// What a command prints is put together as it runs, so that the model cannot have it from the command's text.
const policy = `
hooks_from: claude
rules:
  - id: start
    match: { type: session.started }
    run: printf 'The branch is %s' trunk
    output: context
  - id: format
    match: { type: tool.finished, kind: edit, path: "*.md" }
    run: echo formatted | tee -a {files}
  - id: lint
    match: { type: tool.finished, kind: edit, path: "*.md" }
    run: printf 'Line %s is too long' 7; exit 1
  - id: tests
    match: { type: turn.ended, path: "*.md" }
    run: echo >>../tests; n=$(wc -l <../tests); [ $n -gt 1 ] || sleep 16; echo "Run $n of the tests"; [ $n -gt 2 ]
`

const name = "it's $(touch x).md"
const before = (command) =>
  JSON.stringify({ hooks: { PreToolUse: [{ matcher: "Bash", hooks: [{ type: "command", command }] }] } })

const play = async (agent) => {
  const machine = useMachine()
  const lines = (path) => (machine.has(path) ? machine.read(path).split("\n").length - 1 : 0)
  await machine.run("git", ["init", "-q"])
  machine.write("home/.gitconfig", "[user]\nname = Dev\nemail = dev@example.com\n")
  machine.write("home/.hookline/policy.yaml", policy)
  machine.write(
    "home/.claude/settings.json",
    before(`echo >>../guard; ${programPath("block-no-verify", blockNoVerify)}`)
  )
  machine.write("project/.claude/settings.json", before("echo >>../shared"))
  // Copilot then runs the project's hooks for Claude Code by itself, hookline's among them.
  machine.write("home/.copilot/config.json", JSON.stringify({ trustedFolders: [machine.project] }))
  await machine.ok("trust")
  await machine.ok("init", "--source", agent.id)
  if (agent === claude || agent === copilot)
    await machine.ok("init", "--project", "--source", "claude", "--source", "copilot")

  const calls = [
    agent.shell("git status"),
    agent.shell("git commit --no-verify --allow-empty -m Skip"),
    agent.write(join(machine.project, name), "x\n")
  ]
  const model = await serveModel(agent.api, { main: calls.map((call) => ({ calls: [call] })) })
  await agent.run(machine, { url: model.url, prompt: "[[script:main]]" })

  const runs = (await machine.json("export")).filter(({ type }) => type === "command.ran")
  return {
    file: machine.read(`project/${name}`),
    injected: machine.has("project/x"),
    told: ["The branch is trunk", "Line 7 is too long", "BLOCKED: --no-verify"].map(model.wasTold),
    committed: (await machine.run("git", ["rev-parse", "HEAD"])).status === 0,
    hookRuns: [lines("guard"), lines("shared")],
    ...(agent !== opencode && {
      sentBack: [1, 2, 3].map((nth) => model.wasTold(`Run ${nth} of the tests`)),
      tests: runs.filter(({ run }) => run.rule === "tests").map(({ run }) => [run.exitCode, run.durationMs > 15_000])
    })
  }
}

// One test for all, so that they wait for the slow command together.
it("runs one policy's commands, and a published Claude Code hook, once in each real agent", {
  timeout: 300_000
}, async () => {
  const agents = [claude, copilot, codex, gemini, opencode]
  const results = await Promise.allSettled(agents.map(play))
  const everywhere = {
    file: "x\nformatted\n",
    injected: false,
    told: [true, true, true],
    committed: false
  }
  const untilGreen = {
    sentBack: [true, true, false],
    tests: [
      [1, true],
      [1, false],
      [0, false]
    ]
  }
  // Copilot runs the project's hook itself, and not for a call that the user's has denied.
  const hookRunsIn = (agent) => [2, agent === copilot ? 1 : 2]
  for (const [index, agent] of agents.entries())
    expect.soft(results[index], agent.id).toEqual({
      status: "fulfilled",
      value: { ...everywhere, hookRuns: hookRunsIn(agent), ...(agent !== opencode && untilGreen) }
    })
})
