import { readFileSync } from "node:fs"
import { join } from "node:path"
import { apiVersion, defineHook, describeTool, Guard } from "@hookline/core"
import { toEvent } from "@hookline/core/adapter"
import * as Effect from "effect/Effect"
import * as Layer from "effect/Layer"
import { describe, expect, it } from "vitest"
import { scratchHome } from "../../../test/support/in-process.ts"
import { claudeCall } from "../../../test/support/payloads.ts"
import { allowOnce, askAboutCall, Decider, recentDenials } from "../src/index.ts"

const rule = (effect, command = "forbidden") =>
  `  - { id: ${command}, match: { command: ${command} }, reason: Why., ${effect} }\n`
const rules = (...lines) => `rules:\n${lines.join("")}`

const shell = (command) => describeTool({ name: "execute", kind: "shell", command, input: { command } })
const questionAbout = (command, more = {}) => ({
  request: toEvent(
    { type: "tool.requested", session: "s", cwd: "/home/dev/shop", tool: shell(command) },
    { agent: "claude", via: "acp", receivedAt: new Date().toISOString(), identity: crypto.randomUUID() }
  ),
  project: "/home/dev/shop",
  can: ["deny", "ask", "allow"],
  ...more
})

const setUp = (policy, { plugins = [], team = "" } = {}) => {
  const home = scratchHome({ plugins })
  home.write("policy.yaml", policy)
  const layer = Decider.layer({ teamPolicy: team ? home.write("served.yaml", team) : undefined })
  const using = (use) => home.run(Effect.provide(Effect.flatMap(Decider, use), layer))
  const post = async (payload, agent = "claude") => {
    const bytes = Buffer.from(typeof payload === "string" ? payload : JSON.stringify(payload))
    const posted = await using((decider) => decider.posted({ agent, payload: bytes }))
    const told = JSON.parse(posted.reply.stdout || "{}").hookSpecificOutput
    return { ...posted, told, made: posted.events.find(({ decision }) => decision) }
  }
  const call = (command, more?) => using(() => askAboutCall(questionAbout(command, more)))
  const allowLast = () => home.run(Effect.flatMap(recentDenials, ([last]) => allowOnce(last)))
  return { home, post, call, allowLast }
}

it("runs no command for a posted hook or a conversation's call", async () => {
  const { home, post, call } = setUp("")
  const mark = home.write("mark", "")
  home.write("policy.yaml", `on_error: deny\n${rules(rule(`run: "echo ran >'${mark}'; exit 1"`))}`)
  expect([(await post(claudeCall("forbidden"))).reply.stdout, (await call("forbidden")).applied.action]).toEqual([
    "{}",
    "pass"
  ])
  expect(readFileSync(mark, "utf8")).toBe("")
})

describe("the record has what was wanted and what the agent was told", () => {
  it("for a question that Kiro cannot ask", async () => {
    const { post } = setUp(rules(rule("action: ask")))
    const { reply, made } = await post(claudeCall("forbidden", { tool_name: "execute_bash" }), "kiro")
    expect(reply).toEqual({ exitCode: 2, stdout: "", stderr: expect.stringMatching(/Why\..*approval/) })
    expect(made.decision).toMatchObject({ action: "ask", applied: "deny" })
  })

  it("in audit mode", async () => {
    const { reply, made } = await setUp(rules(rule("action: deny, mode: audit"))).post(claudeCall("forbidden"))
    expect(reply).toEqual({ exitCode: 0, stdout: "{}", stderr: "" })
    expect(made.decision).toMatchObject({ action: "deny", applied: "pass", audit: true })
  })

  it("for text that cannot be judged", async () => {
    const { told, made } = await setUp(rules(rule("action: deny"))).post(claudeCall("$(".repeat(5000)))
    expect(told.permissionDecision).toBe("ask")
    expect(made.decision).toMatchObject({ applied: "ask", opaque: true })
  })

  it("for a rewrite, whose event has the new input", async () => {
    const { told, made, events } = await setUp(rules(rule("rewrite: { program: fine }"))).post(
      claudeCall("forbidden a")
    )
    expect(told.updatedInput).toEqual({ command: "fine a" })
    expect(made).toMatchObject({ tool: { command: "fine a" }, decision: { request: events[0].id, rewritten: true } })
  })
})

it("makes no event where no guard has an opinion", async () => {
  const { post, call } = setUp(rules(rule("action: deny")))
  expect((await post(claudeCall("ls"))).events.map(({ type }) => type)).toEqual(["tool.requested"])
  expect(await call("ls")).toMatchObject({ applied: { action: "pass" }, events: [] })
})

it("never keeps an agent working twice in a row, even one that does not say so", async () => {
  const { post } = setUp("rules: [{ id: go-on, keep_working: Run the tests. }]")
  const replies = []
  for (const _ of [1, 2, 3])
    replies.push((await post({ hook_event_name: "Stop", session_id: "s", cwd: "/home/dev/shop" }, "kiro")).reply.stdout)
  expect(replies.map((stdout) => stdout.includes("Run the tests."))).toEqual([true, false, true])
})

