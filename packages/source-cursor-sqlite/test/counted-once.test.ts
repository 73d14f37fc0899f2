import { translator } from "@hookline/source-cursor"
import { Store } from "@hookline/store"
import { envelopeOf, eventsOf, propertyRuns, tally } from "@hookline/testkit"
import * as Effect from "effect/Effect"
import * as FastCheck from "effect/FastCheck"
import { expect, it } from "vitest"
import { asked, call, chat, createdAt, line, makeProfile, reply, sessionsOf, transcripts, user } from "./profile.ts"

const mcp = { tools: [{ name: "find", serverName: "tracker", parameters: '{"q":"x"}' }] }

/** Each call as the database, a hook and a transcript name it. */
const calls = [
  [call("run_terminal_command_v2", { command: "make" }), "Shell", { command: "make", cwd: "" }, "Shell"],
  [call("run_terminal_command_v2", { command: "make" }), "Shell", { command: "make", cwd: "" }, "Shell"],
  [call("read_file_v2", { targetFile: "a.ts" }), "Read", { file_path: "/app/a.ts" }, "Read"],
  [call("edit_file_v2", { relativeWorkspacePath: "a.ts" }), "Write", { file_path: "/app/a.ts" }, "StrReplace"],
  [call("ripgrep_raw_search", { pattern: "rate", path: "/app" }), "Grep", { pattern: "rate" }, "Grep"],
  [call("task_v2", { prompt: "Look" }), "Task", { prompt: "Look", subagent_type: "explore" }, "Task"],
  [call("web_fetch", { url: "https://example.com" }), "WebFetch", { url: "https://example.com" }, "WebFetch"],
  [call("mcp-tracker-find", mcp), "MCP:find", { q: "x" }, "CallMcpTool"]
] as const

it("counts a session once through hooks, its transcript and the database, in any order", async () => {
  const payloads = [
    { hook_event_name: "sessionStart" },
    { hook_event_name: "beforeSubmitPrompt", prompt: "Build it" },
    ...calls.flatMap(([, tool_name, tool_input], place) =>
      ["preToolUse", "postToolUse"].map((name) => ({
        hook_event_name: name,
        tool_name,
        tool_input,
        tool_use_id: `h${place}`
      }))
    ),
    { hook_event_name: "afterAgentResponse", text: "Built." }
  ].map((payload) => ({ conversation_id: "c", generation_id: "g", workspace_roots: ["/app"], ...payload }))
  const hooks = eventsOf(translator, ...payloads.map((payload, nth) => envelopeOf("cursor", payload, {}, nth)))

  const profile = await makeProfile()
  const uses = calls.map(([, , input, name]) => ({
    type: "tool_use",
    name,
    input: name === "CallMcpTool" ? { server: "tracker", toolName: "find", arguments: input } : input
  }))
  profile.write(
    `${transcripts}/c.jsonl`,
    asked("Build it") + line("assistant", ...uses, { type: "text", text: "Built." })
  )
  const transcript = (await profile.read()).events
  const bubbles = Object.fromEntries(calls.map(([bubble], place) => [`t${place}`, bubble]))
  const workspaceIdentifier = { uri: { path: "/app" } }
  await profile.put(chat("c", { u: user("Build it"), ...bubbles, r: reply("Built.") }, { workspaceIdentifier }))
  const database = (await profile.read()).events

  const routes = FastCheck.shuffledSubarray([hooks, transcript, database, transcript, database], { minLength: 1 })
  const property = FastCheck.property(routes, (chosen) => {
    expect(tally(chosen.flat())).toMatchObject({ calls: { length: calls.length }, prompts: 1, messages: 1 })
  })
  FastCheck.assert(property, propertyRuns)
  const merged = sessionsOf([...hooks, ...transcript, ...database]).c
  expect(merged.calls.map(({ via, tool }) => `${via.toSorted()} ${tool.outcome}`)).toEqual(
    calls.map(() => "history,hook ok")
  )
  expect(merged.all.filter(({ type }) => type === "session.started")).toHaveLength(1)
})

it("counts what a fork copied in the older conversation, and an edited prompt in both", async () => {
  const profile = await makeProfile()
  const copied = { u: user("Go"), t: call("read_file", {}), r: reply("Done", { tokenCount: { outputTokens: 7 } }) }
  await profile.put({
    ...chat("a-fork", { ...copied, v: user("Now left"), s: reply("Left") }, { createdAt: createdAt + 1000 }),
    ...chat("original", { ...copied, v: user("Now right") })
  })
  const { events } = await profile.read()
  const sessions = await Effect.flatMap(Store, (store) => Effect.zipRight(store.append(events), store.sessions())).pipe(
    Effect.provide(Store.layerSqlite(":memory:")),
    Effect.runPromise
  )
  expect(Object.fromEntries(sessions.map((each) => [each.session, each]))).toMatchObject({
    original: { prompts: 2, messages: 1, calls: 1, usage: { output: 7 } },
    "a-fork": { prompts: 1, messages: 1, calls: 0, usage: { output: 0 } }
  })
})
