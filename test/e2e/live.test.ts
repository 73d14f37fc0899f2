// What is useful while agents work, through the installed hooks of the built CLI.
import { appendFileSync, chmodSync } from "node:fs"
import { join } from "node:path"
import { expect, it } from "vitest"
import { policyPath, setUp, toldIn } from "../support/deciding.ts"
import { until } from "../support/machine.js"
import { claudeCall, ndjson } from "../support/payloads.ts"
import { serveWebhook } from "../support/webhook.ts"

const config = "home/.hookline/config.yaml"
const prices = "prices: { big: { input: 1000000, output: 0 } }\n"
const hook = (name, rest = {}) => ({ hook_event_name: name, session_id: "session-1", cwd: "/home/dev/shop", ...rest })

/** A line of a transcript that costs so many dollars. */
const reply = (sessionId, dollars) => ({
  ...{ type: "assistant", sessionId, uuid: `${sessionId} ${dollars}`, timestamp: new Date().toISOString() },
  message: { id: `${sessionId} ${dollars}`, model: "big", content: [], usage: { input_tokens: dollars } }
})
const costOf = async (machine) => (await machine.json("usage", "--by", "total"))[0].costUsd

it("follows only a hooked session's own history, with its subagents and what is written late", async () => {
  const { machine, fire } = await setUp("")
  machine.write(config, prices)
  const folder = "elsewhere/projects/shop"
  machine.write(`${folder}/session-1.jsonl`, `${ndjson(reply("session-1", 1))}{"type":"assis`)
  machine.write(`${folder}/session-1/subagents/agent-a.jsonl`, ndjson({ ...reply("session-1", 2), agentId: "a" }))
  machine.write(`${folder}/session-2.jsonl`, ndjson(reply("session-2", 100)))
  const transcript_path = join(machine.root, folder, "session-1.jsonl")

  // With no drain in the background, the reader has to see to it.
  const release = machine.holdDrains()
  await fire(hook("Stop", { transcript_path }))
  expect(await costOf(machine)).toBe(3)
  await release()

  await fire(hook("Stop", { transcript_path }))
  appendFileSync(transcript_path, `${JSON.stringify(reply("session-1", 4)).slice('{"type":"assis'.length)}\n`)
  await until(() => JSON.parse(machine.read("home/.hookline/spend.json")).today.usd === 7, "the drain to count it")
  expect(machine.has("home/.hookline/errors.log")).toBe(false)

  // A hook that names no file, from an agent whose folder a variable has moved.
  await fire(hook("Stop", { session_id: "session-2" }), { env: { CLAUDE_CONFIG_DIR: join(machine.root, "elsewhere") } })
  expect(await costOf(machine)).toBe(107)

  await machine.drainsExited()
  machine.write(config, `${prices}follow_history: false`)
  appendFileSync(transcript_path, ndjson(reply("session-1", 1000)))
  await fire(hook("Stop", { transcript_path }))
  expect(await costOf(machine)).toBe(107)
})

it("applies budgets for the day and for a session, and none from another day", async () => {
  const rule = (id, when) => `{ id: ${id}, match: { when: "${when}" }, action: deny, reason: Spent. }`
  const { machine, fire } = await setUp(
    `rules: [${rule("one", "spend.session >= 5")}, ${rule("all", "spend.day > 8.0")}]`
  )
  machine.write(config, prices)
  const spend = async (session, dollars) => {
    machine.write(`home/.claude/projects/shop/${session}.jsonl`, ndjson(reply(session, dollars)))
    await machine.ok("backfill")
  }
  const stoppedBy = async (session_id) =>
    /rule: (\w+)/.exec(toldIn(await fire(claudeCall("ls", { session_id }))).permissionDecisionReason ?? "")?.[1]

  expect(await stoppedBy("a")).toBeUndefined()
  await spend("a", 5)
  expect([await stoppedBy("a"), await stoppedBy("b")]).toEqual(["one", undefined])
  await spend("b", 4)
  expect(await stoppedBy("c")).toBe("all")
  const line = await machine.hookline(["statusline"], { input: { session_id: "b", model: { id: "big" } } })
  expect(line).toEqual({ status: 0, stdout: "big · session ~$4.00 · today ~$9.00\n", stderr: "" })

  const { today, sessions } = JSON.parse(machine.read("home/.hookline/spend.json"))
  machine.write("home/.hookline/spend.json", JSON.stringify({ today: { ...today, until: today.from }, sessions }))
  expect([await stoppedBy("a"), await stoppedBy("c")]).toEqual(["one", undefined])

  machine.write(
    policyPath,
    `rules: [${rule("all", "spend.day > 8.0")}]\ntests: [{ command: ls, spend: { day: 9 }, expect: deny }, { command: ls, expect: pass }]`
  )
  await machine.ok("policy", "test")
  for (const when of ["spend.week > 1.0", "spend.day > '$20'"]) {
    machine.write(policyPath, `rules: [${rule("typo", when)}]`)
    expect(await machine.hookline(["policy", "check"]), when).toMatchObject({ status: 1 })
  }
})

