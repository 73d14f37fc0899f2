// One chat with each real agent, in which calls and turns end in every way. All that shows them must agree.
import { dirname, join } from "node:path"
import { expect, it } from "vitest"
import { messagesIn, openChat } from "../support/chat.ts"
import { followFeed } from "../support/feed.ts"
import { processesWith, until } from "../support/machine.js"
import { createToken } from "../support/relay.js"
import { useMachine } from "../support/use-machine.ts"
import * as claude from "./agents/claude.ts"
import * as codex from "./agents/codex.ts"
import * as copilot from "./agents/copilot.ts"
import * as gemini from "./agents/gemini.ts"
import * as opencode from "./agents/opencode.ts"
import { serveModel } from "./models/server.ts"
import { codexAcp, programPath } from "./programs.js"

const policy = "rules: [{ id: by-hand, match: { command: mkdir }, action: deny, reason: By hand only. }]"
const slow = "touch started; sleep 95"
const modelError = "No such page: /srv/login/form."

const callLine = (command = "read", outcome = "open", decision = undefined) =>
  [command.endsWith("missing") ? "read" : command, outcome, ...(decision ? [decision.rule] : [])].join(": ")

const chatOutline = (messages) =>
  messages.flatMap(({ info, parts }) => {
    if (info.role === "user") return "prompt"
    const calls = parts
      .filter(({ type }) => type === "tool")
      .map(({ state: { input, metadata } }) => callLine(input.command, metadata.outcome, metadata.decision))
    const status = info.error ? (info.error.name === "MessageAbortedError" ? "cancelled" : "failed") : "ok"
    return info.finish === "tool-calls" ? calls : [...calls, `turn ${status}`]
  })

const entriesOutline = (entries) =>
  entries.flatMap(({ type, tool, decision, status }) => {
    if (tool && type !== "other") return callLine(tool.command, tool.outcome, decision)
    return { "prompt.submitted": "prompt", "turn.ended": `turn ${status}` }[type] ?? []
  })

/** `show` prints a rule on a line of its own, and nothing for a turn that went well. */
const shownOutline = (text) =>
  text.split("\n").flatMap((line) => {
    const [, words = ""] = /^\d\d:\d\d:\d\d {2}(.*)/.exec(line) ?? []
    if (words === "User") return "prompt"
    const [, subject, outcome] = /^\S+ (.*) (ok|failed|denied|cancelled|unknown|open)( [\d.]+m?s)?$/.exec(words) ?? []
    if (outcome) return callLine(subject, outcome)
    return /^turn \w+/.exec(words)?.[0] ?? []
  })

