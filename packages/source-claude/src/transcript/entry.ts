import { Field } from "@hookline/core/adapter"
import * as Schema from "effect/Schema"
import { Message, PermissionDecision } from "../lines.ts"
import { ModelUsage } from "../usage.ts"

/** The fields that hookline reads, from lines of all types. */
const Entry = Schema.Struct({
  type: Field.text,
  subtype: Field.text,
  uuid: Field.text,
  sessionId: Field.text,
  agentId: Field.text,
  promptId: Field.text,
  timestamp: Field.text,
  cwd: Field.text,
  gitBranch: Field.text,
  forkedFrom: Field.struct({ sessionId: Field.text }),
  isSidechain: Field.flag,
  isMeta: Field.flag,
  isCompactSummary: Field.flag,
  message: Field.maybe(Message),
  permissionDecision: PermissionDecision,
  toolDenialKind: Field.text,
  toolCallEnded: Field.text,
  toolUseResult: Field.struct({
    durationMs: Field.number,
    totalDurationMs: Field.number,
    durationSeconds: Field.number
  }),
  modelUsage: ModelUsage,
  customTitle: Field.text,
  aiTitle: Field.text,
  summary: Field.text,
  leafUuid: Field.text,
  operation: Field.text,
  content: Field.unknown,
  attachment: Field.struct({
    prompt: Field.unknown,
    commandMode: Field.text,
    isMeta: Field.flag,
    origin: Field.struct({ kind: Field.text })
  }),
  parentToolUseID: Field.text,
  data: Field.struct({ agentId: Field.text, message: Field.unknown, elapsedTimeSeconds: Field.number })
})
export type Entry = typeof Entry.Type

/** A line of a transcript. */
export const decodeEntry: (record: unknown) => Entry = Field.decoder(Entry)
