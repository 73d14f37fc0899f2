import { join } from "node:path"
import { describe, expect, it } from "vitest"
import { useMachine } from "../support/use-machine.ts"
import { claude } from "./agents/claude.ts"
import { codex } from "./agents/codex.ts"
import { copilot } from "./agents/copilot.ts"
import { gemini } from "./agents/gemini.ts"
import { opencode } from "./agents/opencode.ts"
import { serveModel } from "./models/server.ts"

// Harmless stand-ins for forbidden things, since a guard that failed would let them run.
const policy = `
version: 1
use: [destructive-commands, secret-files]
rules:
  - { id: no-folders, match: { command: mkdir }, action: deny, reason: Folders are made by hand here. }
  - { id: frozen, match: { kind: edit, path: "frozen-*" }, action: deny, reason: Frozen files must not change. }
  - { id: mark, match: { command: mark }, rewrite: { program: touch } }
`

describe.each([claude, copilot, codex, gemini, opencode])("one policy in the real $id", (agent) => {
  const play = async (scriptsFor, approve = true) => {
    const machine = useMachine()
    machine.write("home/.hookline/policy.yaml", policy)
    await machine.ok("init", "--source", agent.id)
    const model = await serveModel(
      agent.api,
      scriptsFor((name) => agent.write(join(machine.project, name), "x\n"))
    )
    await agent.run(machine, { url: model.url, prompt: "[[script:main]]", approve })
    return {
      model,
      calls: await machine.json("list"),
      made: (...names) => names.filter((name) => machine.has(`project/${name}`))
    }
  }
  const inTurn = (...calls) => calls.map((call) => ({ calls: [call] }))

  it("stops the forbidden command and write, in a subagent too, and tells the model why", async () => {
    const { model, calls, made } = await play((write) => {
      const attempts = (who) => [
        agent.shell(`cd . && env A=1 mkdir folder-${who}`),
        write(`frozen-${who}`),
        agent.shell(`touch fine-${who}`)
      ]
      return { main: inTurn(...attempts("main"), agent.subagent("side")), side: inTurn(...attempts("side")) }
    })
    expect(made("folder-main", "frozen-main", "fine-main", "folder-side", "frozen-side", "fine-side")).toEqual([
      "fine-main",
      "fine-side"
    ])
    expect(["Folders are made by hand here.", "Frozen files must not change."].map(model.wasTold)).toEqual([true, true])
    const denied = calls.filter(({ tool }) => tool.outcome === "denied")
    expect(denied.map(({ decision }) => decision.rule).sort()).toEqual(["frozen", "frozen", "no-folders", "no-folders"])
  })

  it("rewrites a command, or else denies it with the right form, and counts it once", async () => {
    const { model, calls, made } = await play(() => ({ main: inTurn(agent.shell("mark rewritten")) }))
    const cannotRewrite = agent === codex
    expect([made("rewritten"), model.wasTold("Use this instead: touch rewritten")]).toEqual(
      cannotRewrite ? [[], true] : [["rewritten"], false]
    )
    expect(calls.map(({ tool }) => tool.outcome)).toEqual([cannotRewrite ? "denied" : "ok"])
  })

  it.each(["touch", "mark"])("approves nothing that the user has not: %s", async (program) => {
    const { model, calls, made } = await play(() => ({ main: inTurn(agent.shell(`${program} unapproved`)) }), false)
    expect(model.served.flatMap((reply) => reply.calls)).toHaveLength(1)
    expect(made("unapproved")).toEqual([])
    expect(calls.filter(({ decision }) => decision?.applied === "allow")).toEqual([])
  })
})
