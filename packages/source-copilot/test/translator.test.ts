import { fileURLToPath } from "node:url"
import { conversationOf, deriveSession } from "@hookline/core"
import { describeCall } from "@hookline/core/derive"
import { parseJson } from "@hookline/core/support"
import { envelopeOf, eventsOf, hookFixtures, sessionFixtures, tally } from "@hookline/testkit"
import * as Either from "effect/Either"
import { describe, expect, it } from "vitest"
import { translator } from "../src/index.ts"

const folder = fileURLToPath(new URL("fixtures", import.meta.url))
const fixtures = hookFixtures(folder, "copilot")
const sample = (name) => fixtures.find((fixture) => fixture.name === name).envelope
const session = (name) => sessionFixtures(folder, "copilot").find((fixture) => fixture.name === name).envelopes
const hook = (event, fields, nth = 0) =>
  envelopeOf("copilot", { sessionId: "s", cwd: "/home/dev/shop", ...fields }, { event }, nth)
const toolOf = (toolName, toolArgs, fields = {}) =>
  eventsOf(translator, hook("preToolUse", { toolName, toolArgs, ...fields }))[0].tool
const callsOf = (...envelopes) => deriveSession(eventsOf(translator, ...envelopes)).calls.map(describeCall)

describe("tools", () => {
  const patch = "*** Begin Patch\n*** Update File: a.ts\n*** Move to: b.ts\n*** Delete File: /c.ts\n*** End Patch\n"

  it.each([
    ["bare patch text", patch],
    ["an object", { input: patch }],
    ["JSON text", JSON.stringify({ input: patch })]
  ])("finds the paths in a patch given as %s", (_, input) => {
    expect(toolOf("apply_patch", input).paths).toEqual(["/home/dev/shop/a.ts", "/home/dev/shop/b.ts", "/c.ts"])
  })

  it("reads a command with raw newlines in its JSON text", () => {
    const payload = Either.getOrThrow(parseJson('{"toolName":"bash","toolArgs":"{\\"command\\":\\"a\nb\\"}"}'))
    expect(toolOf(payload.toolName, payload.toolArgs).command).toBe("a\nb")
  })

  it.each([
    ["powershell", "/home/dev/shop", "powershell"],
    ["Bash", "c:\\work", "powershell"],
    ["run_in_terminal", "C:\\work", "powershell"],
    ["bash", "C:\\work", undefined],
    ["Bash", "/home/dev/shop", undefined]
  ])("takes %s in %s for a shell that speaks %s", (name, cwd, shell) => {
    const tool = toolOf(name, { command: "dir" }, { cwd })
    expect([tool.kind, tool.command, tool.shell]).toEqual(["shell", "dir", shell])
  })

  it.each([
    ["github-mcp-server-search_code", "github-mcp-server"],
    ["docs-resolve-library-id", undefined],
    ["demo/echo", "demo"],
    ["mcp_demo_echo", undefined]
  ])("takes %s for an MCP call to %s", (name, server) => {
    expect([toolOf(name, {}).kind, toolOf(name, {}).server]).toEqual(["mcp", server])
  })

  it("tells a view from an edit by one tool, and finds every file of a multiple edit", () => {
    expect(toolOf("str_replace_editor", { command: "view", path: "a" }).kind).toBe("read")
    const replacements = [{ filePath: "/a" }, { filePath: "/b" }]
    expect(toolOf("multi_replace_string_in_file", { replacements }).paths).toEqual(["/a", "/b"])
  })

  it.each([
    ["bash", "success", "<command started in background with shellId: 0>", "unknown"],
    ["bash", "success", "<shellId: 7 completed with exit code 1>\n<shellId: 0 completed with exit code 0>", "ok"],
    ["powershell", "success", "no\r\n<shellId: 0 completed with exit code -1>\r\n", "failed"],
    ["view", "success", "<shellId: 0 completed with exit code 1>", "ok"],
    ["view", "failure", "No", "failed"],
    ["bash", "denied", "No", "denied"]
  ])("reads %s's %s with %j as %s", (toolName, resultType, textResultForLlm, outcome) => {
    const [{ tool }] = callsOf(hook("postToolUse", { toolName, toolResult: { resultType, textResultForLlm } }))
    expect(tool.outcome).toBe(outcome)
  })
})

