// The last release as it was built, on one side of the wire.
import { expect, it, onTestFinished } from "vitest"
import { startRelay } from "../support/relay.js"
import { shellCall, turnEnd, useTeam } from "../support/team.ts"
import { useMachine } from "../support/use-machine.ts"
import { releasedCli } from "./programs.js"

const policy = `rules:
  - { id: no-publish, match: { command: npm publish }, action: deny, reason: Use CI. }
  - { id: ask-push, match: { command: git push }, action: ask, reason: Sure? }
  - { id: try-force, match: { command: git push --force }, action: deny, mode: audit, reason: Never. }
`

const withRelease = (machine) =>
  Object.assign(machine, {
    hookline: (args, options) => machine.run(process.execPath, [releasedCli, ...args], options)
  })

const work = async (machine, ...flags) => {
  const { PreToolUse, Stop } = await machine.install("claude", ...flags)
  expect((await machine.fire(PreToolUse, shellCall(machine, "npm publish"))).stdout).toContain('"deny"')
  await machine.fire(PreToolUse, shellCall(machine, "git push --force"))
  await machine.fire(Stop, turnEnd)
  expect(await machine.hookline(["flush"])).toMatchObject({ status: 0, stderr: "" })
}

it("takes a released sender's work, shows it as unreported, and counts it once after its upgrade", async () => {
  const { central, join, stateOf } = await useTeam(policy)
  const laptop = await join("laptop")
  const { hookline } = laptop
  await work(withRelease(laptop))
  expect(await stateOf("laptop")).toMatchObject({ guarded: false, problems: ["unreported"], user: expect.any(String) })
  const decisions = await central.json("decisions")
  expect(decisions).toMatchObject([
    { rule: "try-force", audit: true },
    { rule: "no-publish", applied: "deny" }
  ])

  Object.assign(laptop, { hookline })
  await laptop.ok("init", "--source", "claude")
  await laptop.ok("flush", "--resend")
  expect(await stateOf("laptop")).toMatchObject({ guarded: true, problems: [] })
  expect([await central.json("decisions"), (await laptop.json("decisions")).length]).toEqual([decisions, 2])
})

it("sends to a released relay, and is under its policy", async () => {
  const [central, laptop] = [withRelease(useMachine()), useMachine()]
  central.write("home/.hookline/policy.yaml", policy)
  const token = (await central.ok("token", "create", "laptop", "--role", "ingest")).trim()
  const relay = await startRelay(central, { command: [releasedCli, "relay"] })
  onTestFinished(() => relay.stop())
  laptop.write("home/.hookline/config.yaml", JSON.stringify({ forward: { url: relay.url, token, content: "denied" } }))
  await work(laptop, "--require-policy")
  expect(await central.json("list")).toMatchObject([
    { machine: "laptop", decision: { rule: "try-force" } },
    { machine: "laptop", tool: { outcome: "denied", command: "npm publish" } }
  ])
  expect((await laptop.hookline(["doctor"])).status).toBe(0)
})
