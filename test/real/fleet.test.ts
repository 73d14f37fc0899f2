import { chmodSync } from "node:fs"
import { join } from "node:path"
import { expect, it, onTestFinished } from "vitest"
import { openChat } from "../support/chat.ts"
import { callEvents, ndjson, readFrames } from "../support/events.js"
import { repository, until } from "../support/machine.js"
import { startPostgres } from "../support/postgres.js"
import { createToken, startRelay } from "../support/relay.js"
import { useMachine } from "../support/use-machine.ts"
import { serveWebhook } from "../support/webhook.ts"

/** 25,000 events. Every home uses the same session and event ids, and its own share of failures and tokens. */
const workOf = (home) =>
  Array.from({ length: 125 }, (_, index) => {
    const calls = callEvents({ session: `s${index}`, calls: 99, failEvery: 5 + home })
    const { tool: _tool, ...base } = calls[0]
    const usage = { scope: "turn", input: 100 + home, output: index }
    return [
      { ...base, id: `s${index}-prompt`, type: "prompt.submitted", text: "Fix the build" },
      ...calls,
      { ...base, id: `s${index}-usage`, type: "usage.reported", usage }
    ]
  }).flat()

const totalsOf = ({ sessions, prompts, calls, outcomes, usage }) => [
  sessions,
  prompts,
  calls,
  outcomes.ok,
  outcomes.failed,
  usage.input,
  usage.output
]

it("adds up four homes through two relays, despite a killed relay, a killed forwarder and a crash of PostgreSQL", async () => {
  const [central, homes] = [useMachine(), Array.from({ length: 4 }, useMachine)]
  const postgres = await startPostgres()
  onTestFinished(postgres.stop)
  central.env.HOOKLINE_DATABASE_URL = postgres.url
  // Both start on an empty database, so both want to migrate it.
  const relays = await Promise.all([startRelay(central), startRelay(central)])
  onTestFinished(() => Promise.all(relays.map((relay) => relay.stop())))
  await Promise.all(
    homes.map(async (home, index) => {
      const token = await createToken(central, `home-${index}`, "ingest")
      home.write("home/.hookline/config.yaml", `forward: { url: "${relays[index % 2].url}", token: ${token} }\n`)
      expect((await home.hookline(["ingest"], { input: ndjson(workOf(index)) })).status).toBe(0)
    })
  )
  const stored = () => Number(postgres.query("SELECT count(*) FROM hookline.events"))
  const past = async (count) => {
    await until(() => stored() >= count, `${count} events`)
    expect(stored()).toBeLessThan(100_000)
  }
  const flush = (home) => home.hookline(["flush", "--timeout", "140"])

  const flushes = homes.map(flush)
  await past(8000)
  flushes[1].child.kill("SIGKILL")
  expect((await flushes[1]).status).toBe(null)
  flushes[1] = flush(homes[1])
  await past(20_000)
  const killed = await relays[0].stop("SIGKILL")
  relays[0] = await startRelay(central, { args: ["--port", new URL(relays[0].url).port] })
  await past(50_000)
  await postgres.restart()
  const results = await Promise.all(flushes)
  expect(results.map(({ status, stdout }) => [status, stdout.includes("up to date")])).toEqual(Array(4).fill([0, true]))

  expect(stored()).toBe(100_000)
  const local = await Promise.all(homes.map(async (home) => totalsOf(await home.json("stats"))))
  expect(totalsOf(await central.json("stats"))).toEqual(
    local.reduce((sum, one) => sum.map((value, place) => value + one[place]))
  )
  expect(totalsOf(await central.json("stats", "--machine", "home-2"))).toEqual(local[2])
  expect(await central.json("team", "--by", "machine")).toMatchObject(
    Array(4).fill({ calls: 125 * 99, lastContactAt: expect.any(String) })
  )

  // What one relay takes, the other shows live.
  const admin = await createToken(central, "admin", "admin")
  const stream = await relays[1].request(admin, "/v1/events")
  await relays[0].request(admin, "/v1/events", {
    method: "POST",
    body: ndjson(callEvents({ session: "across", calls: 1 }))
  })
  expect(await readFrames(stream, 2)).toMatchObject(Array(2).fill({ event: { session: "across" } }))
  const logs = [killed, ...results, ...(await Promise.all(relays.map((relay) => relay.stop())))]
  expect(JSON.stringify(logs)).not.toContain(postgres.password)
}, 300_000)

it("keeps the database's password from a chat's agent, and that machine's hooks out of a second store", async () => {
  const machine = useMachine()
  const postgres = await startPostgres()
  onTestFinished(postgres.stop)
  const env = { HOOKLINE_DATABASE_URL: postgres.url, PATH: `${machine.root}/bin:${machine.env.PATH}` }
  const fake = join(repository, "test/support/fake-cursor.cjs")
  machine.write("bin/cursor-agent", `#!/bin/sh\nenv >>"$HOME/env"\nexec node "${fake}" "$@"\n`)
  chmodSync(join(machine.root, "bin/cursor-agent"), 0o755)
  const { Stop, UserPromptSubmit } = await machine.install("claude")
  const webhook = await serveWebhook()
  const prices = "prices: { big: { input: 1000000, output: 0 } }"
  machine.write("home/.hookline/config.yaml", `${prices}\nnotify: { webhook: "${webhook.url}" }\n`)
  const token = await createToken(machine, "me", "admin", { env })
  const chat = await openChat(machine, token, { env })
  const { id } = await chat.create("cursor")
  await chat.send(id, "hello")
  await chat.idle(id)
  expect(machine.read("home/env")).toContain("PATH=")
  expect(machine.read("home/env")).not.toContain(postgres.password)

  const message = { id: "m", model: "big", content: [], usage: { input_tokens: 3 } }
  const reply = { type: "assistant", sessionId: "hooked", uuid: "u", timestamp: new Date().toISOString(), message }
  machine.write("home/.claude/projects/shop/hooked.jsonl", ndjson([reply]))
  const transcript_path = join(machine.home, ".claude/projects/shop/hooked.jsonl")
  await machine.fire(UserPromptSubmit, { hook_event_name: "UserPromptSubmit", session_id: "hooked", prompt: "Go" })
  await machine.fire(Stop, { hook_event_name: "Stop", session_id: "hooked", transcript_path })
  const spend = "home/.hookline/spend.json"
  await until(
    () => machine.has(spend) && JSON.parse(machine.read(spend)).today.usd === 3,
    "the relay to count the turn"
  )
  await until(() => webhook.requests.length > 0, "the relay's notice")
  await until(() => machine.drainPid() === 0, "the hook's drain to give way")
  expect((await chat.relay.request(token, "/v1/sessions/hooked")).status).toBe(200)
  expect(machine.has("home/.hookline/hookline.db")).toBe(false)
})
