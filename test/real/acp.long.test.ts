import { dirname, join } from "node:path"
import { describe, expect, it } from "vitest"
import { faultsIn, openEditor } from "../support/editor.ts"
import { cli, processesWith, until } from "../support/machine.js"
import { useMachine } from "../support/use-machine.ts"
import * as claude from "./agents/claude.ts"
import * as copilot from "./agents/copilot.ts"
import * as opencode from "./agents/opencode.ts"
import { serveModel } from "./models/server.ts"
import { acpx, programPath } from "./programs.js"
import { summaryOf } from "./summary.ts"

it("is driven by acpx on the real Claude Code: an approval, a restart, a refusal and a cancel", async () => {
  const machine = useMachine()
  const { shell, write, api } = claude.claude
  const model = await serveModel(api, {
    main: [
      { text: "Writing it.", calls: [write(join(machine.project, "approved"), "x\n")] },
      { text: "Written." },
      { calls: [shell("touch refused")] },
      { text: "Left it." },
      { calls: [shell("touch started; sleep 100")] }
    ]
  })
  await machine.ok("init", "--source", "claude")
  const env = { ...claude.environment(model.url), PATH: `${dirname(programPath("claude"))}:${machine.env.PATH}` }
  const agent = [
    "--agent",
    `${process.execPath} ${cli} acp serve claude`,
    "--format",
    "json",
    "--json-strict",
    "--ttl",
    "1"
  ]
  const drive = async (...args) => {
    const { stdout, stderr } = await machine.run(programPath("acpx", acpx), [...agent, ...args], { env })
    const messages = stdout
      .split("\n")
      .filter(Boolean)
      .map((line) => JSON.parse(line))
    const updates = messages.filter(({ method }) => method === "session/update").map(({ params }) => params)
    expect(
      updates.flatMap((params) => faultsIn("session/update", params, false)),
      stderr
    ).toEqual([])
    return {
      stopReason: messages.findLast(({ result }) => result?.stopReason)?.result.stopReason ?? stdout,
      sessions: [...new Set(updates.map(({ sessionId }) => sessionId))],
      asked: messages.filter(({ method }) => method === "session/request_permission").length,
      said: updates.flatMap(({ update }) =>
        update.sessionUpdate === "agent_message_chunk" ? update.content.text : []
      ),
      updates: updates.map(({ update }) => update)
    }
  }
  // acpx refuses a prompt while the process that owned the last bridge is shutting down.
  const isRunning = (ending) => processesWith(ending).length > 0
  const bridgeGone = () => until(() => !["acp serve claude", "__queue-owner"].some(isRunning), "the bridge to end")

  await drive("sessions", "new")
  const first = await drive("--approve-all", "prompt", "Write it. [[script:main]]")
  expect(first).toMatchObject({ stopReason: "end_turn", asked: 1, said: ["Writing it.", "Written."] })
  expect(first.updates).toContainEqual(
    expect.objectContaining({ status: "completed", content: [expect.objectContaining({ type: "diff" })] })
  )
  expect(first.updates).toContainEqual(expect.objectContaining({ sessionUpdate: "usage_update" }))
  await bridgeGone()

  const second = await drive("--deny-all", "prompt", "Now the next.")
  expect(second).toMatchObject({ stopReason: "end_turn", asked: 1, said: ["Left it."], sessions: first.sessions })

  const third = drive("--approve-all", "prompt", "And the slow one.")
  await until(() => machine.has("project/started"), "the slow command")
  await drive("cancel")
  expect(await third).toMatchObject({ stopReason: "cancelled", sessions: first.sessions })
  await drive("sessions", "close")
  await bridgeGone()

  expect([machine.has("project/approved"), machine.has("project/refused")]).toEqual([true, false])
  expect(await machine.json("sessions")).toMatchObject([
    { session: first.sessions[0], prompts: 3, messages: 3, calls: 3 }
  ])
  expect(summaryOf(await machine.json("list"))).toEqual([
    "Bash touch refused: denied",
    "Bash touch started; sleep 100: cancelled",
    "Write : ok"
  ])
})

