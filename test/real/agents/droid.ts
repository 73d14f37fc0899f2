import { openaiChat } from "../models/openai-chat.ts"
import { programPath } from "../programs.js"
import type { Driver } from "./driver.ts"

const model = (url) => ({
  model: "scripted",
  displayName: "scripted",
  baseUrl: `${url}/v1`,
  apiKey: "made-up",
  provider: "generic-chat-completion-api"
})

export const droid: Driver = {
  id: "droid",
  api: openaiChat,
  isPiped: true,
  settings: (url) => ({
    "home/.factory/settings.json": `${JSON.stringify({ customModels: [model(url)] }, null, 2)}\n`
  }),
  shell: (command) => ({
    name: "Execute",
    input: { command, summary: "Run a command", riskLevel: "low", riskLevelReason: "It is harmless." }
  }),
  write: (file_path, content) => ({ name: "Create", input: { file_path, content } }),
  // It cannot start one offline.
  subagent: (script) => ({
    name: "Task",
    input: { subagent_type: "worker", description: "Side task", prompt: `Do the side task. [[script:${script}]]` }
  }),
  run: (machine, { prompt, approve = true, resume, fork }) => {
    const args = ["exec", "-m", "custom:scripted-0", ...(approve ? ["--auto", "high"] : []), "-o", "stream-json"]
    if (resume ?? fork) args.push(fork ? "--fork" : "--session-id", resume ?? fork)
    return machine.run(programPath("droid"), [...args, prompt], { env: { FACTORY_DROID_AUTO_UPDATE_ENABLED: "false" } })
  }
}
