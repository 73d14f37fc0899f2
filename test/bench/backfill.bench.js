// What importing a large Cursor profile costs, beside a script that only scans and parses the same rows.
import assert from "node:assert/strict"
import { statSync, utimesSync } from "node:fs"
import { join } from "node:path"
import { cli } from "../support/machine.js"
import { engine, writeProfile } from "./cursor-profile.js"
import { medians, notePeak, report, time } from "./measure.js"

const bubbles = 100_000

const scan = `
  const database = new (require(process.argv[1]).DatabaseSync)(process.argv[2], { readOnly: true })
  const rows = database.prepare("SELECT value FROM cursorDiskKV WHERE key >= 'bubbleId:' AND key < 'bubbleId;'")
  let count = 0
  for (const { value } of rows.iterate()) count += JSON.parse(value).type > 0
  console.log(count)`

export const bench = async (machine) => {
  const memory = notePeak(machine)
  const node = (args, rest = {}) => ({ program: process.execPath, args, env: machine.env, ...rest })

  /** A profile of its own, and the command that imports it into a store of its own. */
  const prepare = (name, size) => {
    const folder = join(machine.root, name)
    const file = join(folder, "User/globalStorage/state.vscdb")
    const env = { ...machine.env, HOOKLINE_HOME: join(folder, "hookline") }
    const args = [...memory.args, cli, "backfill", "--source", "cursor", "--path", folder]
    return { file, env, expected: writeProfile(file, size), backfill: node(args, { env }) }
  }
  const [small, large] = [prepare("small", bubbles / 4), prepare("large", bubbles)]

  const baseline = node(["-e", scan, engine, large.file], { check: (stdout) => Number(stdout) === bubbles })
  const quarter = time(small.backfill)
  // Scanned on both sides of the import, so that a busy minute falls on both.
  const before = medians({ baseline }, 1).baseline
  const first = time(large.backfill)
  const scanning = (before + medians({ baseline }, 1).baseline) / 2
  const peak = memory.read()
  const { empty, again } = medians({ empty: node(["-e", "0"]), again: large.backfill }, 5)
  // Cursor writes to its database all the time, mostly about other things.
  utimesSync(large.file, new Date(), new Date())
  const touched = time(large.backfill)

  const stats = JSON.parse((await machine.hookline(["stats", "--json"], { env: large.env })).stdout)
  assert.deepEqual({ ...stats, ...large.expected }, stats)

  const limit = Math.round(Math.max(15, (1000 * empty) / first))
  report(`a profile of ${bubbles} bubbles`, statSync(large.file).size / 1e6, "MB")
  report("scanning and parsing its rows", scanning / 1000, "s")
  report("a first backfill", first / scanning, "× the scan", 8)
  report("its peak memory", peak, "MiB", 300)
  report("its time, for 4 times the bubbles", first / quarter, "× the smaller", 5)
  report("a second run", (100 * again) / first, "% of the first", limit)
  report("a second run, after the file was touched", (100 * touched) / first, "% of the first", limit)
}
