import * as Either from "effect/Either"
import * as Schema from "effect/Schema"
import { expect, it } from "vitest"
import { textReply, trailingExitCode } from "../src/adapter.ts"
import { defineTranslator, exitResult } from "../src/index.ts"
import { hookCommand } from "../src/install.ts"

it.each([
  ["acme", "user", "start", undefined],
  ["acme", "project", "start", "acme:project"],
  ["acme", "user", "legacy", "acme:user:old-file"],
  ["other", "user", "start", "other:user"]
])("gives an entry of %s's %s settings for %s the channel %s", (agent, scope, event, channel) => {
  const { translate } = defineTranslator({
    agent: "acme",
    neutral: "",
    schema: Schema.Struct({}),
    eventOf: () => "start",
    common: () => ({}),
    channel: ({ envelope }) => (envelope.event === "legacy" ? "old-file" : undefined),
    hooks: { start: { records: ["session.started"] } },
    render: () => textReply(""),
    example: () => ({ event: "start", payload: {} })
  })
  const envelope = { agent, scope, event, env: {}, receipt: "1", receivedAt: "2026-01-01T00:00:00Z", payload: {} }
  expect(Either.getOrThrow(translate(envelope)).map(({ merge }) => merge?.channel)).toEqual([channel])
})

it("has a PowerShell command that passes the exit code on, and one that never fails", () => {
  const hook = { agent: "acme", neutral: "", event: "stop", scope: "user" } as const
  const { powershell, powershellSafe } = hookCommand({ node: "C:\\n.exe", script: "C:\\o'k.cjs" }, hook)
  const start =
    "if ((Test-Path -LiteralPath 'C:\\n.exe') -and (Test-Path -LiteralPath 'C:\\o''k.cjs')) " +
    "{ Rename-Item Env:NODE_OPTIONS HOOKLINE_KEPT_NODE_OPTIONS -ErrorAction Ignore; " +
    "& 'C:\\n.exe' 'C:\\o''k.cjs' hook acme --event stop --managed-by=hookline"
  expect([powershell, powershellSafe]).toEqual([`${start}; exit $LASTEXITCODE }`, `${start}; exit 0 }`])
})

it("reads an exit code from the last line alone", () => {
  const texts = ["a\nExit: 3\r\n", "Exit: 3\nstill running", "Exit: 1\nExit: 0", `Exit: ${"9".repeat(99)}`, undefined]
  expect(texts.map((text) => trailingExitCode(text, /^Exit: (\d+)$/))).toEqual([3, undefined, 0, undefined, undefined])
})

it("claims no outcome without an exit code", () => {
  expect([0, 3, undefined].map((code) => exitResult(code, "text"))).toEqual([
    { outcome: "ok", exitCode: 0, output: "text" },
    { outcome: "failed", exitCode: 3, error: "text" },
    { outcome: "unknown", output: "text" }
  ])
})
