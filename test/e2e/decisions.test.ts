import { expect, it } from "vitest"
import { shellCall, useTeam } from "../support/team.ts"
import { useMachine } from "../support/use-machine.ts"

const policy = `rules:
  - { id: no-publish, match: { command: npm publish }, action: deny, reason: Use CI. }
  - { id: ask-push, match: { command: git push }, action: ask, reason: Sure? }
  - { id: try-force, match: { command: git push --force }, action: deny, mode: audit, reason: Never. }
  - { id: try-main, match: { command: git push main }, action: deny, mode: audit, reason: Not main. }
  - { id: try-curl, match: { command: curl }, action: ask, mode: audit, reason: Why? }
  - { id: no-plans, match: { type: prompt.submitted, when: 'event.text.contains("plans")' }, action: deny, reason: No. }
`

it("lists what each rule did once, although two hooks decide, and says what enforcing an audit would have stopped", async () => {
  const machine = useMachine()
  machine.write("home/.hookline/policy.yaml", policy)
  const lanes = [await machine.install("claude"), await machine.install("claude", "--project")]
  const fire = async (payload) => {
    for (const hooks of lanes) await machine.fire(hooks[payload.hook_event_name], payload)
  }
  await fire({ hook_event_name: "UserPromptSubmit", session_id: "s1", cwd: machine.project, prompt: "The plans" })
  for (const command of ["ls", "npm publish", "git push", "git push --force origin main", "=cmd; curl x"])
    await fire(shellCall(machine, command))
  await machine.onTerminal(["allow", "--last"], "y\n")
  await fire(shellCall(machine, "npm publish", { tool_use_id: "again" }))

  const rows = await machine.json("decisions")
  expect(
    rows.map(({ rule, verdict, action, applied, tool }) => [rule, verdict, action, applied, tool?.command]).sort()
  ).toEqual(
    [
      ["ask-push", "asked", "ask", "ask", "git push --force origin main"],
      ["ask-push", "asked", "ask", "ask", "git push"],
      ["no-plans", "denied", "deny", "deny", undefined],
      ["no-publish", "allowed", "deny", "pass", "npm publish"],
      ["no-publish", "denied", "deny", "deny", "npm publish"],
      ["try-curl", "audited", "ask", "pass", "=cmd; curl x"],
      ["try-force", "audited", "deny", "ask", "git push --force origin main"],
      ["try-main", "audited", "deny", "ask", "git push --force origin main"]
    ].sort()
  )
  expect(await machine.json("list", "--rule", "try-main")).toMatchObject([
    { id: rows.find(({ rule }) => rule === "try-main").id }
  ])
  expect(await machine.json("decisions", "--by", "rule", "--rule", "no-publish")).toMatchObject([
    { rule: "no-publish", denied: 1, allowed: 1, asked: 0, audited: 0 }
  ])
  expect(await machine.json("decisions", "--by", "agent")).toMatchObject([
    { denied: 2, asked: 2, wouldDeny: 1, wouldAsk: 1 }
  ])
  const { stdout, stderr } = await machine.hookline(["decisions", "--limit", "2"])
  expect(stdout).toMatch(/no-publish +allowed once +npm publish.*\n.*try-curl +would ask/)
  expect(stderr).toContain("Enforcing try-main would have meant 1 denial.")
  const csv = (await machine.ok("decisions", "--format", "csv", "--verdict", "audited", "--rule", "try-curl")).split(
    "\n"
  )
  expect(csv).toEqual([
    "time,agent,session,user,machine,repo,rule,verdict,action,applied,tool,command,paths,outcome,reason,cwd,id",
    expect.stringContaining(",try-curl,audited,ask,pass,Bash,'=cmd; curl x,"),
    ""
  ])
})

it("sends with forward.content: denied the calls that were denied, redacted, and no other content", async () => {
  const { central, join } = await useTeam(policy)
  const laptop = await join("laptop")
  await laptop.ok("config", "set", "forward.content", "denied")
  const { PreToolUse, UserPromptSubmit } = await laptop.install("claude")
  const secret = `ghp_${"a1B2".repeat(9)}`
  await laptop.fire(UserPromptSubmit, {
    hook_event_name: "UserPromptSubmit",
    session_id: "s1",
    prompt: "private plans"
  })
  for (const [index, command] of [
    `npm publish --otp ${secret} --tag stopped`,
    "ls private",
    "git push private",
    "curl private"
  ].entries())
    await laptop.fire(PreToolUse, shellCall(laptop, command, { tool_use_id: `toolu_${index}` }))
  await laptop.ok("flush")
  const denial = { tool: { command: "npm publish --otp [REDACTED] --tag stopped" } }
  expect(await central.json("decisions", "--rule", "no-publish")).toMatchObject([denial])
  expect(await central.json("list", "--outcome", "denied")).toMatchObject([denial])
  expect(await central.json("search", "stopped")).toHaveLength(1)
  expect(await central.json("decisions")).toHaveLength(4)
  expect(await central.ok("export")).not.toMatch(new RegExp(`private|Use CI|${secret}`))
})

it("lists the audit of a call that was let through once, and decisions about a tool that is not tracked", async () => {
  const machine = useMachine()
  machine.write("home/.hookline/policy.yaml", policy)
  machine.write("home/.hookline/config.yaml", "track_tools: [edit]")
  const { PreToolUse } = await machine.install("claude")
  await machine.fire(PreToolUse, shellCall(machine, "curl private; npm publish", { tool_use_id: "first" }))
  await machine.onTerminal(["allow", "--last"], "y\n")
  await machine.fire(PreToolUse, shellCall(machine, "curl private; npm publish", { tool_use_id: "again" }))
  expect(
    (await machine.json("decisions")).map(({ rule, verdict, tool }) => `${rule} ${verdict} ${tool.name}`).sort()
  ).toEqual(["no-publish allowed Bash", "no-publish denied Bash", "try-curl audited Bash"])
  expect([await machine.json("list"), await machine.ok("export")]).toEqual([[], expect.not.stringContaining("private")])

  await machine.fire(PreToolUse, shellCall(machine, "curl x", { tool_use_id: "audited" }))
  const [rows, { events }] = [await machine.json("decisions"), await machine.json("show", "s1")]
  expect(rows.map(({ verdict, tool }) => tool.outcome === (verdict === "denied" ? "denied" : "unknown"))).not.toContain(
    false
  )
  expect(events.map(({ id }) => id)).toEqual(expect.arrayContaining(rows.map(({ id }) => id)))
  expect((await machine.ok("show", "s1")).match(/policy .*/g)).toEqual([
    "policy deny: no-publish",
    "policy deny (allowed once): no-publish",
    "policy ask (audit only): try-curl"
  ])
})
