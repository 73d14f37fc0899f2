// The agents that load a module of hookline's, since they have no command hooks.
import { cpSync } from "node:fs"
import { dirname, join } from "node:path"
import { fileURLToPath } from "node:url"
import { describe, expect, it, onTestFinished } from "vitest"
import { openChat } from "../support/chat.ts"
import { createToken } from "../support/relay.js"
import { useMachine } from "../support/use-machine.ts"
import { cline, environment as clineEnvironment } from "./agents/cline.ts"
import { kilo, environment as kiloEnvironment } from "./agents/kilo.ts"
import { opencode, environment as opencodeEnvironment } from "./agents/opencode.ts"
import { opencode2 } from "./agents/opencode2.ts"
import { pi, environment as piEnvironment } from "./agents/pi.ts"
import { serveModel } from "./models/server.ts"
import { programPath } from "./programs.js"
import { inTerminal } from "./screen.ts"
import { summaryOf } from "./summary.ts"

// Harmless stand-ins for forbidden things. What a command prints is put together as it runs.
const policy = `
rules:
  - { id: no-folders, match: { command: mkdir }, action: deny, reason: By hand only. }
  - { id: links, match: { command: ln }, action: ask, reason: Links need a look. }
  - { id: mark, match: { command: mark }, rewrite: { program: touch } }
  - { id: rude, match: { type: prompt.submitted, when: 'event.text.contains("rude")' }, action: deny, reason: Be kind. }
  - { id: start, match: { type: session.started }, run: "printf 'The branch is %s' trunk", output: context }
  - { id: lint, match: { type: tool.finished, kind: edit, path: "*.md" }, run: "printf 'Line %s is too long' 7; exit 1" }
  - { id: tests, match: { type: turn.ended, path: "*.md" }, run: "[ -e ../tested ] || { touch ../tested; printf 'Test %s fails' 9; exit 1; }" }
`

const play = async (driver, scriptsFor, text = policy) => {
  const machine = useMachine()
  machine.write("home/.hookline/policy.yaml", text)
  await machine.ok("init", "--source", driver.id)
  const model = await serveModel(driver.api, scriptsFor(machine))
  const run = (prompt = "Go. [[script:main]]", more = {}) => driver.run(machine, { url: model.url, prompt, ...more })
  const made = (...names) => names.filter((name) => machine.has(`project/${name}`))
  return { machine, model, run, made }
}

const inTurn = (...calls) => calls.map((call) => ({ calls: [call] }))

const servedBy = ({ served }) => {
  const sum = (kind) => served.reduce((total, { usage }) => total + usage[kind], 0)
  return { input: sum("input"), output: sum("output"), cacheRead: sum("cacheRead") }
}

const endingsIn = async (machine) => {
  const [{ session }] = await machine.json("sessions")
  return (await machine.json("show", session)).events.filter(({ type }) => type === "turn.ended")
}

describe.each([
  { name: "opencode2", driver: opencode2, keepsWorking: true },
  { name: "kilo", driver: kilo, keepsWorking: false },
  { name: "cline", driver: cline, keepsWorking: false },
  { name: "pi", driver: pi, keepsWorking: true }
])("the real $name", ({ driver, keepsWorking }) => {
  const { shell, write } = driver

  it("takes a question, a rewrite and the output of commands", async () => {
    const { machine, model, run, made } = await play(driver, ({ project }) => ({
      main: inTurn(shell("mark rewritten"), write(join(project, "a.md"), "x\n"), shell("ln -s a.md link"))
    }))
    // Kilo is told to approve everything, and OpenCode 2 refuses what it cannot ask.
    await run()

    expect(made("rewritten", "a.md", "link")).toEqual(["rewritten", "a.md"])
    const told = ["The branch is trunk", "Line 7 is too long", "Test 9 fails"].map(model.wasTold)
    expect(told).toEqual([true, true, keepsWorking])
    await machine.ok("backfill")
    const calls = await machine.json("list")
    expect(calls.map(({ tool }) => `${tool.command ?? tool.kind}: ${tool.outcome}`).sort()).toEqual([
      "edit: ok",
      "ln -s a.md link: denied",
      "touch rewritten: ok"
    ])
    expect(await machine.json("stats")).toMatchObject({ sessions: 1, prompts: 1, usage: servedBy(model) })
    expect(await endingsIn(machine)).toMatchObject([{ status: "ok" }])
  })

  it("keeps a denied prompt from the model", async () => {
    const { machine, model, run } = await play(driver, () => ({}))
    await run("Something rude.")
    expect(model.served).toEqual([])
    expect(await machine.json("export")).toContainEqual(
      expect.objectContaining({ decision: expect.objectContaining({ rule: "rude", applied: "deny" }) })
    )
  })

  it("ends a turn as failed when the model refuses", async () => {
    const { machine, run } = await play(driver, () => ({ main: [{ error: "No such model." }] }))
    await run()
    expect(await machine.json("backfill")).toMatchObject([{ unknown: [] }])
    expect(await endingsIn(machine)).toMatchObject([
      { status: "failed", error: expect.stringContaining("No such model") }
    ])
  })
})

