import * as claude from "./claude.ts"
import * as codex from "./codex.ts"
import * as copilot from "./copilot.ts"
import * as gemini from "./gemini.ts"
import * as opencode from "./opencode.ts"

/** Each agent as a person has it who has been through its first start, and trusts the project. */
export const settled = {
  claude: {
    driver: claude.claude,
    settle: (url, machine) => {
      const projects = { [machine.project]: { hasTrustDialogAccepted: true } }
      const state = { hasCompletedOnboarding: true, customApiKeyResponses: { approved: ["made-up"] }, projects }
      machine.write("home/.claude.json", JSON.stringify(state))
      return claude.environment(url)
    }
  },
  codex: {
    driver: { ...codex.codex, run: codex.exec },
    settle: (url, machine) => {
      const [env, path] = [codex.environment(url, machine), "home/.codex/config.toml"]
      const answered = `[projects."${machine.project}"]\ntrust_level="trusted"\n[notice.model_migrations]\n"gpt-5.5"="gpt-6-sol"\n`
      machine.write(path, machine.read(path) + answered)
      return env
    }
  },
  copilot: {
    driver: copilot.copilot,
    settle: (url, machine) => {
      machine.write("home/.copilot/config.json", JSON.stringify({ trustedFolders: [machine.project] }))
      return copilot.environment(url)
    }
  },
  gemini: { driver: gemini.gemini, settle: gemini.environment },
  opencode: { driver: opencode.opencode, settle: (url, _machine, approve = true) => opencode.environment(url, approve) }
}
