import { defineJsonlHistory, type History, Host } from "@hookline/core"
import {
  type Fields,
  fieldsOf,
  type NoteUnknown,
  type Observation,
  type RecordParser,
  stringOf
} from "@hookline/core/adapter"
import { expandHome, hashOf } from "@hookline/core/support"
import * as Effect from "effect/Effect"
import { agentFolder } from "./locations.ts"
import { endingOf, makeMessageReader, sessionIn, usageOf } from "./messages.ts"

/** The first line of a session's file, and of the JSON output. */
export const isHeader = ({ type, id, cwd, timestamp }: Fields): boolean =>
  type === "session" && [id, cwd, timestamp].every(stringOf)

/** Left out on purpose: changes of setting, bookmarks, and what extensions keep or tell the model. */
const leftOut = /^(model_change|thinking_level_change|label|custom|custom_message|context_edit)$/

const fromEntry = (entry: Fields): ReadonlyArray<Observation> | undefined => {
  const { type, id, summary, name, model } = entry
  const usage = usageOf(entry, id).map((report) => ({ ...report, ...(stringOf(model) && { model: stringOf(model) }) }))
  if (type === "compaction") return [{ type: "compaction.started", text: stringOf(summary) }, ...usage]
  if (type === "usage" || type === "branch_summary") return usage
  if (type === "session_info") return [{ type: "other", title: stringOf(name) }]
  return leftOut.test(String(type)) ? [] : undefined
}

const open = (_path: string, noteUnknown: NoteUnknown): RecordParser => {
  let common: Partial<Observation> = {}
  let readMessage = makeMessageReader(undefined)
  /** pi may try a failed request again, so the turn has failed only if no reply follows. */
  let failure: ReadonlyArray<Observation> = []

  /** A fork copies each line as it is, so the line alone names the original, and the session must name the copy. */
  const named = (entry: Fields, observations: ReadonlyArray<Observation>): ReadonlyArray<Observation> => {
    const line = hashOf(entry.id, entry.timestamp, entry.id ? undefined : entry)
    return observations.map((observation, index) => ({
      ...{ ...common, time: stringOf(entry.timestamp), ...observation },
      identity: `${common.session}\n${line}\n${index}`,
      merge: { original: `${line} ${index}` },
      // A compaction repeats the vendor's prompt.
      raw: index === 0 ? { ...entry, systemMessage: undefined } : undefined
    }))
  }

  const fromMessage = (entry: Fields): ReadonlyArray<Observation> => {
    const message = fieldsOf(entry.message)
    const observations = readMessage(message)
    if (!observations) noteUnknown(`message/${message.role}`)
    const earlier = message.role === "user" ? failure : []
    if (message.role === "user" || message.role === "assistant") failure = []
    common = { ...common, model: stringOf(message.model) ?? common.model }
    const ending = endingOf(message)
    const own = named(entry, [...(observations ?? []), ...(ending ? [ending] : [])])
    if (ending?.status !== "failed") return [...earlier, ...own]
    failure = own.slice(-1)
    return own.slice(0, -1)
  }

  return {
    read: (entry) => {
      if (entry.type === "message") return fromMessage(entry)
      if (isHeader(entry)) {
        common = { session: stringOf(entry.id), cwd: stringOf(entry.cwd) }
        readMessage = makeMessageReader(common.cwd)
        const parentSession = sessionIn(entry.parentSession)
        return [{ ...common, type: "session.started", parentSession, time: stringOf(entry.timestamp) }]
      }
      const observations = fromEntry(entry)
      if (!observations) noteUnknown(String(entry.type))
      return named(entry, observations ?? [])
    },
    finish: () => failure
  }
}

/** pi's sessions, with every branch of each, since an abandoned one did its work and cost its tokens too. */
export const history: History = defineJsonlHistory({
  agent: "pi",
  roots: Effect.gen(function* () {
    const host = yield* Host
    const { sessionDir } = fieldsOf(yield* host.readJson(host.path.join(agentFolder(host), "settings.json")))
    const moved = [host.env.PI_CODING_AGENT_SESSION_DIR, sessionDir].flatMap((folder) => stringOf(folder) ?? [])
    const others = moved.map((folder) => expandHome(folder, host)).filter((folder) => host.path.isAbsolute(folder))
    return [...new Set([host.path.join(agentFolder(host), "sessions"), ...others])]
  }),
  isHistoryFile: (path) => sessionIn(path) !== undefined,
  recognises: isHeader,
  open
})