it.each([opencode2, kilo, pi])("counts a session of $id and its fork once", async (driver) => {
  const { machine, model, run } = await play(driver, () => ({ main: inTurn(driver.shell("touch a")) }))
  await run()
  const [{ session }] = await machine.json("sessions")
  await run("Go on.", { fork: session })
  const totals = { sessions: 2, prompts: 2, messages: 2, calls: 1, usage: servedBy(model) }
  for (const home of [machine.hooklineHome, join(machine.root, "without-hooks")]) {
    machine.env.HOOKLINE_HOME = home
    await machine.ok("backfill")
    expect(await machine.json("stats"), home).toMatchObject(totals)
    expect((await machine.json("sessions")).flatMap(({ parentSession }) => parentSession ?? [])).toEqual([session])
  }
})

it("counts once a session that OpenCode 1 began and OpenCode 2 went on with", async () => {
  const { machine, model, run } = await play(opencode, () => ({
    main: inTurn(opencode.shell("touch first")),
    second: inTurn(opencode2.shell("touch second"))
  }))
  await run()
  await machine.ok("backfill")
  const [{ session }] = await machine.json("sessions")
  await opencode2.run(machine, { url: model.url, prompt: "Go on. [[turn:second]]", resume: session })
  expect(model.wasTold("touch first"), "OpenCode 2 has the earlier turn").toBe(true)
  for (const home of [machine.hooklineHome, join(machine.root, "without-hooks")]) {
    machine.env.HOOKLINE_HOME = home
    expect(await machine.json("backfill")).toMatchObject([{ agent: "opencode", unknown: [] }])
    const totals = { sessions: 1, prompts: 2, messages: 2, calls: 2, usage: servedBy(model) }
    expect(await machine.json("stats"), home).toMatchObject(totals)
  }
})

it("guards and counts each call that a script of OpenCode 2 makes", async () => {
  const code = 'try { await tools.notes.fail({ text: "a" }) } catch {}; return await tools.notes.echo({ text: "b" })'
  const { machine, run } = await play(
    opencode2,
    () => ({ main: inTurn(opencode2.shell("sleep 2"), { name: "execute", input: { code } }) }),
    "rules: [{ id: no, match: { tool: notes_fail }, action: deny, reason: Not that one. }]"
  )
  const command = [process.execPath, fileURLToPath(new URL("mcp-server.js", import.meta.url))]
  machine.write("project/opencode.json", JSON.stringify({ mcp: { notes: { type: "local", command } } }))
  await run()
  await machine.ok("backfill")
  expect(summaryOf(await machine.json("list"))).toEqual([
    "execute : ok",
    "notes_echo : ok",
    "notes_fail : denied",
    "shell sleep 2: ok"
  ])
})

