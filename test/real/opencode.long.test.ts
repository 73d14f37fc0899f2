import { join } from "node:path"
import { fileURLToPath } from "node:url"
import { expect, it } from "vitest"
import { useMachine } from "../support/use-machine.ts"
import { opencode } from "./agents/opencode.ts"
import { serveModel } from "./models/server.ts"
import { summaryOf } from "./summary.ts"

it("lists each call of the real OpenCode once, with its outcome and all of its tokens", async () => {
  const machine = useMachine()
  machine.write("project/notes.txt", "alpha\n")
  const command = [process.execPath, fileURLToPath(new URL("mcp-server.js", import.meta.url))]
  machine.write("project/opencode.json", JSON.stringify({ mcp: { "my.notes": { type: "local", command } } }))
  const read = (name) => ({ name: "read", input: { filePath: join(machine.project, name) } })
  const model = await serveModel(opencode.api, {
    main: [
      { text: "I will look around first.", calls: [opencode.shell("touch parallel"), read("notes.txt")] },
      { calls: [opencode.shell("echo again >> twice")] },
      { calls: [opencode.shell("echo again >> twice")] },
      { calls: [opencode.shell("echo oops >&2; exit 3")] },
      { calls: [read("missing.txt")] },
      { calls: [opencode.write("greeting.txt", "hello\n")] },
      { calls: [{ name: "no_such_tool", input: { x: 1 } }] },
      { calls: ["my_notes_echo", "my_notes_fail"].map((name) => ({ name, input: { text: "ping" } })) },
      { calls: [opencode.subagent("side")] },
      { text: "All done." }
    ],
    side: [{ calls: [opencode.shell("touch from-subagent")] }, { text: "Side task finished." }]
  })
  await machine.ok("init", "--source", "opencode")

  const run = await opencode.run(machine, { url: model.url, prompt: "Take the tour. [[script:main]]" })

  expect(run).toMatchObject({ status: 0, stderr: expect.not.stringContaining("hookline") })
  const made = ["twice", "greeting.txt", "from-subagent"].map((name) => machine.read(`project/${name}`))
  expect(made).toEqual(["again\nagain\n", "hello\n", ""])
  const calls = await machine.json("list")
  expect(summaryOf(calls)).toEqual([
    "bash echo again >> twice: ok",
    "bash echo again >> twice: ok",
    "bash echo oops >&2; exit 3: failed",
    "bash touch from-subagent: ok",
    "bash touch parallel: ok",
    "my_notes_echo : ok",
    "my_notes_fail : failed",
    "no_such_tool : failed",
    "read : failed",
    "read : ok",
    "task : ok",
    "write : ok"
  ])
  expect(calls.map(({ tool }) => tool.id).sort()).toEqual(
    model.served.flatMap((reply) => reply.calls.map(({ id }) => id)).sort()
  )
  expect(calls.filter(({ tool }) => tool.kind === "mcp").map(({ tool }) => tool.server)).toEqual([
    "my.notes",
    "my.notes"
  ])
  const sessionOf = (command) => calls.find(({ tool }) => tool.command === command).session
  const child = await machine.json("show", sessionOf("touch from-subagent"))
  expect(child.parentSession).toBe(sessionOf("touch parallel"))
  const { events } = await machine.json("show", child.parentSession)
  expect(events.at(-1), "the last event before OpenCode exits").toMatchObject({ type: "turn.ended", status: "ok" })
  const served = (kind) => model.served.reduce((sum, { usage }) => sum + usage[kind], 0)
  const usage = { input: served("input"), output: served("output"), cacheRead: served("cacheRead") }
  expect(await machine.json("stats")).toMatchObject({ sessions: 2, prompts: 2, messages: 3, usage, keptAside: 0 })
})

it("ends a call whose permission OpenCode refuses as denied", async () => {
  const machine = useMachine()
  const model = await serveModel(opencode.api, { main: [{ calls: [opencode.shell("touch unapproved")] }] })
  await machine.ok("init", "--source", "opencode", "--project")

  await opencode.run(machine, { url: model.url, prompt: "[[script:main]]", approve: false })

  expect(machine.has("project/unapproved")).toBe(false)
  expect(summaryOf(await machine.json("list"))).toEqual(["bash touch unapproved: denied"])
})
