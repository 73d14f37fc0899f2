import * as Schema from "effect/Schema"
import * as Field from "../fields.ts"

/** The dialect's own fields. An agent spreads `Payload.fields` into its schema, and adds or replaces some. */
export const Payload = Schema.Struct({
  hook_event_name: Field.text,
  session_id: Field.text,
  prompt_id: Field.text,
  agent_id: Field.text,
  agent_type: Field.text,
  cwd: Field.text,
  model: Field.text,
  source: Field.text,
  prompt: Field.text,
  tool_name: Field.text,
  tool_input: Field.unknown,
  tool_use_id: Field.text,
  tool_response: Field.unknown,
  error: Field.unknown,
  is_interrupt: Field.flag,
  duration_ms: Field.number,
  stop_hook_active: Field.flag,
  last_assistant_message: Field.text,
  message: Field.text,
  notification_type: Field.text
})
export type Payload = typeof Payload.Type
