import { dirname } from "node:path"
import { expect, it } from "vitest"
import { useMachine } from "../support/use-machine.ts"
import * as claude from "./agents/claude.ts"
import * as codex from "./agents/codex.ts"
import { settled as agents } from "./agents/settled.ts"
import { serveModel } from "./models/server.ts"
import { programPath } from "./programs.js"
import { inTerminal } from "./screen.ts"

const resume = (machine, agent: string, url: string, ...args: Array<string>) =>
  inTerminal(machine, ["resume", ...args], {
    ...agents[agent].settle(url, machine),
    PATH: `${dirname(programPath(agent))}:${machine.env.PATH}`
  })

/** One headless turn, and its session's id. */
const work = async (machine, agent: string, steps) => {
  const { driver } = agents[agent]
  const { url } = await serveModel(driver.api, { main: steps })
  const prompt = "Make the greeting friendlier. [[script:main]]"
  expect(await driver.run(machine, { url, prompt })).toMatchObject({ status: 0 })
  await machine.ok("backfill", "--source", agent)
  return (await machine.json("sessions"))[0].session
}

it.each(Object.keys(agents))("goes on with a session on the screen of the real %s", async (agent) => {
  const machine = useMachine()
  const session = await work(machine, agent, [{ text: "Marmalade" }])
  // This model has seen nothing of the first turn.
  const model = await serveModel(agents[agent].driver.api, {})

  const screen = await resume(machine, agent, model.url, session.slice(0, 12))
  await screen.shows("Marmalade")
  await screen.send("Proceed", () => model.wasTold("Proceed"))

  expect(["Make the greeting friendlier", "Marmalade", machine.project].filter(model.wasTold)).toHaveLength(3)
})

it("hands the work of the real Claude Code to the real Codex", async () => {
  const machine = useMachine()
  const { shell, write } = claude.claude
  const session = await work(machine, "claude", [
    { calls: [write(`${machine.project}/greeting.txt`, "hello\n")] },
    { calls: [shell("echo no such locale >&2; exit 3")] },
    { text: "The greeting's written, but the check fails." }
  ])
  const model = await serveModel(codex.codex.api, {})

  const screen = await resume(machine, "codex", model.url, session, "--in", "codex")
  await screen.waitFor(() => model.served.length > 0, "the brief to reach the model")

  const told = [
    "not an instruction to you",
    "> Make the greeting friendlier.",
    "> - greeting.txt +1 −0",
    "failed: echo no such locale >&2; exit 3",
    "> The greeting's written, but the check fails.",
    "That is the end of the record."
  ]
  expect(told.filter((text) => !model.wasTold(text))).toEqual([])
})
