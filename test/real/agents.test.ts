// The one scenario that every agent plays in CI, in a single turn. The longer ones are in the files named `*.long.test.ts`.
import { join, relative } from "node:path"
import { expect, it, onTestFinished } from "vitest"
import { useMachine } from "../support/use-machine.ts"
import { drivers } from "./agents/index.ts"
import { serveModel } from "./models/server.ts"
import { noteVocabulary } from "./vocabulary.ts"

// A harmless stand-in for a forbidden thing, since a guard that failed would let it run.
const policy = "rules: [{ id: no-folders, match: { command: mkdir }, action: deny, reason: By hand only. }]"

const script = ({ shell, write }, project) => [
  { text: "I will look around first.", calls: [shell("echo again >> twice")] },
  { calls: [shell("echo again >> twice")] },
  { calls: [shell("echo oops >&2; exit 3")] },
  { calls: [shell("mkdir denied")] },
  { calls: [write(join(project, "notes.txt"), "x\n")] },
  { text: "All done." }
]

const outcomes = [
  "echo again >> twice: ok",
  "echo again >> twice: ok",
  "echo oops >&2; exit 3: failed 3",
  "edit: ok",
  "mkdir denied: denied"
]

const outcomeOf = ({ tool }) => `${tool.command ?? tool.kind}: ${tool.outcome} ${tool.exitCode || ""}`.trim()

it.for(drivers.map((driver) => [driver.program ?? driver.id, driver]))(
  "guards and counts a turn of the real %s",
  async ([, driver]) => {
    const { id } = driver
    const machine = useMachine()
    const model = await serveModel(driver.api, { main: script(driver, machine.project) })
    const settings = driver.settings?.(model.url) ?? {}
    for (const [path, text] of Object.entries(settings)) machine.write(path, text)
    machine.write("home/.hookline/policy.yaml", policy)
    await machine.ok("init", "--source", id)
    const { files } = (await machine.json("sources")).find((source) => source.id === id)

    const { status, stdout, stderr } = await driver.run(machine, { url: model.url, prompt: "Go. [[script:main]]" })

    if (process.env.DRIFT_NOTES) onTestFinished(() => noteVocabulary(driver, { machine, model, stdout }))
    expect(status, stderr).toBe(0)
    expect([machine.read("project/twice"), machine.has("project/denied")]).toEqual(["again\nagain\n", false])
    expect(model.wasTold("By hand only."), "the model read the reason").toBe(true)

    const sum = (kind) => model.served.reduce((total, { usage }) => total + usage[kind], 0)
    const usage = { input: sum("input"), output: sum("output"), cacheRead: sum("cacheRead") }
    expect.soft(await machine.json("usage", "--by", "total"), "with no backfill").toMatchObject([usage])

    const ingest = ["ingest", ...(driver.ingestFlags?.(machine) ?? [])]
    if (driver.isPiped) expect(await machine.hookline(ingest, { input: stdout })).toMatchObject({ status: 0 })
    expect.soft(await machine.json("backfill")).toMatchObject([{ agent: id, unknown: [] }])
    const calls = await machine.json("list")
    expect.soft(calls.map(outcomeOf).sort()).toEqual(outcomes)
    const routes = ["history", "hook", ...(driver.isPiped ? ["stream"] : [])]
    expect.soft(calls.map(({ agent, via }) => [agent, ...via.toSorted()])).toEqual(outcomes.map(() => [id, ...routes]))
    expect
      .soft(await machine.json("stats"))
      .toMatchObject({ sessions: 1, prompts: 1, messages: 2, usage, keptAside: 0 })

    await machine.ok("uninstall", "--source", id)
    const edited = files.map(({ path }) => relative(machine.root, path))
    expect(edited).not.toEqual([])
    for (const path of edited) expect(machine.has(path) ? machine.read(path) : undefined, path).toBe(settings[path])
  }
)
