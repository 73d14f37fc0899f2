import { chmodSync, readFileSync } from "node:fs"
import { join } from "node:path"
import { describe, expect, it } from "vitest"
import { openEditor } from "../support/editor.ts"
import { isAlive, repository, until } from "../support/machine.js"
import { useMachine } from "../support/use-machine.ts"

const { cases } = JSON.parse(
  readFileSync(join(repository, "packages/source-cursor/test/fixtures/stream/expected.json"), "utf8")
)
const finishing = Object.entries(cases).filter(
  ([, { dialect, outcome }]) => dialect === "cursor" && outcome === "success"
)

const setUp = (script = `exec '${process.execPath}' '${join(repository, "test/support/fake-cursor.cjs")}' "$@"`) => {
  const machine = useMachine()
  machine.write("bin/cursor-agent", `#!/bin/sh\n${script}\n`)
  chmodSync(join(machine.root, "bin/cursor-agent"), 0o755)
  machine.env.PATH = `${join(machine.root, "bin")}:/usr/bin:/bin`
  const runs = () =>
    machine
      .read("home/runs")
      .trim()
      .split("\n")
      .map((line) => JSON.parse(line))
  return { machine, runs, open: (...flags) => openEditor(machine, ["serve", "cursor", ...flags]) }
}

it.each(finishing)("shows and records Cursor's %s", async (name, expected) => {
  const { machine, open } = setUp()
  const editor = await open()
  expect(await editor.prompt(await editor.newSession(), name)).toMatchObject({ stopReason: "end_turn" })
  expect([editor.said(), editor.said("agent_thought_chunk")]).toEqual([expected.segments.join(""), expected.thinking])
  expect(editor.calls().map(({ toolCallId, kind, status }) => [toolCallId, kind, status])).toEqual(
    expected.toolCalls.map(({ id, acpKind, status }) => [id, acpKind, status])
  )
  for (const { id, subject: path, oldText, newText } of expected.toolCalls.filter((call) => call.newText)) {
    expect(editor.calls().find(({ toolCallId }) => toolCallId === id)).toMatchObject({
      locations: [{ path }],
      content: [{ type: "diff", path, oldText, newText }]
    })
  }
  expect(
    editor.updates.findLast(({ entries }) => entries)?.entries.map(({ content, status }) => ({ content, status }))
  ).toEqual(expected.todos)
  expect(await machine.json("stats")).toMatchObject({
    sessions: 1,
    calls: expected.toolCalls.length,
    messages: expected.segments.length
  })
})

it("keeps no title of a session under `capture: metadata`", async () => {
  const { machine, open } = setUp()
  machine.write("home/.hookline/config.yaml", "capture: metadata")
  const editor = await open()
  const sessionId = await editor.newSession()
  await editor.prompt(sessionId, "hello.ndjson")
  const saved = JSON.parse(machine.read(`home/.hookline/acp/cursor/${sessionId}.json`))
  expect([typeof saved.native, saved.title]).toEqual(["string", undefined])
})

it("goes on with a session after a restart, in its mode and model, and never adds --force", async () => {
  const { machine, open, runs } = setUp()
  const first = await open()
  const sessionId = await first.newSession([{ name: "docs", command: "docs-server", args: [], env: [] }])
  await first.request("session/set_mode", { sessionId, modeId: "plan" })
  await first.request("session/set_config_option", { sessionId, configId: "model", value: "composer-2" })
  const prompt = [
    { type: "text", text: "hello.ndjson" },
    { type: "resource_link", name: "a", uri: "file:///a%20b.txt" }
  ]
  expect(await first.request("session/prompt", { sessionId, prompt })).toMatchObject({
    usage: { inputTokens: 910, outputTokens: 6 }
  })
  expect(first.said()).toMatch(/cannot take these MCP servers from the editor: docs.*Apricot\.$/s)
  await first.close()

  const second = await open("--headless", "--", "--trust")
  expect((await second.request("session/list", {})).sessions).toMatchObject([
    { sessionId, cwd: machine.project, title: "hello.ndjson" }
  ])
  expect(await second.request("session/load", { sessionId, cwd: machine.project, mcpServers: [] })).toMatchObject({
    modes: { currentModeId: "plan" }
  })
  expect(second.said()).toBe("Apricot.")
  await second.request("session/close", { sessionId })
  expect(await second.prompt(sessionId, "hello.ndjson")).toMatchObject({ error: { code: -32002 } })
  await second.request("session/resume", { sessionId, cwd: machine.project })
  await second.prompt(sessionId, "hello.ndjson")
  const common = "--print --output-format stream-json --stream-partial-output --mode plan --model composer-2"
  expect(runs().map(({ args }) => args.join(" "))).toEqual([
    common,
    `${common} --resume ${cases["hello.ndjson"].sessionId} --trust`
  ])
  expect(runs()[0].prompt).toBe("hello.ndjson\n/a b.txt")
})

