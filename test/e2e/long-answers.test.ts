// What a long answer does to the program that gives it.
import { once } from "node:events"
import { setTimeout as sleep } from "node:timers/promises"
import { afterAll, beforeAll, describe, expect, it, onTestFinished } from "vitest"
import { callEvents, ndjson } from "../support/events.js"
import { isAlive, makeMachine, parentOf, processesWith, until } from "../support/machine.js"
import { claudeCall } from "../support/payloads.ts"
import { createToken, startRelay } from "../support/relay.js"

const machine = makeMachine()
const calls = 5000

beforeAll(async () => {
  machine.write("home/.hookline/policy.yaml", "rules: [{ id: no-tests, match: { command: npm test }, action: deny }]")
  machine.write("tmp/events.ndjson", ndjson(callEvents({ session: "long", calls, output: "ok ".repeat(1000) })))
  await machine.ok("ingest", "../tmp/events.ndjson")
})
afterAll(machine.dispose)

it.each(["list", "search npm", "policy replay", "export"])("ends `%s --json` at Ctrl-C", async (command) => {
  const running = machine.hookline([...command.split(" "), "--json"])
  // A reader that has paused, as a pager does, keeps the answer from being finished.
  await once(running.child.stdout, "data")
  running.child.stdout.pause()
  running.child.kill("SIGINT")
  await once(running.child, "exit")
  running.child.stdout.resume()
  const { status, stdout, stderr } = await running
  expect([status, stderr]).toEqual([130, ""])
  expect(stdout.split("\n").length).toBeLessThan(calls)
})

describe("a relay", () => {
  const start = async (name) => {
    const [token, relay] = [await createToken(machine, name, "admin"), await startRelay(machine)]
    onTestFinished(() => relay.stop())
    const stats = () => relay.request(token, "/v1/stats?session=long")
    await stats()
    const readerPid = () => processesWith("--read reads").find((pid) => parentOf(pid) === relay.pid)
    return { token, relay, stats, readerPid }
  }

  it.each(["works", "fails"])("decides a hook while a query is stuck and the spool %s, and records it", async (how) => {
    const { token, relay, stats, readerPid } = await start(`stuck-${how}`)
    const [pid, spool] = [readerPid(), "home/.hookline/spool"]
    process.kill(pid, "SIGSTOP")
    const waiting = stats()
    if (how === "fails") {
      machine.remove(spool)
      machine.write(spool, "")
      onTestFinished(() => machine.remove(spool))
    }
    const body = JSON.stringify(claudeCall("npm test", { session_id: how }))
    const signal = AbortSignal.timeout(15_000)
    const reply = await relay
      .request(token, "/hooks/claude", { method: "POST", body, signal })
      .finally(() => process.kill(pid, "SIGCONT"))
    expect((await reply.json()).hookSpecificOutput.permissionDecision).toBe("deny")
    expect((await (await waiting).json()).calls).toBe(calls)
    const recorded = async () => (await (await relay.request(token, `/v1/calls?session=${how}`)).json()).length === 1
    await until(recorded, "the call")
  })

  it("refuses the query that its reading process died in, and answers the next", async () => {
    const { stats, readerPid } = await start("killed")
    const pid = readerPid()
    process.kill(pid, "SIGSTOP")
    const waiting = stats()
    await sleep(500)
    process.kill(pid, "SIGKILL")
    const first = await waiting
    // It may have been waiting for its turn, and then goes to the new process.
    expect([first.status, (await first.json()).calls]).toEqual(first.ok ? [200, calls] : [503, undefined])
    await until(async () => (await stats()).ok, "an answer")
    expect((await (await stats()).json()).calls).toBe(calls)
  })

  /** An export that has begun, and is far from its end since nothing more is taken. */
  const beginExport = async ({ relay, token }) => {
    const response = await relay.request(token, "/v1/export?session=long")
    expect(response.status).toBe(200)
    return response
  }

  it("breaks the connection of an export that fails midway, and logs why", async () => {
    const started = await start("failed")
    const response = await beginExport(started)
    process.kill(started.readerPid(), "SIGSTOP")
    const body = response.text()
    await sleep(500)
    process.kill(started.readerPid(), "SIGKILL")
    await expect(body).rejects.toThrow("terminated")
    expect((await started.relay.stop()).stderr).toContain("An answer was cut off: The process that reads the record")
  })

  it("breaks it too when its token is revoked", async () => {
    const started = await start("revoked")
    const response = await beginExport(started)
    const pid = started.readerPid()
    process.kill(pid, "SIGSTOP")
    const ending = response.text().catch((error) => error.message)
    await machine.ok("token", "revoke", "revoked")
    expect(await ending.finally(() => process.kill(pid, "SIGCONT"))).toBe("terminated")
  })

  it("finishes an export before it stops", async () => {
    const started = await start("stopped")
    const response = await beginExport(started)
    const stopped = started.relay.stop()
    expect(await response.json()).toHaveLength(2 * calls)
    expect((await stopped).status).toBe(0)
  })

  it("is not healthy while its reading process does not answer", async () => {
    const { relay, readerPid } = await start("watched")
    const pid = readerPid()
    process.kill(pid, "SIGSTOP")
    const { status } = await relay.request("", "/healthz").finally(() => process.kill(pid, "SIGCONT"))
    expect([status, (await relay.request("", "/healthz")).status]).toEqual([503, 200])
  })

  it("leaves no process behind when it is killed", async () => {
    const { relay, readerPid } = await start("orphan")
    const pid = readerPid()
    expect(isAlive(pid)).toBe(true)
    await relay.stop("SIGKILL")
    await until(() => !isAlive(pid), "the reading process to end")
  })
})
