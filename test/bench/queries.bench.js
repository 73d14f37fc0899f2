// The readers on a record of 300,000 calls: 3,000 sessions of 100, over 90 days, of which a tenth failed.
import { closeSync, openSync, readFileSync, statSync, writeSync } from "node:fs"
import { join } from "node:path"
import { cli, makeMachine } from "../support/machine.js"
import { medians, report, time } from "./measure.js"

const [sessions, callsEach] = [3000, 100]
const programs = ["npm test", "git status", "python3 main.py", "make build", "cargo check", "rg pattern"]
const errors = ["bash: python: command not found", "fatal: not a git repository", "Error: Cannot find module './m'"]

const sessionLines = (nth) => {
  const start = Date.now() - (sessions - nth) * 43 * 60_000
  let step = 0
  const event = (type, rest) => {
    const when = new Date(start + ++step * 2000).toISOString()
    const source = {
      agent: ["claude", "cursor", "codex"][nth % 3],
      via: "hook",
      session: `session-${nth}`,
      cwd: `/work/project-${nth % 20}`
    }
    return JSON.stringify({ v: 1, id: `${nth}-${step}`, type, time: when, receivedAt: when, ...source, ...rest })
  }
  const call = (index) => {
    const command = `${programs[(nth + index * index) % programs.length]} src/file${(nth * 31 + index) % 5000}.ts`
    const tool = {
      id: `call-${nth}-${index}`,
      name: ["Bash", "Shell"][index % 2],
      kind: "shell",
      input: { command },
      command
    }
    const result =
      index % 10 === 0
        ? { outcome: "failed", exitCode: 1, error: errors[(nth + index) % errors.length] }
        : { outcome: "ok", output: `checked ${index} files in module${nth % 700}: all passed` }
    const merge = { fingerprint: command }
    return [
      ...(index % 20 === 0
        ? [event("prompt.submitted", { text: `Fix ticket ${nth}-${index} and run the tests` })]
        : []),
      event("tool.requested", { tool, merge, raw: { tool_name: tool.name, tool_input: tool.input } }),
      event("tool.finished", {
        tool: { ...tool, ...result, durationMs: index * 7 },
        merge,
        raw: { tool_input: tool.input, tool_response: result }
      }),
      ...(index % 20 === 19 ? [event("turn.ended", { status: "ok" })] : [])
    ]
  }
  return `${Array.from({ length: callsEach }, (_, index) => call(index))
    .flat()
    .join("\n")}\n`
}

const hookline = (machine, args, options) => ({
  program: process.execPath,
  args: [cli, ...args],
  env: machine.env,
  cwd: machine.project,
  ...options
})

/** Exports to a file, and gives the peak memory in MiB. */
const exportTo = (machine, path, ...filter) => {
  machine.write(
    "peak.cjs",
    'process.on("exit", () => require("fs").writeFileSync("peak", String(process.resourceUsage().maxRSS)))'
  )
  const output = openSync(path, "w")
  time({
    ...hookline(machine, []),
    args: ["-r", "../peak.cjs", cli, "export", ...filter],
    stdio: ["ignore", output, "pipe"]
  })
  closeSync(output)
  return readFileSync(join(machine.project, "peak"), "utf8") / 1024
}

export const bench = async (machine) => {
  const path = join(machine.root, "events.ndjson")
  const file = openSync(path, "w")
  for (let nth = 0; nth < sessions; nth++) writeSync(file, sessionLines(nth))
  closeSync(file)
  report("ingest, with deriving and indexing", time(hookline(machine, ["ingest", path])) / 1000, "s")
  const { calls } = await machine.json("stats")
  if (calls !== sessions * callsEach) throw new Error(`${calls} calls were stored`)
  report("the first `paths`, which labels every failure", time(hookline(machine, ["paths"])) / 1000, "s")

  const readers = [["stats"], ["list"], ["sessions"], ["paths"], ["search", "passed"], ["search", "file4242"]]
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
    report(name, took / node, "× node -e 0", index < readers.length ? 10 : undefined)
  report(
    "stored for each call, of two events",
    statSync(join(machine.hooklineHome, "hookline.db")).size / calls,
    "bytes"
  )

  const [tenth, all] = [exportTo(machine, path, "--limit", "63000"), exportTo(machine, path)]
  report("export's peak memory", all, "MiB")
  report("that, against exporting a tenth", all / tenth, "×", 1.5)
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