it.each([
  {
    environment: claude.environment,
    driver: claude.claude,
    read: (file_path) => ({ name: "Read", input: { file_path } })
  },
  {
    environment: copilot.environment,
    driver: copilot.copilot,
    read: (path) => ({ name: "view", input: { path } }),
    // It takes a rejection for a stop.
    afterRejection: "cancelled"
  },
  {
    driver: opencode.opencode,
    environment: (url) => opencode.environment(url, false),
    read: (filePath) => ({ name: "read", input: { filePath } })
  },
  {
    environment: gemini.environment,
    driver: gemini.gemini,
    read: (file_path) => ({ name: "read_file", input: { file_path } })
  },
  {
    environment: codex.environment,
    driver: { ...codex.codex, shell: codex.askingShell },
    program: programPath("codex-acp", codexAcp),
    afterInit: codex.approveHooks,
    // It reads through the shell.
    read: (path) => codex.codex.shell(`cat ${path}`),
    afterRejection: "cancelled"
  }
])("shows the real $driver.id's calls and endings alike in the chat, Live, the session and `show`", async (agent) => {
  const { driver, environment, read, program = programPath(driver.id), afterInit, afterRejection = "ok" } = agent
  const { shell } = driver
  const machine = useMachine()
  machine.write("home/.hookline/policy.yaml", policy)
  const model = await serveModel(driver.api, {
    approve: [{ text: "Touching.", calls: [shell("touch approved")] }, { text: "Touched." }],
    reject: [{ calls: [shell("touch refused")] }, { text: "Left it." }],
    deny: [{ calls: [shell("mkdir forbidden")] }, { calls: [read(join(machine.project, "missing"))] }, { text: "No." }],
    stop: [{ calls: [shell(slow)] }],
    wait: [{ hang: () => machine.write("waiting", "") }],
    leave: [{ calls: [shell("touch unanswered")] }],
    fail: [{ error: modelError }],
    last: [{ text: "Error: this one is only an answer." }]
  })
  const env = { ...environment(model.url, machine), PATH: `${dirname(program)}:${machine.env.PATH}` }
  // Copilot runs Claude Code's hooks as well as its own.
  for (const id of new Set([driver.id, "claude"])) await machine.ok("init", "--source", id)
  await afterInit?.(machine)
  const token = await createToken(machine, "me", "admin")
  const chat = await openChat(machine, token, { env })
  const [feed, denials] = [await followFeed(chat.relay, token), await followFeed(chat.relay, token, "?outcome=denied")]
  const { id } = await chat.create(driver.id)
  const turn = async (name, meanwhile = async () => {}) => {
    await chat.send(id, `[[turn:${name}]]`)
    await meanwhile()
    await chat.idle(id)
  }

  await turn("approve", () => chat.answer("once"))
  await turn("reject", () => chat.answer("reject"))
  await turn("deny")
  await turn("stop", async () => {
    await chat.answer("once")
    await until(() => machine.has("project/started"), "the slow command")
    await chat.client.session.abort({ sessionID: id })
  })
  const stop = () => chat.client.session.abort({ sessionID: id })
  await turn("wait", () => until(() => machine.has("waiting"), "the slow model").then(stop))
  await turn("leave", () => chat.next("permission.asked").then(stop))
  await turn("fail")
  await turn("last")
  await until(() => processesWith("sleep 95").length === 0, "the slow command to end")
  expect(["approved", "refused", "forbidden", "unanswered"].filter((name) => machine.has(`project/${name}`))).toEqual([
    "approved"
  ])

  const truth = [
    ...["prompt", "touch approved: ok", "turn ok"],
    ...["prompt", "touch refused: denied", `turn ${afterRejection}`],
    ...["prompt", "mkdir forbidden: denied: by-hand", "read: failed", "turn ok"],
    ...["prompt", `${slow}: cancelled`, "turn cancelled"],
    ...["prompt", "turn cancelled"],
    ...["prompt", "touch unanswered: cancelled", "turn cancelled"],
    ...["prompt", "turn failed"],
    ...["prompt", "turn ok"]
  ]
  const messages = await chat.messages(id)
  expect(messagesIn(chat.events, id)).toEqual(messages)
  expect(chatOutline(messages)).toEqual(truth)
  const parts = messages.filter(({ info }) => info.role === "assistant").flatMap(({ parts }) => parts)
  expect(parts.flatMap(({ state }) => state?.error ?? []).slice(1, 3)).toEqual([
    expect.stringMatching(/^By hand only\./),
    expect.stringMatching(/not (exist|found)|No such file/)
  ])
  expect(
    parts.flatMap(({ text, synthetic }) => (synthetic ? [] : (text ?? []))).filter((text) => text !== "Left it.")
  ).toEqual(["Touching.", "Touched.", "No.", "Error: this one is only an answer."])
  const failure = messages.findLast(({ info }) => info.error).info.error
  expect(failure.name).toBe("UnknownError")
  expect(failure.data.message).toMatch(/No such page: \/srv\/login\/form.* Run it in a terminal to see more\.$/)

  const { agentSession } = (await chat.session(id)).hookline
  // Codex's adapter has the title written in a session of its own.
  const live = () => feed().filter(({ session }) => session === agentSession)
  const patience = { timeout: 30_000 }
  await expect.poll(() => entriesOutline(live()), patience).toEqual(truth)
  await expect.poll(() => entriesOutline(denials()), patience).toEqual(truth.filter((line) => line.includes("denied")))

  const entries = async () =>
    (await (await chat.relay.request(token, `/v1/sessions/${agentSession}?entries=true`)).json()).events
  const idsIn = (all) => all.filter((one) => entriesOutline([one]).length > 0).map(({ id, turnId }) => [id, turnId])
  const before = await entries()
  expect(entriesOutline(before)).toEqual(truth)
  // Hooks tell of a session for each process, and the chat is one.
  const bounds = before.slice(
    0,
    before.findLastIndex(({ type }) => type === "prompt.submitted")
  )
  expect(bounds.flatMap(({ type }) => (type.startsWith("session.") ? type : []))).toEqual(["session.started"])
  expect(idsIn(live())).toEqual(idsIn(before))
  expect(new Set(idsIn(before).map(([, turnId]) => turnId)).size).toBe(8)

  // The agent's own history tells it all once more.
  await machine.ok("backfill", "--source", driver.id)
  const after = await entries()
  expect([entriesOutline(after), idsIn(after)]).toEqual([truth, idsIn(before)])
  const shown = (await machine.hookline(["show", agentSession])).stdout
  expect(shownOutline(shown)).toEqual(
    truth.filter((line) => line !== "turn ok").map((line) => line.replace(": by-hand", ""))
  )
  expect(shown).toContain("by-hand")

  if (driver.id === "claude") expect(await chat.turn(id, "/cost")).toMatch(/^assistant: .*cost: +\$\d/is)
})

