import { expect, it } from "vitest"
import { timestampIn } from "../src/agent/messages.ts"
import { asked, makeProfile, sessionsOf, transcripts } from "./profile.ts"

it.each([
  ["Monday, Sep 14, 2026, 9:05 AM (UTC+2)", "2026-09-14T07:05Z"],
  ["Monday, Sep 14, 2026, 12:05 AM (UTC)", "2026-09-14T00:05Z"],
  ["Monday, September 14, 2026, 11:50\u202fPM (UTC-3:30)", "2026-09-15T03:20Z"]
])("reads %s", (text, time) => expect(timestampIn(`<timestamp>${text}</timestamp>`)).toBe(Date.parse(time)))

it("reads what a summary replaced, repeated messages, refusals and exit codes", async () => {
  const profile = await makeProfile()
  const id = (number) => Buffer.alloc(32, number)
  const list = (field, ...numbers) => Buffer.concat(numbers.flatMap((n) => [Buffer.from([field * 8 + 2, 32]), id(n)]))
  const shell = (toolCallId) => ({ type: "tool-call", toolCallId, toolName: "Shell", args: { command: "make" } })
  const result = (toolCallId, result) => ({ role: "tool", content: [{ type: "tool-result", toolCallId, result }] })
  const blobs = [
    Buffer.concat([list(1, 2, 6), list(13, 1)]),
    list(1, 2, 3, 4, 5),
    { role: "user", content: "<user_query>Again</user_query>" },
    { role: "assistant", content: [shell("a"), shell("b")] },
    result("a", "Rejected: not now"),
    result("b", "Exit code: 2\n\nno rule"),
    { role: "assistant", content: [shell("c")] }
  ]
  await profile.change(".cursor/acp-sessions/s/store.db", (database) => {
    database.exec("CREATE TABLE blobs (id TEXT PRIMARY KEY, data BLOB); CREATE TABLE meta (key TEXT, value TEXT)")
    const meta = Buffer.from(JSON.stringify({ latestRootBlobId: id(0).toString("hex") }))
    database.prepare("INSERT INTO meta VALUES ('0', ?)").all(meta.toString("hex"))
    for (const [number, blob] of blobs.entries()) {
      const data = blob instanceof Buffer ? blob : JSON.stringify(blob)
      database.prepare("INSERT INTO blobs VALUES (?, ?)").all(id(number).toString("hex"), data)
    }
  })
  const { texts, calls } = sessionsOf((await profile.read()).events).s
  expect(texts).toEqual(["Again", "Again"])
  expect(calls.map(({ open, tool }) => [tool.outcome, tool.exitCode, open])).toEqual([
    ["denied", undefined, undefined],
    ["failed", 2, undefined],
    ["unknown", undefined, true]
  ])
})

it("reads a prose transcript, unless there is one in JSON", async () => {
  const profile = await makeProfile()
  const prose = [
    "user:\n<user_query>\nRead it.\n</user_query>\n",
    "assistant:\nLooking.\n[Tool call] Read\n  path: /app/a.ts\n\n[Tool result] Read\n",
    "assistant:\nIt is empty.\n"
  ].join("\n")
  profile.write(`${transcripts}/old.txt`, prose)
  profile.write(`${transcripts}/both.txt`, prose)
  profile.write(`${transcripts}/both/both.jsonl`, asked("In JSON"))
  const { old, both } = sessionsOf((await profile.read()).events)
  expect([old.texts, both.texts]).toEqual([["Read it.", "Looking.", "It is empty."], ["In JSON"]])
  expect(old.calls.map(({ tool }) => [tool.name, tool.paths])).toEqual([["Read", ["/app/a.ts"]]])
})

it("prefers either database to a transcript, and dates a deleted chat by its header", async () => {
  const profile = await makeProfile("6-chunked-headers", "7-cli-store")
  const [editor, cli] = ["86467511-5e9b-4274-8535-957d63d4d293", "26349a20-a518-42af-8965-16fdfb9fcc7d"]
  const deleted = "8950a7dc-c90d-4e5f-89cb-80cd9b2c92c1"
  for (const id of [editor, cli, deleted]) profile.write(`${transcripts}/${id}/${id}.jsonl`, asked("From a transcript"))
  const { events } = await profile.read()
  expect(events.filter(({ text }) => text === "From a transcript")).toMatchObject([
    { session: deleted, time: new Date(1795006791000).toISOString(), timeInferred: true }
  ])
})
