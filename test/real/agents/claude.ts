import { anthropic } from "../models/anthropic.ts"
import { programPath } from "../programs.js"
import type { Driver } from "./driver.ts"

/** The variables that point it at a scripted model. */
export const environment = (url) => {
  return {
    ANTHROPIC_BASE_URL: url,
    ANTHROPIC_API_KEY: "made-up",
    CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: "1",
    DISABLE_AUTOUPDATER: "1",
    CLAUDE_CODE_MAX_RETRIES: "0"
  }
}

export const claude: Driver = {
  id: "claude",
  api: anthropic,
  isPiped: true,
  settings: () => ({ "home/.claude/settings.json": '{\n  "cleanupPeriodDays": 90\n}\n' }),
  shell: (command) => ({ name: "Bash", input: { command, description: "Run a command" } }),
  write: (file_path, content) => ({ name: "Write", input: { file_path, content } }),
  subagent: (script) => ({
    name: "Agent",
    input: {
      description: "Side task",
      prompt: `Do the side task. [[script:${script}]]`,
      subagent_type: "general-purpose",
      run_in_background: false
    }
  }),
  run: (machine, { url, prompt, approve = true, fork }) => {
    const allowed = approve ? ["--allowedTools", "Bash,Read,Write,Edit,Agent,Monitor"] : []
    const args = [
      "-p",
      prompt,
      "--output-format",
      "stream-json",
      "--verbose",
      "--permission-mode",
      "manual",
      ...(fork ? ["--resume", fork, "--fork-session"] : []),
      ...allowed
    ]
    return machine.run(programPath("claude"), args, { env: environment(url) })
  }
}
