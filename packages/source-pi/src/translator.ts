import { defineTranslator, type Envelope, type Tool, type TranslatorService } from "@hookline/core"
import { type Fields, fieldsOf, type HookDefinition, jsonReply, numberOf, stringOf } from "@hookline/core/adapter"
import { promptOf, replyOf, sessionIn } from "./messages.ts"
import { finished, toolOf } from "./tools.ts"

/** What the extension adds to an event. */
const knownIn = (event: Fields): Fields => fieldsOf(event.known)

const cwdOf = (event: Fields, envelope: Envelope): string | undefined => stringOf(knownIn(event).cwd) ?? envelope.cwd

const callOf = (event: Fields, envelope: Envelope): Tool =>
  toolOf(event.toolCallId, event.toolName, event.input ?? knownIn(event).input, cwdOf(event, envelope))

const hooks: Readonly<Record<string, HookDefinition<Fields>>> = {
  session_start: {
    records: ["session.started"],
    // The extension keeps it for the next prompt.
    enforces: ["context"],
    read: (event) => [{ type: "session.started", parentSession: sessionIn(knownIn(event).parent) }]
  },
  input: {
    records: ["prompt.submitted"],
    enforces: ["deny", "context"],
    read: (event) => {
      const text = stringOf(event.text)
      // A skill or a template is counted as what it expands to, which is all that history has.
      return [{ type: "prompt.submitted", text, merge: { echo: text?.startsWith("/") || undefined } }]
    }
  },
  tool_call: {
    records: ["tool.requested"],
    enforces: ["deny", "ask", "rewrite"],
    read: (event, envelope) => [{ type: "tool.requested", tool: callOf(event, envelope) }]
  },
  tool_result: {
    records: ["tool.finished"],
    enforces: ["context"],
    read: (event, envelope) => [{ type: "tool.finished", tool: finished(callOf(event, envelope), event) }]
  },
  tool_execution_end: {
    records: ["tool.finished"],
    read: (event, envelope) => {
      const tool = finished(callOf(event, envelope), { ...fieldsOf(event.result), isError: event.isError })
      return [{ type: "tool.finished", tool: knownIn(event).refused === true ? { ...tool, outcome: "denied" } : tool }]
    }
  },
  message_end: {
    records: ["message", "thought", "usage.reported", "prompt.submitted"],
    read: (event) => {
      const message = fieldsOf(event.message)
      return message.role === "user" ? [promptOf(message)] : replyOf(message)
    }
  },
  agent_before_settle: {
    records: ["turn.ended"],
    enforces: ["keep-working"],
    read: (event) => [
      {
        type: "turn.ended",
        status: event.outcome === "error" ? "failed" : event.outcome === "aborted" ? "cancelled" : "ok",
        continued: knownIn(event).continued === true || undefined
      }
    ]
  },
  agent_settled: {
    records: ["turn.ended"],
    read: ({ aborted }) => [{ type: "turn.ended", status: aborted === true ? "cancelled" : undefined }]
  },
  session_before_compact: { records: ["compaction.started"] },
  session_shutdown: { records: ["session.ended"] }
}

/** What hookline's extension sends from pi, and the replies that it understands. */
export const translator: TranslatorService = defineTranslator<Fields, Fields>({
  agent: "pi",
  variables: ["PI_CODING_AGENT_DIR"],
  neutral: "{}",
  eventOf: ({ type }, envelope) => envelope.event ?? stringOf(type),
  common: (event, envelope) => {
    const { session, model, time } = knownIn(event)
    return { session: stringOf(session), cwd: cwdOf(event, envelope), model: stringOf(model), time: numberOf(time) }
  },
  hooks,
  // Without a screen, a question is answered with no at once, and the model would not learn why.
  enforces: (declared, { payload }) =>
    knownIn(payload).hasUI === true ? declared : declared.filter((ability) => ability !== "ask"),
  render: ({ action, reason, input, context, keepWorking }) =>
    jsonReply({ ...(action !== "pass" && { [action]: reason }), input, context, keepWorking }),
  withInput: (payload, input) => ({ ...payload, input }),
  example: (call) => ({
    event: "tool_call",
    payload: {
      type: "tool_call",
      toolName: { shell: "bash", read: "read", edit: "write" }[call.kind],
      input: call.kind === "shell" ? { command: call.command } : { path: call.path },
      known: { session: "example", cwd: call.cwd, hasUI: true }
    }
  })
})
