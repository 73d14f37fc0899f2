// How long a posted hook takes while another token loads the relay, against the same relay when it is idle.
import { request } from "node:http"
import { setTimeout as sleep } from "node:timers/promises"
import { gzipSync } from "node:zlib"
import { callEvents, ndjson } from "../support/events.js"
import { startPostgres } from "../support/postgres.js"
import { createToken, startRelay } from "../support/relay.js"
import { median, report } from "./measure.js"

const [hooks, pauseMs] = [100, 30]
const output = "Test Files 12 passed, in src/cart/total.test.ts\n".repeat(10)

const payloadOf = (id, content = "") =>
  JSON.stringify({
    ...{ hook_event_name: "PreToolUse", session_id: `hook-${id}`, cwd: "/home/dev/shop", tool_use_id: `call-${id}` },
    ...{ tool_name: "Bash", tool_input: { command: "npm publish", description: content } }
  })

const measure = async (machine, engine, env) => {
  const [loud, quiet] = [
    await createToken(machine, "loud", "admin", { env }),
    await createToken(machine, "quiet", "ingest", { env })
  ]
  const relay = await startRelay(machine, { env, args: ["--allow-host", "relay.example", "--max-pending", "4"] })
  const ask = async (token, path, init) => {
    const response = await relay.request(token, path, init)
    const text = await response.text()
    if (!response.ok) throw new Error(`${path} gave ${response.status}: ${text}`)
    return text
  }
  let sent = 0
  const hookTimes = async () => {
    const times = []
    while (times.length < hooks) {
      const start = performance.now()
      const reply = await ask(quiet, "/hooks/claude", { method: "POST", body: payloadOf(sent++) })
      if (!reply.includes("deny")) throw new Error(`A hook got ${reply}`)
      times.push(performance.now() - start)
      await sleep(pauseMs)
    }
    return times
  }
  /** Two clients repeat a request for as long as the hooks are timed. */
  const during = async (load) => {
    let isOver = false
    const repeat = async () => {
      while (!isOver) await load()
    }
    const timed = hookTimes().finally(() => (isOver = true))
    return (await Promise.all([timed, repeat(), repeat()]))[0]
  }
  const whileStalled = async () => {
    const stalled = ["/v1/events", "/v1/events", "/v1/events", "/v1/events"].map((path) =>
      request(relay.url + path, { method: "POST", headers: { authorization: `Bearer ${loud}` } }).on("error", () => {})
    )
    for (const upload of stalled) upload.write("\n")
    return hookTimes().finally(() => stalled.map((upload) => upload.destroy()))
  }
  const sessions = Array.from({ length: 100 }, (_, nth) => callEvents({ session: `s${nth}`, calls: 250, output }))
  const batch = { method: "POST", body: gzipSync(ndjson(sessions.flat())), headers: { "content-encoding": "gzip" } }
  const hook = { ...batch, body: gzipSync(payloadOf("huge", output.repeat(80_000))) }
  const loads = {
    "stalled uploads": whileStalled,
    "batches of 50,000 events": () => during(() => ask(loud, "/v1/events", batch)),
    "queries for 10,000 calls": () => during(() => ask(loud, "/v1/calls?limit=10000")),
    "hooks of 40 MB": () => during(() => ask(loud, "/hooks/claude", hook))
  }
  try {
    await hookTimes()
    const idle = median(await hookTimes())
    report(`${engine}: a hook, while idle`, idle, "ms")
    for (const [name, load] of Object.entries(loads)) {
      const times = await load()
      report(`  beside ${name}, against that`, median(times) / idle, "×", 5)
      report("    the slowest", Math.max(...times), "ms")
    }
  } finally {
    await relay.stop()
  }
}

export const bench = async (machine) => {
  machine.write("home/.hookline/policy.yaml", "rules: [{ id: no, match: { command: npm publish }, action: deny }]")
  await measure(machine, "SQLite")
  const postgres = await startPostgres()
  await measure(machine, "PostgreSQL", { HOOKLINE_DATABASE_URL: postgres.url }).finally(() => postgres.stop())
}
