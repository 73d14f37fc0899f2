import { openDatabase } from "@hookline/sqlite"
import { expect, it } from "vitest"
import { pathOfUri } from "../src/editor/workspaces.ts"
import { call, chat, globalFile, makeProfile, reply, sessionsOf, user } from "./profile.ts"

const readRows = async (rows) => {
  const profile = await makeProfile()
  await profile.put(rows)
  const result = await profile.read()
  return { ...result, sessions: sessionsOf(result.events) }
}

it.each([
  [{ status: "rejected" }, "denied"],
  [{ userDecision: "rejected", status: "error" }, "denied"],
  [{ additionalData: { status: "cancelled" }, result: '{"exitCode":130}' }, "cancelled"],
  [{ additionalData: { status: "error" } }, "failed"],
  [{ result: { exitCodeV2: 3 } }, "failed"],
  [{ result: '{"exitCodeV2":0}' }, "ok"],
  [{ result: "plain text" }, "ok"],
  [{ toolCallBinary: "not protobuf" }, "ok"],
  ...[
    [3, "failed"],
    [4, "denied"],
    [5, "failed"],
    [7, "denied"]
  ].map(([end, outcome]) => [
    { toolCallBinary: Buffer.from([0x0a, 4, 0x12, 2, Number(end) * 8 + 2, 0]).toString("base64") },
    outcome
  ])
])("takes a command with %j as %s", async (fields, outcome) => {
  const { sessions } = await readRows(chat("c", { a: call("run_terminal_cmd", { command: "make" }, fields) }))
  expect(sessions.c.calls.map(({ tool }) => tool.outcome)).toEqual([outcome])
})

it("names a call by its number, and closes one that a later prompt left running", async () => {
  const bubbles = {
    a: call(undefined, {}, { tool: 40, status: "loading" }),
    b: user("Next"),
    c: call("", {}, { tool: 99 })
  }
  const { calls } = (await readRows(chat("c", bubbles))).sessions.c
  expect(calls.map(({ open, tool }) => [tool.name, tool.kind, tool.outcome, open])).toEqual([
    ["read_file_v2", "read", "unknown", undefined],
    ["tool_99", "other", "ok", undefined]
  ])
})

it("follows chunks below the count, rich text, and the composer's own map", async () => {
  const paragraph = (text) => ({ type: "paragraph", content: [{ type: "text", text }] })
  const richText = JSON.stringify({ type: "doc", content: [paragraph("One"), paragraph("Two")] })
  const composer = {
    fullConversationHeadersOnly: [],
    headerLog: { chunkCount: 2 },
    conversationMap: { m: reply("Held") }
  }
  const { sessions, skipped } = await readRows({
    ...chat("c", { z: user("", { richText }), a: reply("Last"), old: reply("Rewound") }, composer),
    "composerConvHeaders:c:000001": [{ bubbleId: "a" }],
    "composerConvHeaders:c:000000": [{ bubbleId: "z" }, { bubbleId: "m" }],
    "composerConvHeaders:c:000002": [{ bubbleId: "old" }]
  })
  expect([sessions.c.texts, skipped]).toEqual([["One\nTwo", "Held", "Last"], []])
  expect(sessions.c.all.at(-1)).toMatchObject({ type: "other", text: "Rewound" })
})

it("holds a large text once", async () => {
  const text = "long ".repeat(2000)
  const bubbles = {
    a: reply(text),
    b: { type: 2, thinking: { text } },
    c: call("read_file_v2", { targetFile: "a" }, { result: JSON.stringify({ contents: text, totalLinesInFile: 1 }) }),
    d: call("write", { relativeWorkspacePath: "a" }, { rawArgs: JSON.stringify({ contents: text }) })
  }
  const { events } = await readRows(chat("c", bubbles))
  expect(events.slice(1).map((event) => JSON.stringify(event).split(text).length - 1)).toEqual([1, 1, 1, 1])
  expect(events[3]?.raw).toMatchObject({ toolFormerData: { result: { totalLinesInFile: 1 } } })
})

