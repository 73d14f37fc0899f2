import { Field } from "@hookline/core/adapter"
import * as Schema from "effect/Schema"
import { Message, PermissionDecision } from "./lines.ts"
import { ModelUsage, Tokens } from "./usage.ts"

/** The fields of a `stream-json` line that the record or a chat reads. */
const Output = Schema.Struct({
  type: Field.text,
  subtype: Field.text,
  uuid: Field.text,
  session_id: Field.text,
  agent_id: Field.text,
  parent_tool_use_id: Field.text,
  timestamp: Field.text,
  written_at: Field.text,
  cwd: Field.text,
  model: Field.text,
  isSynthetic: Field.flag,
  local_command_source: Field.text,
  message: Field.maybe(Message),
  tool_result_meta: Field.list(
    Schema.Struct({ id: Field.text, permission_decision: PermissionDecision, call_ended: Field.text })
  ),
  event: Field.struct({
    message: Field.maybe(Message),
    delta: Field.struct({ text: Field.text, thinking: Field.text }),
    usage: Field.maybe(Tokens)
  }),
  task_id: Field.text,
  task_type: Field.text,
  request_id: Field.text,
  request: Field.struct({ subtype: Field.text, tool_name: Field.text, input: Field.unknown, tool_use_id: Field.text }),
  is_error: Field.flag,
  result: Field.text,
  errors: Field.list(Schema.String),
  terminal_reason: Field.text,
  duration_ms: Field.number,
  duration_api_ms: Field.number,
  total_cost_usd: Field.number,
  usage: Field.maybe(Tokens),
  modelUsage: ModelUsage,
  model_usage_since_last_result: ModelUsage
})
export type Output = typeof Output.Type

export const decodeOutput: (record: unknown) => Output = Schema.decodeUnknownSync(Output)