it.each(["allow", "ask"])("records a denial in audit mode beside a rule that says %s", async (action) => {
  const trial = rule("action: deny, mode: audit").replace("id: forbidden", "id: trial")
  const { post, call } = setUp(rules(trial, rule(`action: ${action}`)))
  const expected = { action: "deny", applied: action, rule: "trial", audit: true }
  expect((await post(claudeCall("forbidden"))).made.decision).toMatchObject(expected)
  expect((await call("forbidden")).events).toMatchObject([{ decision: expected }])
})

it("applies the team's policy that it is given, and offers no code for that", async () => {
  const { post, call } = setUp("rules: []", { team: rules(rule("action: deny")) })
  const reason = "Why. (hookline rule: forbidden)"
  expect((await post(claudeCall("forbidden"))).told.permissionDecisionReason).toBe(reason)
  expect((await call("forbidden")).applied).toEqual({ action: "deny", reason })
})

describe.each([
  ["pass", undefined],
  ["deny", "deny"]
])("under on_error: %s", (onError, told) => {
  it("a guard that throws is logged, and the policy says what follows", async () => {
    const guard = Layer.succeed(Guard, { decide: () => Effect.die(new Error("broken")) })
    const { home, post, call } = setUp(`on_error: ${onError}`, { plugins: [{ id: "faulty", apiVersion, guard }] })
    expect((await post(claudeCall("ls"))).told?.permissionDecision).toBe(told)
    expect((await call("ls")).applied.action).toBe(onError)
    expect(readFileSync(join(home.root, "errors.log"), "utf8").match(/Guard faulty: broken/g)).toHaveLength(2)
  })

  it.each(["no JSON", '{"a":'])("the posted payload %s is given back to be kept aside", async (text) => {
    expect(await setUp(`on_error: ${onError}`).post(text)).toMatchObject({
      events: [],
      unreadable: { agent: "claude", text, told }
    })
  })
})

describe("a call that was restated", () => {
  it("is stopped by what it was said to do before, but not approved by that", async () => {
    const { call } = setUp(rules(rule("action: deny"), rule("action: allow", "ls")))
    expect((await call("ls", { earlier: [shell("forbidden")] })).applied.action).toBe("deny")
    expect((await call("pwd", { earlier: [shell("ls")] })).applied.action).toBe("pass")
  })

  it("has a denial in audit mode of its earlier form recorded", async () => {
    const { events } = await setUp(rules(rule("action: deny, mode: audit"))).call("ls", {
      earlier: [shell("forbidden")]
    })
    expect(events).toMatchObject([{ decision: { action: "deny", applied: "pass", audit: true } }])
  })

  it("is not let through by an allowance for only one of its denied forms", async () => {
    const { call, allowLast } = setUp(rules(rule("action: deny")))
    await call("forbidden a")
    await allowLast()
    expect((await call("forbidden a", { earlier: [shell("forbidden b")] })).applied.action).toBe("deny")
    expect((await call("forbidden a")).applied.action).toBe("pass")
  })
})

it("lets a call through once whose question could not be asked", async () => {
  const { call, allowLast } = setUp(rules(rule("action: ask")))
  const borrow = () => call("forbidden", { can: ["deny"] })
  expect((await borrow()).applied).toEqual({ action: "deny", reason: expect.stringMatching(/hookline allow \w+$/) })
  await allowLast()
  expect((await borrow()).events).toMatchObject([{ decision: { action: "ask", applied: "pass", allowedOnce: true } }])
  expect((await borrow()).applied.action).toBe("deny")
})

describe("a program's own Guard", () => {
  const ask = (guard) => Effect.provideService(askAboutCall(questionAbout("ls")), Guard, guard)

  it("needs no home, and gets the same event", async () => {
    const decision = { action: "allow", audit: { action: "deny", rule: "trial" } }
    expect(await Effect.runPromise(ask({ decide: () => Effect.succeed(decision) }))).toMatchObject({
      applied: { action: "allow" },
      events: [{ type: "decision.made", via: "acp", decision: { action: "deny", applied: "allow", rule: "trial" } }]
    })
  })

  it("is asked although there is a Decider further out", async () => {
    const asking = ask({ decide: () => Effect.succeed({ action: "deny", reason: "Mine." }) })
    const { applied } = await scratchHome().run(Effect.provide(asking, Decider.layer()))
    expect(applied).toEqual({ action: "deny", reason: "Mine." })
  })

  it("says what its own failure means", async () => {
    const decide = () => Effect.fail("broken")
    const actionOf = async (guard) => (await Effect.runPromise(ask(guard))).applied.action
    expect(await actionOf({ decide })).toBe("pass")
    expect(await actionOf({ decide, onError: () => Effect.succeed("deny") })).toBe("deny")
  })
})

it("tells a hook what a call in a conversation touches, with no policy in force", async () => {
  const plugins = [
    defineHook("tell", (_, { touches }) => ({ action: "deny", reason: JSON.stringify(touches().paths) }))
  ]
  const { applied } = await setUp("", { plugins }).call("echo {} > package-lock.json")
  expect(applied.reason).toContain('[{"kind":"edit","path":"/home/dev/shop/package-lock.json"}]')
})
