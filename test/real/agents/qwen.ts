import { openaiChat } from "../models/openai-chat.ts"
import { programPath, withNode22 } from "../programs.js"
import type { Driver } from "./driver.ts"

/** Without `$version`, Qwen Code writes the file anew at its start. */
const settings = {
  $version: 4,
  privacy: { usageStatisticsEnabled: false },
  general: { enableAutoUpdate: false },
  ui: { enableFollowupSuggestions: false },
  memory: { enableManagedAutoMemory: false }
}

/** The variables that point it at a scripted model. */
export const environment = (url, machine) => ({
  PATH: withNode22(machine.env.PATH),
  OPENAI_BASE_URL: `${url}/v1`,
  OPENAI_API_KEY: "made-up",
  OPENAI_MODEL: "scripted"
})

export const qwen: Driver = {
  id: "qwen",
  api: openaiChat,
  isPiped: true,
  settings: () => ({ "home/.qwen/settings.json": `${JSON.stringify(settings, null, 2)}\n` }),
  shell: (command) => ({ name: "run_shell_command", input: { command, is_background: false } }),
  write: (file_path, content) => ({ name: "write_file", input: { file_path, content } }),
  subagent: (script) => ({
    name: "agent",
    input: {
      description: "Side task",
      prompt: `Do the side task. [[script:${script}]]`,
      subagent_type: "general-purpose",
      run_in_background: false
    }
  }),
  run: (machine, { url, prompt, approve = true, resume, fork }) => {
    const args = [...(approve ? ["--yolo"] : []), "-o", "stream-json", "-p", prompt]
    if (resume ?? fork) args.push("--resume", resume ?? fork, ...(fork ? ["--fork-session"] : []))
    return machine.run(programPath("qwen"), args, { env: environment(url, machine) })
  }
}
