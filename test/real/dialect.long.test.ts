// The agents that follow Claude Code's hooks, beyond their short scenario.
import { dirname, join } from "node:path"
import { describe, expect, it } from "vitest"
import { openEditor } from "../support/editor.ts"
import { useMachine } from "../support/use-machine.ts"
import { droid } from "./agents/droid.ts"
import { grok, environment as grokEnvironment } from "./agents/grok.ts"
import { kimi, environment as kimiEnvironment } from "./agents/kimi.ts"
import { qwen, environment as qwenEnvironment } from "./agents/qwen.ts"
import { serveModel } from "./models/server.ts"
import { programPath } from "./programs.js"
import { inTerminal } from "./screen.ts"

// A harmless stand-in for a forbidden thing, since a guard that failed would let it run.
const noFolders = "{ id: no-folders, match: { command: mkdir }, action: deny, reason: By hand only. }"

const inTurn = (...calls) => calls.map((call) => ({ calls: [call] }))

const setUp = async (driver, rules: Array<string>, scriptsFor) => {
  const machine = useMachine()
  const model = await serveModel(driver.api, scriptsFor(machine.project))
  for (const [path, text] of Object.entries(driver.settings(model.url))) machine.write(path, text)
  machine.write("home/.hookline/policy.yaml", `rules: [${rules.join(", ")}]`)
  const run = (options = {}) => driver.run(machine, { url: model.url, prompt: "Go. [[script:main]]", ...options })
  const made = (...names) => names.filter((name) => machine.has(`project/${name}`))
  const outcomes = async () =>
    (await machine.json("list")).map(({ tool }) => `${tool.command ?? tool.kind}: ${tool.outcome}`).sort()
  const served = () => {
    const sum = (kind) => model.served.reduce((total, { usage }) => total + usage[kind], 0)
    return { input: sum("input"), output: sum("output"), cacheRead: sum("cacheRead") }
  }
  return { machine, model, run, made, outcomes, served }
}

it.for([
  { driver: qwen, again: "resume", sessions: 1 },
  { driver: qwen, again: "fork", sessions: 2 },
  // Offline it can neither start a subagent nor resume.
  { driver: droid, again: "fork", sessions: 2, hasSubagent: false },
  // A subagent is a session.
  { driver: grok, again: "resume", sessions: 2 },
  { driver: grok, again: "fork", sessions: 3 },
  { driver: kimi, again: "resume", sessions: 1 }
])("counts a $driver.id session and its $again once", async ({ driver, again, sessions, hasSubagent = true }) => {
  const { shell, subagent } = driver
  const { machine, model, run, made, outcomes, served } = await setUp(driver, [noFolders], () => ({
    main: [
      { text: "I will look around first.", calls: [shell("touch parallel"), shell("exit 3")] },
      ...inTurn({ name: "no_such_tool", input: { x: 1 } }, ...(hasSubagent ? [subagent("side")] : [])),
      { text: "All done." }
    ],
    side: [...inTurn(shell("mkdir side"), shell("touch sub")), { text: "Side task finished." }],
    again: [...inTurn(shell("touch again")), { text: "Done again." }]
  }))
  await machine.ok("init", "--source", driver.id)
  const turn = async (options) => {
    const { status, stdout, stderr } = await run(options)
    expect(status, stderr).toBe(0)
    expect(await machine.hookline(["ingest"], { input: stdout })).toMatchObject({ status: 0 })
    expect(await machine.json("backfill")).toMatchObject([{ agent: driver.id, unknown: [] }])
  }

  await turn({})
  const { session } = (await machine.json("list")).find(({ tool }) => tool.exitCode)
  await turn({ prompt: "Go on. [[turn:again]]", [again]: session })

  const inSubagent = hasSubagent ? ["mkdir side: denied", "subagent: ok", "touch sub: ok"] : []
  const calls = ["exit 3: failed", "other: failed", "touch again: ok", "touch parallel: ok", ...inSubagent].sort()
  const [prompts, messages] = [driver === grok ? 3 : 2, model.served.filter(({ text }) => text).length]
  const totals = { sessions, prompts, messages, usage: served(), keptAside: 0 }
  expect(made("side")).toEqual([])
  expect.soft(await outcomes()).toEqual(calls)
  expect.soft(await machine.json("stats")).toMatchObject(totals)

  machine.env.HOOKLINE_HOME = `${machine.root}/without-hooks`
  await machine.ok("backfill")
  expect.soft(await machine.json("stats"), "by history alone").toMatchObject(totals)
  // In Kimi Code's history, and in that of Qwen Code's subagents, a denial looks like any other error.
  const denial = driver === kimi || driver === qwen ? "failed" : "denied"
  expect(await outcomes()).toEqual(calls.map((line) => line.replace("denied", denial)))
})

