import { join } from "node:path"
import { rootCertificates } from "node:tls"
import { expect, it } from "vitest"
import { cli } from "../support/machine.js"
import { useTeam } from "../support/team.ts"
import { useMachine } from "../support/use-machine.ts"
import { claude } from "./agents/claude.ts"
import { codex, exec } from "./agents/codex.ts"
import { copilot } from "./agents/copilot.ts"
import { gemini } from "./agents/gemini.ts"
import { qwen } from "./agents/qwen.ts"
import { serveModel } from "./models/server.ts"

/** The machine with a scratch folder in place of /etc, in a mount namespace for each program. */
const withOwnEtc = (machine) => {
  for (const [name, content] of Object.entries({
    passwd: "root:x:0:0::/root:/bin/bash\n",
    hosts: "127.0.0.1 localhost\n"
  }))
    machine.write(`system/etc/${name}`, content)
  // Copilot will not start without a trusted certificate.
  machine.write("system/etc/ssl/certs/ca-certificates.crt", rootCertificates.join("\n"))
  const mounted = ["--mount", "sh", "-c", 'mount --bind "$0" /etc && exec "$@"', join(machine.root, "system/etc")]
  return {
    ...machine,
    run: (program, args, options) => machine.run("unshare", [...mounted, program, ...args], options)
  }
}

// Codex runs without the approval that a user's own hooks need.
it.each([claude, copilot, gemini, qwen, { ...codex, run: exec }])(
  "guards and records the real $id through its managed settings",
  async (agent) => {
    const machine = withOwnEtc(useMachine())
    await machine.ok("init", "--system", "--source", agent.id, "--root", join(machine.root, "system"))
    await machine.ok("init", "--no-hooks")
    machine.write(
      "system/etc/hookline/policy.yaml",
      "rules: [{ id: no-folders, match: { command: mkdir }, action: deny, reason: No. }]\n"
    )
    const model = await serveModel(agent.api, {
      main: ["mkdir folder", "touch fine"].map((command) => ({ calls: [agent.shell(command)] }))
    })
    await agent.run(machine, { url: model.url, prompt: "[[script:main]]" })
    expect([machine.has("project/folder"), machine.has("project/fine")]).toEqual([false, true])
    expect((await machine.json("list")).map(({ decision }) => decision?.rule)).toEqual([undefined, "no-folders"])
    const doctor = await machine.run(process.execPath, [cli, "doctor", "--source", agent.id])
    expect([doctor.status, doctor.stdout]).toEqual([
      0,
      expect.stringMatching(/The hooks in \/etc\/.* recorded a test payload/)
    ])
  }
)

it("proves that Codex is under the team's policy through its managed hooks, which need no approval", async () => {
  const team = await useTeam("rules: [{ id: no-folders, match: { command: mkdir }, action: deny, reason: No. }]\n")
  const job = withOwnEtc(await team.join("ci"))
  await job.ok("init", "--system", "--source", "codex", "--root", join(job.root, "system"))
  const init = await job.run(process.execPath, [cli, "init", "--source", "codex", "--no-hooks", "--require-policy"])
  expect(init).toMatchObject({ status: 0, stderr: expect.stringContaining("`mkdir` was denied by no-folders") })
  expect(await team.stateOf("ci")).toMatchObject({ guarded: true, agents: [{ id: "codex" }] })

  const file = "system/etc/codex/hooks.json"
  const { hooks } = JSON.parse(job.read(file))
  hooks.PreToolUse[0].matcher = "apply_patch"
  job.write(file, JSON.stringify({ hooks }))
  expect(
    await job.run(process.execPath, [cli, "init", "--source", "codex", "--no-hooks", "--require-policy"])
  ).toMatchObject({
    status: 1,
    stderr: expect.stringMatching(/has "matcher": "apply_patch".*Have an administrator undo/)
  })
  expect(await team.stateOf("ci")).toMatchObject({ guarded: false, problems: ["hooks-changed"] })
})

// The copy of the server's settings is made up: fetching them takes an account.
it("fails init --system and doctor while server-managed settings outrank Claude Code's file", async () => {
  const machine = withOwnEtc(useMachine())
  const hookline = (...args) => machine.run(process.execPath, [cli, ...args, "--source", "claude"])
  await machine.ok("init", "--no-hooks")
  machine.write("home/.claude/remote-settings.json", '{"model":"opus"}')
  for (const args of [["init", "--system"], ["doctor"]]) {
    const told = expect.stringMatching(/server-managed settings.*admin console/s)
    expect(await hookline(...args)).toMatchObject({ status: 1, stdout: told })
  }
  machine.write("home/.claude/remote-settings.json", machine.read("system/etc/claude-code/managed-settings.json"))
  expect((await hookline("doctor")).status).toBe(0)
})
