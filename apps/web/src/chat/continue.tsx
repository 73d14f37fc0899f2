import type { Session as Chat } from "@hookline/chat"
import type { Session } from "@hookline/store"
import type { VNode } from "preact"
import { json } from "../api/client.ts"
import { refresh, useAction, useQuery } from "../api/hooks.ts"
import { go, href } from "../route.ts"
import { Button } from "../ui/controls.tsx"
import { Problem } from "../ui/states.tsx"
import { startChat } from "./use-chats.ts"

/** Goes on with a recorded session, in the chat that already has it if there is one. */
export const ContinueInChat = ({ session: { agent, session, cwd, machine } }: { session: Session }): VNode | null => {
  const action = useAction()
  // Another machine's agent keeps its history there.
  const choices = useQuery(machine ? undefined : "/chat/options")
  const choice = choices.data?.agents.find(({ id }) => id === agent)
  if (!choice) return <Problem about="Chat cannot be offered." error={choices.error} retry={refresh} />
  const resume = async () => {
    if (!choice.available) throw new Error(choice.hint ?? `${choice.name} is not installed on the relay's machine.`)
    const chats = await json<ReadonlyArray<Chat>>("/session")
    const own = chats.find((chat) => chat.agent === agent && chat.hookline.agentSession === session)
    return own ? go(href("chat", {}, own.id)) : startChat({ agent, resume: session }, cwd)
  }
  return (
    <>
      <Problem error={action.error} />
      <Button icon="chat" look="primary" disabled={action.busy} onClick={() => action.run(resume)}>
        Continue in chat
      </Button>
    </>
  )
}