it("sends one notice for each event, though two hooks report it and the webhook is busy at first", async () => {
  const [{ machine, commands }, webhook] = [await setUp(), await serveWebhook(429)]
  const second = await machine.install("claude", "--project")
  // Both take the title as their last argument but one.
  for (const program of ["bin/notify-send", "bin/osascript"]) {
    machine.write(
      program,
      `#!/bin/sh\nshift $(($# - 2))\necho "$1 on $DBUS_SESSION_BUS_ADDRESS" >>${machine.root}/shown\n`
    )
    chmodSync(join(machine.root, program), 0o755)
  }
  machine.write(
    "home/.hookline/launcher.sh",
    machine.read("home/.hookline/launcher.sh").replace(/^PATH=/m, `PATH=${machine.root}/bin:`)
  )
  machine.write(config, `notify: { webhook: "${webhook.url}", desktop: true }`)
  const env = { DBUS_SESSION_BUS_ADDRESS: "bus" }
  const fire = (payload) =>
    Promise.all([commands, second].map((hooks) => machine.fire(hooks[payload.hook_event_name], payload, { env })))
  const arrives = (count) => until(() => webhook.taken.length >= count, `notice ${count}`)

  await fire(hook("UserPromptSubmit", { prompt: "A private plan" }))
  await fire(claudeCall("forbidden --private", { tool_use_id: "1" }))
  await arrives(1)
  await fire(claudeCall("", { tool_use_id: "2", tool_name: "AskUserQuestion", tool_input: { questions: ["private"] } }))
  await arrives(2)
  expect(await machine.json("status")).toMatchObject([{ state: "waiting", title: "A private plan" }])
  await fire(hook("Stop", { last_assistant_message: "private" }))
  await arrives(3)
  await until(() => machine.has("shown") && machine.read("shown").split("\n").length > 3, "the desktop's notices")
  await machine.ok("--drain")

  expect(webhook.taken.map(({ text }) => text)).toEqual([
    "Claude Code was denied in shop\nThe rule no-forbidden stopped Bash.",
    "Claude Code waits for you in shop\nIt needs an answer about AskUserQuestion.",
    "Claude Code finished in shop\nIts turn is over."
  ])
  expect(JSON.stringify(webhook.taken)).not.toContain("private")
  expect(machine.read("shown")).toBe(webhook.taken.map(({ title }) => `${title} on bus\n`).join(""))
})

it("sends content only redacted and as text, and tells of a webhook that refuses without quoting its key", async () => {
  const [{ machine, fire }, webhook] = [await setUp(), await serveWebhook(404, 404)]
  expect(await machine.hookline(["notify"])).toMatchObject({ status: 1, stderr: expect.stringContaining("are off") })
  machine.write(config, `notify: { webhook: "${webhook.url}", content: true, on: denied }`)
  const refused = await machine.hookline(["notify"])
  expect(refused).toMatchObject({ status: 1, stderr: expect.stringContaining("answered 404") })

  await fire(claudeCall("forbidden", { tool_use_id: "1" }))
  await until(() => machine.has("home/.hookline/errors.log"), "the failure to be logged")
  await fire(hook("Stop"))
  await fire(claudeCall("DB_PASSWORD=sunshine forbidden '<!channel>'", { tool_use_id: "2" }))
  await until(() => webhook.taken.length > 0, "the notice")

  expect(webhook.taken).toMatchObject([
    { event: "denied", text: expect.stringContaining("DB_PASSWORD=[REDACTED] forbidden '&lt;!channel&gt;'") }
  ])
  const shown = [refused.stderr, machine.read("home/.hookline/errors.log"), await machine.ok("config")]
  expect(shown.join()).not.toContain("private-part")
})

it("keeps the board up to date, with waiting sessions first, and ends one whose agent has died", async () => {
  const { machine, commands, fire } = await setUp("")
  const watch = machine.hookline(["status", "--watch", "--json"])
  let printed = ""
  watch.child.stdout.on("data", (chunk) => {
    printed += chunk
  })
  const board = () =>
    expect.poll(
      () => JSON.parse(printed.split("\n").at(-2) ?? "[]").map(({ session, state }) => `${session} ${state}`),
      { timeout: 30_000 }
    )
  // An agent that runs each hook through a shell of its own, and stays until its input ends.
  const steps = ["SessionStart", "UserPromptSubmit"].flatMap((name) => [
    commands[name],
    JSON.stringify(hook(name, { session_id: "doomed" }))
  ])
  const script = 'while [ $# -gt 0 ]; do echo "$2" | sh -c "$1; true"; shift 2; done; read line'
  const agent = machine.run("/bin/sh", ["-c", script, "agent", ...steps], { input: null })

  await fire(claudeCall("ls", { hook_event_name: "PermissionRequest" }))
  await board().toEqual(["session-1 waiting", "doomed working"])
  expect(await machine.ok("status")).toMatch(
    /^STATE.*\nwaiting +\d+s +claude .*shop.*\nworking .*\n\n1 waiting, 1 working\./
  )
  agent.child.stdin.end()
  await agent
  await board().toEqual(["session-1 waiting", "doomed ended"])
  watch.child.kill("SIGINT")
  expect((await watch).status).toBe(130)
})
