import { openaiChat } from "../models/openai-chat.ts"
import { programPath } from "../programs.js"
import type { Driver } from "./driver.ts"

/** The variables that point it at a scripted model. */
export const environment = (url) => {
  return {
    COPILOT_PROVIDER_BASE_URL: `${url}/v1`,
    COPILOT_PROVIDER_TYPE: "openai",
    COPILOT_PROVIDER_API_KEY: "made-up",
    COPILOT_MODEL: "scripted",
    COPILOT_OFFLINE: "true",
    COPILOT_AUTO_UPDATE: "false"
  }
}

export const copilot: Driver = {
  id: "copilot",
  api: openaiChat,
  isPiped: true,
  shell: (command) => ({ name: "bash", input: { command, description: "Run a command" } }),
  write: (path, file_text) => ({ name: "create", input: { path, file_text } }),
  subagent: (script) => ({
    name: "task",
    input: {
      name: "side-task",
      description: "Side task",
      prompt: `Do the side task. [[script:${script}]]`,
      agent_type: "general-purpose",
      mode: "sync"
    }
  }),
  run: (machine, { url, prompt, approve = true, resume }) => {
    const args = ["-p", prompt, "--output-format", "json", ...(approve ? ["--allow-all-tools"] : [])]
    if (resume) args.push(`--resume=${resume}`)
    return machine.run(programPath("copilot"), args, { env: environment(url) })
  }
}
