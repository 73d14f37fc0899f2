// What one more event costs in a long session, beside a short one: a whole `ingest` of it, and then a whole reader.
import assert from "node:assert/strict"
import { join } from "node:path"
import { longSession } from "../support/long-session.js"
import { cli } from "../support/machine.js"
import { median, report, time } from "./measure.js"

const [short, long, rounds] = [500, 50_000, 5]

const kinds = {
  hooks: {},
  "one endless turn": { callsInTurn: 1e6 },
  history: { routes: ["history"] },
  "hooks and late history": { routes: ["hook", "history"] }
}

const lines = (events) => events.map((event) => `${JSON.stringify(event)}\n`).join("")

export const bench = async (machine) => {
  for (const [name, kind] of Object.entries(kinds)) {
    const [small, large] = [short, long].map((size) => {
      const env = { ...machine.env, HOOKLINE_HOME: join(machine.root, `${name} ${size}`) }
      const run = (args, rest) => time({ program: process.execPath, args: [cli, ...args], env, ...rest })
      const events = longSession(1, size + 200, kind).slice(0, size + rounds + 1)
      run(["ingest"], { input: lines(events.slice(0, size)) })
      const oneMore = (round) => {
        const seen = events.slice(0, size + round + 1)
        const calls = new Set(seen.flatMap(({ tool }) => tool?.id ?? [])).size
        const check = (stdout) => assert.equal(JSON.parse(stdout).calls, calls)
        return run(["ingest"], { input: lines(seen.slice(-1)) }) + run(["stats", "--json"], { check })
      }
      return { oneMore, times: [] }
    })
    // The first round is only a warm-up.
    for (let round = 0; round <= rounds; round++) for (const one of [small, large]) one.times.push(one.oneMore(round))
    const [before, after] = [small, large].map(({ times }) => median(times.slice(1)))
    report(`${name}: one more after ${short}`, before, "ms")
    report(`${name}: one more after ${long}`, after / before, "× that", 2)
  }
}
