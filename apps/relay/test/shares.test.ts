// One token uses up its share, and then the others ask. What counts is the order of the answers, not their speed.
import { request as rawRequest } from "node:http"
import { gzipSync } from "node:zlib"
import { beforeAll, expect, it, onTestFinished } from "vitest"
import { callEvents, ndjson } from "../../../test/support/events.js"
import { parentOf, processesWith, until } from "../../../test/support/machine.js"
import { createToken } from "../../../test/support/relay.js"
import { useRelay } from "./support.ts"

const { machine, tokens, relay, get, send, hook, metric, claudeCall } = useRelay("--max-pending", "2")
let greedy = ""
beforeAll(async () => {
  greedy = await createToken(machine, "greedy", "admin")
})

/** An upload that has begun, and gives its status once it is ended. */
const begin = (token, path, start: string | Buffer = "\n", headers = {}) => {
  const request = rawRequest(relay.url + path, {
    method: "POST",
    headers: { authorization: `Bearer ${token}`, ...headers }
  })
  const status = new Promise((resolve) => request.on("response", (answer) => resolve(answer.resume().statusCode)))
  request.on("error", () => {}).write(start)
  onTestFinished(() => void request.destroy())
  return { status, end: () => request.end() }
}

/** Stops one of the relay's processes, as endless work would, until the result is called. */
const freeze = (does: string) => {
  const pid = processesWith(`--read ${does}`).find((pid) => parentOf(pid) === relay.pid)
  const thaw = () => void process.kill(pid, "SIGCONT")
  process.kill(pid, "SIGSTOP")
  onTestFinished(thaw)
  return thaw
}

const reaches = (gauge, count) => until(async () => (await metric(gauge)) === count, `${gauge} to be ${count}`)
const batchOf = (session, calls = 1) => ndjson(callEvents({ session, calls }))
const decision = async (session, rest = {}) =>
  (await (await hook("claude", { ...claudeCall(session, "npm publish"), ...rest })).json()).hookSpecificOutput
    .permissionDecision

it("answers another's batch and hook while one token's uploads are stalled", async () => {
  const stalled = ["/v1/events", "/v1/events", "/hooks/claude", "/hooks/claude"].map((path) => begin(greedy, path))
  await reaches("hookline_pending_writes", 4)
  const refused = await send("", {}, greedy)
  expect([refused.status, (await refused.json()).message]).toEqual([
    429,
    'The token "greedy" has reached its limit of 2 waiting batches. Try again in a moment.'
  ])
  expect(await (await send(batchOf("beside-stalled"))).json()).toEqual({ accepted: 2, stored: 2 })
  expect(await decision("beside-stalled")).toBe("deny")
  stalled[0].end()
  expect(await stalled[0].status).toBe(200)
})

it("decides hooks while batches are stuck, and stores them afterwards", async () => {
  await reaches("hookline_pending_writes", 0)
  await relay.request("", "/healthz")
  const thaw = freeze("writes")
  const batch = send(batchOf("stuck"), {}, greedy)
  await reaches("hookline_pending_writes", 1)
  expect([await decision("small"), await decision("large", { padding: "word ".repeat(100_000) })]).toEqual([
    "deny",
    "deny"
  ])
  thaw()
  expect(await (await batch).json()).toEqual({ accepted: 2, stored: 2 })
  expect(await get("/v1/calls?session=large")).toMatchObject([{ decision: { rule: "no-publish" } }])
})

it("takes a small batch between the slices of another token's huge one", async () => {
  const huge = send(gzipSync(batchOf("huge", 10_000)), { "content-encoding": "gzip" }, greedy)
  const stream = await relay.request(tokens.read, "/v1/events?session=huge&after=0")
  for await (const text of stream.body.pipeThrough(new TextDecoderStream())) if (text.includes("data:")) break
  await send(batchOf("between"))
  expect(await (await huge).json()).toEqual({ accepted: 20_000, stored: 20_000 })
  const last = await relay.request(tokens.read, "/v1/events?after=-1")
  for await (const text of last.body.pipeThrough(new TextDecoderStream()))
    if (text.includes("data:")) return expect(text).toContain('"session":"huge"')
})

it("answers others while one token's queries are stuck, and refuses those beyond its share", async () => {
  await relay.request("", "/healthz")
  const thaw = freeze("reads")
  const ask = () => relay.request(greedy, "/v1/sessions?session=stuck")
  const stuck = [ask()]
  await reaches("hookline_pending_queries", 1)
  stuck.push(...Array.from({ length: 63 }, ask))
  await reaches("hookline_pending_queries", 64)
  expect((await ask()).status).toBe(429)
  expect(await (await send(batchOf("beside-queries"))).json()).toEqual({ accepted: 2, stored: 2 })
  expect(await decision("beside-queries-hook")).toBe("deny")
  expect(await get("/v1/calls?session=beside-queries")).toHaveLength(1)
  thaw()
  expect((await Promise.all(stuck)).map(({ status }) => status)).toEqual(Array(64).fill(200))
})

it("leaves streams for others when one token has opened its share", async () => {
  const closing = new AbortController()
  onTestFinished(() => closing.abort())
  const open = (token) => relay.request(token, "/v1/events", { signal: closing.signal })
  const streams = []
  for (let count = 0; count < 65; count++) streams.push(await open(greedy))
  expect(streams.map(({ status }) => status)).toEqual([...Array(64).fill(200), 429])
  expect((await open(tokens.read)).status).toBe(200)
})

it("stops an upload whose token is replaced while it is under way", async () => {
  const upload = begin(greedy, "/v1/events", batchOf("too-late"))
  await reaches("hookline_pending_writes", 1)
  await machine.ok("token", "rotate", "greedy")
  upload.end()
  expect([await upload.status, await get("/v1/calls?session=too-late")]).toEqual([401, []])
})
