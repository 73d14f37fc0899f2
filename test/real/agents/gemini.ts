import { geminiApi } from "../models/gemini.ts"
import { programPath } from "../programs.js"
import type { Driver } from "./driver.ts"

const settings = {
  security: { auth: { selectedType: "gemini-api-key" } },
  privacy: { usageStatisticsEnabled: false },
  general: { enableAutoUpdate: false, enableAutoUpdateNotification: false }
}

/** Settles it in on a machine, and gives the variables that point it at a scripted model. */
export const environment = (url, machine) => {
  const path = "home/.gemini/settings.json"
  machine.write(path, JSON.stringify({ ...settings, ...(machine.has(path) && JSON.parse(machine.read(path))) }))
  return {
    GOOGLE_GEMINI_BASE_URL: url,
    GEMINI_API_KEY: "made-up",
    GEMINI_MODEL: "gemini-2.5-flash",
    GEMINI_CLI_TRUST_WORKSPACE: "true",
    GEMINI_CLI_NO_RELAUNCH: "true"
  }
}

export const gemini: Driver = {
  id: "gemini",
  api: geminiApi,
  settings: () => ({ "home/.gemini/settings.json": JSON.stringify(settings) }),
  shell: (command) => ({ name: "run_shell_command", input: { command } }),
  write: (file_path, content) => ({ name: "write_file", input: { file_path, content } }),
  subagent: (script) => ({
    name: "invoke_agent",
    input: { agent_name: "generalist", prompt: `Do the side task. [[script:${script}]]` }
  }),
  run: (machine, { url, prompt, approve = true, resume }) => {
    const args = ["-m", "gemini-2.5-flash", ...(approve ? ["--yolo"] : []), "-p", prompt]
    if (resume) args.push("--resume", resume)
    return machine.run(programPath("gemini"), args, { env: environment(url, machine) })
  }
}
