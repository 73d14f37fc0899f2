import { join } from "node:path"
import { expect, it } from "vitest"
import { useMachine } from "../support/use-machine.ts"
import { claude } from "./agents/claude.ts"
import { serveModel } from "./models/server.ts"
import { summaryOf } from "./summary.ts"

it("lists each call of the real Claude Code once, with its outcome", async () => {
  const machine = useMachine()
  machine.write("project/notes.txt", "alpha\n")
  const read = (name) => ({ name: "Read", input: { file_path: join(machine.project, name) } })
  const model = await serveModel(claude.api, {
    main: [
      { text: "I will look around first.", calls: [claude.shell("touch parallel"), read("notes.txt")] },
      { calls: [claude.shell("echo again >> twice")] },
      { calls: [claude.shell("echo again >> twice")] },
      { calls: [claude.shell("echo oops >&2; exit 3")] },
      { calls: [read("missing.txt")] },
      { calls: [{ name: "no_such_tool", input: { x: 1 } }] },
      { calls: [claude.subagent("side")] },
      { text: "All done." }
    ],
    side: [{ calls: [claude.shell("touch from-subagent")] }, { text: "Side task finished." }]
  })
  await machine.ok("init", "--source", "claude")

  expect(await claude.run(machine, { url: model.url, prompt: "Take the tour. [[script:main]]" })).toMatchObject({
    status: 0
  })

  expect([machine.read("project/twice"), machine.has("project/from-subagent")]).toEqual(["again\nagain\n", true])
  const calls = await machine.json("list")
  expect(summaryOf(calls)).toEqual([
    "Agent : ok",
    "Bash echo again >> twice: ok",
    "Bash echo again >> twice: ok",
    "Bash echo oops >&2; exit 3: failed",
    "Bash touch from-subagent: ok",
    "Bash touch parallel: ok",
    "Read : failed",
    "Read : ok",
    "no_such_tool : failed"
  ])
  expect(calls.map(({ tool }) => tool.id).sort()).toEqual(
    model.served.flatMap((reply) => reply.calls.map(({ id }) => id)).sort()
  )
  expect(calls.filter(({ subagent }) => subagent).map(({ tool }) => tool.command)).toEqual(["touch from-subagent"])
  expect(calls.find(({ tool }) => tool.exitCode).tool).toMatchObject({
    exitCode: 3,
    error: expect.stringContaining("oops")
  })
  expect(await machine.json("stats")).toMatchObject({ sessions: 1, prompts: 1, messages: 3, calls: 9, keptAside: 0 })
})

it("ends the calls that Claude Code refuses without a closing hook as denied", async () => {
  const machine = useMachine()
  machine.write("project/secret.txt", "hidden\n")
  const permissions = { deny: ["Bash(touch by-rule)", "Read(./secret.txt)"] }
  machine.write("home/.claude/settings.json", JSON.stringify({ permissions }))
  const refused = [
    claude.shell("touch by-rule"),
    claude.shell("touch unapproved"),
    claude.shell("node -e 0"),
    claude.write(join(machine.project, "unapproved"), "x"),
    { name: "Read", input: { file_path: join(machine.project, "secret.txt") } }
  ]
  const model = await serveModel(claude.api, { main: refused.map((call) => ({ calls: [call] })) })
  await machine.ok("init", "--source", "claude")

  await claude.run(machine, { url: model.url, prompt: "[[script:main]]", approve: false })

  expect([machine.has("project/by-rule"), machine.has("project/unapproved")]).toEqual([false, false])
  const calls = await machine.json("list")
  expect(calls.map(({ tool }) => (tool.outcome === "denied" ? "denied" : tool.error))).toEqual(
    refused.map(() => "denied")
  )
})
