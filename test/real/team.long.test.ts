import { expect, it } from "vitest"
import { useTeam } from "../support/team.ts"
import { drivers } from "./agents/index.ts"
import { serveModel } from "./models/server.ts"

// Harmless stand-ins for forbidden things, since a guard that failed would let them run.
const policy = `rules:
  - { id: no-folders, match: { command: mkdir }, action: deny, reason: By hand only. }
  - { id: try-touch, match: { command: touch }, action: deny, mode: audit, reason: Not yet. }
`

it.for(drivers.map((driver) => [driver.program ?? driver.id, driver]))(
  "shows a relay that the real %s is guarded, and each of its decisions once",
  async ([, driver]) => {
    const { id } = driver
    const { central, join, stateOf } = await useTeam(policy)
    const job = await join("ci", { content: "denied" })
    const script = ({ shell }) => [
      { calls: [shell("mkdir denied")] },
      { calls: [shell("touch audited")] },
      { text: "Done." }
    ]
    const model = await serveModel(driver.api, { main: script(driver) })
    for (const [path, text] of Object.entries(driver.settings?.(model.url) ?? {})) job.write(path, text)
    // Codex runs no hook that a person has not approved. Its driver approves them before it starts.
    expect((await job.hookline(["init", "--source", id, "--require-policy"])).status).toBe(id === "codex" ? 1 : 0)
    const { reportedAt } = await stateOf("ci")
    job.remove("home/.hookline/cache/report.json")

    const { status, stderr } = await driver.run(job, { url: model.url, prompt: "Go. [[script:main]]" })

    expect(status, stderr).toBe(0)
    expect([job.has("project/denied"), job.has("project/audited")]).toEqual([false, true])
    const state = { guarded: true, problems: [] }
    await expect.poll(async () => (await stateOf("ci")).reportedAt, { timeout: 60_000 }).not.toBe(reportedAt)
    expect.soft(await stateOf("ci"), "as the drain reports it").toMatchObject(state)
    await job.ok("backfill")
    await job.ok("flush")
    expect.soft(await stateOf("ci")).toMatchObject({ ...state, backlog: 0 })
    expect(await central.json("decisions")).toMatchObject([
      { agent: id, rule: "try-touch", verdict: "audited", action: "deny", tool: { outcome: "ok" } },
      { agent: id, rule: "no-folders", verdict: "denied", tool: { command: "mkdir denied" } }
    ])
    expect(await central.ok("export")).not.toContain("touch audited")
  }
)
