// Claude Code's own commands and tools in a chat, where it is started anew for each turn.
import { dirname } from "node:path"
import { expect, it } from "vitest"
import { openChat } from "../support/chat.ts"
import { createToken } from "../support/relay.js"
import { useMachine } from "../support/use-machine.ts"
import { claude, environment } from "./agents/claude.ts"
import { type Scripts, serveModel } from "./models/server.ts"
import { programPath } from "./programs.js"

const cleared = "assistant: Context cleared. The chat goes on in a new session."

const setUp = async (scripts: Scripts, hasHooks = true) => {
  const machine = useMachine()
  const requests = []
  const read = (body) => {
    const asked = claude.api.read(body)
    if (asked) requests.push(body)
    return asked
  }
  const model = await serveModel({ ...claude.api, read }, scripts)
  const env = { ...environment(model.url), PATH: `${dirname(programPath("claude"))}:${machine.env.PATH}` }
  if (hasHooks) await machine.ok("init", "--source", "claude")
  const token = await createToken(machine, "me", "admin")
  /** A session's rows, each by the first word of its text or else by its type. */
  const rows = async ({ relay }, session) => {
    const { events } = await (await relay.request(token, `/v1/sessions/${session}?entries=true`)).json()
    return events.flatMap(({ type, text }) => (type === "other" ? [] : (text?.split(" ")[0] ?? type)))
  }
  return { machine, requests, rows, open: () => openChat(machine, token, { env }) }
}

const sessionOf = async (chat, id) => (await chat.session(id)).hookline.agentSession

it.each([true, false])("clears a chat's context for good, and ends each turn once (hooks: %s)", async (hasHooks) => {
  const scripts = { one: [{ text: "One." }], two: [{ text: "Two." }], three: [{ text: "Three." }] }
  const { machine, requests, rows, open } = await setUp(scripts, hasHooks)
  const before = await open()
  const { id } = await before.create("claude")
  await before.turn(id, "[[turn:one]] medlar")
  const first = await sessionOf(before, id)
  expect(await before.turn(id, "/clear")).toBe(cleared)
  const second = await sessionOf(before, id)
  await expect.poll(() => rows(before, second)).toEqual(["session.started"])
  await before.relay.stop()

  const chat = await open()
  expect(await chat.turn(id, "[[turn:two]] quince")).toBe("assistant: Two.")
  expect(JSON.stringify(requests.at(-1))).not.toContain("medlar")
  expect(await chat.turn(id, "/new")).toBe(cleared)
  await chat.turn(id, "[[turn:three]]")
  expect(JSON.stringify(requests.at(-1))).not.toContain("quince")
  const messages = await chat.messages(id)
  const notices = messages.flatMap(({ parts }) => parts.filter(({ synthetic }) => synthetic))
  expect(notices).toHaveLength(2)

  const sessions = [first, second, await sessionOf(chat, id)]
  const all = () => Promise.all(sessions.map((session) => rows(chat, session)))
  const truth = [
    ["session.started", "[[turn:one]]", "One.", "turn.ended", "/clear", "turn.ended"],
    ["session.started", "[[turn:two]]", "Two.", "turn.ended", "/new", "turn.ended"],
    ["session.started", "[[turn:three]]", "Three.", "turn.ended"]
  ]
  await expect.poll(all).toEqual(truth)
  await machine.ok("backfill", "--source", "claude")
  expect(await all()).toEqual(truth)
  const stats = await machine.json("stats")
  expect(stats).toMatchObject({ sessions: 3, prompts: 5 })
  expect(messages.reduce((sum, { info }) => sum + (info.cost ?? 0), 0)).toBeCloseTo(stats.usage.costUsd, 9)

  // The chat still holds the words of the sessions that it has left.
  expect(await machine.json("prune", "--session", first, "--dry-run")).toMatchObject({ chats: 1 })
  expect(await machine.json("prune", "--session", id, "--dry-run")).toMatchObject({
    chats: 1,
    sessions: sessions.length
  })
})

it("says that it compacted, and keeps one answer to /cost", async () => {
  const { rows, open } = await setUp({ one: [{ text: "One." }], two: [{ text: "Two." }] })
  const chat = await open()
  const { id } = await chat.create("claude")
  for (const prompt of ["[[turn:one]]", "[[turn:two]]", "/cost"]) await chat.turn(id, prompt)
  expect(await chat.turn(id, "/compact")).toBe("assistant: Context compacted.")
  const session = await sessionOf(chat, id)
  await expect
    .poll(() => rows(chat, session))
    .toEqual([
      ...["session.started", "[[turn:one]]", "One.", "turn.ended", "[[turn:two]]", "Two.", "turn.ended"],
      ...["/cost", "Estimated", "turn.ended", "/compact", "compaction.started", "turn.ended"]
    ])
})

it("offers no tool for questions, and asks before it leaves the plan mode", async () => {
  const leave = { calls: [{ name: "ExitPlanMode", input: {} }] }
  const { machine, requests, open } = await setUp({
    refuse: [leave, { text: "Still planning." }],
    approve: [leave, { calls: [claude.shell("touch built")] }, { text: "Built." }]
  })
  const chat = await open()
  const { id } = await chat.create("claude")
  await chat.send(id, "[[turn:refuse]]", { agent: "plan" })
  await chat.answer("reject")
  await chat.idle(id)
  expect(requests[0].tools.map(({ name }) => name)).not.toContain("AskUserQuestion")
  await chat.send(id, "[[turn:approve]]")
  await chat.answer("once")
  await chat.answer("once")
  await chat.idle(id)
  expect(machine.has("project/built")).toBe(true)
  expect((await chat.session(id)).hookline.mode).toBe("plan")
})