describe("counting once", () => {
  it("gives a result to the edit with its arguments, and closes a denied one when the turn ends", () => {
    const edit = (new_str) => ({ toolName: "edit", toolArgs: { path: "a", old_str: "x", new_str } })
    const open = [
      hook("preToolUse", edit("denied"), 0),
      hook("preToolUse", edit("done"), 1),
      hook("postToolUse", edit("done"), 2)
    ]
    const summary = ({ tool, open }) => [tool.input.new_str, tool.outcome, open]
    expect(callsOf(...open).map(summary)).toEqual([
      ["denied", "unknown", true],
      ["done", "ok", undefined]
    ])
    for (const end of ["agentStop", "sessionEnd"]) {
      expect(callsOf(...open, hook(end, {}, 3)).map(summary)[0]).toEqual(["denied", "unknown", undefined])
    }
  })

  it.each([
    ["bash", "Bash"],
    ["view", "Read"],
    ["create", "Write"],
    ["task", "Agent"],
    ["rg", "Grep"],
    ["web_fetch", "WebFetch"],
    ["ask_user", "AskUserQuestion"],
    ["update_todo", "TodoWrite"]
  ])("pairs %s with the %s that Claude Code's hooks are told of", (toolName, tool_name) => {
    const input = { command: "ls", path: "a" }
    const copy = envelopeOf("claude", { hook_event_name: "PreToolUse", session_id: "s", tool_name, tool_input: input })
    expect(callsOf(copy, hook("preToolUse", { toolName, toolArgs: input }, 1)).map(({ tool }) => tool.name)).toEqual([
      toolName
    ])
  })

  it("completes an MCP call with the id and server of its second hook", () => {
    const calls = callsOf(
      hook("preToolUse", { toolName: "my-docs-look-up", toolArgs: { q: 1 } }),
      hook(
        "preMcpToolCall",
        { toolCallId: "call_1", serverName: "my-docs", toolName: "look-up", arguments: { q: 1 } },
        1
      )
    )
    expect(calls).toMatchObject([{ tool: { id: "call_1", server: "my-docs" } }])
  })

  it("shows a session's end once however often it repeats, and takes the last for its time", () => {
    const derived = deriveSession(eventsOf(translator, ...session("two-turns")))
    const types = conversationOf(derived).map(({ type }) => type)
    expect(types.slice(-2)).toEqual(["turn.ended", "session.ended"])
    expect(derived.endedAt).toBe(new Date(session("two-turns").at(-1).payload.timestamp).toISOString())
  })

  it("ends no turn at a model error, which may be retried, but when the session ends with one", () => {
    const events = eventsOf(translator, sample("errorOccurred"), hook("sessionEnd", { reason: "error" }))
    expect(events.map(({ type, status }) => [type, status])).toEqual([
      ["other", undefined],
      ["session.ended", "failed"],
      ["turn.ended", "failed"]
    ])
  })

  it("files a subagent's subagent under its parent, and links that to the root", () => {
    const nested = { agentId: "grandchild", parentAgentId: "child" }
    const transcriptPath = "C:\\Users\\dev\\.copilot\\session-state\\root\\events.jsonl"
    const events = eventsOf(
      translator,
      hook("subagentStart", { ...nested, sessionId: "seen-nowhere-else", transcriptPath }),
      hook("preToolUse", { ...nested, sessionId: "grandchild", toolName: "bash" })
    )
    expect(events).toMatchObject([
      { session: "child", parentSession: "root" },
      { session: "child", subagent: "grandchild" }
    ])
  })

  it("reads payloads that were piped in without their events", () => {
    const unnamed = session("tour").map((envelope) => ({ ...envelope, event: undefined }))
    const typesOf = (envelopes) => eventsOf(translator, ...envelopes).map(({ type }) => type)
    expect(typesOf(unnamed)).toEqual(typesOf(session("tour")))
    expect(tally(eventsOf(translator, ...unnamed)).calls).toHaveLength(11)
  })
})

describe("claims", () => {
  const claims = (agent, payload, env = {}) => translator.claims(envelopeOf(agent, payload, { env }))

  it.each(fixtures)("claims $name through Claude Code's settings or none, and through no other", ({ envelope }) => {
    expect(["claude", "", "gemini", "codex"].map((agent) => claims(agent, envelope.payload))).toEqual([
      true,
      true,
      false,
      false
    ])
  })

  it("leaves alone a Claude Code that was started from its shell, and another agent with a timestamp", () => {
    const common = { session_id: "s", transcript_path: "", cwd: "/home/dev/shop" }
    expect(
      claims(
        "claude",
        { ...common, hook_event_name: "PreToolUse" },
        { COPILOT_CLI: "1", COPILOT_PROJECT_DIR: "/home/dev/shop" }
      )
    ).toBe(false)
    for (const hook_event_name of ["BeforeTool", "SessionStart", "SessionEnd", "Notification"]) {
      expect(claims("", { ...common, hook_event_name, timestamp: "2026-01-01T00:00:00Z" })).toBe(false)
    }
  })
})

describe("replies", () => {
  it("does not make a subagent go on with the main agent's work", () => {
    expect(
      translator.reply(sample("agentStop.inside-subagent"), { action: "pass", keepWorking: "Go" }).reply.stdout
    ).toBe("{}")
  })

  it.each(["preToolUse.shell", "pascal-PreToolUse.shell", "vscode-PreToolUse"])(
    "rewrites %s in its own dialect",
    (name) => {
      const [{ tool }] = eventsOf(translator, translator.withInput(sample(name), { command: "true" }))
      expect(tool.command).toBe("true")
    }
  )
})
