import { openaiChat } from "../models/openai-chat.ts"
import { programPath, withNode22 } from "../programs.js"
import type { Driver } from "./driver.ts"

/** The variables that point it at a scripted model. */
export const environment = (url, machine) => ({
  PATH: withNode22(machine.env.PATH),
  KIMI_MODEL_NAME: "scripted",
  KIMI_MODEL_API_KEY: "made-up",
  KIMI_MODEL_PROVIDER_TYPE: "openai",
  KIMI_MODEL_BASE_URL: `${url}/v1`,
  KIMI_DISABLE_TELEMETRY: "1"
})

export const kimi: Driver = {
  id: "kimi",
  api: openaiChat,
  isPiped: true,
  settings: () => ({ "home/.kimi-code/config.toml": "# Mine\ntelemetry = false\n" }),
  shell: (command) => ({ name: "Bash", input: { command } }),
  write: (path, content) => ({ name: "Write", input: { path, content } }),
  subagent: (script) => ({
    name: "Agent",
    input: { description: "Side task", prompt: `Do the side task. [[script:${script}]]`, subagent_type: "coder" }
  }),
  // Headless, it approves every call.
  run: (machine, { url, prompt, resume }) => {
    const args = ["-p", prompt, "--output-format", "stream-json", ...(resume ? ["--session", resume] : [])]
    return machine.run(programPath("kimi"), args, { env: environment(url, machine) })
  }
}
