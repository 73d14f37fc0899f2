import { defineTranslator, type Envelope, type TranslatorService } from "@hookline/core"
import { type Fields, fieldsOf, type HookDefinition, jsonReply, numberOf, stringOf } from "@hookline/core/adapter"
import { endOfRun, promptOf, replyOf } from "./messages.ts"
import { type Call, resultsOf, toolsOf } from "./tools.ts"

const cwdOf = ({ known }: Fields, envelope: Envelope): string | undefined =>
  stringOf(fieldsOf(known).cwd) ?? envelope.cwd

const subagentOf = ({ agentId, parentAgentId }: Fields): string | undefined =>
  parentAgentId ? stringOf(agentId) : undefined

const callOf = (hook: Fields, envelope: Envelope): Call => ({
  id: hook.toolCallId,
  name: hook.toolName,
  input: hook.input,
  cwd: cwdOf(hook, envelope)
})

const hooks: Readonly<Record<string, HookDefinition<Fields>>> = {
  // The plugin sends it with the session's first prompt.
  setup: { records: ["session.started"], enforces: ["context"] },
  beforeRun: {
    records: ["prompt.submitted", "subagent.started"],
    enforces: ["deny", "context"],
    read: (hook) => {
      const prompt = promptOf(fieldsOf(hook.message))
      return [subagentOf(hook) ? { type: "subagent.started", text: prompt?.text } : (prompt ?? { type: "other" })]
    }
  },
  afterModel: { records: ["message", "thought", "usage.reported"], read: ({ message }) => replyOf(fieldsOf(message)) },
  beforeTool: {
    records: ["tool.requested"],
    enforces: ["deny", "rewrite", "context"],
    read: (hook, envelope) => toolsOf(callOf(hook, envelope)).map((tool) => ({ type: "tool.requested", tool }))
  },
  afterTool: {
    records: ["tool.finished"],
    enforces: ["context"],
    read: (hook, envelope) =>
      resultsOf(callOf(hook, envelope), { ...fieldsOf(hook.result), durationMs: hook.durationMs }).map((tool) => ({
        type: "tool.finished",
        tool: hook.refused === true ? { ...tool, outcome: "denied" } : tool
      }))
  },
  afterRun: {
    records: ["turn.ended", "subagent.ended"],
    read: (hook) => [endOfRun(subagentOf(hook), hook.status, hook.error)]
  }
}

/** What hookline's plugin sends from Cline, and the replies that it understands: `{ deny, input, context }`. */
export const translator: TranslatorService = defineTranslator<Fields, Fields>({
  agent: "cline",
  variables: ["CLINE_DIR", "CLINE_DATA_DIR", "CLINE_GLOBAL_SETTINGS_PATH"],
  neutral: "{}",
  eventOf: ({ hook }, envelope) => envelope.event ?? stringOf(hook),
  common: (hook, envelope) => {
    const { session, model, time } = fieldsOf(hook.known)
    const where = { session: stringOf(session), subagent: subagentOf(hook), cwd: cwdOf(hook, envelope) }
    return { ...where, model: stringOf(model), time: numberOf(time) }
  },
  hooks,
  // A rewrite replaces the whole input, and would drop a call's other commands.
  enforces: (declared, { payload, envelope }) =>
    toolsOf(callOf(payload, envelope)).length > 1 ? declared.filter((ability) => ability !== "rewrite") : declared,
  render: ({ action, reason, input, context }) =>
    jsonReply({ deny: action === "deny" ? reason : undefined, input, context }),
  withInput: (payload, input) => ({ ...payload, input }),
  example: (call) => ({
    event: "beforeTool",
    payload: {
      hook: "beforeTool",
      toolName: { shell: "run_commands", read: "read_files", edit: "editor" }[call.kind],
      input: call.kind === "shell" ? { commands: [call.command] } : { path: call.path },
      known: { session: "example", cwd: call.cwd }
    }
  })
})