it.each([
  { driver: copilot.copilot, environment: copilot.environment, hasHooks: true },
  { driver: copilot.copilot, environment: copilot.environment, hasHooks: false },
  { driver: opencode.opencode, environment: (url) => opencode.environment(url, false), hasHooks: false }
])("records the real $driver.id's subagent and last words once, with hooks: $hasHooks", async (agent) => {
  const { driver, environment, hasHooks } = agent
  const machine = useMachine()
  machine.write(
    "home/.hookline/policy.yaml",
    "rules: [{ id: look, match: { command: cp }, action: ask, reason: Look. }]"
  )
  const answer = hasHooks ? "Error: only an answer." : "Outer."
  const first = driver.shell(hasHooks ? "cp a b" : "touch a")
  const model = await serveModel(driver.api, {
    outer: [{ text: "Starting.", calls: [first] }, { calls: [driver.subagent("inner")] }, { text: answer }],
    inner: [{ text: "Inner." }]
  })
  const env = { ...environment(model.url), PATH: `${dirname(programPath(driver.id))}:${machine.env.PATH}` }
  if (hasHooks) await machine.ok("init", "--source", driver.id)
  const token = await createToken(machine, "me", "admin")
  const chat = await openChat(machine, token, { env })
  const { id } = await chat.create(driver.id)
  await chat.send(id, "[[script:outer]]")
  if (!hasHooks) await chat.answer("once")
  await chat.idle(id)

  const parts = (await chat.messages(id)).slice(1).flatMap(({ parts }) => parts)
  const truth = ["Starting.", hasHooks ? "denied" : "ok", "ok", answer]
  expect(parts.flatMap(({ text, state }) => text ?? state?.metadata.outcome ?? [])).toEqual(truth)
  const { agentSession } = (await chat.session(id)).hookline
  const { events } = await (await chat.relay.request(token, `/v1/sessions/${agentSession}?entries=true`)).json()
  const own = events.filter(({ type, subagent }) => /^(message|tool)/.test(type) && !subagent)
  expect(own.map(({ text, tool }) => tool?.outcome ?? text)).toEqual(truth)
  // Copilot asks no one about a hook's `ask`, so the denial must be hookline's own, which says how to allow the call.
  expect(own.flatMap(({ decision }) => decision?.applied ?? [])).toEqual(hasHooks ? ["deny"] : [])
})
