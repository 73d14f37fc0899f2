// What a decision costs the agent, with both main presets and 100 rules, beside cc-safety-net.
import { cpSync, readFileSync } from "node:fs"
import { join } from "node:path"
import { setTimeout as sleep } from "node:timers/promises"
import { hookBundleWith } from "../../scripts/bundle.js"
import { until } from "../support/machine.js"
import { instructions, medians, report } from "./measure.js"
import { installSafetyNet } from "./peers.js"

const rule = (nth) =>
  [
    `{ id: r${nth}, match: { command: tool${nth} deploy --prod }, action: deny, reason: No. }`,
    `{ id: r${nth}, match: { kind: [edit, delete], path: "area${nth}/**/*.sql" }, action: ask, reason: Sure? }`
  ][nth % 2]

export const policy = `use: [destructive-commands, secret-files]\nrules:\n${Array.from({ length: 100 }, (_, nth) => `  - ${rule(nth)}\n`).join("")}`

/** Judged and denied, never run. */
export const command = "cd src && npm test 2>&1 | tail -n 20 && git reset --hard"

const cpuTicks = (pid) => {
  const fields = readFileSync(`/proc/${pid}/stat`, "utf8").split(") ")[1].split(" ")
  return Number(fields[11]) + Number(fields[12])
}

const firstEight = ["claude", "cursor", "copilot", "windsurf", "kiro", "codex", "gemini", "opencode"]

/** Decides without the daemon by this build, and by the same with eight agents. Each has a home for its compiled code. */
const compareAgents = async (machine, calls) => {
  for (const name of ["all", "eight"]) {
    cpSync(join(machine.hooklineHome, "runtime"), join(machine.root, name, "runtime"), { recursive: true })
    machine.write(`${name}/policy.yaml`, policy)
  }
  const bundle = "eight/runtime/lib/hook.cjs"
  machine.write(bundle, await hookBundleWith(firstEight, /^\/\/ (\w+)/.exec(machine.read(bundle))[1]))
  for (const [what, payload] of Object.entries(calls)) {
    const head = ["hookline-spool-1", "agent=claude", "event=PreToolUse", "scope=user", `cwd=${machine.project}`]
    const [all, eight] = ["all", "eight"].map((name) => ({
      program: process.execPath,
      args: [join(machine.root, name, "runtime/lib/hookline.cjs"), "--decide"],
      cwd: machine.project,
      env: { ...machine.env, HOOKLINE_HOME: join(machine.root, name) },
      input: [...head, "nonce=1", "", JSON.stringify(payload)].join("\0"),
      check: (stdout) => /"(deny|ask)"/.test(stdout)
    }))
    const counted = instructions(all)
    const costs = counted ? { all: counted, eight: instructions(eight) } : medians({ all, eight }, 100)
    const [unit, target] = counted ? ["instructions", 1.01] : ["time (valgrind would count instructions)", 1.03]
    report(`${what} with all agents, without the daemon`, costs.all / costs.eight, `× eight agents' ${unit}`, target)
  }
}

export const bench = async (machine) => {
  const peer = installSafetyNet()
  const { PreToolUse } = await machine.install("claude")
  machine.write("home/.hookline/policy.yaml", policy)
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
  const edit = { ...payload, tool_name: "Write", tool_input: { file_path: join(machine.project, "area1/a.sql") } }
  await compareAgents(machine, { "a command": payload, "an edit": edit })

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
