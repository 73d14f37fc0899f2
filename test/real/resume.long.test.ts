import { dirname } from "node:path"
import { expect, it } from "vitest"
import { useMachine } from "../support/use-machine.ts"
import * as claude from "./agents/claude.ts"
import * as codex from "./agents/codex.ts"
import * as copilot from "./agents/copilot.ts"
import * as gemini from "./agents/gemini.ts"
import * as opencode from "./agents/opencode.ts"
import { serveModel } from "./models/server.ts"
import { programPath } from "./programs.js"
import { inTerminal } from "./screen.ts"

/** Each agent as a person has it who has been through its first start, and trusts the project. */
const agents = {
  claude: {
    driver: claude.claude,
    settle: (url, machine) => {
      const projects = { [machine.project]: { hasTrustDialogAccepted: true } }
      const state = { hasCompletedOnboarding: true, customApiKeyResponses: { approved: ["made-up"] }, projects }
      machine.write("home/.claude.json", JSON.stringify(state))
      return claude.environment(url)
    }
  },
  codex: {
    driver: { ...codex.codex, run: codex.exec },
    settle: (url, machine) => {
      const [env, path] = [codex.environment(url, machine), "home/.codex/config.toml"]
      const answered = `[projects."${machine.project}"]\ntrust_level="trusted"\n[notice.model_migrations]\n"gpt-5.5"="gpt-6-sol"\n`
      machine.write(path, machine.read(path) + answered)
      return env
    }
  },
  copilot: {
    driver: copilot.copilot,
    settle: (url, machine) => {
      machine.write("home/.copilot/config.json", JSON.stringify({ trustedFolders: [machine.project] }))
      return copilot.environment(url)
    }
  },
  gemini: { driver: gemini.gemini, settle: gemini.environment },
  opencode: { driver: opencode.opencode, settle: (url) => opencode.environment(url, true) }
}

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
