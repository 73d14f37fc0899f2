import { mkdirSync, symlinkSync } from "node:fs"
import { join } from "node:path"
import { expect, it } from "vitest"
import { useMachine } from "../support/use-machine.ts"
import { gemini } from "./agents/gemini.ts"
import { serveModel } from "./models/server.ts"
import { summaryOf } from "./summary.ts"

it("lists each call of the real Gemini CLI once, with its outcome", async () => {
  const machine = useMachine()
  machine.write("project/notes.txt", "alpha\n")
  const read = (file_path) => ({ name: "read_file", input: { file_path } })
  const replace = { file_path: "notes.txt", old_string: "alpha", new_string: "beta", instruction: "Change the word" }
  const model = await serveModel(gemini.api, {
    main: [
      { text: "I will look around first.", calls: [gemini.shell("touch parallel"), read("notes.txt")] },
      { calls: [gemini.shell("echo again >> twice")] },
      { calls: [gemini.shell("echo again >> twice")] },
      { calls: [gemini.shell("echo oops >&2; exit 3")] },
      { calls: [read("missing.txt")] },
      { calls: [gemini.write("greeting.txt", "hello\n")] },
      { calls: [{ name: "replace", input: replace }] },
      { calls: [{ name: "grep_search", input: { pattern: "beta" } }] },
      { calls: [gemini.subagent("side")] },
      { text: "All done." }
    ],
    side: [{ calls: [gemini.shell("touch from-subagent")] }, { text: "Side task finished." }]
  })
  await machine.ok("init", "--source", "gemini")

  expect(await gemini.run(machine, { url: model.url, prompt: "Take the tour. [[script:main]]" })).toMatchObject({
    status: 0
  })

  const made = ["twice", "greeting.txt", "notes.txt", "from-subagent"].map((name) => machine.read(`project/${name}`))
  expect(made).toEqual(["again\nagain\n", "hello\n", "beta\n", ""])
  const calls = await machine.json("list")
  expect(summaryOf(calls)).toEqual([
    "complete_task : ok",
    "grep_search : ok",
    "invoke_agent : ok",
    "read_file : failed",
    "read_file : ok",
    "replace : ok",
    "run_shell_command echo again >> twice: ok",
    "run_shell_command echo again >> twice: ok",
    "run_shell_command echo oops >&2; exit 3: failed",
    "run_shell_command touch from-subagent: ok",
    "run_shell_command touch parallel: ok",
    "write_file : ok"
  ])
  expect(calls.find(({ tool }) => tool.exitCode).tool).toMatchObject({ exitCode: 3, error: "oops" })
  expect(calls.find(({ tool }) => tool.name === "replace").tool.paths).toEqual([join(machine.project, "notes.txt")])
  expect(await machine.json("stats")).toMatchObject({ sessions: 1, prompts: 1, messages: 3, calls: 12, keptAside: 0 })
})

it("counts once when Gemini CLI runs both the user's hooks and the project's", async () => {
  const machine = useMachine()
  // Gemini CLI would paste this into the project's command, where the quote breaks it.
  machine.env.HOOKLINE_HOME = join(machine.root, "it's")
  symlinkSync(machine.hooklineHome, machine.env.HOOKLINE_HOME)
  mkdirSync(machine.hooklineHome)
  const again = { calls: [gemini.shell("echo again >> twice")] }
  const model = await serveModel(gemini.api, { main: [again, again] })
  await machine.ok("init", "--source", "gemini")
  await machine.ok("init", "--source", "gemini", "--project")

  await gemini.run(machine, { url: model.url, prompt: "[[script:main]]" })

  expect(machine.read("project/twice")).toBe("again\nagain\n")
  const events = await machine.json("export")
  expect(events.filter(({ type, via }) => type === "tool.finished" && via === "hook")).toHaveLength(4)
  expect(await machine.json("stats")).toMatchObject({ sessions: 1, prompts: 1, messages: 1, calls: 2 })
})
