import type { ChatEvent, Message, NewSession, Permission, Session, Todo } from "@hookline/chat"
import { useEffect, useState } from "preact/hooks"
import { json, urlOf } from "../api/client.ts"
import { type Connection, follow } from "../api/follow.ts"
import { revision } from "../api/hooks.ts"
import { go, href } from "../route.ts"
import { type Chats, noChats, withEvent, withHistory, withListing } from "./state.ts"

export const chatUrl = (id: string, rest = ""): string => `/session/${encodeURIComponent(id)}${rest}`

/** Makes a chat, and opens it. */
export const startChat = async (body: NewSession, directory: string | undefined): Promise<void> => {
  const { id } = await json<Session>(urlOf("/session", { directory }), { method: "POST", body })
  go(href("chat", {}, id))
}

export interface LiveChats {
  readonly chats: Chats
  /** Whether the list of chats, and the open one's history, have arrived. */
  readonly isListed: boolean
  readonly hasHistory: boolean
  readonly error: Error | undefined
}

/** All chats, kept up to date, with the history of the one that is open. Everything is fetched again after a break. */
export const useChats = (open: string | undefined): LiveChats => {
  const [chats, setChats] = useState(noChats)
  const [connection, setConnection] = useState<Connection>("connecting")
  const [connects, setConnects] = useState(0)
  const [listed, setListed] = useState<number>()
  const [fetched, setFetched] = useState<string>()
  const [error, setError] = useState<Error>()

  useEffect(() => {
    const onEvents = (events: ReadonlyArray<ChatEvent>) => {
      setChats((before) => events.reduce(withEvent, before))
      if (events.some(({ type }) => type === "server.connected")) setConnects((before) => before + 1)
    }
    return follow("/event", {}, onEvents, setConnection)
  }, [revision.value])

  const load = (work: (signal: AbortSignal) => Promise<void>) => {
    const stop = new AbortController()
    setError(undefined)
    if (connects > 0) work(stop.signal).catch((failure: Error) => stop.signal.aborted || setError(failure))
    return () => stop.abort()
  }

  useEffect(
    () =>
      load(async (signal) => {
        const [sessions, status, permissions] = await Promise.all([
          json<ReadonlyArray<Session>>("/session", { signal }),
          json<object>("/session/status", { signal }),
          json<ReadonlyArray<Permission>>("/permission", { signal })
        ])
        setChats((before) => withListing(before, sessions, Object.keys(status), permissions))
        setListed(connects)
      }),
    [connects]
  )

  const known = open && chats.sessions[open]?.id
  useEffect(
    () =>
      load(async (signal) => {
        if (!known) return
        const [history, todos] = await Promise.all([
          json<ReadonlyArray<Message>>(chatUrl(known, "/message"), { signal }),
          json<ReadonlyArray<Todo>>(chatUrl(known, "/todo"), { signal })
        ])
        setChats((before) => withHistory(before, known, history, todos))
        setFetched(`${connects} ${known}`)
      }),
    [connects, known]
  )

  return {
    chats,
    isListed: listed === connects,
    hasHistory: fetched === `${connects} ${open}`,
    error: connection instanceof Error ? connection : error
  }
}