describe.for([qwen, droid, grok, kimi])("the real $id", (driver) => {
  it("obeys rewrites and questions, and runs a policy's commands", async () => {
    const rules = [
      "{ id: mark, match: { command: mark }, rewrite: { program: touch } }",
      "{ id: links, match: { command: ln }, action: ask, reason: Links need a word. }",
      "{ id: own, match: { kind: edit, path: frozen }, action: deny, reason: It is frozen. }",
      // What a command prints is put together as it runs, so that the model cannot have it from the command's text.
      `{ id: start, match: { type: session.started }, output: context, run: "printf 'The branch is %s' trunk" }`,
      `{ id: hint, match: { type: prompt.submitted }, output: context, run: "printf 'The ticket is %s' 12" }`,
      `{ id: lint, match: { type: tool.finished, kind: edit, path: "*.md" }, run: "echo x >>../lint; printf 'Line %s is long' 7; exit 1" }`,
      `{ id: tests, match: { type: turn.ended }, run: "echo x >>../tests; [ -e ../red ] && exit; touch ../red; printf '%s tests fail' 2; exit 1" }`
    ]
    const { machine, model, run, made } = await setUp(driver, rules, (project) => ({
      main: inTurn(
        driver.shell("mark rewritten"),
        driver.write(join(project, "notes.md"), "x\n"),
        driver.write(join(project, "frozen"), "x\n"),
        driver.shell("ln -s . link")
      )
    }))
    await machine.ok("init", "--source", driver.id)
    await run()

    const canRewrite = driver === droid || driver === grok
    expect(made("rewritten", "notes.md", "frozen", "link")).toEqual([...(canRewrite ? ["rewritten"] : []), "notes.md"])
    const texts = {
      rewrite: "Use this instead: touch rewritten",
      ask: "Links need a word.",
      start: "The branch is trunk",
      prompt: "The ticket is 12",
      lint: "Line 7 is long",
      tests: "2 tests fail"
    }
    expect(Object.keys(texts).filter((key) => model.wasTold(texts[key]))).toEqual(
      {
        qwen: ["rewrite", "ask", "start", "prompt", "lint", "tests"],
        droid: ["ask", "start", "lint", "tests"],
        grok: ["ask", "lint", "tests"],
        kimi: ["rewrite", "ask", "prompt", "tests"]
      }[driver.id]
    )
    expect([machine.read("lint"), machine.read("tests")]).toEqual(["x\n", driver === kimi ? "x\n" : "x\nx\n"])
    await machine.ok("backfill")
    expect(await machine.json("stats")).toMatchObject({ prompts: 1, calls: 4 })
    expect(await machine.json("doctor")).toMatchObject({ ok: true })
  })

  it("offers the model the tools of hookline's MCP server", async () => {
    // Some name a server's tools only once it has had time to start.
    const lookUp = driver === droid ? [{ name: "ToolSearch", input: { query: "select:hookline___search" } }] : []
    const { machine, model, run } = await setUp(driver, [], () => ({
      main: inTurn(driver.shell("sleep 5"), ...lookUp)
    }))
    await machine.ok("init", "--mcp", "--source", driver.id)
    await run()
    const sign =
      { droid: "Loaded 1 tool(s): hookline___search", grok: "- hookline (" }[driver.id] ?? "mcp__hookline__search"
    expect(model.wasTold(sign)).toBe(true)
  })

  it("records a turn that fails as failed", async () => {
    const { machine, run } = await setUp(driver, [], () => ({ main: [{ error: "The model is away." }] }))
    await machine.ok("init", "--source", driver.id)
    const { stdout } = await run()
    // Only its output says so.
    if (driver === qwen) await machine.hookline(["ingest"], { input: stdout })
    await machine.ok("backfill")
    const [{ session }] = await machine.json("sessions")
    const endings = (await machine.json("export", "--session", session)).filter(({ type }) => type === "turn.ended")
    expect(endings.map(({ status }) => status)).toContain("failed")
  })
})

it.for([qwen, droid, grok])("is guarded by a project's hooks in the real $id", async (driver) => {
  const { machine, run, made, outcomes } = await setUp(driver, [noFolders], () => ({
    main: inTurn(driver.shell("mkdir denied"))
  }))
  await machine.run("git", ["init", "-q"])
  machine.write("home/.grok/trusted_folders.toml", `[folders."${machine.project}"]\ntrusted = true\ndecided_at = 1\n`)
  await machine.ok("init", "--project", "--source", driver.id)
  await run()
  expect([made("denied"), await outcomes()]).toEqual([[], ["mkdir denied: denied"]])
})

