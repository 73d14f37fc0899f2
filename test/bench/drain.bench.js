// What draining a large spool costs, beside `ingest` of the same payloads. Both end with every event derived and indexed.
import assert from "node:assert/strict"
import { randomUUID } from "node:crypto"
import { mkdirSync, readdirSync, writeFileSync } from "node:fs"
import { join } from "node:path"
import { cli } from "../support/machine.js"
import { report, time } from "./measure.js"

const files = Number(process.env.BENCH_FILES ?? 100_000)

const noteUsage = `process.on("exit", () => require("node:worker_threads").isMainThread &&
  require("node:fs").writeFileSync(__dirname + "/usage", JSON.stringify(process.resourceUsage())))`

const payloadOf = (index, cwd) => ({
  session_id: `session-${Math.floor(index / 500)}`,
  transcript_path: `/home/ana/.claude/projects/shop/${Math.floor(index / 500)}.jsonl`,
  cwd,
  permission_mode: "default",
  hook_event_name: index % 2 ? "PostToolUse" : "PreToolUse",
  tool_name: "Bash",
  tool_use_id: `toolu_${index >> 1}`,
  tool_input: { command: `npm test -- case-${index >> 1}`, description: "Run one test" },
  ...(index % 2 && { tool_response: { stdout: `ok ${index}\n`.repeat(20), stderr: "", interrupted: false } })
})

/** As the launcher writes it. */
const recordOf = (payload) => {
  const header = ["agent=claude", `event=${payload.hook_event_name}`, "scope=user", `cwd=${payload.cwd}`]
  const variables = [
    `nonce=${randomUUID()}`,
    `$CLAUDE_PROJECT_DIR=${payload.cwd}`,
    "$GITHUB_RUN_ID=",
    "$CI_PIPELINE_ID="
  ]
  return ["hookline-spool-1", ...header, ...variables, "", JSON.stringify(payload), "", "", "hookline-end", ""].join(
    "\0"
  )
}

export const bench = async (machine) => {
  machine.write("usage.cjs", noteUsage)
  const payloads = Array.from({ length: files }, (_, index) => payloadOf(index, machine.project))
  const hookline = (home, args, rest) => {
    const env = { ...machine.env, HOOKLINE_HOME: join(machine.root, home) }
    const ms = time({
      program: process.execPath,
      args: ["-r", join(machine.root, "usage.cjs"), cli, ...args],
      env,
      ...rest
    })
    const { userCPUTime, systemCPUTime, maxRSS } = JSON.parse(machine.read("usage"))
    return { ms, cpu: (userCPUTime + systemCPUTime) / 1000, peak: maxRSS / 1024 }
  }
  const search = (home) =>
    hookline(home, ["search", `case-${(files >> 1) - 1}`], { check: (stdout) => stdout.includes("npm test") })

  const ingest = hookline("ingested", ["ingest", "--source", "claude"], {
    input: payloads.map((payload) => JSON.stringify(payload)).join("\n")
  })
  const rest = search("ingested")

  const spool = join(machine.root, "drained/spool")
  mkdirSync(spool, { recursive: true })
  for (const [index, payload] of payloads.entries()) writeFileSync(join(spool, `${index + 1}.0`), recordOf(payload))
  const drain = search("drained")

  assert.deepEqual(readdirSync(spool), [])
  for (const home of ["ingested", "drained"])
    hookline(home, ["stats", "--json"], { check: (stdout) => JSON.parse(stdout).calls === files / 2 })
  report(`ingest of ${files} payloads, and a search`, (ingest.ms + rest.ms) / 1000, "s")
  report("draining them, and a search: time", drain.ms / (ingest.ms + rest.ms), "× that", 2)
  report("its CPU time", drain.cpu / (ingest.cpu + rest.cpu), "× that", 2)
  report("its peak memory", drain.peak, "MiB", 400)
}
