// A chat file is a log of edits: a message is written again, whole, each time that it progresses.

import type { Tool } from "@hookline/core"
import {
  Dialect,
  Field,
  fieldsOf,
  type NoteUnknown,
  type Observation,
  type RecordParser,
  recordsOf,
  textOf,
  type VendorRecord
} from "@hookline/core/adapter"
import { hashOf } from "@hookline/core/support"
import { isRecord } from "effect/Predicate"
import * as Schema from "effect/Schema"
import { withoutContext } from "./hooks.ts"
import { cwdOf, resultOf, toolOf } from "./tools.ts"

const Part = Schema.Struct({
  text: Field.text,
  thought: Field.flag,
  functionResponse: Field.struct({
    id: Field.text,
    response: Field.struct({ output: Field.unknown, error: Field.unknown })
  })
})

const Call = Schema.Struct({
  id: Field.text,
  name: Field.text,
  args: Field.unknown,
  status: Field.text,
  timestamp: Field.text,
  result: Field.list(Part),
  resultDisplay: Field.struct({ fileDiff: Field.text })
})
type Call = typeof Call.Type

const Message = Schema.Struct({
  id: Field.text,
  type: Field.text,
  timestamp: Field.text,
  model: Field.text,
  content: Field.list(Part),
  thoughts: Field.list(Schema.Struct({ subject: Field.text, description: Field.text })),
  toolCalls: Field.list(Call),
  tokens: Field.struct({ input: Field.number, output: Field.number, cached: Field.number, thoughts: Field.number })
})
type Message = typeof Message.Type

const decodeFields = Field.decoder(Message)

/** Content is text, a part, or a list of either. */
const partsOf = ({ content }: VendorRecord): ReadonlyArray<VendorRecord> =>
  [content ?? []].flat().map((part) => (typeof part === "string" ? { text: part } : fieldsOf(part)))

const decodeMessage = (record: VendorRecord): Message => decodeFields({ ...record, content: partsOf(record) })

const knownTypes: ReadonlyArray<unknown> = ["user", "gemini", "info", "warning", "error"]

/** Attachments are left to the raw record, and calls are read from `toolCalls`. */
const knownParts = ["text", "thought", "thoughtSignature", "functionCall", "functionResponse", "inlineData", "fileData"]

/** A call in any state but the first three has not ended. */
const knownStates: ReadonlyArray<unknown> = [
  "success",
  "error",
  "cancelled",
  "validating",
  "scheduled",
  "executing",
  "awaiting_approval"
]

/** The kinds in a message that are neither read nor left out on purpose. */
const unknownIn = (record: VendorRecord): ReadonlyArray<string> => [
  ...(knownTypes.includes(record.type) ? [] : [`message/${record.type}`]),
  ...partsOf(record).flatMap((part) =>
    knownParts.some((key) => key in part)
      ? []
      : Object.keys(part)
          .slice(0, 1)
          .map((key) => `part/${key}`)
  ),
  ...recordsOf(record.toolCalls).flatMap(({ status }) => (knownStates.includes(status) ? [] : `toolCall/${status}`))
]

/** The first line, or what a `$set` changes. A file of an older version is one such object. */
const decodeHeader = Field.decoder(
  Schema.Struct({
    sessionId: Field.text,
    kind: Field.text,
    startTime: Field.text,
    summary: Field.text,
    messages: Field.list(Schema.Unknown)
  })
)

const textsOf = ({ content = [] }: Message): ReadonlyArray<string> =>
  content.flatMap(({ text, thought }) => (text && !thought ? text : []))

/** What Gemini CLI itself says in the user's name. */
const injected = /^(<session_context>|<state_snapshot>|System: |Please continue\.$)/

/** The files that a prompt names with `@` are appended to it. */
const asTyped = ({ type, text }: Observation): string | undefined =>
  type === "prompt.submitted" ? text?.split("\n--- Content from referenced files ---", 1)[0] : text

const fromUser = (message: Message, subagent: string | undefined): ReadonlyArray<Observation> => {
  const isResult = message.content?.some((part) => part.functionResponse)
  const text = textsOf(message).map(withoutContext).join("")
  if (isResult || !text || injected.test(text)) return []
  return [{ ...(subagent ? { type: "other", text } : Dialect.promptOf(text)), merge: { key: message.id } }]
}

const refusal = /^Tool execution (blocked|denied)|denied by policy|User denied execution/

const endOf = ({ id, status, result = [] }: Call, tool: Tool): Tool | undefined => {
  // After a resume, each call holds the results of its whole batch.
  const responses = result.flatMap((part) => part.functionResponse ?? [])
  const { output, error } = (responses.find((one) => one.id === id) ?? responses[0])?.response ?? {}
  if (status === "success") return resultOf(tool, { llmContent: output, error })
  if (status !== "error" && status !== "cancelled") return undefined
  const text = textOf(error)
  return { ...tool, outcome: refusal.test(text ?? "") ? "denied" : status === "error" ? "failed" : status, error: text }
}

