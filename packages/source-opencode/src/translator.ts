import { defineTranslator, type TranslatorService } from "@hookline/core"
import { jsonReply } from "@hookline/core/adapter"
import * as Schema from "effect/Schema"
import { directoryOf, hooks } from "./hooks.ts"
import { Payload } from "./payload.ts"

/** A hook's arguments do not name it, but their shape tells. */
const impliedEvent = ({ type, properties, input, output }: Payload): string | undefined => {
  if (type && properties) return `event.${type}`
  if (input?.tool) return input.args === undefined ? "tool.execute.before" : "tool.execute.after"
  return output?.parts && "chat.message"
}

/** What hookline's OpenCode plugin sends, and the replies that it understands: `{ deny, args, context }`. */
export const translator: TranslatorService = defineTranslator({
  agent: "opencode",
  variables: ["XDG_CONFIG_HOME", "OPENCODE_CONFIG_DIR"],
  neutral: "{}",
  schema: Schema.suspend(() => Payload),
  eventOf: (hook, envelope) => envelope.event ?? impliedEvent(hook),
  common: (hook, envelope) => ({
    session: hook.input?.sessionID ?? hook.properties?.sessionID ?? hook.properties?.part?.sessionID,
    turn: hook.known?.turn,
    time: hook.properties?.time,
    cwd: directoryOf(hook, envelope),
    model: hook.known?.model ?? hook.properties?.info?.modelID
  }),
  hooks,
  render: ({ action, reason, input, context }) =>
    jsonReply({ deny: action === "deny" ? reason : undefined, args: input, context }),
  withInput: (payload, args) => ({ ...payload, output: { args } }),
  example: (call) => ({
    event: "tool.execute.before",
    payload: {
      input: { tool: { shell: "bash", read: "read", edit: "write" }[call.kind], sessionID: "example" },
      output: { args: call.kind === "shell" ? { command: call.command } : { filePath: call.path } },
      known: { directory: call.cwd }
    }
  })
})
