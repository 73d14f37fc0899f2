import { Field, type Observation, type VendorRecord } from "@hookline/core/adapter"
import * as Schema from "effect/Schema"

const Tokens = Schema.Struct({
  input_tokens: Field.number,
  cached_input_tokens: Field.number,
  cache_write_input_tokens: Field.number,
  output_tokens: Field.number,
  total_tokens: Field.number
})
export type Tokens = typeof Tokens.Type

const Window = Field.struct({
  used_percent: Field.number,
  window_minutes: Field.number,
  resets_at: Field.number,
  resets_in_seconds: Field.number
})

const Failure = Field.struct({ message: Field.text })

/** What a completed item shares with the event that older versions write in its place. */
const Report = Schema.Struct({
  type: Field.text,
  id: Field.text,
  text: Field.text,
  content: Field.list(Schema.Struct({ type: Field.text, text: Field.text })),
  status: Field.text,
  success: Field.flag,
  source: Field.unknown,
  cwd: Field.text,
  duration: Field.struct({ secs: Field.number, nanos: Field.number }),
  action: Field.struct({ query: Field.text, url: Field.text, command: Field.unknown, working_directory: Field.text }),
  command: Field.unknown,
  exit_code: Field.number,
  aggregated_output: Field.text,
  changes: Field.record(Schema.Unknown),
  stdout: Field.text,
  stderr: Field.text,
  arguments: Field.unknown,
  query: Field.text,
  result: Field.unknown,
  error: Failure
})

/** Something that was completed, as Codex shows it to the user. */
const Item = Schema.Struct({
  ...Report.fields,
  summary_text: Field.list(Schema.String),
  server: Field.text,
  tool: Field.text,
  prompt: Field.text
})
export type Item = typeof Item.Type

const Spawned = Schema.Struct({ thread_spawn: Field.struct({ parent_thread_id: Field.text }) })

/** The fields that hookline reads, from the payloads of all lines. */
const Entry = Schema.Struct({
  ...Report.fields,
  cli_version: Field.text,
  git: Field.struct({ repository_url: Field.text, branch: Field.text }),
  forked_from_id: Field.text,
  session_id: Field.text,
  parent_thread_id: Field.text,
  source: Field.maybe(Schema.Union(Schema.String, Schema.Struct({ subagent: Field.maybe(Spawned) }))),
  thread_name: Field.text,
  turn_id: Field.text,
  model: Field.text,
  item: Field.maybe(Item),
  started_at_ms: Field.number,
  completed_at_ms: Field.number,
  duration_ms: Field.number,
  message: Field.text,
  kind: Field.text,
  role: Field.text,
  summary: Field.list(Schema.Struct({ text: Field.text })),
  revised_prompt: Field.text,
  invocation: Field.struct({ server: Field.text, tool: Field.text, arguments: Field.unknown }),
  call_id: Field.text,
  name: Field.text,
  namespace: Field.text,
  input: Field.unknown,
  output: Field.unknown,
  model_provider: Field.text,
  service_tier: Field.text,
  thread_settings: Field.struct({ model_provider_id: Field.text, service_tier: Field.text }),
  response_id: Field.text,
  usage: Field.maybe(Tokens),
  info: Field.struct({ total_token_usage: Field.maybe(Tokens), last_token_usage: Field.maybe(Tokens) }),
  rate_limits: Field.struct({
    limit_id: Field.text,
    limit_name: Field.text,
    plan_type: Field.text,
    primary: Window,
    secondary: Window
  })
})
export type Entry = typeof Entry.Type

/** When and where a line was written. */
export interface Line extends Pick<Observation, "session" | "subagent" | "turn" | "cwd" | "model"> {
  readonly time: string | undefined
  readonly raw: VendorRecord | undefined
}

/** A line of a rollout, which is Codex's name for one thread's history. */
export const decodeLine: (record: unknown) => { readonly timestamp?: string | undefined; readonly payload: Entry } =
  Field.decoder(Schema.Struct({ timestamp: Field.text, payload: Entry }))