const fromCall = (call: Call, { cwd, subagent }: Partial<Observation>): ReadonlyArray<Observation> => {
  if (!call.name) return []
  const hook = { tool_name: call.name, tool_input: call.args, cwd }
  // A subagent's call ids are only a time, which two subagents may share.
  const tool = { ...toolOf(hook), id: call.id && subagent ? `${subagent}/${call.id}` : call.id }
  const end = endOf(call, tool)
  const request: Observation = { type: "tool.requested", cwd: cwdOf(hook), tool }
  // Only a message's first event keeps the record, so an edit's result keeps its own diff.
  const raw = call.resultDisplay?.fileDiff ? { resultDisplay: call.resultDisplay } : undefined
  return end ? [request, { type: "tool.finished", cwd: request.cwd, tool: end, time: call.timestamp, raw }] : [request]
}

/** `input` includes cached tokens, while thoughts are counted apart from `output`. */
const usageOf = ({ id: key, tokens }: Message): ReadonlyArray<Observation> => {
  if (!tokens) return []
  const { input = 0, output = 0, cached: cacheRead = 0, thoughts = 0 } = tokens
  const counts = { input: Math.max(0, input - cacheRead), output: output + thoughts, cacheRead }
  return [{ type: "usage.reported", usage: { scope: "response", key, ...counts } }]
}

const observe = (message: Message, common: Partial<Observation>): ReadonlyArray<Observation> => {
  const { id, type, thoughts = [], toolCalls = [] } = message
  if (type === "user") return fromUser(message, common.subagent)
  const text = textsOf(message).join("")
  if (type !== "gemini") return text ? [{ type: "notification", text }] : []
  return [
    ...thoughts.map(({ subject, description }, nth): Observation => {
      return {
        type: "thought",
        text: [subject, description].filter(Boolean).join(": "),
        merge: { key: `${id}/${nth}` }
      }
    }),
    ...(text.trim() ? [{ type: "message", text, merge: { key: id } } as const] : []),
    ...usageOf(message),
    ...toolCalls.flatMap((call) => fromCall(call, common))
  ]
}

/** Reads one chat, and gives each thing in it once. `parent` is the session that a subagent's chat belongs to. */
export const makeChatReader = (
  cwd: string | undefined,
  parent: string | undefined,
  noteUnknown: NoteUnknown
): RecordParser => {
  let common: Partial<Observation> = { cwd }
  const given = new Set<string>()
  let revision = 0

  const fresh = (observations: ReadonlyArray<Observation>, id: unknown, raw: unknown): ReadonlyArray<Observation> =>
    observations
      .flatMap((observation) => {
        const { type, text, title, tool, usage } = observation
        const identity = hashOf(common.session, id, type, text ?? title ?? usage ?? [tool?.id ?? tool, tool?.outcome])
        return given.size < given.add(identity).size
          ? { ...common, ...observation, text: asTyped(observation), identity }
          : []
      })
      .map((observation, index) => ({ ...observation, raw: index === 0 ? raw : observation.raw }))

  const readMessage = (record: VendorRecord): ReadonlyArray<Observation> => {
    const message = decodeMessage(record)
    const { id, timestamp: time, model } = message
    for (const kind of unknownIn(record)) if (given.size < given.add(`${id} ${kind}`).size) noteUnknown(kind)
    const hints = { original: /^[\da-f-]{36}$/.test(id ?? "") ? id : undefined }
    const observations = observe(message, common).map((observation) => ({
      ...{ time, model, ...observation },
      merge: { ...observation.merge, ...hints, revision: observation.merge?.key ? ++revision : undefined }
    }))
    return fresh(observations, id, record)
  }

  const readHeader = (record: VendorRecord): ReadonlyArray<Observation> => {
    const { sessionId, kind, startTime: time, summary: title, messages = [] } = decodeHeader(record)
    const isFirst = common.session === undefined
    // Hooks file a subagent's work under the session that started it.
    if (isFirst) common = { cwd, session: parent ?? sessionId, subagent: kind === "subagent" ? sessionId : undefined }
    const { subagent } = common
    const start: Observation = { type: subagent ? "subagent.started" : "session.started", time }
    // A subagent's summary is its answer.
    const summary: Observation = subagent ? { type: "subagent.ended" } : { type: "other", title }
    return [
      ...fresh(isFirst ? [start] : [], subagent, { ...record, messages: undefined }),
      ...messages.filter(isRecord).flatMap(readMessage),
      ...fresh(title ? [summary] : [], subagent, undefined)
    ]
  }

  // `$patch` and `$rewindTo` change what the model is sent next, not what has happened.
  return {
    read: (record) => {
      if ("type" in record) return readMessage(record)
      if ("sessionId" in record) return readHeader(record)
      if (isRecord(record.$set)) return readHeader(record.$set)
      if (!("$patch" in record || "$rewindTo" in record)) noteUnknown(Object.keys(record)[0] ?? "{}")
      return []
    }
  }
}
