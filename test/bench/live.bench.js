// What the status line costs, and what a budget adds to a decision, with a tally of a thousand sessions.
import { until } from "../support/machine.js"
import { medians, report } from "./measure.js"

const policyWith = (when) => `rules: [{ id: r, match: { when: "${when}" }, action: deny, reason: No. }]`

export const bench = async (machine) => {
  const { PreToolUse } = await machine.install("claude")
  await machine.ok("init", "--source", "claude", "--statusline")
  const sessions = Array.from({ length: 1000 }, (_, nth) => [`claude ${String(nth).padStart(36, "0")}`, { usd: nth }])
  const today = { usd: 25, from: 0, until: 2 * Date.now() }
  machine.write("home/.hookline/spend.json", JSON.stringify({ today, sessions: Object.fromEntries(sessions) }))
  const payload = { hook_event_name: "PreToolUse", session_id: "s", tool_name: "Bash", tool_input: { command: "ls" } }
  const common = { cwd: machine.project, env: machine.env, input: JSON.stringify(payload), program: "/bin/sh" }
  const node = { ...common, args: ["-c", `exec '${process.execPath}' -e 0`] }

  const { command } = JSON.parse(machine.read("home/.claude/settings.json")).statusLine
  const line = medians({ node, own: { ...common, args: ["-c", command], check: (out) => out.includes("$25.00") } }, 60)
  report("node -e 0", line.node, "ms")
  report("the installed status line", line.own / line.node, "× node -e 0", 2)

  const release = machine.holdDrains()
  for (const [what, when] of [
    ["another condition", "event.agent == 'claude'"],
    ["a budget", "spend.day > 20.0"]
  ]) {
    machine.write("home/.hookline/policy.yaml", policyWith(when))
    await machine.fire(PreToolUse, payload)
    await until(() => machine.daemonPid() && !machine.has("home/.hookline/daemon.starting"), "the daemon")
    const warm = medians(
      { node, hook: { ...common, args: ["-c", PreToolUse], check: (out) => out.includes("deny") } },
      80
    )
    report(`a warm decision by ${what}`, warm.hook / warm.node, "× node -e 0")
  }
  await release()
}
