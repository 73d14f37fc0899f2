import { dirname, join } from "node:path"
import { describe, expect, it } from "vitest"
import { messagesIn, openChat } from "../support/chat.ts"
import { createToken } from "../support/relay.js"
import { useMachine } from "../support/use-machine.ts"
import * as claude from "./agents/claude.ts"
import * as copilot from "./agents/copilot.ts"
import { serveModel } from "./models/server.ts"
import { programPath } from "./programs.js"
import { summaryOf } from "./summary.ts"

const policy = "rules: [{ id: r, match: { command: mkdir }, action: deny, reason: By hand only. }]"

const starter = async (machine, agent, variables) => {
  const token = await createToken(machine, "me", "admin")
  const env = { ...variables, PATH: `${dirname(programPath(agent))}:${machine.env.PATH}` }
  return { env, start: () => openChat(machine, token, { env }) }
}

it("runs a whole chat with the real Claude Code for OpenCode's SDK, and counts it once beside its hooks", async () => {
  const machine = useMachine()
  machine.write("home/.hookline/policy.yaml", policy)
  const { shell, write, api } = claude.claude
  const model = await serveModel(api, {
    main: [
      { text: "Writing it.", calls: [write(join(machine.project, "approved"), "x\n")] },
      { calls: [shell("mkdir forbidden")] },
      { text: "Written." },
      { calls: [shell("touch twice")] },
      { calls: [shell("touch twice")] },
      { text: "Twice." }
    ]
  })
  // Hooks that only record, so that the denial is the chat's.
  await machine.ok("init", "--source", "claude", "--record-only")
  const { start } = await starter(machine, "claude", claude.environment(model.url))
  const chat = await start()
  const { id } = await chat.create("claude")

  await chat.send(id, "Write it. [[script:main]]", { model: { providerID: "claude", modelID: "haiku" } })
  expect(await chat.answer("once")).toMatchObject({ permission: "edit", metadata: { diffs: [{ after: "x\n" }] } })
  await chat.idle(id)
  const { tokens, cost, modelID } = (await chat.messages(id)).at(-1).info
  expect(tokens.output).toBe(model.served.reduce((sum, { usage }) => sum + usage.output, 0))
  expect([cost > 0, modelID, model.wasTold("claude-haiku"), model.wasTold("By hand only.")]).toEqual([
    true,
    "haiku",
    true,
    true
  ])

  await chat.send(id, "Now the next.")
  await chat.answer("always")
  await chat.idle(id)

  const messages = await chat.messages(id)
  expect(messagesIn(chat.events, id)).toEqual(messages)
  await chat.relay.stop()
  const again = await start()
  expect(await again.messages(id)).toEqual(messages)
  expect(await again.history(id)).toEqual([
    "user: Write it. [[script:main]]",
    "assistant: Writing it. / Write completed",
    "assistant: bash error",
    "assistant: Written.",
    "user: Now the next.",
    "assistant: bash completed",
    "assistant: bash completed",
    "assistant: Twice."
  ])
  expect(await again.turn(id, "Still there?")).toBe("assistant: Done.")

  const { agentSession, terminalCommand } = (await again.session(id)).hookline
  expect(terminalCommand).toBe(`cd ${machine.project} && claude --resume ${agentSession}`)
  expect(["approved", "forbidden", "twice"].filter((name) => machine.has(`project/${name}`))).toEqual([
    "approved",
    "twice"
  ])
  expect(await machine.json("sessions")).toMatchObject([{ session: agentSession, prompts: 3, messages: 4, calls: 4 }])
  expect(summaryOf(await machine.json("list"))).toEqual([
    "Bash mkdir forbidden: denied",
    "Bash touch twice: ok",
    "Bash touch twice: ok",
    "Write : ok"
  ])
})

describe.each([
  { driver: claude.claude, environment: claude.environment },
  { driver: copilot.copilot, environment: copilot.environment }
])("the real $driver.id", ({ driver, environment }) => {
  it("takes a session from its terminal into a chat, and back", async () => {
    const machine = useMachine()
    const model = await serveModel(driver.api, {
      main: [{ text: "First." }, { calls: [driver.shell("touch approved")] }, { text: "Second." }, { text: "Third." }]
    })
    await machine.ok("init", "--source", driver.id, "--record-only")
    await driver.run(machine, { url: model.url, prompt: "Begin. [[script:main]]" })
    const [{ session: resume }] = await machine.json("sessions")
    const { env, start } = await starter(machine, driver.id, environment(model.url))
    const chat = await start()
    const { id, hookline, ...created } = await chat.post("/session", { agent: driver.id, resume })
    expect(created).toMatchObject({ status: 200, directory: machine.project })
    expect((await chat.history(id))[0]).toContain("Begin.")

    await chat.send(id, "Go on.")
    expect(await chat.answer("once")).toMatchObject({ permission: "bash", patterns: ["touch approved"] })
    await chat.idle(id)
    expect((await chat.history(id)).slice(2)).toEqual([
      "user: Go on.",
      "assistant: bash completed",
      "assistant: Second."
    ])
    await chat.relay.stop()

    const { stdout, stderr } = await machine.run("/bin/sh", ["-c", `${hookline.terminalCommand} -p More.`], { env })
    expect(stdout, stderr).toContain("Third.")
    expect(await machine.json("sessions")).toMatchObject([{ session: resume, prompts: 3, calls: 1 }])
  })
})