it("never takes Kilo for OpenCode, even where it loads OpenCode's plugin", async () => {
  const { machine, run } = await play(kilo, () => ({ main: inTurn(kilo.shell("touch a")) }))
  await machine.ok("init", "--source", "opencode")
  cpSync(join(machine.home, ".config/opencode/plugins"), join(machine.project, ".kilo/plugins"), { recursive: true })
  const { stdout } = await run()
  expect((await machine.hookline(["ingest"], { input: stdout })).stderr).toContain("--source kilo")
  await machine.ok("backfill", "--path", join(machine.home, ".local/share/kilo"))
  expect(await machine.json("sessions")).toMatchObject([{ agent: "kilo", calls: 1 }])
})

it("stops all of a call of Cline's for one of its commands, and puts off a call whose check is slow", async () => {
  const both = { name: "run_commands", input: { commands: ["touch beside; cat <<EOF", "mkdir denied"] } }
  const { model, run, made } = await play(
    cline,
    () => ({ main: inTurn(both, cline.shell("touch early"), cline.shell("sleep 5"), cline.shell("touch early")) }),
    `${policy}  - { id: slow, match: { command: touch early }, run: "sleep 4; printf 'Check %s fails' 3; exit 1" }\n`
  )
  await run()
  expect(made("beside", "denied", "early")).toEqual([])
  expect(["By hand only.", "make the same call again", "Check 3 fails"].map(model.wasTold)).toEqual([true, true, true])
})

it.each([
  { name: "kilo", driver: kilo, environment: kiloEnvironment },
  { name: "opencode2", driver: opencode2, environment: (url) => opencodeEnvironment(url, true) },
  { name: "pi", driver: pi, environment: piEnvironment, options: { agent: "all" } }
])("holds a chat with the real $name, and counts it once beside its hooks", async ({ name, driver, ...agent }) => {
  const { machine, model } = await play(driver, () => ({
    main: [...inTurn(driver.shell("echo hello"), driver.shell("mkdir denied")), { text: "First." }, { text: "Second." }]
  }))
  const variables = agent.environment(model.url, machine)
  const env = { ...variables, PATH: `${dirname(programPath(name))}:${variables.PATH ?? machine.env.PATH}` }
  const chat = await openChat(machine, await createToken(machine, "me", "admin"), { env })
  const { id } = await chat.create(driver.id)
  await chat.send(id, "Begin. [[script:main]]", agent.options)
  await chat.idle(id)
  expect(await chat.turn(id, "Go on.")).toBe("assistant: Second.")
  await chat.relay.stop()
  await machine.ok("backfill")
  const counts = { agent: driver.id, prompts: 2, messages: 2, calls: 2, denied: 1, usage: servedBy(model) }
  expect(await machine.json("sessions")).toMatchObject([counts])
})

it.each([
  { driver: kilo, environment: kiloEnvironment },
  { driver: cline, environment: clineEnvironment },
  { driver: pi, environment: piEnvironment }
])("goes on with a session on the screen of the real $driver.id", async ({ driver, environment }) => {
  const { machine, run } = await play(driver, () => ({ main: [{ text: "Marmalade" }] }))
  await run()
  const [{ session }] = await machine.json("sessions")
  // This model has seen nothing of the first turn.
  const model = await serveModel(driver.api, {})
  const variables = await environment(model.url, machine)
  const PATH = `${dirname(programPath(driver.id))}:${variables.PATH ?? machine.env.PATH}`

  // Cline's screen starts a hub, which would outlive it.
  const stopHub = () => machine.run(programPath("cline"), ["hub", "stop"], { env: variables })
  if (driver === cline) onTestFinished(async () => void (await stopHub()))
  const screen = await inTerminal(machine, ["resume", session], { ...variables, PATH })
  await screen.shows("Marmalade")
  await screen.send("Proceed", () => model.wasTold("Proceed"))

  expect(model.wasTold("Marmalade")).toBe(true)
})

it.each([kilo, cline])("gives $id hookline's MCP server", async (driver) => {
  const { machine, model, run } = await play(driver, () => ({}))
  await machine.ok("init", "--source", driver.id, "--mcp")
  await run()
  expect(["hookline_search", "hookline__search"].some(model.wasTold)).toBe(true)
})
