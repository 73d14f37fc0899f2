// A relay with a policy, and machines that send to it.
import { onTestFinished } from "vitest"
import { createToken, startRelay } from "./relay.js"
import { useMachine } from "./use-machine.ts"

/** A Claude Code call in a machine's project. */
export const shellCall = (machine, command, rest = {}) => ({
  ...{ hook_event_name: "PreToolUse", session_id: "s1", cwd: machine.project },
  ...{ tool_name: "Bash", tool_use_id: `toolu ${command}`, tool_input: { command }, ...rest }
})

export const turnEnd = { hook_event_name: "Stop", session_id: "s1" }

/** `command` starts the relay, and `env` is its machine's. */
export const useTeam = async (policy?, { env = {}, ...options } = {}) => {
  const central = useMachine()
  Object.assign(central.env, env)
  const setPolicy = (text) => central.write("home/.hookline/policy.yaml", text)
  if (policy) setPolicy(policy)
  const relay = await startRelay(central, options)
  onTestFinished(() => relay.stop())
  return {
    central,
    relay,
    setPolicy,
    /** A machine with a token of some name, and without hooks. */
    join: async (name, forward = {}) => {
      const [machine, token] = [useMachine(), await createToken(central, name, "ingest")]
      machine.write("home/.hookline/config.yaml", JSON.stringify({ forward: { url: relay.url, token, ...forward } }))
      return Object.assign(machine, { token })
    },
    /** One machine as the relay sees it. */
    stateOf: async (name) => (await central.json("machines", "--machine", name))[0]
  }
}
