import { definePlugin, defineSource, Installer, type Plugin, type ReadableSource } from "@hookline/core"
import { fieldsOf, stringOf } from "@hookline/core/adapter"
import * as Layer from "effect/Layer"
import { history } from "./history.ts"
import { installer } from "./installer.ts"
import { marksFailure, noticeOf } from "./notices.ts"
import { toolNames } from "./tools.ts"
import { translator } from "./translator.ts"

/** Reads Codex's hook payloads and its history. */
export const source: ReadableSource = defineSource({ translator, history })

/** Codex. */
export const plugin: Plugin = definePlugin({
  id: "codex",
  agent: {
    name: "Codex",
    tools: toolNames,
    testedVersion: "0.177.3",
    terminal: {
      resume: (session) => ["codex", "resume", session],
      start: (prompt) => ["codex", prompt]
    },
    summaryIn: ({ type, raw }) => (type === "compaction.started" ? stringOf(fieldsOf(raw).message) : undefined),
    commandGaps: [
      "It skips a hook whose timeout `init` has raised, until you approve that again with `/hooks`.",
      "A failed shell call looks like any other, so a `PostToolUse` hook runs for it, and never a `PostToolUseFailure` hook."
    ],
    gaps: [
      "Hooks run only after you approve them with `/hooks`.",
      "Hooks give no exit code, so a shell call's outcome is `unknown` until its history is read.",
      "A failed patch, an MCP error and a refused approval fire no closing hook, so they are `unknown` too.",
      "Text that the model types into a running command fires no hook, so no rule can stop it; its history records it.",
      "A hook cannot ask, and cannot rewrite without approving: both become a denial that says why.",
      "Hooks show only the last message of a turn, and no token usage; its history adds the rest."
    ]
  },
  translator,
  source: () => source,
  installer: Layer.succeed(Installer, installer),
  runner: {
    programs: ["codex-acp"],
    acp: [],
    noticeOf,
    marksFailure,
    install: "Install its adapter with `npm install -g @agentclientprotocol/codex-acp`.",
    signIn: "Run `codex login` in a terminal."
  }
})
