import { openaiChat } from "../models/openai-chat.ts"
import { programPath } from "../programs.js"
import type { Driver } from "./driver.ts"
import { environment } from "./opencode.ts"

export const opencode2: Driver = {
  id: "opencode",
  program: "opencode2",
  api: openaiChat,
  isPiped: true,
  shell: (command) => ({ name: "shell", input: { command } }),
  write: (path, content) => ({ name: "write", input: { path, content } }),
  subagent: (script) => ({
    name: "subagent",
    input: { description: "Side task", prompt: `Do the side task. [[script:${script}]]`, agent: "general" }
  }),
  // Without `--standalone` it would leave a service running.
  run: (machine, { url, prompt, approve = true, resume, fork }) => {
    const from = fork ? ["--session", fork, "--fork"] : resume ? ["--session", resume] : []
    const args = ["run", "--standalone", "--format", "json", ...from, prompt]
    return machine.run(programPath("opencode2"), args, { env: environment(url, approve) })
  }
}
