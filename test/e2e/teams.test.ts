import { createServer } from "node:http"
import { expect, it, onTestFinished } from "vitest"
import { callEvents, ndjson } from "../support/events.js"
import { makeMachine, until } from "../support/machine.js"
import { createToken, startRelay } from "../support/relay.js"
import { useMachine } from "../support/use-machine.ts"

const denyPublish = "rules:\n  - { id: no-publish, match: { command: npm publish }, action: deny, reason: Use CI. }\n"

/** A relay's machine, and a laptop that forwards to it. */
const makeTeam = async (policy?) => {
  const [central, laptop] = [makeMachine(), makeMachine()]
  if (policy) central.write("home/.hookline/policy.yaml", policy)
  const token = await createToken(central, "laptop-1", "ingest")
  const team = { central, laptop, token, relay: await startRelay(central) }
  onTestFinished(async () => {
    await team.relay.stop()
    await Promise.all([central.dispose(), laptop.dispose()])
  })
  await laptop.ok("config", "set", "forward.url", team.relay.url)
  await laptop.ok("config", "set", "forward.token", token)
  return team
}

const record = (machine, session, calls) =>
  machine.hookline(["ingest"], { input: ndjson(callEvents({ session, calls })) })
const call = (machine, command, id = command) => ({
  hook_event_name: "PreToolUse",
  session_id: "s1",
  cwd: machine.project,
  tool_name: "Bash",
  tool_use_id: id,
  tool_input: { command }
})
const stop = { hook_event_name: "Stop", session_id: "s1" }
const findingsOf = async (machine) =>
  JSON.parse((await machine.hookline(["doctor", "--json"])).stdout)
    .findings.map(({ message }) => message)
    .join("\n")

it("forwards metadata by itself after a turn, and enforces the team's policy offline", async () => {
  const { central, laptop, relay } = await makeTeam(denyPublish)
  const hooks = await laptop.install("claude")
  expect((await laptop.fire(hooks.PreToolUse, call(laptop, "npm publish --tag secret-plans", "a"))).stdout).toContain(
    '"deny"'
  )
  await laptop.fire(hooks.Stop, stop)
  await until(async () => (await central.json("list")).length === 1, "the call to arrive")
  const [{ hash }] = await central.json("policy", "check")
  expect(await central.json("list")).toMatchObject([
    { machine: "laptop-1", tool: { outcome: "denied" }, decision: { rule: "no-publish", teamPolicyHash: hash } }
  ])
  expect(await central.ok("export")).not.toContain("secret-plans")

  // Neither a broken version, nor an outage, nor the user's own policy or pause loosens it.
  central.write("home/.hookline/policy.yaml", "rules: [")
  expect((await laptop.hookline(["flush"])).stderr).toContain("The team's policy has a problem on line 1")
  await relay.stop()
  laptop.write(
    "home/.hookline/policy.yaml",
    "disable: [no-publish]\nrules: [{ id: yes, match: { command: npm }, action: allow }]\n"
  )
  await laptop.ok("pause", "1h")
  await laptop.hookline(["flush", "--timeout", "0.2"])
  expect((await laptop.fire(hooks.PreToolUse, call(laptop, "npm publish"))).stdout).toContain('"deny"')
  expect(await findingsOf(laptop)).toContain("The team's policy could not be fetched")
})

it("drops the team's policy when the relay has none", async () => {
  const { central, laptop } = await makeTeam(denyPublish)
  await laptop.ok("flush")
  expect(await laptop.json("policy", "check")).toMatchObject([{ layer: "team" }])
  central.remove("home/.hookline/policy.yaml")
  await laptop.ok("flush")
  expect(await laptop.json("policy", "check")).toEqual([])
})

it("keeps what a relay that is down has not had, spares it from pruning, and delivers it later", async () => {
  const team = await makeTeam()
  const { central, laptop } = team
  await record(laptop, "sent", 3)
  await laptop.ok("flush")
  await team.relay.stop()
  await record(laptop, "waiting", 5)
  const failed = await laptop.hookline(["flush", "--timeout", "1"])
  expect([failed.status, failed.stdout]).toEqual([1, expect.stringMatching(/10 events pending.*cannot be reached/)])
  expect(await findingsOf(laptop)).toMatch(/Not yet delivered to relay .*: 10 events.*ECONNREFUSED/)
  expect(await laptop.json("prune", "--until", "now")).toMatchObject({ events: 6, spared: 10 })

  const flushing = laptop.hookline(["flush"])
  team.relay = await startRelay(central, { args: ["--port", new URL(team.relay.url).port] })
  expect((await flushing).status).toBe(0)
  await laptop.ok("flush", "--resend")
  expect((await central.json("stats")).calls).toBe(8)
  expect(await findingsOf(laptop)).not.toContain("delivered")
})

