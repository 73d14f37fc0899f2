// A row of OpenCode 2's `session_message`. One of the model's holds its whole reply, with each call's state.
import { type Fields, fieldsOf, numberOf, type Observation, recordsOf, stringOf } from "@hookline/core/adapter"
import { commonOf, originalOf, type Session, type Stored } from "../rows.ts"
import { toolOf } from "../tools.ts"
import { endOf, nestedId, requestOf } from "./calls.ts"
import { endOfTurn, textAt, tokensOf } from "./steps.ts"

const knownTypes: ReadonlySet<unknown> = new Set([
  ...["user", "assistant", "idle", "compaction"],
  // Left out on purpose: what OpenCode or a plugin tells the model, the user's own commands, and changes of setting.
  ...["system", "synthetic", "skill", "shell", "model-switched", "agent-switched", "location-switched"]
])

const knownContent: ReadonlySet<unknown> = new Set(["text", "reasoning", "tool"])

/** The kinds in a row that are neither read nor left out on purpose. */
export const unknownKindsIn = (type: unknown, { content }: Fields): ReadonlyArray<string> =>
  knownTypes.has(type)
    ? recordsOf(content).flatMap((item) => (knownContent.has(item.type) ? [] : `session_message/${type}/${item.type}`))
    : [`session_message/${type}`]

const isOver = (status: unknown): boolean => status === "completed" || status === "error"

/** A script's result lists its calls as `server.tool`, with no output. */
const nestedIn = (script: string | undefined, { toolCalls }: Fields, cwd: string | undefined) =>
  recordsOf(toolCalls).map(({ tool, status, input }, index): Observation => {
    const [first = "", ...rest] = String(tool).split(".")
    const use = { id: nestedId(script, index + 1), name: [first, ...rest].join("_"), input, cwd }
    const outcome = status === "completed" ? "ok" : status === "error" ? "failed" : "unknown"
    return { type: "tool.finished", tool: { ...toolOf({ ...use, servers: rest[0] ? [first] : [] }), outcome } }
  })

const fromCall = (item: Fields, cwd: string | undefined): ReadonlyArray<Observation> => {
  const [state, times] = [fieldsOf(item.state), fieldsOf(item.time)]
  const use = { id: stringOf(item.id), name: stringOf(item.name), input: state.input, cwd, servers: undefined }
  // Until it runs, its input is still arriving.
  if (!use.name || !(isOver(state.status) || state.status === "running")) return []
  const request = { ...requestOf(use), time: numberOf(times.ran ?? times.created) }
  if (!isOver(state.status)) return [request]
  const ends = endOf(use, state).map((end, index) => ({ ...end, raw: index === 0 ? item : undefined }))
  const time = numberOf(times.completed)
  return [request, ...[...nestedIn(use.id, fieldsOf(state.metadata), cwd), ...ends].map((end) => ({ ...end, time }))]
}

const fromReply = ({ id, data }: Stored, cwd: string | undefined): ReadonlyArray<Observation> => {
  const [content, { created, streamed, completed }] = [recordsOf(data.content), fieldsOf(data.time)]
  // Text grows in place until the model has said all.
  const texts = (kind: string, type: "message" | "thought") =>
    content
      .filter((item) => item.type === kind && (streamed ?? completed) !== undefined)
      .flatMap(({ text }, ordinal) => textAt(type, id, ordinal, text))
      .map((text) => ({ ...text, time: numberOf(created) }))
  return [
    ...texts("reasoning", "thought"),
    ...texts("text", "message"),
    ...content.flatMap((item) => (item.type === "tool" ? fromCall(item, cwd) : []))
  ]
}

const observationsOf = (type: unknown, row: Stored, turn: string | undefined, cwd: string | undefined) => {
  const { id, data } = row
  if (type === "user") return [{ type: "prompt.submitted", text: stringOf(data.text), merge: { key: id } } as const]
  if (type === "idle") return [endOfTurn(turn, data.outcome, data.error)]
  if (type === "compaction" && data.status !== "running")
    return [{ type: "compaction.started", text: stringOf(data.summary) } as const]
  return type === "assistant" ? fromReply(row, cwd) : []
}

/** What a row says, as far as it is complete. Reading it again later adds only what has ended since. */
export const readMessage = (
  session: Session,
  type: unknown,
  row: Stored,
  turn: string | undefined
): ReadonlyArray<Observation> => {
  const { id, data, created } = row
  const [model, completed] = [fieldsOf(data.model), numberOf(fieldsOf(data.time).completed)]
  const common = { ...commonOf(session), turn, model: stringOf(model.id) }
  const isCounted = type === "assistant" ? completed !== undefined : data.status !== "running"
  const tokens = isCounted ? tokensOf(id, data, stringOf(model.providerID)) : []
  return [...observationsOf(type, row, turn, common.cwd), ...tokens].map((observation: Observation) => ({
    ...{ ...common, raw: observation.tool ? undefined : { ...data, content: undefined }, ...observation },
    time: observation.time ?? completed ?? created,
    merge: { ...observation.merge, original: originalOf(session, created, observation) },
    identity: [id, observation.type, observation.tool?.id ?? observation.subagent ?? observation.merge?.key].join("\n")
  }))
}
