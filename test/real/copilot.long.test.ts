import { join } from "node:path"
import { expect, it } from "vitest"
import { useMachine } from "../support/use-machine.ts"
import { copilot } from "./agents/copilot.ts"
import { serveModel } from "./models/server.ts"

const tour = (machine) => {
  machine.write("project/notes.txt", "alpha\n")
  const view = (name) => ({ name: "view", input: { path: join(machine.project, name) } })
  return serveModel(copilot.api, {
    main: [
      { text: "I will look around first.", calls: [copilot.shell("touch parallel"), view("notes.txt")] },
      { calls: [copilot.shell("echo again >> twice")] },
      { calls: [copilot.shell("echo again >> twice")] },
      { calls: [copilot.shell("echo oops >&2; exit 3")] },
      { calls: [view("missing.txt"), copilot.write(join(machine.project, "new.txt"), "new\n")] },
      { calls: [{ name: "grep", input: { pattern: "alpha" } }] },
      { calls: [{ name: "no_such_tool", input: { x: 1 } }] },
      { calls: [copilot.subagent("side")] },
      { text: "All done." }
    ],
    side: [{ calls: [copilot.shell("touch from-subagent")] }, { text: "Side task finished." }]
  })
}

/** By kind, since the dialects name tools differently. */
const expectTourOnce = async (machine) => {
  expect([machine.read("project/twice"), machine.has("project/from-subagent")]).toEqual(["again\nagain\n", true])
  const calls = await machine.json("list")
  expect(calls.map(({ agent, tool }) => `${agent} ${tool.command ?? tool.kind}: ${tool.outcome}`).sort()).toEqual([
    "copilot echo again >> twice: ok",
    "copilot echo again >> twice: ok",
    "copilot echo oops >&2; exit 3: failed",
    "copilot edit: ok",
    "copilot other: failed",
    "copilot read: failed",
    "copilot read: ok",
    "copilot search: ok",
    "copilot subagent: ok",
    "copilot touch from-subagent: ok",
    "copilot touch parallel: ok"
  ])
  expect(calls.filter(({ subagent }) => subagent).map(({ tool }) => tool.command)).toEqual(["touch from-subagent"])
  expect(calls.find(({ tool }) => tool.exitCode).tool).toMatchObject({
    exitCode: 3,
    error: expect.stringContaining("oops")
  })
  expect(await machine.json("stats")).toMatchObject({ sessions: 1, prompts: 1, messages: 3, calls: 11, keptAside: 0 })
}

const takeTour = async (machine) => {
  const { url } = await tour(machine)
  expect(await copilot.run(machine, { url, prompt: "Take the tour. [[script:main]]" })).toMatchObject({ status: 0 })
}

const trust = (machine) =>
  machine.write("home/.copilot/config.json", JSON.stringify({ trustedFolders: [machine.project] }))

it("lists each call of the real Copilot CLI once, with its outcome", async () => {
  const machine = useMachine()
  await machine.ok("init", "--source", "copilot")
  await takeTour(machine)
  await expectTourOnce(machine)
})

it("attributes a repository's Claude Code hooks to Copilot when they are all it runs", async () => {
  const machine = useMachine()
  trust(machine)
  await machine.ok("init", "--source", "claude", "--project")
  await takeTour(machine)
  await expectTourOnce(machine)
})

it("counts once when Copilot runs the user's hooks, the repository's and Claude Code's", async () => {
  const machine = useMachine()
  trust(machine)
  await machine.ok("init", "--source", "copilot")
  await machine.ok("init", "--source", "copilot", "--source", "claude", "--project")
  await takeTour(machine)

  await expectTourOnce(machine)
  const events = (await machine.ok("export"))
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line))
  const copies = events.filter(
    ({ type, via, tool }) => type === "tool.requested" && via === "hook" && tool.command === "touch parallel"
  )
  expect(copies.map(({ merge }) => merge.channel).sort()).toEqual(["claude:project", "copilot:project", undefined])
})

it("learns from the history that Copilot refused a call without a closing hook", async () => {
  const machine = useMachine()
  const { url } = await serveModel(copilot.api, { main: [{ calls: [copilot.shell("touch unapproved")] }] })
  await machine.ok("init", "--source", "copilot")

  await copilot.run(machine, { url, prompt: "[[script:main]]", approve: false })

  expect(machine.has("project/unapproved")).toBe(false)
  expect((await machine.json("list")).map(({ tool, open }) => [tool.outcome, open])).toEqual([["denied", undefined]])
})

it("blocks no tool once hookline's home is deleted", async () => {
  const machine = useMachine()
  const { url } = await serveModel(copilot.api, { main: [{ calls: [copilot.shell("touch ran")] }] })
  await machine.ok("init", "--source", "copilot")
  await machine.run("rm", ["-r", machine.hooklineHome])

  await copilot.run(machine, { url, prompt: "[[script:main]]" })

  expect(machine.has("project/ran")).toBe(true)
})