it("passes the editor's MCP servers to the real Claude Code, and puts its approvals to the policy", async () => {
  const machine = useMachine()
  machine.write(
    "home/.hookline/policy.yaml",
    "rules: [{ id: r, match: { command: mkdir }, action: deny, reason: By hand only. }]"
  )
  const calls = [{ name: "mcp__demo__echo", input: { text: "ping" } }, claude.claude.shell("mkdir forbidden")]
  const model = await serveModel(claude.claude.api, { main: calls.map((call) => ({ calls: [call] })) })
  const env = { ...claude.environment(model.url), PATH: `${dirname(programPath("claude"))}:${machine.env.PATH}` }
  const editor = await openEditor(machine, ["serve", "claude"], { env })
  const server = {
    name: "demo",
    command: process.execPath,
    args: [join(import.meta.dirname, "mcp-server.js")],
    env: []
  }
  expect(await editor.prompt(await editor.newSession([server]), "[[script:main]]")).toMatchObject({
    stopReason: "end_turn"
  })
  expect([editor.permissions.length, model.wasTold("By hand only."), machine.has("project/forbidden")]).toEqual([
    1,
    true,
    false
  ])
  expect(summaryOf(await machine.json("list"))).toEqual(["Bash mkdir forbidden: denied", "mcp__demo__echo : ok"])
})

it("lets the real Claude Code's background subagent finish", async () => {
  const machine = useMachine()
  const { api, shell, subagent } = claude.claude
  const { name, input } = subagent("side")
  const model = await serveModel(api, {
    main: [{ calls: [{ name, input: { ...input, run_in_background: true } }] }, { text: "Started." }],
    side: [{ calls: [shell("touch begun; sleep 4")] }, { calls: [shell("touch finished")] }]
  })
  const env = { ...claude.environment(model.url), PATH: `${dirname(programPath("claude"))}:${machine.env.PATH}` }
  const editor = await openEditor(machine, ["serve", "claude"], { env })
  expect(await editor.prompt(await editor.newSession(), "[[script:main]]")).toMatchObject({ stopReason: "end_turn" })
  expect([editor.permissions.length, machine.has("project/finished")]).toEqual([2, true])
})

describe.each([
  {
    driver: opencode.opencode,
    read: (filePath) => ({ name: "read", input: { filePath } }),
    args: ["acp"],
    environment: (url) => opencode.environment(url, false)
  },
  {
    driver: copilot.copilot,
    read: (path) => ({ name: "view", input: { path } }),
    args: ["--acp"],
    environment: copilot.environment
  }
])("the real $driver.id through the proxy, set to ask", ({ driver, read, args, environment }) => {
  it.each([["without"], ["with"]])("obeys a denial, and is counted once %s its own hooks", async (hooks) => {
    const machine = useMachine()
    machine.write(
      "home/.hookline/policy.yaml",
      "rules: [{ id: r, match: { command: mkdir }, action: deny, reason: By hand only. }]"
    )
    // Hooks that only record, so that the denial is the proxy's.
    if (hooks === "with") await machine.ok("init", "--source", driver.id, "--record-only")
    const calls = [
      driver.shell("touch fine; exit 3"),
      driver.write(join(machine.project, "written"), "x\n"),
      read(join(machine.project, "written")),
      { name: "grep", input: { pattern: "x" } },
      { name: "glob", input: { pattern: "*" } },
      driver.shell("mkdir forbidden")
    ]
    const model = await serveModel(driver.api, { main: calls.map((call) => ({ calls: [call] })) })
    const editor = await openEditor(machine, ["proxy", "--", programPath(driver.id), ...args], {
      env: environment(model.url),
      validate: false
    })
    expect(await editor.prompt(await editor.newSession(), "[[script:main]]")).toHaveProperty("stopReason")
    await editor.close()

    expect(["fine", "written", "forbidden"].filter((name) => machine.has(`project/${name}`))).toEqual([
      "fine",
      "written"
    ])
    expect(editor.permissions).toHaveLength(2)
    const listed = (await machine.json("list")).reverse()
    expect(listed.map(({ tool }) => `${tool.kind} ${tool.outcome}`)).toEqual([
      "shell failed",
      "edit ok",
      "read ok",
      expect.stringMatching(/^(search|read|other) /),
      expect.stringMatching(/^(search|read|other) /),
      "shell denied"
    ])
    // Where hooks name a history, that is followed too.
    expect(new Set(listed.map(({ agent, via }) => `${agent} ${via.filter((route) => route !== "history")}`))).toEqual(
      new Set([`${driver.id} ${hooks === "with" ? "hook,acp" : "acp"}`])
    )
    expect(await machine.json("stats")).toMatchObject({ sessions: 1, prompts: 1 })
  })
})
