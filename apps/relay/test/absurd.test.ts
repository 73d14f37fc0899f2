import { expect, it } from "vitest"
import { callEvents, ndjson } from "../../../test/support/events.js"
import { createToken } from "../../../test/support/relay.js"
import { useRelay } from "./support.ts"

const { machine, get, send, hook, metric, claudeCall } = useRelay()

const time = new Date(Date.now() - 60_000).toISOString()
const report = (id, usage, rest = {}) => ({
  ...{ v: 1, id, type: "usage.reported", agent: "claude", via: "history", session: "spender", time, receivedAt: time },
  ...{ usage: { scope: "response", ...usage }, ...rest }
})
const lastYear = { time: "9999-01-01T00:00:00.000Z", receivedAt: "9999-01-01T00:00:00.000Z" }
const [request, result] = callEvents({ session: "slow", calls: 1 })
const absurd = [
  report("real", { input: 100, output: 10, costUsd: 2 }),
  report("huge", { input: 1e300, output: 5 }),
  report("total", { scope: "session", cacheRead: 1e15, costUsd: 1e9 }),
  report("negative", { input: -7, costUsd: -1 }),
  report("long-ago", { input: 1 }, { time: "1970-01-01T00:00:01.000Z" }),
  ...callEvents({ session: "future", calls: 1, ...lastYear }),
  request,
  { ...result, tool: { ...result.tool, durationMs: 1e15 } }
]

it("takes a whole batch, sums what can be real, and counts the rest once", async () => {
  const wild = await createToken(machine, "wild", "ingest")
  expect(await (await send(ndjson(absurd), {}, wild)).json()).toEqual({ accepted: 9, stored: 9 })
  expect(await (await send(ndjson(absurd), {}, wild)).json()).toEqual({ accepted: 9, stored: 0 })
  const years = { time: "2023-03-01T12:00:00.000Z", session: "old" }
  await send(ndjson([report("years", { scope: "session", cacheRead: 9e9, costUsd: 4000 }, years)]))
  await send(ndjson(callEvents({ session: "latest", calls: 1, start: Date.now() })))

  const { usage, calls, byTool } = await get("/v1/stats")
  expect(usage).toMatchObject({ input: 101, output: 15, cacheRead: 9e9, reportedUsd: 4002, setAside: 7 })
  expect([calls, byTool[0].maxMs]).toEqual([3, 40])
  expect((await get("/v1/sessions"))[0].session).toBe("latest")
  expect((await get("/v1/usage")).filter(({ day }) => !/^20[2-9]/.test(day))).toEqual([])
  const team = (await get("/v1/team")).map(({ name, usage }) => [name, usage.setAside])
  expect(Object.fromEntries(team)).toEqual({ wild: 7, "ingest-1": undefined })
  expect(await metric("hookline_set_aside_events")).toBe(7)

  const kept = Object.fromEntries((await get("/v1/export?machine=wild")).map(({ id, setAside }) => [id, setAside]))
  expect(kept).toMatchObject({ huge: { input: 1e300 }, total: { costUsd: 1e9 }, "future-0-result": lastYear })
})

it("says so under each total", async () => {
  for (const [command, note] of [
    ["usage", "7 events had"],
    ["stats", "7 events had"],
    ["team", "7 events (7 of wild) had"]
  ])
    expect((await machine.hookline([command])).stderr).toContain(`Set aside: ${note}`)
})

it("does the same for a posted hook and for `ingest`", async () => {
  await hook("gemini", { ...claudeCall("posted", "ls"), hook_event_name: "BeforeTool", timestamp: lastYear.time })
  machine.write("tmp/events.ndjson", ndjson([report("piped", { output: 1e15 }, { ...lastYear, session: "piped" })]))
  await machine.ok("ingest", "../tmp/events.ndjson")
  for (const id of ["posted", "piped"]) {
    const { usage } = await get(`/v1/stats?session=${id}&until=${new Date().toISOString()}`)
    expect([id, usage.output, usage.setAside]).toEqual([id, 0, 1])
  }
})

it("lets pruning reach an event from the future, and does not take it back", async () => {
  const batch = ndjson(callEvents({ session: "expired", calls: 1, ...lastYear }))
  await send(batch)
  await machine.ok("prune", "--session", "expired", "--until", new Date().toISOString(), "--yes")
  expect(await (await send(batch)).json()).toEqual({ accepted: 2, stored: 0 })
  expect(await get("/v1/export?session=expired")).toEqual([])
})
