import type { VNode } from "preact"
import { useEffect } from "preact/hooks"
import { refresh } from "../api/hooks.ts"
import type { Me } from "../api/types.ts"
import { oneLine } from "../format.ts"
import { href, type Route } from "../route.ts"
import { Icon } from "../ui/icon.tsx"
import { Agent, Ago, Badge } from "../ui/labels.tsx"
import { Card, Page } from "../ui/layout.tsx"
import { Empty, Loading, Problem } from "../ui/states.tsx"
import { Command } from "../ui/text.tsx"
import { NewChat } from "./new-chat.tsx"
import { Room } from "./room.tsx"
import { type Chats, present } from "./state.ts"
import { useChats } from "./use-chats.ts"

const Unavailable = ({ role }: Me) => (
  <Page title="Chat">
    <Card>
      {role === "admin" ? (
        <Empty icon="chat" title="Chat is off on this relay">
          <p>
            Chat runs commands on the relay's machine, so it is off where the relay listens beyond loopback. To switch
            it on:
          </p>
          <Command text="hookline relay --host HOST --chat --allow-dir DIR" />
        </Empty>
      ) : (
        <Empty icon="chat" title="Chat needs an admin's token">
          <p>Chat runs commands, and your token may only read. To chat with the agents on your own machine:</p>
          <Command text="hookline ui" />
        </Empty>
      )}
    </Card>
  </Page>
)

const ChatList = ({ chats, open }: { chats: Chats; open: string | undefined }) => {
  const asking = new Set(present(chats.permissions).map(({ sessionID }) => sessionID))
  const sessions = present(chats.sessions).toSorted((a, b) => b.time.created - a.time.created)
  return (
    <nav class="chat-list" aria-label="Chats">
      <a class="button" href={href("chat")}>
        <Icon name="plus" />
        New chat
      </a>
      {sessions.map(({ id, title, agent, time }) => (
        <a key={id} class="chat-link" href={href("chat", {}, id)} aria-current={id === open}>
          <span class="clip">{oneLine(title)}</span>
          <span class="facts small">
            <Agent id={agent} />
            {asking.has(id) ? (
              <Badge tone="warn">needs you</Badge>
            ) : chats.busy[id] ? (
              <Badge tone="accent">working</Badge>
            ) : (
              <Ago time={time.updated} />
            )}
          </span>
        </a>
      ))}
    </nav>
  )
}

const Available = ({ id }: { id: string | undefined }) => {
  const { chats, isListed, hasHistory, error } = useChats(id)
  const session = present(chats.sessions).find((chat) => chat.id === id)
  const isAsked = present(chats.permissions).length > 0
  useEffect(() => {
    document.title = `${isAsked ? "Approval needed" : "Chat"} · hookline`
  }, [isAsked])
  return (
    <div class={`chat ${id ? "open" : ""}`}>
      <ChatList chats={chats} open={id} />
      <div class="chat-main">
        <div class="chat-alerts">
          <Problem error={error} retry={refresh} />
        </div>
        {!id ? (
          <NewChat />
        ) : session ? (
          <Room key={id} chats={chats} session={session} hasHistory={hasHistory} />
        ) : error ? null : isListed ? (
          <Empty icon="chat" title="There is no such chat">
            <p>It may have been deleted.</p>
          </Empty>
        ) : (
          <Loading />
        )}
      </div>
    </div>
  )
}

export const ChatPage = ({ id, me }: Route & { me: Me }): VNode =>
  me.chat ? <Available id={id} /> : <Unavailable {...me} />
