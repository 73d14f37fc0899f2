import type { Prompt, Session } from "@hookline/chat"
import type { VNode } from "preact"
import { useEffect, useRef, useState } from "preact/hooks"
import { request } from "../api/client.ts"
import { useAction } from "../api/hooks.ts"
import { recall, remember } from "../storage.ts"
import { Button } from "../ui/controls.tsx"
import { Problem } from "../ui/states.tsx"
import { chatUrl } from "./use-chats.ts"

/** What has been typed and not sent outlasts a reload. It may hold a secret, so it does not outlast the tab. */
const drafts = {
  get: (id: string) => recall(`draft.${id}`, "sessionStorage"),
  set: (id: string, text: string) => remember(`draft.${id}`, text || undefined, "sessionStorage")
}

interface ChoiceProps {
  readonly label: string
  readonly options: Session["hookline"]["models"]
  readonly value: string | undefined
  readonly onChoice: (id: string) => void
}

const Choice = ({ label, options, value = "", onChoice }: ChoiceProps) =>
  options.length > 0 ? (
    <select aria-label={label} title={label} value={value} onChange={(event) => onChoice(event.currentTarget.value)}>
      {!options.some(({ id }) => id === value) && (
        <option value={value}>{value || `Default ${label.toLowerCase()}`}</option>
      )}
      {options.map(({ id, name }) => (
        <option key={id} value={id}>
          {name}
        </option>
      ))}
    </select>
  ) : null

interface ComposerProps {
  readonly session: Session
  readonly isBusy: boolean
  readonly onSend: () => void
}

export const Composer = ({ session, isBusy, onSend }: ComposerProps): VNode => {
  const { id, agent, hookline } = session
  const [text, setText] = useState(drafts.get(id) ?? "")
  const [model, setModel] = useState<string>()
  const [mode, setMode] = useState<string>()
  const [sending, stopping] = [useAction(), useAction()]
  const field = useRef<HTMLTextAreaElement>(null)
  useEffect(() => field.current?.focus({ preventScroll: true }), [])
  const write = (next: string) => {
    drafts.set(id, next)
    setText(next)
  }
  const send = async () => {
    const body: Prompt = {
      parts: [{ type: "text", text }],
      ...(model && { model: { providerID: agent, modelID: model } }),
      ...(mode && { agent: mode })
    }
    write("")
    onSend()
    await request(chatUrl(id, "/prompt_async"), { method: "POST", body }).catch((error: unknown) => {
      write([text, drafts.get(id)].filter(Boolean).join("\n"))
      throw error
    })
  }
  const submit = (event: Event) => {
    event.preventDefault()
    if (text.trim()) void sending.run(send)
  }
  return (
    <form class="composer" onSubmit={submit}>
      <Problem error={sending.error ?? stopping.error} />
      <textarea
        ref={field}
        aria-label="Prompt"
        placeholder={isBusy ? "Queue another prompt" : `Ask ${agent} to do something`}
        rows={2}
        value={text}
        onInput={(event) => write(event.currentTarget.value)}
        onKeyDown={(event) => event.key === "Enter" && !event.shiftKey && !event.isComposing && submit(event)}
      />
      <div class="spread">
        <div class="tools pickers">
          <Choice label="Model" options={hookline.models} value={model ?? hookline.model} onChoice={setModel} />
          <Choice label="Mode" options={hookline.modes} value={mode ?? hookline.mode} onChoice={setMode} />
        </div>
        <div class="tools">
          {isBusy && (
            <Button icon="stop" onClick={() => stopping.run(() => request(chatUrl(id, "/abort"), { method: "POST" }))}>
              Stop
            </Button>
          )}
          <Button icon="send" type="submit" look="primary" disabled={!text.trim()}>
            {isBusy ? "Queue" : "Send"}
          </Button>
        </div>
      </div>
    </form>
  )
}
