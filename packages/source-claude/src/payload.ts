import { Dialect, Field } from "@hookline/core/adapter"
import * as Schema from "effect/Schema"

/** The fields that hookline reads, from all events. */
export const Payload = Schema.Struct({
  ...Dialect.Payload.fields,
  mcp_server: Field.struct({ name: Field.text }),
  tool_calls: Field.list(Schema.Unknown),
  error: Field.text,
  reason: Field.text,
  message_id: Field.text,
  index: Field.number,
  delta: Field.text
})
export type Payload = typeof Payload.Type

const ToolUse = Payload.pick("tool_name", "tool_input", "tool_use_id", "tool_response", "mcp_server")
export type ToolUse = typeof ToolUse.Type

export const decodeToolUse: (value: unknown) => ToolUse = Field.decoder(ToolUse)
