import { readFile } from "node:fs/promises"
import { basename, dirname, join } from "node:path"
import { defineHistory, type History, type HistoryFile, Host } from "@hookline/core"
import {
  type Fields,
  fieldsOf,
  numberOf,
  type Observation,
  parsePayload,
  recordsOf,
  stringOf,
  unknownLayout
} from "@hookline/core/adapter"
import { encodingFault } from "@hookline/core/support"
import * as Effect from "effect/Effect"
import * as Either from "effect/Either"
import { dataFolder } from "./locations.ts"
import { endOfRun, promptOf, replyOf } from "./messages.ts"
import { type Call, resultsOf, toolsOf } from "./tools.ts"

/** Attachments are left out on purpose. */
const knownBlocks = /^(text|thinking|redacted_thinking|tool_use|tool_result|image|file|media)$/

/** What a session's own file says of it. The messages can do without. */
const manifestOf = async (path: string, session: string): Promise<Fields> => {
  const bytes = await readFile(join(dirname(path), `${session}.json`)).catch(() => new Uint8Array())
  return fieldsOf(Either.getOrUndefined(parsePayload(bytes)))
}

const makeReader = (cwd: string | undefined, subagent: string | undefined, { unknown }: HistoryFile) => {
  const calls = new Map<unknown, Call>()
  const fromBlock = (block: Fields): ReadonlyArray<Observation> => {
    const { type, id, tool_use_id: request, name, input } = block
    if (!knownBlocks.test(String(type))) unknown(`content/${type}`)
    if (type === "tool_use") {
      calls.set(id, { id, name, input, cwd })
      return toolsOf({ id, name, input, cwd }).map((tool) => ({ type: "tool.requested", tool, raw: block }))
    }
    if (type !== "tool_result") return []
    const call = calls.get(request) ?? { id: request, name, input, cwd }
    const results = resultsOf(call, { output: block.content, isError: block.is_error })
    return results.map((tool, index) => ({ type: "tool.finished", tool, raw: index === 0 ? block : undefined }))
  }
  return (message: Fields): ReadonlyArray<Observation> => {
    const { role, content, metadata } = message
    const tools = recordsOf(content).flatMap(fromBlock)
    if (fieldsOf(metadata).kind === "compaction_summary")
      return [{ type: "compaction.started", text: stringOf(fieldsOf(metadata).summary) }]
    if (role === "assistant") {
      const isLast = tools.length === 0 || tools.some(({ tool }) => tool?.name === "submit_and_exit")
      return [
        ...replyOf(message),
        ...tools,
        ...(isLast ? [{ ...endOfRun(subagent, "completed"), synthetic: true }] : [])
      ]
    }
    if (role !== "user") unknown(`message/${role}`)
    const prompt = tools.length > 0 ? undefined : promptOf(message)
    return prompt ? [subagent ? { type: "subagent.started", text: prompt.text } : prompt] : tools
  }
}

/** A file is one JSON document, which Cline writes anew as it grows. Its `system_prompt` is never kept. */
async function* read(file: HistoryFile): AsyncIterable<Observation> {
  const bytes = await readFile(file.path)
  const [parsed, fault] = [parsePayload(bytes), encodingFault(bytes)]
  if (Either.isLeft(parsed) || fault) file.skip(`the file: ${Either.isLeft(parsed) ? parsed.left.reason : fault}`)
  if (Either.isLeft(parsed)) return
  const { sessionId, origin, messages } = fieldsOf(parsed.right)
  if (!Array.isArray(messages)) throw unknownLayout(file.path, "it has no messages")
  const subagent = stringOf(fieldsOf(origin).subagent)
  const own = subagent ? fieldsOf(origin).parentThreadId : sessionId
  const session = stringOf(own) ?? basename(dirname(file.path))
  const manifest = await manifestOf(file.path, session)
  const common = { session, subagent, cwd: stringOf(manifest.cwd) }
  if (!subagent) {
    const [time, title] = [stringOf(manifest.started_at), stringOf(fieldsOf(manifest.metadata).title)]
    yield { ...common, type: "session.started", time, title, identity: "start" }
  }
  const readMessage = makeReader(common.cwd, subagent, file)
  for (const [place, message] of recordsOf(messages).entries()) {
    const [id, time] = [stringOf(message.id) ?? place, numberOf(message.ts)]
    const model = stringOf(fieldsOf(message.modelInfo).id)
    for (const [index, observation] of readMessage(message).entries()) {
      // A fork copies its messages with their ids and times.
      const merge = { ...observation.merge, original: time ? `${id} ${time} ${index}` : undefined }
      const raw = index === 0 && !observation.tool ? message : undefined
      yield { ...common, time, model, raw, ...observation, merge, identity: `${subagent ?? ""}\n${id}\n${index}` }
    }
  }
}

/** The sessions of Cline's CLI, with their subagents. */
export const history: History = defineHistory({
  agent: "cline",
  roots: Effect.map(Host, (host) => [host.env.CLINE_SESSION_DATA_DIR || host.path.join(dataFolder(host), "sessions")]),
  isHistoryFile: (path) => path.endsWith(".messages.json"),
  read
})
