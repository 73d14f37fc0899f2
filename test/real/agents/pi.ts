import { openaiChat } from "../models/openai-chat.ts"
import { programPath, withNode22 } from "../programs.js"
import type { Driver } from "./driver.ts"

/** Points it at a scripted model, and gives its variables. */
export const environment = (url, machine) => {
  const models = [{ id: "m1", cost: { input: 1, output: 2, cacheRead: 0.1, cacheWrite: 0 } }]
  const mock = { baseUrl: `${url}/v1`, api: "openai-completions", apiKey: "made-up", models }
  machine.write("home/.pi/agent/models.json", JSON.stringify({ providers: { mock } }))
  machine.write("home/.pi/agent/settings.json", JSON.stringify({ defaultProvider: "mock", defaultModel: "m1" }))
  return { PI_OFFLINE: "1", PATH: withNode22(machine.env.PATH) }
}

export const pi: Driver = {
  id: "pi",
  api: openaiChat,
  isPiped: true,
  shell: (command) => ({ name: "bash", input: { command } }),
  write: (path, content) => ({ name: "write", input: { path, content } }),
  run: (machine, { url, prompt, resume, fork }) => {
    const from = fork ? ["--fork", fork] : resume ? ["--session", resume] : []
    return machine.run(programPath("pi"), ["--mode", "json", ...from, "-p", prompt], { env: environment(url, machine) })
  }
}
