import { defineTranslator, type TranslatorService } from "@hookline/core"
import { fieldsOf, type HookDefinition, jsonReply, numberOf, stringOf } from "@hookline/core/adapter"
import * as Schema from "effect/Schema"
import type { Edition } from "./editions.ts"
import { directoryOf } from "./hooks.ts"
import { Payload } from "./payload.ts"
import { toolOf } from "./tools.ts"

/** The arguments of OpenCode 1's hooks do not name them, but their shape tells. */
const impliedEvent = ({ type, properties, input, output, hook }: Payload): string | undefined => {
  if (hook) return `v2.${hook}`
  if (type && properties) return `event.${type}`
  if (input?.tool) return input.args === undefined ? "tool.execute.before" : "tool.execute.after"
  return output?.parts && "chat.message"
}

const sessionOf = ({ input, properties, value }: Payload): string | undefined =>
  input?.sessionID ??
  properties?.sessionID ??
  properties?.part?.sessionID ??
  stringOf(fieldsOf(value).sessionID ?? fieldsOf(fieldsOf(value).data).sessionID)

/** OpenCode 2 asks only where it weighs a permission, which other tools may not do. */
const weighsPermission = ({ value, known }: Payload): boolean => {
  const name = stringOf(fieldsOf(value).tool)
  return toolOf({ id: undefined, name, input: undefined, cwd: undefined, servers: known?.servers }).kind !== "other"
}

/** Reads what the plugin sends from an edition that has these hooks, and gives the replies that it understands. */
export const translatorOf = (
  { id, prefix }: Edition,
  hooks: Readonly<Record<string, HookDefinition<Payload>>>
): TranslatorService =>
  defineTranslator({
    agent: id,
    variables: ["XDG_CONFIG_HOME", `${prefix}_CONFIG_DIR`],
    neutral: "{}",
    schema: Schema.suspend(() => Payload),
    eventOf: (hook, envelope) => envelope.event ?? impliedEvent(hook),
    common: (hook, envelope) => ({
      session: sessionOf(hook),
      parentSession: hook.known?.parent,
      turn: hook.known?.turn,
      time: hook.properties?.time ?? numberOf(fieldsOf(hook.value).created) ?? hook.known?.time,
      cwd: directoryOf(hook, envelope),
      model: hook.known?.model ?? hook.properties?.info?.modelID
    }),
    hooks,
    enforces: (declared, { payload }) =>
      declared.includes("ask") && !weighsPermission(payload)
        ? declared.filter((ability) => ability !== "ask" && ability !== "allow")
        : declared,
    render: ({ action, reason, input, context, keepWorking }) =>
      jsonReply({ ...(action !== "pass" && { [action]: reason ?? true }), args: input, context, keepWorking }),
    withInput: (payload, input) =>
      payload.value
        ? { ...payload, value: { ...fieldsOf(payload.value), input } }
        : { ...payload, output: { args: input } },
    example: (call) => ({
      event: "tool.execute.before",
      payload: {
        input: { tool: { shell: "bash", read: "read", edit: "write" }[call.kind], sessionID: "example" },
        output: { args: call.kind === "shell" ? { command: call.command } : { filePath: call.path } },
        known: { directory: call.cwd }
      }
    })
  })