it("does not forward a relay's own store to it", async () => {
  const { central, relay, token } = await makeTeam()
  await record(central, "own", 1)
  const env = { HOOKLINE_FORWARD_URL: relay.url, HOOKLINE_FORWARD_TOKEN: token }
  expect((await central.hookline(["flush"], { env })).stderr).toContain("count everything twice")
  expect((await central.json("stats")).calls).toBe(1)
})

it("spares what a collector has not had, also where a variable switches exporting off", async () => {
  const laptop = useMachine()
  await record(laptop, "waiting", 1)
  laptop.write("home/.hookline/config.yaml", "otlp: { endpoint: 'http://127.0.0.1:1' }\n")
  laptop.env.OTEL_SDK_DISABLED = "true"
  expect(await laptop.json("prune", "--until", "now")).toMatchObject({ events: 0, spared: 2 })
})

it("names the repository of a git worktree and of a submodule", async () => {
  const laptop = useMachine()
  const remote = (name) => `[remote "origin"]\n\turl = git@example.com:team/${name}.git\n`
  laptop.write("project/.git/config", remote("shop"))
  laptop.write("project/.git/worktrees/fix/commondir", "../..\n")
  laptop.write("fix/.git", `gitdir: ${laptop.project}/.git/worktrees/fix\n`)
  laptop.write("project/.git/modules/lib/config", remote("lib"))
  laptop.write("project/lib/.git", "gitdir: ../.git/modules/lib\n")
  const payloads = ["fix/src", "project/lib"].map((folder) => ({
    ...call(laptop, "ls", folder),
    session_id: folder,
    cwd: `${laptop.root}/${folder}`
  }))
  await laptop.hookline(["ingest", "--source", "claude"], { input: ndjson(payloads) })
  const names = (await laptop.json("team", "--by", "repo")).map(({ name }) => name)
  expect(names.sort()).toEqual(["example.com/team/lib", "example.com/team/shop"])
})

it("stops at once when its token is revoked, and never shows the token", async () => {
  const { central, laptop, token } = await makeTeam()
  await central.ok("token", "revoke", "laptop-1")
  await record(laptop, "late", 1)
  const runs = []
  for (const args of [
    "flush --timeout 10m",
    "doctor",
    "config",
    "config --json",
    "config get forward",
    "config get forward.token"
  ])
    runs.push(await laptop.hookline(args.split(" ")))
  expect([runs[0].status, runs[0].stderr]).toEqual([1, expect.stringContaining("revoked")])
  laptop.write("home/.hookline/config.yaml", "forward: some-other-token\n")
  runs.push(await laptop.hookline(["flush"]))
  expect(runs.at(-1).stderr).toContain("line 1")
  expect(JSON.stringify(runs)).not.toMatch(new RegExp(`${token.slice(4)}|some-other-token`))
  expect((await central.json("stats")).calls).toBe(0)
})

it("goes on recording while a relay hangs, with the address and token in variables as in CI", async () => {
  const laptop = makeMachine()
  const waiting = []
  const hanging = createServer((request) => waiting.push(request))
  await new Promise((resolve) => hanging.listen(0, "127.0.0.1", resolve))
  onTestFinished(async () => {
    hanging.close().closeAllConnections()
    await laptop.dispose()
  })
  const env = { HOOKLINE_FORWARD_URL: `http://127.0.0.1:${hanging.address().port}`, HOOKLINE_FORWARD_TOKEN: "made-up" }
  const hooks = await laptop.install("claude")
  await laptop.fire(hooks.Stop, stop, { env })
  await until(() => waiting.length === 2, "the events and the policy to be asked for")
  expect(waiting[0].headers.authorization).toBe("Bearer made-up")
  await laptop.fire(hooks.PreToolUse, call(laptop, "ls"), { env })
  await laptop.fire(hooks.Stop, stop, { env })
  await until(() => laptop.read("home/.hookline/drain.pid") === "", "the second drain")
  expect(await laptop.json("list")).toHaveLength(1)
  expect(waiting.filter(({ url }) => url === "/v1/policy")).toHaveLength(1)
})
