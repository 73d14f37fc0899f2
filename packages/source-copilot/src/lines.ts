// The history and the JSON output hold the same lines, with the same ids.
import { Field, type NoteUnknown, type Observation, type VendorRecord } from "@hookline/core/adapter"
import { hashOf } from "@hookline/core/support"
import { isRecord } from "effect/Predicate"
import * as Schema from "effect/Schema"
import { CallFields, makeCallReaders, type Place } from "./calls.ts"
import { promptOf } from "./hooks.ts"
import { leftOut } from "./kinds.ts"
import { makeUsageReader, UsageFields } from "./usage.ts"

const Context = Schema.Struct({
  cwd: Field.text,
  repository: Field.text,
  repositoryHost: Field.text,
  branch: Field.text
})

const Data = Schema.Struct({
  ...UsageFields.fields,
  ...CallFields.fields,
  ...Context.fields,
  context: Field.maybe(Context),
  copilotVersion: Field.text,
  reasoningText: Field.text,
  messageId: Field.text,
  source: Field.text,
  agentType: Field.text,
  agentName: Field.text,
  parentId: Field.text,
  infoType: Field.text,
  message: Field.text
})
type Data = typeof Data.Type

const decodeLine = Field.decoder(
  Schema.Struct({ id: Field.text, timestamp: Field.text, agentId: Field.text, data: Field.maybe(Data) })
)

/** Whether a record is one of Copilot's lines. */
export const isLine = ({ type, id, timestamp, data }: VendorRecord): boolean =>
  [type, id, timestamp].every((field) => typeof field === "string") && isRecord(data)

type Read = (data: Data, place: Place) => ReadonlyArray<Observation>

/** Nothing marks the end of a turn, but a reply without calls is one. */
const reply: Read = ({ content, reasoningText, messageId: key, toolRequests = [] }) => [
  ...(content?.trim() ? [{ type: "message", text: content, merge: { key } } as const] : []),
  ...(reasoningText ? [{ type: "thought", text: reasoningText, merge: { key } } as const] : []),
  ...(content && toolRequests.length === 0 ? [{ type: "turn.ended", status: "ok", synthetic: true } as const] : [])
]

/** Only this note tells a fork from its original. */
const forked: Read = ({ infoType, message = "" }) => {
  const parentSession =
    infoType === "fork" ? /^Forked from .*?\b([\da-f]{8}-[\da-f-]{27})\b/s.exec(message)?.[1] : undefined
  return parentSession ? [{ type: "other", parentSession }] : []
}

const originOf = ({
  repository,
  repositoryHost = "github.com",
  branch
}: typeof Context.Type): Observation["origin"] => ({
  repo: repository && `${repositoryHost}/${repository}`,
  branch
})

/** Reads the lines of one session in order. One that says nothing we know gives `otherwise`. */
export const makeLineReader = (
  root: string,
  {
    otherwise = [],
    noteUnknown,
    isWhole = false
  }: { readonly otherwise?: ReadonlyArray<Observation>; readonly noteUnknown?: NoteUnknown; readonly isWhole?: boolean }
): ((record: VendorRecord) => ReadonlyArray<Observation>) => {
  let context: typeof Context.Type = {}
  let version: string | undefined
  /** For each subagent of a subagent, the one that started it. */
  const parents = new Map<string | undefined, string>()
  const usage = makeUsageReader(isWhole)
  const calls = makeCallReaders(() => context.cwd)
  const started: Read = (data) => [{ type: "session.started", model: data.selectedModel }, ...usage.ofChoice(data)]
  const readers = new Map<unknown, Read>(
    Object.entries<Read>({
      ...calls.byType,
      "session.info": forked,
      "session.start": started,
      "session.resume": started,
      "session.context_changed": () => [],
      "session.compaction_start": () => [{ type: "compaction.started" }],
      "session.compaction_complete": () => [{ type: "other" }],
      "session.model_change": usage.ofChoice,
      "session.usage_checkpoint": usage.ofCheckpoint,
      "session.usage_record": usage.ofRecord,
      "session.shutdown": (data) => [{ type: "session.ended" }, ...usage.ofShutdown(data)],
      "session.error": ({ message: error }) => [{ type: "turn.ended", status: "failed", error, synthetic: true }],
      abort: () => [{ type: "turn.ended", status: "cancelled", merge: { presumed: "cancelled" } }, ...calls.dropped()],
      "user.message": ({ content, source = "user", messageId: key }, { subagent }) => [
        { ...promptOf(content, subagent === undefined && source === "user"), merge: { key } }
      ],
      "assistant.message": (data, place) => {
        calls.expect(data, place)
        return [...reply(data, place), ...usage.ofMessage(data)]
      },
      "subagent.started": ({ agentType, agentName, parentId }, { subagent }) => {
        if (subagent && parentId && parentId !== root) parents.set(subagent, parentId)
        return [{ type: "subagent.started", text: agentType ?? agentName }]
      },
      "subagent.completed": () => [{ type: "subagent.ended" }],
      "subagent.failed": () => [{ type: "subagent.ended", status: "failed" }]
    })
  )

  return (record) => {
    const read = readers.get(record.type)
    if (!read && !leftOut.has(record.type) && record.ephemeral !== true) noteUnknown?.(String(record.type), version)
    if (!read && otherwise.length === 0) return []
    const { id = hashOf(record), timestamp: time, agentId: subagent, data = {} } = decodeLine(record)
    const moved = data.context ?? (record.type === "session.context_changed" ? data : undefined)
    if (moved?.cwd) context = moved
    version = data.copilotVersion ?? version
    const observations = read?.(data, { subagent, now: Date.parse(time ?? "") }) ?? []
    return (observations.length > 0 ? observations : otherwise).map((observation, index) => {
      // Hooks file a nested subagent under the one that started it. Its tokens are in the root's totals.
      const parent = observation.usage
        ? undefined
        : parents.get("subagent" in observation ? observation.subagent : subagent)
      return {
        ...{ session: parent ?? root, parentSession: parent && root, subagent, time, model: data.model },
        ...{ cwd: context.cwd, origin: originOf(context) },
        ...observation,
        // A fork's first line is its own, though it keeps the original's id.
        merge: { ...observation.merge, original: record.type === "session.start" ? undefined : id },
        identity: `${root}\n${id}\n${index}`,
        raw: index === 0 ? record : undefined
      }
    })
  }
}
