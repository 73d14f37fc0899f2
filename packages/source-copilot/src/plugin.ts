import { definePlugin, defineSource, Installer, type Plugin, type ReadableSource } from "@hookline/core"
import { fieldsOf, stringOf } from "@hookline/core/adapter"
import * as Layer from "effect/Layer"
import { history } from "./history.ts"
import { installer } from "./installer.ts"
import { delegates, noticeOf, subagentOf } from "./notices.ts"
import { jsonOutput } from "./stream.ts"
import { fingerprintOf, toolNames } from "./tools.ts"
import { translator } from "./translator.ts"

/** Reads Copilot's hook payloads, and its CLI's JSON output and history. */
export const source: ReadableSource = defineSource({ translator, formats: [jsonOutput], history })

/** GitHub Copilot: the CLI, VS Code and the cloud agent. */
export const plugin: Plugin = definePlugin({
  id: "copilot",
  agent: {
    name: "GitHub Copilot",
    tools: toolNames,
    testedVersion: "1.0.102",
    terminal: {
      resume: (session) => ["copilot", `--resume=${session}`],
      start: (prompt) => ["copilot", "--interactive", prompt]
    },
    summaryIn: ({ raw }) => stringOf(fieldsOf(fieldsOf(raw).data).summaryContent),
    commandGaps: [
      "In a repository that it trusts, the CLI runs the project's Claude Code hooks itself, with a payload of its own. `hooks_from` leaves those out.",
      "VS Code with `chat.useClaudeHooks` runs Claude Code's hooks too, which hookline cannot tell, so they run twice.",
      "It lets itself be sent back 8 times in a row, whatever `attempts` says."
    ],
    gaps: [
      "Hooks show no model, no tokens and none of the main agent's replies; its history adds them for the CLI.",
      "A call that the user or another hook denies gets no closing event, so it is `unknown` until its history is read.",
      "A background command is `unknown` until its history is read. In VS Code's Local harness every command stays so.",
      "A call that another hook rewrites after hookline's is listed in both forms.",
      "An MCP server is unknown before the call if the tool's full name holds several dashes.",
      "A subagent's own subagents are listed as a child session, since their hooks do not name the root.",
      "The reason with which a hook keeps the agent working is recorded as a prompt.",
      "Under `copilot -p`, over ACP and in the cloud agent, `ask` denies.",
      "The cloud agent records only if its setup steps install hookline, and its sandbox is thrown away."
    ]
  },
  translator,
  source: () => source,
  installer: Layer.succeed(Installer, installer),
  runner: {
    programs: ["copilot"],
    acp: ["--acp"],
    fingerprint: fingerprintOf,
    noticeOf,
    subagentOf,
    delegates,
    sumsUsage: true,
    install: "Install it with `npm install -g @github/copilot`.",
    signIn: "Run `copilot` in a terminal and use /login."
  }
})
