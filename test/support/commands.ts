import { join } from "node:path"
import { setUp } from "./deciding.ts"

/** A machine with a policy, and ways to send an agent's hooks what Claude Code's dialect sends in its project. */
export const setUpCommands = async (policy: string, agent = "claude", on?: Parameters<typeof setUp>[2]) => {
  const { machine, commands, ...rest } = await setUp(policy, agent, on)
  const payloadOf = (event: string, fields = {}) => ({
    hook_event_name: event,
    session_id: "s",
    cwd: machine.project,
    ...fields
  })
  const send = async (event: string, fields = {}, options = {}, command = commands[event]) => {
    const { status, stdout, stderr } = await machine.fire(command, payloadOf(event, fields), options)
    if (status !== 0) throw new Error(`The hook exited ${status}: ${stderr}`)
    const { hookSpecificOutput, ...reply } = JSON.parse(stdout || "{}")
    return { ...reply, ...hookSpecificOutput }
  }
  return {
    ...{ machine, commands, send, payloadOf, warm: rest.warm },
    shell: (command: string, fields = {}, options = {}) =>
      send("PreToolUse", { tool_name: "Bash", tool_input: { command }, ...fields }, options),
    /** Writes a file, and reports that. */
    edit: (name: string, content = "x\n") => {
      machine.write(`project/${name}`, content)
      return send("PostToolUse", {
        tool_name: "Write",
        tool_input: { file_path: join(machine.project, name), content }
      })
    },
    prompt: (prompt = "Go on") => send("UserPromptSubmit", { prompt }),
    stop: () => send("Stop", { stop_hook_active: false }),
    lines: (path: string) => (machine.has(path) ? machine.read(path).split("\n").slice(0, -1) : []),
    runs: async () => (await machine.json("export")).filter(({ type }) => type === "command.ran")
  }
}
