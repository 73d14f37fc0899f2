// The expected values are what Claude Code 2.1.358 does with the same matchers, calls and replies.
import { describeTool } from "@hookline/core"
import { toEvent } from "@hookline/core/adapter"
import { expect, it } from "vitest"
import { claudeCalls } from "../src/command-hooks/calls.ts"
import { matches } from "../src/command-hooks/matcher.ts"
import { decisionOf } from "../src/command-hooks/replies.ts"

const eventOf = (name, kind, input, more = {}) =>
  toEvent(
    { type: "tool.requested", cwd: "/p", tool: describeTool({ name, kind, input, cwd: "/p", ...more }) },
    { agent: "other", via: "hook", receivedAt: "2026-01-01T00:00:00Z", identity: "" }
  )

it.each([
  ["Read, Glob", "Glob", true],
  ["Edi.", "Edit", true],
  ["mcp__demo__.*", "mcp__demo__echo", true],
  ["Task", "Agent", true],
  ["bash", "Bash", false],
  ["Edi", "Edit", false],
  ["MultiEdit", "Edit", false],
  ["mcp__demo", "mcp__demo__echo", false],
  ["Bash(git *)", "Bash", false],
  ["(", "Bash", false]
])("compares the matcher %s with %s", (matcher, name, expected) => expect(matches(matcher, name)).toBe(expected))

const edit = { name: "Edit", input: { file_path: "/p/a", old_string: "x", new_string: "y" } }

it.each([
  [
    eventOf("create", "edit", { path: "a", file_text: "x" }),
    [{ name: "Write", input: { file_path: "/p/a", content: "x" } }]
  ],
  [eventOf("edit", "edit", { path: "a", old_str: "x", new_str: "y" }), [edit]],
  [eventOf("edit", "edit", { filePath: "a", oldString: "x", newString: "y" }), [edit]],
  [
    eventOf("apply_patch", "edit", "*** Begin Patch\n*** Update File: b\n*** Move to: a\n@@\n-x\n+y\n*** End Patch"),
    [{ name: "Edit", input: { file_path: "/p/b" } }, edit]
  ],
  [eventOf("view", "read", { path: "a" }), [{ name: "Read", input: { file_path: "/p/a" } }]],
  [eventOf("demo-get_one", "mcp", { id: 1 }), [{ name: "mcp__demo__get_one", input: { id: 1 } }]],
  [eventOf("mcp_my_db_query", "mcp", {}, { server: "my_db" }), [{ name: "mcp__my_db__query" }]]
])("gives call %# in Claude Code's terms", (event, calls) => expect(claudeCalls(event)).toMatchObject(calls))

const specific = (fields) => JSON.stringify({ hookSpecificOutput: fields })

it.each([
  ["PreToolUse", 2, specific({ permissionDecision: "allow" }), { action: "deny", reason: "Err" }],
  [
    "PreToolUse",
    1,
    specific({ permissionDecision: "deny", permissionDecisionReason: "No" }),
    { action: "deny", reason: "No" }
  ],
  ["PreToolUse", 0, '{"decision":"block","reason":"Old"}', { action: "deny", reason: "Old" }],
  ["PreToolUse", 0, '{"decision":"deny"}', {}],
  ["PreToolUse", 1, "", {}],
  ["PreToolUse", 0, 'Log\n{"decision":"block"}', {}],
  [
    "PreToolUse",
    0,
    specific({ updatedInput: { file_path: "/p/a", content: "z" } }),
    { input: { path: "a", file_text: "z" } }
  ],
  ["PostToolUse", 2, "Out", { context: "Err" }],
  ["PostToolUse", 0, '{"additionalContext":"Lost"}', {}],
  ["SessionStart", 0, "Out", { context: "Out" }],
  ["SessionStart", 2, "Out", {}],
  ["Stop", 2, '{"decision":"block","reason":"More"}', { keepWorking: "More" }],
  ["Stop", 0, '{"systemMessage":"Hello"}', { notice: "Hello" }]
])("reads %s with exit %i and %j", (event, exitCode, stdout, decision) => {
  const call = eventOf("create", "edit", { path: "a", file_text: "x" })
  expect(decisionOf({ event }, { exitCode, stdout, stderr: "Err\n" }, call)).toEqual({ action: "pass", ...decision })
})