it("uses the agent's own ACP where its version has it", async () => {
  const native = setUp(
    `[ "$2" = --help ] && exec echo "Usage: agent acp"; read -r _; echo '{"jsonrpc":"2.0","id":1,"result":{"protocolVersion":1,"_meta":{"args":"'"$*"'"}}}'`
  )
  expect((await native.open()).initialized._meta).toEqual({ args: "acp" })
  expect((await native.open("--headless")).initialized.agentInfo.name).toBe("hookline-cursor")
})

describe("bad input", () => {
  it("gives a quota error with its cause and fix, and closes the open call", async () => {
    const { machine, open } = setUp()
    const editor = await open()
    const { error } = await editor.prompt(await editor.newSession(), "cut-off.ndjson")
    expect(error.message).toMatch(/usage limit reached.*Wait for the limit/)
    expect(editor.calls()).toMatchObject([{ status: "failed" }])
    expect(await machine.json("list")).toMatchObject([{ tool: { command: "make slow", outcome: "unknown" } }])
  })

  it("adds the fix to a native agent's error, and closes its open call", async () => {
    const say = (message) => `echo '${JSON.stringify({ jsonrpc: "2.0", ...message })}'`
    const update = { sessionUpdate: "tool_call", toolCallId: "t", title: "make", status: "in_progress" }
    const script = [
      '[ "$2" = --help ] && exec echo "Usage: agent acp"',
      `read -r _; ${say({ id: 1, result: { protocolVersion: 1 } })}`,
      `read -r _; ${say({ method: "session/update", params: { sessionId: "s", update } })}`,
      say({ id: 2, error: { code: -32603, message: "Internal error", data: { details: "Quota exceeded" } } }),
      "read -r _ || true"
    ]
    const editor = await setUp(script.join("\n")).open()
    expect((await editor.prompt("s", "hi")).error.message).toMatch(/Quota exceeded.*Wait for the limit/)
    expect(editor.calls()).toMatchObject([{ status: "failed" }])
  })

  it.each([
    ["signed out", "echo Authentication required >&2; exit 1", -32000, /Authentication required.*cursor-agent login/],
    ["crashing", "echo Authenticated as dev >&2; kill -SEGV $$", -32603, /SIGSEGV/],
    ["missing", undefined, -32603, /ENOENT.*Install Cursor/]
  ])("names an agent that is %s", async (_, script, code, message) => {
    const { machine, open } = setUp(script)
    if (!script) machine.remove("bin/cursor-agent")
    const editor = await open()
    expect(await editor.prompt(await editor.newSession(), "hi")).toEqual({
      error: { code, message: expect.stringMatching(message) }
    })
  })

  it("ends the turn of an agent that hangs after its result, and ends the agent", async () => {
    const { open, runs } = setUp()
    const editor = await open()
    expect(await editor.prompt(await editor.newSession(), "hello.ndjson hang")).toMatchObject({
      stopReason: "end_turn"
    })
    await until(() => !runs()[0].pids.some(isAlive), "the agent to end")
  })

  it("cancels a turn, and takes the next prompt", async () => {
    const editor = await setUp().open()
    const sessionId = await editor.newSession()
    editor.write({ method: "session/cancel", params: { sessionId } })
    const turn = editor.prompt(sessionId, "cut-off.ndjson hang")
    await until(() => editor.calls().length > 0, "the call")
    editor.write({ method: "session/cancel", params: { sessionId } })
    expect([await turn, editor.calls()[0].status]).toEqual([{ stopReason: "cancelled" }, "failed"])
    expect(await editor.prompt(sessionId, "hello.ndjson")).toMatchObject({ stopReason: "end_turn" })
  })

  it.each(["end of input", "SIGTERM", "SIGKILL"])("leaves no process after %s", async (how) => {
    const { open, runs } = setUp()
    const editor = await open()
    void editor.prompt(await editor.newSession(), "cut-off.ndjson hang")
    await until(() => editor.calls().length > 0, "the call")
    if (how.startsWith("SIG")) editor.bridge.child.kill(how)
    await editor.close()
    await until(() => !runs()[0].pids.some(isAlive), "the agent and its child to end")
  })

  it("goes on after junk, an oversized line and wrong requests", async () => {
    const { machine, open } = setUp()
    const editor = await open()
    editor.bridge.child.stdin.write("junk\n\n")
    const sessionId = await editor.newSession()
    const wrong = [
      ["session/new", { cwd: "relative", mcpServers: [] }, -32602],
      ["session/load", { sessionId: "../../x", cwd: machine.project, mcpServers: [] }, -32002],
      ["session/prompt", { sessionId, prompt: [] }, -32602],
      ["session/prompt", { sessionId, prompt: [{ type: "image", data: "", mimeType: "image/png" }] }, -32602],
      ["session/set_mode", { sessionId, modeId: "force" }, -32602],
      ["session/set_config_option", { sessionId, configId: "model", value: "--force" }, -32602],
      ["session/prompt", { sessionId, prompt: [{ type: "text", text: "x".repeat(65 * 2 ** 20) }] }, -32601],
      ["no/such", {}, -32601]
    ]
    for (const [method, params, code] of wrong)
      expect(await editor.request(method, params)).toMatchObject({ error: { code } })
    expect(await editor.prompt(sessionId, "hello.ndjson")).toMatchObject({ stopReason: "end_turn" })
  })
})

