// What a hook costs on Windows' build of Node, under Wine, with both main presets and 100 rules.
import { spawnSync } from "node:child_process"
import { fileURLToPath } from "node:url"
import { withLoopbackAlone } from "../real/offline.js"
import { installWindows, makeWindows } from "../real/wine.js"
import { until } from "../support/machine.js"
import { command, policy } from "./decide.bench.js"
import { median, report } from "./measure.js"

const file = fileURLToPath(import.meta.url)

const measure = async (machine) => {
  machine.write(".hookline/policy.yaml", policy)
  await machine.ok("init", "--source", "claude")
  const script = `${machine.home}\\.hookline\\runtime\\lib\\hookline.cjs`
  let count = 0
  const hook = (event, fields, expected) => async () => {
    const input = {
      hook_event_name: event,
      session_id: "s",
      cwd: machine.project,
      tool_use_id: `${count++}`,
      ...fields
    }
    const args = [script, "hook", "claude", "--event", event, "--managed-by=hookline"]
    const { stdout, ms } = await machine.run(machine.node, args, { input })
    if (!expected.test(stdout)) throw new Error(`${event} gave ${stdout}`)
    return ms
  }
  const call = { tool_name: "Bash", tool_input: { command } }
  const cases = {
    node: async () => (await machine.run(machine.node, ["-e", "0"])).ms,
    decision: hook("PreToolUse", call, /"deny"/),
    write: hook("PreToolUse", { ...call, tool_input: { command: `ls | tee log; ${command}` } }, /"deny"/),
    edit: hook("PreToolUse", { tool_name: "Write", tool_input: { file_path: "area1\\a.sql" } }, /"ask"/),
    recording: hook("PostToolUse", { ...call, tool_response: { stdout: "ok\n".repeat(500) } }, /^\{\}\n$/)
  }
  const hasDaemon = () => machine.has(".hookline/daemon.address")
  const times = { node: [], decision: [], write: [], edit: [], recording: [], cold: [] }
  for (let round = 0; round < 8; round++) {
    await machine.ok("daemon", "stop")
    times.cold.push(await cases.decision())
    await until(hasDaemon, "the daemon", 60)
  }
  for (let round = 0; round < 80; round++) for (const name in cases) times[name].push(await cases[name]())

  const ratio = (name) => median(times[name]) / median(times.node)
  report("node -e 0", median(times.node), "ms")
  report("A decision", ratio("decision"), "× node -e 0", 1.4)
  report("A decision on a command that also writes a file", ratio("write"), "× node -e 0", 1.4)
  report("A decision on an edit", ratio("edit"), "× node -e 0", 1.4)
  report("A recording", ratio("recording"), "× node -e 0", 1.4)
  report("A decision that has to start the daemon", ratio("cold"), "× node -e 0")
  const { stdout } = await machine.hookline(["export"])
  if (stdout.match(/"type":"tool\.(requested|finished)"/g).length !== count) throw new Error("A hook was not recorded")
}

export const bench = async () => {
  await installWindows()
  if (spawnSync(...withLoopbackAlone([process.execPath, file]), { stdio: "inherit" }).status !== 0) process.exitCode = 1
}

if (process.argv[1] === file) {
  const machine = await makeWindows()
  await measure(machine).finally(machine.dispose)
}
