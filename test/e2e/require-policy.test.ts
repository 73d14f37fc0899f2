import { expect, it } from "vitest"
import { useTeam } from "../support/team.ts"
import { useMachine } from "../support/use-machine.ts"

const policy = "rules: [{ id: no-publish, match: { command: npm publish }, action: deny, reason: Use CI. }]\n"
const init = (machine, ...args) => machine.hookline(["init", "--require-policy", "--source", ...args])
const failure = (text) => ({ status: 1, stderr: expect.stringMatching(text) })

it("passes once each agent's installed hook has denied a call by the team's rule, and records nothing of that", async () => {
  const { central, join, stateOf } = await useTeam(policy)
  const job = await join("ci")
  // Codex runs no hook before a person has approved it.
  const agents = (await job.json("sources")).filter(({ id }) => id !== "codex")
  const { status, stderr } = await init(job, ...agents.flatMap(({ id }) => ["--source", id]).slice(1))
  expect(status, stderr).toBe(0)
  expect(stderr.match(/the test call `npm publish` was denied by no-publish/g)).toHaveLength(15)
  await job.ok("flush")
  expect([await job.json("export"), await central.json("decisions")]).toEqual([[], []])
  expect(await stateOf("ci")).toMatchObject({ guarded: true })
  expect(await init(job, "codex")).toMatchObject(failure(/Codex.* is not under it\. .*approve/))
}, 180_000)

it.each([
  ["use: [destructive-commands]", "`rm -rf .` was denied by delete-"],
  [
    "rules: [{ id: env, match: { kind: edit, path: '**/*.env' }, action: ask, reason: R }]",
    "`edit x/x.env` was questioned by env"
  ],
  ["rules: [{ id: mcp, match: { server: prod }, action: deny, reason: R }]", "`hookline allow` was denied"]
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
