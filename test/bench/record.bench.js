// What a recording hook costs the agent: the installed command, started as agents start it, with no policy.
import { medians, report } from "./measure.js"

const rounds = 150

export const bench = async (machine) => {
  const { PreToolUse } = await machine.install("claude")
  const payload = {
    hook_event_name: "PreToolUse",
    session_id: "s",
    cwd: machine.project,
    tool_name: "Bash",
    tool_input: { command: "npm test" }
  }
  const common = { cwd: machine.project, env: machine.env, input: JSON.stringify(payload) }
  const { cat, hook } = medians(
    {
      cat: { ...common, program: "/bin/sh", args: ["-c", "cat"] },
      hook: { ...common, program: "/bin/sh", args: ["-c", PreToolUse], check: (stdout) => stdout === "{}\n" }
    },
    rounds
  )
  const { calls } = await machine.json("stats")
  if (calls < rounds) throw new Error(`Only ${calls} calls were recorded`)
  report("sh -c cat", cat, "ms")
  report("a recording hook", hook / cat, "× sh -c cat", 3)
}
