// Hooks, headless output and history together must come to exactly what the scripted model served.
import { expect, it } from "vitest"
import { useMachine } from "../support/use-machine.ts"
import { claude } from "./agents/claude.ts"
import { codex } from "./agents/codex.ts"
import { copilot } from "./agents/copilot.ts"
import { gemini } from "./agents/gemini.ts"
import { opencode } from "./agents/opencode.ts"
import { serveModel } from "./models/server.ts"

const policy = {
  version: 1,
  rules: [{ id: "no", match: { command: "touch denied" }, action: "deny", reason: "Not this one." }]
}

const tour = ({ shell, subagent }) => ({
  main: [
    { text: "I will look around first.", calls: [shell("touch parallel"), shell("echo oops >&2; exit 3")] },
    { calls: [shell("echo again >> twice")] },
    { calls: [shell("echo again >> twice")] },
    { calls: [shell("touch denied")] },
    { calls: [{ name: "no_such_tool", input: { x: 1 } }] },
    { calls: [subagent("side")] },
    { text: "All done." }
  ],
  side: [{ calls: [shell("touch from-subagent")] }, { text: "Side task finished." }]
})

const outcomes = [
  "echo again >> twice: ok",
  "echo again >> twice: ok",
  "echo oops >&2; exit 3: failed 3",
  "no_such_tool: failed",
  "touch denied: denied",
  "touch from-subagent: ok",
  "touch parallel: ok"
]

const outcomesIn = (calls) =>
  calls
    .filter(({ tool }) => tool.command || tool.outcome !== "ok")
    .map(({ tool }) => `${tool.command ?? tool.name}: ${tool.outcome} ${tool.exitCode || ""}`.trim())
    .sort()

/** `extra` is what the agent itself adds to the script. */
const totalsOf = ({ served }, { turns = 1, sessions = 1, extra: { calls = 0, subagents = 0 } = {} }) => {
  const sum = (kind) => served.reduce((total, { usage }) => total + usage[kind], 0)
  return {
    sessions: sessions + subagents,
    prompts: turns + subagents,
    messages: served.filter(({ text }) => text).length,
    calls: served.flatMap((reply) => reply.calls).length + calls,
    usage: { input: sum("input"), output: sum("output"), cacheRead: sum("cacheRead") },
    keptAside: 0
  }
}

const agents = [
  { driver: claude, again: "fork" },
  { driver: copilot, again: "resume" },
  // One script both starts the subagent and waits for it.
  { driver: codex, again: "fork", extra: { calls: 1 } },
  // A subagent hands in its answer with a call.
  { driver: gemini, again: "resume", extra: { calls: 1 } },
  // A subagent is a session, and its task a prompt. In the database, a denial looks like any other error.
  { driver: opencode, again: "fork", extra: { subagents: 1 }, denial: "failed" }
]

it.each(agents)(
  "counts a $driver.id session and its $again once",
  async ({ driver, again, extra, denial = "denied" }) => {
    const machine = useMachine()
    machine.write("home/.hookline/policy.yaml", JSON.stringify(policy))
    const model = await serveModel(driver.api, tour(driver))
    await machine.ok("init", "--source", driver.id)
    const turn = async (options) => {
      const { status, stdout, stderr } = await driver.run(machine, { url: model.url, ...options })
      expect(status, stderr).toBe(0)
      if (driver.isPiped) expect(await machine.hookline(["ingest"], { input: stdout })).toMatchObject({ status: 0 })
      expect(await machine.json("backfill")).toMatchObject([{ agent: driver.id, unknown: [] }])
    }

    await turn({ prompt: "Take the tour. [[script:main]]" })

    expect([machine.read("project/twice"), machine.has("project/denied")]).toEqual(["again\nagain\n", false])
    expect(await machine.json("stats")).toMatchObject(totalsOf(model, { extra }))
    const calls = await machine.json("list")
    expect(outcomesIn(calls)).toEqual(outcomes)
    const { session, via } = calls.find(({ tool }) => tool.exitCode)
    expect(via.toSorted()).toEqual(["history", "hook", ...(driver.isPiped ? ["stream"] : [])])

    await turn({ prompt: "Go on.", [again]: session })

    const totals = totalsOf(model, { turns: 2, sessions: again === "fork" ? 2 : 1, extra })
    expect(await machine.json("stats")).toMatchObject(totals)

    machine.env.HOOKLINE_HOME = `${machine.root}/without-hooks`
    await machine.ok("backfill")
    expect(await machine.json("stats"), "by history alone").toMatchObject(totals)
    expect(outcomesIn(await machine.json("list"))).toEqual(outcomes.map((line) => line.replace(/denied$/, denial)))
  }
)
