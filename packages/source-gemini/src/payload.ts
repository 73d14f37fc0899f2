import { Dialect, Field } from "@hookline/core/adapter"
import * as Schema from "effect/Schema"

const Tokens = Schema.Struct({
  promptTokenCount: Field.number,
  cachedContentTokenCount: Field.number,
  candidatesTokenCount: Field.number
})

/** The fields that hookline reads, from all events. */
export const Payload = Schema.Struct({
  ...Dialect.Payload.fields,
  timestamp: Field.text,
  prompt_response: Field.text,
  tool_response: Field.struct({ llmContent: Field.unknown, error: Field.unknown }),
  mcp_context: Field.struct({ server_name: Field.text }),
  trigger: Field.text,
  llm_request: Field.struct({ model: Field.text, messages: Field.unknown }),
  llm_response: Field.struct({ usageMetadata: Field.maybe(Tokens) })
})
export type Payload = typeof Payload.Type
