// Cost and time as a person sees them, on one record.
import { afterAll, beforeAll, expect, it } from "vitest"
import { call, eventsOf, prices, prompt, reply, says } from "../../packages/insights/test/story.ts"
import { ndjson } from "../support/events.js"
import { makeMachine } from "../support/machine.js"

const machine = makeMachine()
const wide = { env: { COLUMNS: "200", TZ: "UTC" } }
const shown = async (...args) => (await machine.hookline(args, wide)).stdout
const hostile = "=cmd|' /C calc'!A0 \u001b[31mfix the tax"

beforeAll(async () => {
  machine.write("home/.hookline/config.yaml", JSON.stringify({ prices }))
  const dear = [prompt(0, hostile), reply(1, 0, 100), call(2, 62, "go test ./..."), reply(63, 100, 0), says(63)]
  const later = [prompt(663, "Go on"), reply(664, 0, 100), says(664)]
  const cheap = [
    { ...prompt(9000, "Rename the cart"), session: "t" },
    reply(9001, 0, 10, { session: "t", model: "small" })
  ]
  await machine.hookline(["ingest"], { input: ndjson(eventsOf([...dear, ...later, ...cheap])) })
})
afterAll(() => machine.dispose())

it("explains a session, and names the dearest habit in the report", async () => {
  const [cost, report] = await Promise.all([shown("cost", "s"), shown("report")])
  for (const line of [
    /~\$4\.10, 2 prompts/,
    /~\$2\.10 +2 +100,000 +=cmd\|' \/C calc'!A0 fix the tax/,
    /~\$2\.00 +100,000 +a pause of 10m 1s/,
    /10m 0s +90% +Waiting for you/,
    /1m 0s +9% +1 +go test/
  ])
    expect(cost).toMatch(line)
  expect(report).toMatch(/~\$1\.90 +46% +Going on after the cache had expired, 1 time\n/)
})

it("sorts sessions by cost, and keeps title and cost on a narrow screen", async () => {
  const sessions = await machine.json("sessions", "--sort", "cost")
  expect(sessions.map(({ session, costUsd }) => [session, costUsd])).toEqual([
    ["s", 4.1],
    ["t", 0.04]
  ])
  const { stdout } = await machine.hookline(["sessions"], { env: { COLUMNS: "80" } })
  expect(stdout).toMatch(/~\$0\.0400 +Rename the cart/)
})

it("writes CSV in which a title is no formula", async () => {
  expect((await shown("usage", "--by", "Week, model", "--format", "csv")).split("\n")).toEqual([
    "week,model,input,output,cacheRead,cacheWrite,costUsd,estimatedUsd,unpriced,incomplete",
    "2026-06-29,big,0,0,100000,200000,4.1,4.1,,",
    "2026-06-29,small,0,0,0,10000,0.04,0.04,,",
    ""
  ])
  for (const args of [["sessions"], ["usage", "--by", "session"]])
    expect(await shown(...args, "--format", "csv")).toMatch(/,'=cmd\|[^\n]*,\/work\/shop,/)
})
