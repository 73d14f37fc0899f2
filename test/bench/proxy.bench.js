// What the ACP proxy adds to a message, and what it holds while an agent floods a slow editor.
import { spawn } from "node:child_process"
import { once } from "node:events"
import { readFileSync } from "node:fs"
import { createInterface } from "node:readline"
import { setTimeout as sleep } from "node:timers/promises"
import { cli } from "../support/machine.js"
import { report } from "./measure.js"

/** Answers each request with one update, or as many as it asks for. */
const agent = `
  const write = (message) => process.stdout.write(JSON.stringify({ jsonrpc: "2.0", ...message }) + "\\n")
  const update = { sessionUpdate: "agent_message_chunk", content: { type: "text", text: "word ".repeat(200) } }
  require("readline").createInterface(process.stdin).on("line", async (line) => {
    const { id, params } = JSON.parse(line)
    for (let nth = 0; nth < params.updates; nth++) {
      if (!write({ method: "session/update", params: { sessionId: "s", update } })) await require("events").once(process.stdout, "drain")
    }
    if (id !== "open") write({ id, result: { stopReason: "end_turn" } })
  })`

const start = (machine, proxied) => {
  const direct = ["-e", agent]
  const args = proxied ? [cli, "acp", "proxy", "--", process.execPath, ...direct] : direct
  const child = spawn(process.execPath, args, { env: machine.env, stdio: ["pipe", "pipe", "inherit"] })
  const send = (id, method, updates) =>
    child.stdin.write(
      `${JSON.stringify({ jsonrpc: "2.0", id, method, params: { sessionId: "s", prompt: [], updates } })}\n`
    )
  return { child, send, stop: () => child.stdin.end() && once(child, "close") }
}

/** The median time of a request, an update and a response, within a turn so that the update is recorded. */
const roundTrip = async (machine, proxied) => {
  const { child, send, stop } = start(machine, proxied)
  const lines = createInterface(child.stdout)[Symbol.asyncIterator]()
  send("open", "session/prompt", 0)
  const times = []
  for (let id = 0; id < 5000; id++) {
    const before = performance.now()
    send(id, "_ping", 1)
    await lines.next()
    await lines.next()
    times.push(performance.now() - before)
  }
  await stop()
  return times.sort((a, b) => a - b)[times.length / 2]
}

const peakDuring = async (machine, updates) => {
  const { child, send, stop } = start(machine, true)
  send(1, "session/prompt", updates)
  let lines = 0
  for await (const chunk of child.stdout.iterator({ destroyOnReturn: false })) {
    for (let at = chunk.indexOf(10); at >= 0; at = chunk.indexOf(10, at + 1)) lines++
    if (lines > updates) break
    await sleep(4)
  }
  const peak = /VmHWM:\s*(\d+)/.exec(readFileSync(`/proc/${child.pid}/status`, "utf8"))[1] / 1024
  child.stdout.resume()
  await stop()
  await machine.ok("stats")
  return peak
}

export const bench = async (machine) => {
  const [direct, proxied] = [await roundTrip(machine, false), await roundTrip(machine, true)]
  report("a round trip without the proxy", direct, "ms")
  report("what the proxy adds to it, for three messages", proxied - direct, "ms", 1)
  const [fifth, all] = [await peakDuring(machine, 20_000), await peakDuring(machine, 100_000)]
  report("peak memory, 100,000 updates to a slow reader", all, "MiB")
  report("that, against a fifth as many", all / fifth, "×", 1.5)
}
