import { readdirSync, readFileSync } from "node:fs"
import { join } from "node:path"
import { fileURLToPath } from "node:url"
import {
  envelopeOf,
  eventsOf,
  expectCountedOnce,
  expectDamageReported,
  historyOf,
  readHistory,
  readOutput,
  sandboxWith,
  sessionFixtures,
  tally,
  usageIn
} from "@hookline/testkit"
import { expect, it } from "vitest"
import { installer, source, translator } from "../src/index.ts"

const fixtures = fileURLToPath(new URL("fixtures", import.meta.url))
const [{ envelopes, expected }] = sessionFixtures(fixtures, "pi")
const file = join(fixtures, "history", readdirSync(join(fixtures, "history"))[0])
const truth = { ...expected, usage: expected.usageServed }
// Only hooks can tell a denial from an error.
const withoutHooks = { ...truth, calls: truth.calls.map((call) => call.replace("denied", "failed")) }

const fromHistory = async () => (await readHistory(source.history, file)).events
const fromOutput = () => readOutput(source, new URL("fixtures/output.jsonl", import.meta.url)).events

const header = { type: "session", version: 3, id: "s", timestamp: "2026-12-25T10:00:00.000Z", cwd: "/shop" }
const sessionOf = (...entries) =>
  historyOf(source.history, "2026-12-25T10-00-00-000Z_s.jsonl", [
    header,
    ...entries.map((entry, nth) => ({ id: `e${nth}`, timestamp: `2026-12-25T10:00:1${nth}.000Z`, ...entry }))
  ])
const message = (role, more) => ({ type: "message", message: { role, ...more } })

it("counts a session once from its hooks, its output and its history", () =>
  expectCountedOnce({ hooks: eventsOf(translator, ...envelopes), repeatable: [fromOutput, fromHistory] }, truth))

it.each([fromHistory, fromOutput])("has all of it $name alone", (read) =>
  expectCountedOnce({ hooks: [], repeatable: [read] }, withoutHooks)
)

it("reports damage", () => expectDamageReported(source.history, file))

it("counts what it does not know, and nothing in a real session", async () => {
  const text = `${readFileSync(file, "utf8")}{"type":"hologram"}\n{"type":"message","message":{"role":"oracle"}}\n`
  const { root } = sandboxWith({ "2026-12-25T10-00-00-000Z_s.jsonl": text })
  expect((await readHistory(source.history, root)).unknown).toEqual([
    { kind: "hologram", count: 1 },
    { kind: "message/oracle", count: 1 }
  ])
})

it("counts the tokens that belong to no reply, and never keeps the vendor's prompt", async () => {
  const usage = { input: 10, output: 1, cacheRead: 0, cacheWrite: 0, cost: { total: 0.25 } }
  const events = await sessionOf(
    message("system", { content: "SECRET PROMPT" }),
    { type: "usage", kind: "cache_warm", usage },
    { type: "compaction", summary: "So far.", systemMessage: { content: "SECRET PROMPT" }, usage },
    { type: "branch_summary", summary: "Elsewhere.", usage }
  )
  expect(usageIn(events)).toMatchObject({ input: 30, output: 3, costUsd: 0.75 })
  expect(JSON.stringify(events)).not.toContain("SECRET PROMPT")
})

it("takes a failed request for a failed turn only if no reply follows", async () => {
  const [prompt, failure] = [message("user", { content: "Go" }), message("assistant", { stopReason: "error" })]
  const events = await sessionOf(prompt, failure, message("assistant", { stopReason: "stop" }), prompt, failure)
  expect(events.flatMap(({ type, status }) => (type === "turn.ended" ? status : []))).toEqual(["ok", "failed"])
})

it("counts a template once, as what it expands to", async () => {
  const known = { session: "s" }
  const typed = envelopeOf("pi", { type: "input", text: "/review", known })
  const expanded = envelopeOf(
    "pi",
    { ...message("user", { content: "Review it." }), type: "message_end", known },
    {},
    1
  )
  const events = [
    ...eventsOf(translator, typed, expanded),
    ...(await sessionOf(message("user", { content: "Review it." })))
  ]
  expect(tally(events).prompts).toBe(1)
})

it("judges a path without the @ that pi drops", () => {
  const call = { type: "tool_call", toolName: "read", input: { path: "@.env" }, known: { cwd: "/shop" } }
  expect(eventsOf(translator, envelopeOf("pi", call))[0].tool.paths).toEqual(["/shop/.env"])
})

it("says when its extension is turned off", async () => {
  const { run, project } = sandboxWith({ "home/.pi/agent/settings.json": { extensions: ["-extensions/hookline.js"] } })
  expect(await run(installer.check({ scope: "user", project }))).toMatchObject([{ level: "problem" }])
})

it.each([
  ["file:///shop/%2Eenv", "/shop/.env"],
  ["@file:///shop/.env", "/shop/.env"],
  ["my\u00A0keys/a", "/shop/my keys/a"]
])("judges %s as the file that pi opens", (path, opened) => {
  const payload = { type: "tool_call", toolName: "read", input: { path }, known: { session: "s", cwd: "/shop" } }
  expect(eventsOf(translator, envelopeOf("pi", payload))).toMatchObject([{ tool: { paths: [opened] } }])
})