it("keeps the user's own hooks for Factory Droid running, in either file", async () => {
  const { machine, run, made } = await setUp(droid, [noFolders], () => ({ main: inTurn(droid.shell("mkdir denied")) }))
  const touching = (name) => [{ hooks: [{ type: "command", command: `touch ${name}` }] }]
  const settings = JSON.parse(machine.read("home/.factory/settings.json"))
  machine.write(
    "home/.factory/settings.json",
    JSON.stringify({ ...settings, hooks: { PreToolUse: touching("first") } })
  )
  machine.write("home/.factory/hooks/hooks.json", JSON.stringify({ Stop: touching("second") }))
  await machine.ok("init", "--source", "droid")
  await run()
  expect(made("first", "second", "denied")).toEqual(["first", "second"])
})

it.for([[["claude"]], [["claude", "grok"]]])(
  "records Grok Build once, as itself, with the hooks of %s",
  async ([sources]) => {
    const rules = [noFolders, "{ id: mark, match: { command: mark }, rewrite: { program: touch } }"]
    const { machine, model, run, made, outcomes } = await setUp(
      grok,
      [...rules, "{ id: count, match: { type: turn.ended }, run: echo x >>../turns }"],
      () => ({
        main: inTurn(
          ...["mkdir denied", "mark rewritten", "exit 3"].map(grok.shell),
          // Hooks see only the first 128 KB of a call.
          grok.shell(`: ${"x".repeat(140_000)}; mkdir hidden`)
        )
      })
    )
    await machine.ok("init", ...sources.flatMap((source) => ["--source", source]))
    await run()
    expect([made("denied", "rewritten", "hidden"), model.wasTold("By hand only.")]).toEqual([["rewritten"], true])
    expect(machine.read("turns")).toBe("x\n")
    const calls = (await outcomes()).map((line) => line.replace(/x{99}.*:/, "…:"))
    expect(calls).toEqual([": …: denied", "exit 3: failed", "mkdir denied: denied", "touch rewritten: ok"])
    expect(await machine.json("sessions")).toMatchObject([{ agent: "grok", prompts: 1 }])
  }
)

describe.for([
  { driver: qwen, args: ["--acp", "--approval-mode", "default"], environment: qwenEnvironment, grep: "grep_search" },
  { driver: grok, args: ["agent", "-m", "scripted", "stdio"], environment: grokEnvironment, grep: "grep" },
  { driver: kimi, args: ["acp"], environment: kimiEnvironment, grep: "Grep" }
])("the real $driver.id over ACP", ({ driver, args, environment, grep }) => {
  it.for(["proxy", "hooks"])("obeys a denial by the %s, and is counted once", async (guard) => {
    const rule = "{ id: no, match: { command: sh }, action: deny, reason: Not so. }"
    const { machine, model, made, served } = await setUp(driver, [rule], (project) => ({
      main: inTurn(
        driver.shell("touch fine; exit 3"),
        driver.write(join(project, "written"), "x\n"),
        { name: grep, input: { pattern: "x" } },
        driver.shell("sh -c 'touch forbidden'")
      )
    }))
    await machine.ok("init", "--source", driver.id, ...(guard === "proxy" ? ["--record-only"] : []))
    const env = environment(model.url, machine)
    const editor = await openEditor(machine, ["proxy", "--", programPath(driver.id), ...args], { env, validate: false })
    expect(await editor.prompt(await editor.newSession(), "[[script:main]]")).toHaveProperty("stopReason")
    await editor.close()

    expect(made("fine", "written", "forbidden")).toEqual(["fine", "written"])
    expect(await machine.json("backfill")).toMatchObject([{ unknown: [] }])
    const calls = (await machine.json("list")).reverse()
    expect(calls.map(({ tool }) => `${tool.kind} ${tool.outcome}`)).toEqual([
      "shell failed",
      "edit ok",
      expect.stringMatching(/^search /),
      "shell denied"
    ])
    expect(await machine.json("stats")).toMatchObject({ sessions: 1, prompts: 1, usage: served() })
  })
})

it.for([
  { driver: qwen, environment: qwenEnvironment },
  { driver: grok, environment: (url, machine) => ({ ...grokEnvironment(url, machine), XAI_API_KEY: "made-up" }) },
  { driver: kimi, environment: kimiEnvironment }
])("goes on with a session on the screen of the real $driver.id", async ({ driver, environment }) => {
  const { machine, model, run } = await setUp(driver, [], () => ({ main: [{ text: "Marmalade" }] }))
  await run()
  await machine.ok("backfill")
  const [{ session }] = await machine.json("sessions")
  const env = environment(model.url, machine)
  const screen = await inTerminal(machine, ["resume", session], {
    ...env,
    PATH: `${dirname(programPath(driver.id))}:${env.PATH}`
  })
  if (driver === kimi) {
    await screen.shows("Trust this folder?")
    await screen.press("Enter")
  }
  await screen.shows("Marmalade")
})
