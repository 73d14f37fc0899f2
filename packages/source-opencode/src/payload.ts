import { Field } from "@hookline/core/adapter"
import * as Schema from "effect/Schema"

export const Failure = Schema.Struct({
  name: Field.text,
  data: Field.struct({ message: Field.text }),
  /** OpenCode 2 has these two instead. */
  type: Field.text,
  message: Field.text
})
export type Failure = typeof Failure.Type

const Result = Schema.Struct({
  output: Field.unknown,
  metadata: Field.struct({
    exit: Field.unknown,
    sessionId: Field.text,
    files: Field.list(Schema.Struct({ filePath: Field.text, movePath: Field.text }))
  }),
  /** An MCP tool's result has these two instead. */
  content: Field.unknown,
  isError: Field.flag
})
export type Result = typeof Result.Type

const Span = Field.struct({ start: Field.number, end: Field.number })

/** A piece of a message. OpenCode sends it whole each time that it changes. */
export const Part = Schema.Struct({
  id: Field.text,
  sessionID: Field.text,
  type: Field.text,
  text: Field.text,
  synthetic: Field.flag,
  time: Span,
  tool: Field.text,
  callID: Field.text,
  state: Field.struct({ ...Result.fields, status: Field.text, input: Field.unknown, error: Field.text, time: Span }),
  reason: Field.text,
  cost: Field.number,
  tokens: Field.struct({
    input: Field.number,
    output: Field.number,
    reasoning: Field.number,
    cache: Field.struct({ read: Field.number, write: Field.number })
  })
})
export type Part = typeof Part.Type

/** A session or a message. */
export const Info = Schema.Struct({
  id: Field.text,
  parentID: Field.text,
  directory: Field.text,
  title: Field.text,
  modelID: Field.text,
  providerID: Field.text,
  model: Field.struct({ modelID: Field.text }),
  role: Field.text,
  finish: Field.text,
  summary: Field.flag,
  error: Field.maybe(Failure),
  time: Field.struct({ created: Field.number, completed: Field.number })
})
export type Info = typeof Info.Type

/** A hook's two arguments, as `input` and `output`, or a bus event. */
export const Payload = Schema.Struct({
  input: Field.struct({ sessionID: Field.text, tool: Field.text, callID: Field.text, args: Field.unknown }),
  output: Field.struct({
    ...Result.fields,
    args: Field.unknown,
    message: Field.maybe(Info),
    parts: Field.list(Part)
  }),
  type: Field.text,
  properties: Field.struct({
    sessionID: Field.text,
    time: Field.number,
    info: Field.maybe(Info),
    part: Field.maybe(Part),
    error: Field.maybe(Failure),
    permission: Field.text,
    patterns: Field.list(Schema.String)
  }),
  /** What the plugin adds, because OpenCode says it elsewhere or earlier. */
  known: Field.struct({
    directory: Field.text,
    turn: Field.text,
    model: Field.text,
    provider: Field.text,
    servers: Field.list(Schema.String),
    error: Field.maybe(Failure),
    // The rest come only from OpenCode 2.
    time: Field.number,
    parent: Field.text,
    continued: Field.flag,
    /** The call's place among those that a script has made. */
    nested: Field.number,
    tool: Field.text,
    input: Field.unknown
  }),
  /** OpenCode 2's hook or event by name, and its one argument. */
  hook: Field.text,
  value: Field.unknown
})
export type Payload = typeof Payload.Type
