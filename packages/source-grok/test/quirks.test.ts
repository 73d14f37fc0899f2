import { readFileSync } from "node:fs"
import { join } from "node:path"
import { fileURLToPath } from "node:url"
import {
  envelopeOf,
  eventsOf,
  expectDamageReported,
  historyOf,
  readOutput,
  sandboxWith,
  tally,
  usageIn
} from "@hookline/testkit"
import { expect, it } from "vitest"
import { installer, source, translator } from "../src/index.ts"

const fixture = (name: string) => new URL(`fixtures/${name}`, import.meta.url)
const request = JSON.parse(readFileSync(fixture("hooks/PreToolUse.json"), "utf8"))

it("reads its headless output, which names the session last", () => {
  const { events, problems } = readOutput(source, fixture("output.jsonl"))
  expect([problems, tally(events)]).toEqual([[], { calls: ["run_terminal_command ok"], prompts: 0, messages: 1 }])
  expect(usageIn(events)).toMatchObject({ input: 247, output: 87, cacheRead: 2000 })
  expect(events.filter(({ session }) => !session)).toEqual([])
})

it("keeps a run that names no session aside, unless it is told the session", () => {
  const start = readFileSync(fixture("output.jsonl"), "utf8").trim().split("\n").slice(0, -1).join("\n")
  expect(readOutput(source, start)).toEqual({ events: [], problems: [expect.stringContaining("--session")] })
  expect(tally(readOutput(source, start, { session: "s" }).events).calls).toHaveLength(1)
})

it("reports damage in its history", () =>
  expectDamageReported(source.history, fileURLToPath(fixture("sessions/tour/history/updates.jsonl"))))

it("joins a text's chunks, and takes a cost from its ticks", async () => {
  const text = (text: string) => ({ sessionUpdate: "agent_message_chunk", content: { type: "text", text } })
  const usage = { modelUsage: { m1: { inputTokens: 5, outputTokens: 1, costUsdTicks: 2.5e9 } } }
  const updates = [text("One "), text("text."), { sessionUpdate: "turn_completed", stop_reason: "end_turn", usage }]
  const lines = updates.map((update) => ({ timestamp: 1, params: { sessionId: "s", update } }))
  const events = await historyOf(source.history, "updates.jsonl", lines)
  expect([tally(events).messages, usageIn(events).costUsd]).toEqual([1, 0.25])
})

it("claims its payloads in Claude Code's settings, and none of Claude Code's own", () => {
  const { hookEventName: _, workspaceRoot: __, ...claudes } = request
  const claimed = [request, claudes].map((payload) =>
    translator.claims(envelopeOf("claude", payload, { env: { GROK_HOOK_EVENT: "x" } }))
  )
  expect(claimed).toEqual([true, false])
})

it("asks only where Grok Build would", () => {
  const applied = (permissionMode: string) =>
    translator.reply(envelopeOf("grok", { ...request, permissionMode, permission_mode: permissionMode }), {
      action: "ask"
    }).applied.action
  expect(["default", "bypassPermissions", "novel"].map(applied)).toEqual(["ask", "deny", "deny"])
})

it("finds the file in a call that was cut short, and calls a cut command opaque", () => {
  const cut = (tool_name: string, start: string) =>
    envelopeOf("grok", { ...request, tool_name, tool_input: `${start} [truncated]`, toolInputTruncated: true })
  const [write, shell] = [
    cut("write", '{"file_path":"/a","content":"x\\'),
    cut("run_terminal_command", '{"command":"ls')
  ]
  expect(eventsOf(translator, write, shell)).toMatchObject([{ tool: { paths: ["/a"] } }, { tool: { command: "ls" } }])
  expect([write, shell].map((envelope) => Boolean(translator.opaqueOf(envelope)))).toEqual([false, true])
})

it("borrows the user's hooks for Claude Code unless that is switched off, and needs trust for a project's", async () => {
  const { run, home, project } = sandboxWith({})
  expect(await run(installer.borrowedFiles(project))).toEqual(
    ["settings.json", "settings.local.json"].map((name) => join(home, ".claude", name))
  )
  expect(await run(installer.check({ scope: "project", project }))).toMatchObject([
    { message: expect.stringContaining("does not trust") }
  ])
  const off = sandboxWith({ "home/.grok/config.toml": "[compat.claude]\nhooks = false\n" })
  expect(await off.run(installer.borrowedFiles(off.project))).toEqual([])
})

it("borrows no hooks when a variable switches that off", async () => {
  const { run, project } = sandboxWith({}, { env: { GROK_CLAUDE_HOOKS_ENABLED: "false" } })
  expect(await run(installer.borrowedFiles(project))).toEqual([])
})

it.each([
  ["hashline_read", { target_file: "/a" }, "read"],
  ["hashline_edit", { file_path: "/a", edits: [] }, "edit"],
  ["hashline_grep", { pattern: "x", path: "/a" }, "search"],
  ["apply_patch", { patch: "*** Begin Patch\n*** Delete File: /a\n*** End Patch" }, "edit"]
])("knows %s, from one of its other sets of tools", (tool_name, tool_input, kind) => {
  const events = eventsOf(translator, envelopeOf("grok", { ...request, tool_name, tool_input }))
  expect(events).toMatchObject([{ tool: { kind, paths: ["/a"] } }])
})
