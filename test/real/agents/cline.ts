import { readdirSync } from "node:fs"
import { join } from "node:path"
import { openaiChat } from "../models/openai-chat.ts"
import { programPath, withNode22 } from "../programs.js"
import type { Driver } from "./driver.ts"

/** Points it at a scripted model, and gives its variables. In local mode it leaves no hub running. */
export const environment = async (url, machine) => {
  const env = { CLINE_NO_AUTO_UPDATE: "1", CLINE_SESSION_BACKEND_MODE: "local", PATH: withNode22(machine.env.PATH) }
  const provider = ["-p", "openai-compatible", "-k", "made-up", "-m", "m1", "-b", `${url}/v1`]
  await machine.run(programPath("cline"), ["auth", ...provider], { env })
  return env
}

export const cline: Driver = {
  id: "cline",
  api: openaiChat,
  isPiped: true,
  ingestFlags: ({ home }) => ["--session", readdirSync(join(home, ".cline/data/sessions"))[0]],
  shell: (command) => ({ name: "run_commands", input: { commands: [command] } }),
  write: (path, new_text) => ({ name: "editor", input: { path, new_text } }),
  subagent: (script) => ({
    name: "spawn_agent",
    input: { systemPrompt: "Be brief.", task: `Do the side task. [[script:${script}]]` }
  }),
  run: async (machine, { url, prompt, approve = true }) => {
    const args = ["--json", "--act", "--auto-approve", String(approve), prompt]
    return machine.run(programPath("cline"), args, { env: await environment(url, machine) })
  }
}
