// Reads both directions of a connection into events, whether it is live or was saved.
import type { Event } from "@hookline/core"
import { type Fields, fieldsOf, recordsOf, stringOf } from "@hookline/core/adapter"
import type { AgentIdentity } from "./errors.ts"
import { makeSessionReader, type Naming, type Permission, type SessionReader } from "./session-reader.ts"
import { modelIn } from "./usage.ts"

export interface Conversation {
  readonly fromEditor: (message: Fields) => ReadonlyArray<Event>
  readonly fromAgent: (message: Fields) => ReadonlyArray<Event>
  /** The events that are still held when the connection ends. */
  readonly finish: () => ReadonlyArray<Event>
  readonly sessions: ReadonlyMap<string, SessionReader>
  readonly sessionOf: (params: Fields) => SessionReader
  /** The editor's requests that have no answer yet, by `keyOf`. */
  readonly requests: ReadonlyMap<string, Fields>
  /** The same for the agent's permission requests. */
  readonly permissions: Map<string, Permission>
  /** The sessions whose turn the editor has cancelled. */
  readonly cancelled: ReadonlySet<unknown>
  /** The requests that the user has approved since the last prompt. */
  readonly approved: ReadonlyArray<Event>
}

/** The number 1 and the text "1" are two ids. */
export const keyOf = ({ id }: Fields): string => JSON.stringify(id)

export const makeConversation = (identity: AgentIdentity, naming?: Naming): Conversation => {
  const sessions = new Map<string, SessionReader>()
  const [requests, permissions] = [new Map<string, Fields>(), new Map<string, Permission>()]
  const cancelled = new Set<unknown>()
  const approved: Array<Event> = []

  const sessionOf = ({ sessionId, cwd }: Fields): SessionReader => {
    const id = String(sessionId)
    const session = sessions.get(id) ?? makeSessionReader(identity, id, naming)
    session.cwd ??= stringOf(cwd)
    sessions.set(id, session)
    return session
  }

  const answered = ({ method, params: given }: Fields, response: Fields): ReadonlyArray<Event> => {
    const params = fieldsOf(given)
    if (method === "session/prompt") return sessionOf(params).endTurn(response)
    if (response.error) return []
    const result = fieldsOf(response.result)
    const model = modelIn(result) ?? (method === "session/set_model" ? stringOf(params.modelId) : undefined)
    if (model) sessionOf({ ...params, ...result }).model = model
    if (method === "session/close") return [sessionOf(params).observe({ type: "session.ended" })]
    if (method !== "session/new") return []
    const session = sessionOf({ ...params, ...result })
    session.isNew = true
    // Not `raw`: an MCP server's environment holds secrets under any name.
    return [session.observe({ type: "session.started" })]
  }

  const permitted = (response: Fields): void => {
    const { params, request } = permissions.get(keyOf(response)) ?? {}
    if (!params || !request) return
    permissions.delete(keyOf(response))
    const { optionId } = fieldsOf(fieldsOf(response.result).outcome)
    const kind = String(recordsOf(params.options).find((option) => option.optionId === optionId)?.kind)
    if (kind.startsWith("reject")) sessionOf(params).refuse(request.tool?.id)
    if (kind.startsWith("allow")) approved.push(request)
  }

  return {
    ...{ sessions, sessionOf, requests, permissions, cancelled, approved },
    fromAgent: (message) => {
      const params = fieldsOf(message.params)
      if (message.method === "session/update") return sessionOf(params).update(fieldsOf(params.update))
      if (message.method === "session/request_permission" && message.id !== undefined) {
        const permission = sessionOf(params).permission(params)
        permissions.set(keyOf(message), permission)
        return permission.events
      }
      const request = message.method === undefined ? requests.get(keyOf(message)) : undefined
      if (request) requests.delete(keyOf(message))
      return request ? answered(request, message) : []
    },
    fromEditor: (message) => {
      const { method, id } = message
      const params = fieldsOf(message.params)
      if (method === undefined) permitted(message)
      else if (id !== undefined) requests.set(keyOf(message), message)
      if (method === "session/cancel") {
        cancelled.add(params.sessionId)
        sessions.get(String(params.sessionId))?.cancel()
      }
      if (method === "session/load" || method === "session/resume") sessionOf(params)
      if (method !== "session/prompt") return []
      cancelled.delete(params.sessionId)
      approved.length = 0
      return sessionOf(params).prompt(params)
    },
    finish: () => [...sessions.values()].flatMap((session) => session.endTurn())
  }
}
