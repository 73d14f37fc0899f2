// What a decision costs the agent, with both main presets and 100 rules, beside cc-safety-net.
import { readFileSync } from "node:fs"
import { setTimeout as sleep } from "node:timers/promises"
import { until } from "../support/machine.js"
import { medians, report } from "./measure.js"
import { installSafetyNet } from "./peers.js"

const rule = (nth) =>
  [
    `{ id: r${nth}, match: { command: tool${nth} deploy --prod }, action: deny, reason: No. }`,
    `{ id: r${nth}, match: { kind: [edit, delete], path: "area${nth}/**/*.sql" }, action: ask, reason: Sure? }`
  ][nth % 2]

const policy = `use: [destructive-commands, secret-files]\nrules:\n${Array.from({ length: 100 }, (_, nth) => `  - ${rule(nth)}\n`).join("")}`

const cpuTicks = (pid) => {
  const fields = readFileSync(`/proc/${pid}/stat`, "utf8").split(") ")[1].split(" ")
  return Number(fields[11]) + Number(fields[12])
}

export const bench = async (machine) => {
  const peer = installSafetyNet()
  const { PreToolUse } = await machine.install("claude")
  machine.write("home/.hookline/policy.yaml", policy)
  // Judged and denied, never run.
  const command = "cd src && npm test 2>&1 | tail -n 20 && git reset --hard"
  const payload = {
    hook_event_name: "PreToolUse",
    session_id: "s",
    cwd: machine.project,
    tool_name: "Bash",
    tool_input: { command }
  }
  const common = { cwd: machine.project, env: machine.env, input: JSON.stringify(payload) }
  const denied = { ...common, check: (stdout) => stdout.includes('"deny"') }
  const node = { ...common, program: "/bin/sh", args: ["-c", `exec '${process.execPath}' -e 0`] }
  const hook = { ...denied, program: "/bin/sh", args: ["-c", PreToolUse] }
  const safetyNet = {
    ...denied,
    program: "/bin/sh",
    args: ["-c", `exec '${process.execPath}' '${peer}' hook --coding-cli`]
  }

  // Held drains, and a start that seems under way, keep background work out of the figures.
  const release = machine.holdDrains()
  const before = () => machine.write("home/.hookline/daemon.starting", "")
  const cold = medians({ node, hook: { ...hook, before }, safetyNet }, 40)
  report("node -e 0", cold.node, "ms")
  report("cc-safety-net 2.4.5", cold.safetyNet / cold.node, "× node -e 0")
  report("hookline without the daemon", cold.hook / cold.node, "× node -e 0", 2.5)

  machine.remove("home/.hookline/daemon.starting")
  await machine.fire(PreToolUse, payload)
  await until(() => machine.daemonPid() && !machine.has("home/.hookline/daemon.starting"), "the daemon")
  const warm = medians({ node, hook }, 200)
  report("hookline with the daemon warm", warm.hook / warm.node, "× node -e 0", 0.3)
  await release()

  // Long enough for the daemon's own drain, and for V8 to collect what the calls left.
  await sleep(40_000)
  const [pid, ticks] = [machine.daemonPid(), cpuTicks(machine.daemonPid())]
  await sleep(5000)
  report("the idle daemon's CPU time in 5 s", (cpuTicks(pid) - ticks) * 10, "ms", 0)
  report(
    "the idle daemon's memory",
    /VmRSS:\s*(\d+)/.exec(readFileSync(`/proc/${pid}/status`, "utf8"))[1] / 1024,
    "MiB",
    100
  )
}
