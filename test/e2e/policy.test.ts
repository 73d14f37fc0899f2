import { expect, it } from "vitest"
import { claudeCall, ndjson } from "../support/payloads.ts"
import { useMachine } from "../support/use-machine.ts"

const noPublish = `rules:
  - id: no-publish
    match: { command: npm publish }
    action: deny
    examples: { match: npm publish, no_match: npm view publish }
`

it("starts a policy that checks, passes its examples and is never overwritten", async () => {
  const machine = useMachine()
  await machine.ok("policy", "init")
  expect(await machine.json("policy", "check")).toMatchObject([{ layer: "user", ok: true }])
  expect(await machine.ok("policy", "test")).toMatch(/^\d\d+ examples: \d+ passed, 0 failed/)
  const uncommented = machine.read("home/.hookline/policy.yaml").replace(/^# (rules:| {2})/gm, "$1")
  machine.write("home/.hookline/policy.yaml", uncommented)
  expect(await machine.hookline(["policy", "init"])).toMatchObject({ status: 1 })
  expect(await machine.json("policy", "explain", "npm publish")).toMatchObject({ action: "deny", rule: "no-publish" })
})

it("names the file, the line and a suggestion, and exits 1", async () => {
  const machine = useMachine()
  machine.write("project/draft.yaml", noPublish.replace("action", "acton"))
  const { status, stderr } = await machine.hookline(["policy", "check", "draft.yaml"])
  expect(status).toBe(1)
  expect(stderr).toMatch(/draft\.yaml:4:5: "acton" is not a known key.*\n.*Did you mean "action"\?/)
  expect(await machine.hookline(["policy", "check", "missing.yaml"])).toMatchObject({ status: 1 })
})

it("fails on an example that does not hold", async () => {
  const machine = useMachine()
  machine.write("project/draft.yaml", noPublish.replace("npm view", "npm"))
  const { status, stdout } = await machine.hookline(["policy", "test", "draft.yaml"])
  expect([status, stdout]).toEqual([1, expect.stringContaining("1 passed, 1 failed")])
})

it("explains with every agent's reply, and records nothing", async () => {
  const machine = useMachine()
  await machine.ok("policy", "init")
  for (const call of [["sudo git reset --hard"], ["--path", ".env", "--edit"]]) {
    const { agents, rule } = await machine.json("policy", "explain", ...call)
    expect(agents.length).toBeGreaterThanOrEqual(8)
    for (const { applied, reply } of agents) {
      expect([applied, reply.stdout + reply.stderr]).toEqual(["deny", expect.stringContaining(rule)])
    }
  }
  expect(await machine.json("list")).toEqual([])
  expect(await machine.hookline(["policy", "explain"])).toMatchObject({ status: 2 })
})

it("replays a draft over recorded calls", async () => {
  const machine = useMachine()
  const calls = ["npm publish", "npm test", "cd a && npm publish"].map((command) => claudeCall(command))
  await machine.hookline(["ingest", "--source", "claude"], { input: ndjson(...calls) })
  machine.write("project/draft.yaml", `mode: audit\n${noPublish}`)
  const { calls: listed, ...totals } = await machine.json("policy", "replay", "--file", "draft.yaml", "--limit", "1")
  expect(totals).toEqual({ total: 3, affected: 2, rules: [{ rule: "no-publish", action: "deny", count: 2 }] })
  expect(listed).toMatchObject([{ would: { action: "deny" } }])
})

it("trusts, pauses, and undoes both", async () => {
  const machine = useMachine()
  machine.write("project/.hookline/policy.yaml", "rules: [{ id: ok, match: { command: ls }, action: allow }]")
  const after = async (...args: Array<string>) => {
    await machine.ok(...args)
    return (await machine.json("policy", "explain", "ls")).action
  }
  expect(await after("policy", "check")).toBe("pass")
  expect(await after("trust")).toBe("allow")
  expect(await after("pause", "15m")).toBe("pass")
  expect(await after("pause", "--off")).toBe("allow")
  expect(await after("trust", "--revoke")).toBe("pass")
  expect(await machine.hookline(["pause", "soon"])).toMatchObject({ status: 2 })
})
