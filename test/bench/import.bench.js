// What a first report and a whole import cost, beside a script that only reads and parses every line.
// BENCH_HOME names a home with real histories, which is only read. Without it they are made up.
import assert from "node:assert/strict"
import { readFileSync, rmSync, statSync } from "node:fs"
import { join } from "node:path"
import { statsOf, writeHistories, writeTinyHistories } from "../support/histories/write.js"
import { cli } from "../support/machine.js"
import { engine } from "./cursor-profile.js"
import { median, notePeak, report, time } from "./measure.js"
import { installCcusage } from "./peers.js"

const scan = `
  const fs = require("node:fs")
  const parse = (text) => { try { JSON.parse(text) } catch {} }
  for (const file of JSON.parse(fs.readFileSync(process.argv[2], "utf8"))) {
    if (file.endsWith("opencode.db")) {
      const database = new (require(process.argv[1]).DatabaseSync)(file, { readOnly: true })
      const rows = database.prepare("SELECT data FROM message UNION ALL SELECT data FROM part")
      for (const { data } of rows.iterate()) parse(data)
    } else if (file.endsWith(".json")) parse(fs.readFileSync(file, "utf8"))
    else for (const line of fs.readFileSync(file, "utf8").split("\\n")) if (line) parse(line)
  }`

const listFiles = `
  const database = new (require(process.argv[1]).DatabaseSync)(process.argv[2], { readOnly: true })
  const units = database.prepare("SELECT substr(unit, instr(unit, ' ') + 1) AS path FROM checkpoints").all()
  require("node:fs").writeFileSync(process.argv[3], JSON.stringify(units.map(({ path }) => path)))`

const rounds = Number(process.env.BENCH_ROUNDS ?? 3)

/** Ways to time the programs on one home. Each import starts without a record or any compiled code. */
const timers = (machine, home) => {
  const [record, list] = [join(machine.root, "record"), join(machine.root, "files.json")]
  const [env, database] = [{ ...machine.env, HOME: home, HOOKLINE_HOME: record }, join(record, "hookline.db")]
  const peak = notePeak(machine)
  const node = (args, check) => time({ program: process.execPath, args, env, check })
  const hookline = (args, check) => ({ ms: node([...peak.args, cli, ...args], check), mib: peak.read() })
  return {
    whole: () => {
      rmSync(record, { recursive: true, force: true })
      const first = hookline(["report"], (stdout) => stdout.includes("sessions"))
      const rest = hookline(["search", "const"], (stdout) => stdout.includes("const"))
      node(["-e", listFiles, engine, database, list])
      const scanning = median([0, 1, 2].map(() => node(["-e", scan, engine, list])))
      return { scanning, first: first.ms, all: first.ms + rest.ms, mib: Math.max(first.mib, rest.mib) }
    },
    headsOnly: () => {
      rmSync(record, { recursive: true, force: true })
      machine.write("record/config.yaml", "capture: metadata\n")
      return hookline(["report"]).ms
    },
    ccusage: () => node([installCcusage(), "daily", "--offline"], (stdout) => stdout.includes("Total")),
    inputBytes: () => JSON.parse(readFileSync(list, "utf8")).reduce((sum, file) => sum + statSync(file).size, 0),
    storeBytes: () => statSync(database).size,
    check: async (truth) => {
      const stats = JSON.parse((await machine.hookline(["stats", "--json"], { env })).stdout)
      const { outcomes, usage, ...counts } = statsOf(truth)
      assert.deepEqual(stats, {
        ...stats,
        ...counts,
        outcomes: { ...stats.outcomes, ...outcomes },
        usage: { ...stats.usage, ...usage }
      })
    }
  }
}

const typical = (run) => {
  const runs = Array.from({ length: rounds }, run)
  return Object.fromEntries(Object.keys(runs[0]).map((name) => [name, median(runs.map((one) => one[name]))]))
}

const measure = (on) => {
  const [headsOnly, figures] = [on.headsOnly(), typical(on.whole)]
  const { scanning, first, all, mib } = figures
  report("the histories", on.inputBytes() / 1e6, "MB")
  report("reading and parsing every line", scanning / 1000, "s")
  report("ccusage 20.0.24, which reads usage alone", typical(() => ({ ms: on.ccusage() })).ms / scanning, "× the scan")
  report("the first `report`", first / scanning, "× the scan", 3.5)
  report("the same without any content", headsOnly / scanning, "× the scan")
  report("the whole import, search included", all / scanning, "× the scan", 8)
  report("its peak memory", mib, "MiB", 400)
  report("the store", on.storeBytes() / on.inputBytes(), "× its input", 0.6)
  return figures
}

/** Writes a home, measures on it, checks the record against what was written, and removes it. */
const onMadeUp = async (machine, write, use) => {
  const home = join(machine.root, "histories")
  const [truth, on] = [write(home), timers(machine, home)]
  const figures = use(on)
  await on.check(truth)
  rmSync(home, { recursive: true })
  return figures
}

export const bench = async (machine) => {
  if (process.env.BENCH_HOME) return void measure(timers(machine, process.env.BENCH_HOME))
  const usual = await onMadeUp(machine, (home) => writeHistories(home, 100), measure)
  const tenfold = await onMadeUp(
    machine,
    (home) => writeHistories(home, 1000),
    (on) => on.whole()
  )
  report("ten times the input: the first `report`", tenfold.first / usual.first, "× as long", 12)
  report("ten times the input: the whole import", tenfold.all / usual.all, "× as long", 12)
  report("ten times the input: peak memory", tenfold.mib, "MiB", 400)
  const tiny = await onMadeUp(
    machine,
    (home) => writeTinyHistories(home, 3000),
    (on) => typical(on.whole)
  )
  // The target was set against the scan of 189 MB. Their own takes little longer than Node does to start.
  report("the first `report` of 3,000 tiny sessions", tiny.first / (usual.scanning * 1.89), "× the scan of 189 MB", 3)
  report("the same", tiny.first / tiny.scanning, "× their own scan")
}
