import { openaiChat } from "../models/openai-chat.ts"
import { programPath } from "../programs.js"
import type { Driver } from "./driver.ts"

/** The variables that point it at a scripted model. */
export const environment = (url, approve, prefix = "OPENCODE") => {
  const options = { baseURL: `${url}/v1`, apiKey: "made-up" }
  const config = {
    model: "mock/mock-model",
    provider: { mock: { npm: "@ai-sdk/openai-compatible", options, models: { "mock-model": {} } } },
    permission: approve ? {} : { bash: "ask", edit: "ask" }
  }
  const quiet = ["AUTOUPDATE", "MODELS_FETCH", "LSP_DOWNLOAD", "DEFAULT_PLUGINS"]
  return {
    ...Object.fromEntries(quiet.map((name) => [`${prefix}_DISABLE_${name}`, "1"])),
    [`${prefix}_CONFIG_CONTENT`]: JSON.stringify(config),
    npm_config_offline: "true"
  }
}

export const opencode: Driver = {
  id: "opencode",
  api: openaiChat,
  isPiped: true,
  shell: (command) => ({ name: "bash", input: { command, description: "Run a command" } }),
  write: (filePath, content) => ({ name: "write", input: { filePath, content } }),
  subagent: (script) => ({
    name: "task",
    input: { description: "Side task", prompt: `Do the side task. [[script:${script}]]`, subagent_type: "general" }
  }),
  run: (machine, { url, prompt, approve = true, fork }) => {
    const args = ["run", "--format", "json", ...(fork ? ["--session", fork, "--fork"] : []), prompt]
    return machine.run(programPath("opencode"), args, { env: environment(url, approve) })
  }
}
