import { openaiChat } from "../models/openai-chat.ts"
import { programPath, withNode22 } from "../programs.js"
import type { Driver } from "./driver.ts"

const config = (url) => `[cli]
auto_update = false

[features]
turn_summary = false

[model.scripted]
model = "scripted"
base_url = "${url}/v1"
api_key = "made-up"
`

export const environment = (_url, machine) => ({ PATH: withNode22(machine.env.PATH) })

export const grok: Driver = {
  id: "grok",
  // The request for a title offers a tool of its own.
  api: {
    ...openaiChat,
    read: (body) => (body.tools?.[0]?.function.name === "session_title" ? undefined : openaiChat.read(body))
  },
  isPiped: true,
  settings: (url) => ({ "home/.grok/config.toml": config(url) }),
  shell: (command) => ({ name: "run_terminal_command", input: { command, description: "Run a command" } }),
  write: (file_path, content) => ({ name: "write", input: { file_path, content } }),
  subagent: (script) => ({
    name: "spawn_subagent",
    input: { description: "Side task", prompt: `Do the side task. [[script:${script}]]`, background: false }
  }),
  run: (machine, { url, prompt, approve = true, resume, fork }) => {
    const args = ["-m", "scripted", ...(approve ? ["--always-approve"] : []), "--output-format", "streaming-json"]
    if (resume ?? fork) args.push("--resume", resume ?? fork, ...(fork ? ["--fork-session"] : []))
    return machine.run(programPath("grok"), [...args, "-p", prompt], { env: environment(url, machine) })
  }
}
