// The readers on a record of 300,000 calls.
import { closeSync, openSync, statSync } from "node:fs"
import { join } from "node:path"
import { cli, makeMachine } from "../support/machine.js"
import { callsEach, sessions, writeBigRecord } from "./big-record.js"
import { medians, report, time } from "./measure.js"

const hookline = (machine, args, options) => ({
  program: process.execPath,
  args: [cli, ...args],
  env: machine.env,
  cwd: machine.project,
  ...options
})

export const bench = async (machine) => {
  const path = join(machine.root, "events.ndjson")
  writeBigRecord(path)
  report("ingest, with deriving and indexing", time(hookline(machine, ["ingest", path])) / 1000, "s")
  const { calls } = await machine.json("stats")
  if (calls !== sessions * callsEach) throw new Error(`${calls} calls were stored`)
  report("the first `paths`, which labels every failure", time(hookline(machine, ["paths"])) / 1000, "s")

  const readers = [["stats"], ["list"], ["sessions"], ["paths"], ["search", "passed"], ["search", "file4242"]]
  const targets = [5, 5, 5, 10, 10, 10]
  const extras = [["stats", "--since", "7d"], ["report"]]
  const cases = [...readers, ...extras].map((args) => [
    args.join(" "),
    hookline(machine, args, { check: (stdout) => stdout.length > 100 })
  ])
  const { node, ...times } = medians(
    { node: { program: process.execPath, args: ["-e", "0"], env: machine.env }, ...Object.fromEntries(cases) },
    11
  )
  report("node -e 0", node, "ms")
  for (const [index, [name, took]] of Object.entries(times).entries())
    report(name, took / node, "× node -e 0", targets[index])
  report(
    "stored for each call, of two events",
    statSync(join(machine.hooklineHome, "hookline.db")).size / calls,
    "bytes"
  )

  const output = openSync(path, "w")
  time(hookline(machine, ["export"], { stdio: ["ignore", output, "pipe"] }))
  closeSync(output)
  const other = makeMachine()
  try {
    time(hookline(other, ["ingest", path]))
    for (const args of readers) {
      const [here, there] = await Promise.all(
        [machine, other].map((one) => one.ok(...args, "--json", "--limit", "500"))
      )
      if (here !== there) throw new Error(`\`${args.join(" ")}\` differs after an export and an ingest`)
    }
    console.log("  An export ingested into an empty home gives the same answers.")
  } finally {
    await other.dispose()
  }
}
