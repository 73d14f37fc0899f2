import * as Schema from "@effect/schema/Schema"
import { defineTranslator, describeTool, exitReply, exitResult, kindsByName } from "@hookline/core"

const Payload = Schema.Struct({
  hook: Schema.String,
  chat: Schema.String,
  folder: Schema.optional(Schema.String),
  prompt: Schema.optional(Schema.String),
  call: Schema.optional(Schema.Struct({ id: Schema.String, tool: Schema.String, args: Schema.Unknown })),
  result: Schema.optional(Schema.Struct({ code: Schema.Int, text: Schema.String }))
})

const kindOf = kindsByName({ shell: ["run"], read: ["open"], edit: ["save"] })

/** @param {typeof Payload.Type} payload */
const toolOf = ({ call, folder }) =>
  describeTool({ id: call?.id, name: call?.tool, kind: kindOf(call?.tool), input: call?.args, cwd: folder })

export const translator = defineTranslator({
  agent: "acme",
  neutral: "",
  schema: Schema.decodeUnknownSync(Payload),
  eventOf: ({ hook }) => hook,
  common: ({ chat, folder }) => ({ session: chat, cwd: folder }),
  hooks: {
    prompt: { records: ["prompt.submitted"], read: ({ prompt }) => [{ type: "prompt.submitted", text: prompt }] },
    beforeCall: {
      records: ["tool.requested"],
      enforces: ["deny"],
      read: (payload) => [{ type: "tool.requested", tool: toolOf(payload) }]
    },
    afterCall: {
      records: ["tool.finished"],
      read: (payload) => [
        {
          type: "tool.finished",
          tool: { ...toolOf(payload), ...exitResult(payload.result?.code, payload.result?.text) }
        }
      ]
    },
    done: { records: ["turn.ended"] }
  },
  render: ({ reason = "" }) => exitReply(reason),
  example: (call) => ({
    event: "beforeCall",
    payload: {
      hook: "beforeCall",
      chat: "example",
      folder: call.cwd,
      call: {
        id: "1",
        tool: { shell: "run", read: "open", edit: "save" }[call.kind],
        args: call.kind === "shell" ? { command: call.command } : { path: call.path }
      }
    }
  })
})