it.each([
  ["file:///c%3A/Users/dev/my%20app", "C:\\Users\\dev\\my app"],
  ["file://server/share/app", "\\\\server\\share\\app"],
  ["file:///home/dev/100%", "/home/dev/100%"],
  ["vscode-remote://wsl%2BUbuntu/home/dev/app", "/home/dev/app"],
  [{ path: "/srv/app", fsPath: "\\srv\\app", scheme: "vscode-remote" }, "/srv/app"],
  [undefined, undefined]
])("reads the folder %j as %s", (uri, path) => expect(pathOfUri(uri)).toBe(path))

it("finds a folder through a multi-root workspace, a repository or a prompt", async () => {
  const profile = await makeProfile()
  profile.write("all.code-workspace", '{ "folders": [{ "path": "api" }, { "path": "web" }] // two\n}')
  const workspace = `file://${profile.at("all.code-workspace")}`
  profile.write(".config/Cursor/User/workspaceStorage/w/workspace.json", { workspace })
  await profile.put({
    ...chat("a", { a: user("Hi") }, { workspaceIdentifier: { id: "w" } }),
    ...chat("b", { b: user("Hi") }, { trackedGitRepos: [{ repoPath: "/repo" }] }),
    ...chat("c", { c: user("Hi", { workspaceUris: ["file:///hinted"] }) })
  })
  const { a, b, c } = sessionsOf((await profile.read()).events)
  expect([a.cwd, b.cwd, c.cwd]).toEqual([profile.at("api"), "/repo", "/hinted"])
})

it("reads only the conversations that changed, and their latest rows win", async () => {
  const profile = await makeProfile()
  const running = call("run_terminal_cmd", { command: "make" }, { status: "loading" })
  await profile.put({
    ...chat("a", { u: user("Go"), r: reply("Wor"), t: running }),
    ...chat("b", { v: user("Other") })
  })
  const first = await profile.read()
  expect((await profile.read()).events).toEqual([])

  const failed = call("run_terminal_cmd", { command: "make" }, { result: '{"exitCode":2}' })
  await profile.put(chat("a", { u: user("Go on"), r: reply("Working"), t: failed }, { name: "Build" }))
  const second = await profile.read()
  expect(Object.keys(sessionsOf(second.events))).toEqual(["a"])
  const { a } = sessionsOf([...first.events, ...second.events])
  expect([a.title, a.texts, a.calls.map(({ tool }) => tool.exitCode)]).toEqual(["Build", ["Go on", "Working"], [2]])

  await profile.change(
    globalFile,
    `UPDATE cursorDiskKV SET value = '{"type":1,"text":"In place"}' WHERE key LIKE '%:v'`
  )
  expect(sessionsOf((await profile.read()).events)).toEqual({ b: expect.objectContaining({ texts: ["In place"] }) })
})

it("goes on after a kill without reading finished conversations again", async () => {
  const profile = await makeProfile()
  const bubbles = Object.fromEntries(Array.from({ length: 600 }, (_, place) => [`b${place}`, reply(`Reply ${place}`)]))
  await profile.put({ ...chat("a", bubbles), ...chat("b", bubbles), ...chat("c", bubbles) })
  const first = await profile.read({ batches: 1 })
  const rest = await profile.read()
  expect([first, rest].map(({ events }) => Object.keys(sessionsOf(events)))).toEqual([
    ["a", "b"],
    ["b", "c"]
  ])
  const sessions = Object.values(sessionsOf([...first.events, ...rest.events]))
  expect(sessions.map(({ messages }) => messages.length)).toEqual([600, 600, 600])
})

it("sees what is only in the log while Cursor is writing", async () => {
  const profile = await makeProfile()
  await profile.put(chat("a", { u: user("Old") }))
  const [before] = await profile.units()
  const cursor = await openDatabase(profile.at(globalFile))
  const insert = (text) => `INSERT INTO cursorDiskKV VALUES ('bubbleId:a:u', '${JSON.stringify(user(text))}');`
  cursor.exec(`${insert("Committed")} BEGIN IMMEDIATE; ${insert("Uncommitted")}`)
  expect((await profile.units())[0]?.revision).not.toBe(before?.revision)
  expect(sessionsOf((await profile.read()).events).a.texts).toEqual(["Committed"])
  cursor.exec("COMMIT")
  cursor.close()
})
