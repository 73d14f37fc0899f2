import { chmodSync } from "node:fs"
import { expect, it } from "vitest"
import { useTeam } from "../support/team.ts"
import { useMachine } from "../support/use-machine.ts"

const policy = "rules: [{ id: no-publish, match: { command: npm publish }, action: deny, reason: Use CI. }]\n"
const init = (machine, ...args) => machine.hookline(["init", "--require-policy", "--source", ...args])
const failure = (text) => ({ status: 1, stderr: expect.stringMatching(text) })

it("passes once each agent's installed hook has denied a call by the team's rule, and records nothing of that", async () => {
  const { central, join, stateOf } = await useTeam(policy)
  const job = await join("ci")
  // Codex runs no hook before a person has approved it, and a headless Kiro only those of its default agent.
  const agents = (await job.json("sources")).filter(({ id }) => id !== "codex" && id !== "kiro")
  const { status, stderr } = await init(job, ...agents.flatMap(({ id }) => ["--source", id]).slice(1))
  expect(status, stderr).toBe(0)
  expect(stderr.match(/the test call `npm publish` was denied by no-publish/g)).toHaveLength(14)
  await job.ok("flush")
  expect([await job.json("export"), await central.json("decisions")]).toEqual([[], []])
  expect(await stateOf("ci")).toMatchObject({ guarded: true })
  expect(await init(job, "codex")).toMatchObject(failure(/Codex.* is not under it\. .*approve/))
  expect(await init(job, "kiro")).toMatchObject(failure(/Kiro is not under it\. Headless runs/))
}, 180_000)

it.each([
  ["use: [destructive-commands]", "`rm -rf .` was denied by delete-"],
  [
    "rules: [{ id: env, match: { kind: edit, path: '**/*.env' }, action: ask, reason: R }]",
    "`edit x/x.env` was questioned by env"
  ],
  ["rules: [{ id: mcp, match: { server: prod }, action: deny, reason: R }]", "rules name no call that can be tried"]
])("finds a test call for %s", async (text, proof) => {
  const job = await (await useTeam(text)).join("ci")
  expect(await init(job, "claude")).toMatchObject({ status: 0, stderr: expect.stringContaining(proof) })
})

it("fails where the policy is missing, only audits, or is an earlier job's copy", async () => {
  expect(await init(useMachine(), "claude")).toMatchObject(failure(/required, but no relay is set/))
  const { relay, join, setPolicy } = await useTeam()
  const job = await join("ci")
  expect(await init(job, "claude")).toMatchObject(failure(/the relay has none/))
  setPolicy(`mode: audit\n${policy}`)
  expect(await init(job, "claude")).toMatchObject(failure(/only audits/))
  setPolicy(policy)
  expect((await init(job, "claude")).status).toBe(0)
  setPolicy("rules: [")
  expect(await init(job, "claude")).toMatchObject(failure(/required, but it could not be fetched.*line 1/))
  await relay.stop()
  expect(await init(job, "claude")).toMatchObject(failure(/required, but it could not be fetched.*cannot be reached/))
})

it("fails where the hooks would not apply it", async () => {
  const job = await (await useTeam(policy)).join("ci")
  expect(await init(job, "claude", "--no-hooks")).toMatchObject(failure(/It has no hooks/))
  expect(await init(job, "claude", "--record-only")).toMatchObject(failure(/Its hooks only record/))
  expect((await init(job, "claude", "--dry-run")).status).toBe(2)
  job.write("project/.claude/settings.json", '{ "disableAllHooks": true }')
  expect(await init(job, "claude")).toMatchObject(failure(/is not under it\. .* switches hooks off/))
})

it("takes no other profile's hook for proof", async () => {
  const job = await (await useTeam(policy)).join("ci")
  await job.install("claude")
  const args = ["init", "--require-policy", "--source", "claude", "--record-only"]
  const env = { CLAUDE_CONFIG_DIR: `${job.home}/job` }
  expect(await job.hookline(args, { env })).toMatchObject(failure(/Its hooks only record/))
})

it("tries a denial before a question, which Cursor puts at a later hook", async () => {
  const asking = "{ id: ask-push, match: { command: git push }, action: ask, reason: R }"
  const { join, setPolicy } = await useTeam(policy.replace("[{", `[${asking}, {`))
  const job = await join("ci")
  expect(await init(job, "cursor")).toMatchObject({
    status: 0,
    stderr: expect.stringContaining("denied by no-publish")
  })
  setPolicy(`rules: [${asking}]`)
  expect((await init(job, "cursor")).status).toBe(0)
})

it.each([
  ["claude", "{ id: py, match: { command: python }, rewrite: { program: python3 } }", /no rule that denies or asks/],
  [
    "claude",
    "{ id: no, match: { agent: cursor, command: ls }, action: deny, reason: R }",
    /No rule .* is about this agent/
  ],
  [
    "claude",
    "{ id: no, match: { command: ls }, except: { agent: claude }, action: deny, reason: R }",
    /No rule .* is about this agent/
  ],
  [
    "antigravity",
    "{ id: no, match: { type: prompt.submitted }, action: deny, reason: R }",
    /No rule .* is about this agent/
  ]
])("takes %s for unguarded under %s", async (agent, rule, why) => {
  const { join, stateOf } = await useTeam(`rules: [${rule}]`)
  expect(await init(await join("ci"), agent)).toMatchObject(failure(why))
  expect(await stateOf("ci")).toMatchObject({ guarded: false, problems: ["no-policy"] })
})

it("fails until the team's guarding commands may run", async () => {
  const { join, stateOf } = await useTeam(
    policy.replace("[{", "[{ id: scan, match: { command: git commit }, run: exit 1 }, {")
  )
  const job = await join("ci")
  expect(await init(job, "claude")).toMatchObject(failure(/commands guard calls: scan\. Run `hookline trust --team`/))
  expect(await stateOf("ci")).toMatchObject({ guarded: false, problems: ["untrusted-guards"] })
  await job.ok("trust", "--team")
  expect((await init(job, "claude")).status).toBe(0)
  expect(await stateOf("ci")).toMatchObject({ guarded: true, problems: [] })
})

it("fails while a guard's program is missing, unless the calls are then denied", async () => {
  const scanning = "rules: [{ id: scan, match: { command: git commit }, run: made-up-scanner protect }]\n"
  const { join, setPolicy, stateOf } = await useTeam(scanning)
  const job = await join("ci")
  const trustAndInit = async (options?) => {
    await job.ok("init", "--source", "claude")
    await job.ok("trust", "--team")
    return job.hookline(["init", "--require-policy", "--source", "claude"], options)
  }
  expect(await trustAndInit()).toMatchObject(failure(/Rule scan guards calls with made-up-scanner, which is not found/))
  expect(await stateOf("ci")).toMatchObject({ guarded: false, problems: ["missing-guard"] })
  setPolicy(`on_error: deny\n${scanning}`)
  expect((await trustAndInit()).status).toBe(0)
  setPolicy(scanning)
  job.write("bin/made-up-scanner", "")
  const withIt = { env: { PATH: `${job.root}/bin:${job.env.PATH}` } }
  expect(await trustAndInit(withIt)).toMatchObject(failure(/cannot be run/))
  chmodSync(`${job.root}/bin/made-up-scanner`, 0o755)
  expect((await trustAndInit(withIt)).status).toBe(0)
  await job.ok("init", "--source", "claude", "--project")
  await job.ok("flush")
  expect(await stateOf("ci")).toMatchObject({ guarded: true, problems: [] })
}, 180_000)