it("replays a recorded session, a turn for each prompt", async () => {
  const machine = useMachine()
  await machine.ok("ingest", join(repository, "packages/source-cursor/test/fixtures/stream/tool-failures.ndjson"))
  const before = await machine.ok("export")
  const editor = await openEditor(machine, ["replay", "04c0"])
  const sessionId = await editor.newSession()
  expect(await editor.prompt(sessionId, "anything")).toEqual({ stopReason: "end_turn" })
  expect(editor.said()).toBe(cases["tool-failures.ndjson"].segments.join(""))
  expect(editor.calls().map(({ status }) => status)).toEqual(Array(5).fill("failed"))
  await editor.prompt(sessionId, "more")
  expect(editor.said()).toMatch(/The recording ends here\.$/)
  expect(await machine.ok("export")).toBe(before)
})

it("prints editors' settings that start the bridge from a bare environment", async () => {
  const { machine } = setUp()
  const { zed, jetbrains } = await machine.json("acp", "config")
  const { command, args, env } = zed.agent_servers["Cursor (hookline)"]
  expect(jetbrains.agent_servers["Cursor (hookline)"]).toEqual({ command, args, env })
  const input = '{"jsonrpc":"2.0","id":1,"method":"initialize","params":{"protocolVersion":2}}\n'
  const bridge = machine.run(command, args, { input: null, cwd: "/", env })
  bridge.child.stdin.write(input)
  bridge.child.stdout.once("data", () => bridge.child.stdin.end())
  expect(JSON.parse((await bridge).stdout).result.protocolVersion).toBe(1)
})
