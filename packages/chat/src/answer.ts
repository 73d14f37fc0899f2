// One turn's ACP updates as assistant messages: a new one for each step, as OpenCode has it.
import type { SessionUpdate, ToolCallUpdate } from "@agentclientprotocol/sdk"
import { makeNoticeReader } from "@hookline/acp-bridge"
import type { Event, RunnerService } from "@hookline/core"
import type { Notice } from "@hookline/core/adapter"
import { asRecorded, mergeCall, named, questionOf, toolPartOf, unannounced } from "./calls.ts"
import { aborted, type Ending } from "./endings.ts"
import { newId } from "./ids.ts"
import type { Transcript } from "./transcript.ts"
import type { AssistantMessage, Message, PartOf, Permission, Tokens, UserMessage } from "./wire.ts"

export interface Answer {
  readonly update: (update: SessionUpdate) => void
  /** Shows a call that the agent asks about, and gives the question. */
  readonly ask: (call: ToolCallUpdate) => Omit<Permission, "id">
  /** Takes what the record has of the turn so far. */
  readonly heed: (entries: ReadonlyArray<Event>) => void
  /** Whether the last update told of a denied call that only the record can name. */
  readonly lacksCall: () => boolean
  /** The notice that says how the turn ended, if that is the agent's last word. */
  readonly lastWord: () => Notice | undefined
  /** Closes whatever is open, and gives the last message. */
  readonly end: (ending: Ending) => Message
}

export interface AnswerOptions {
  readonly transcript: Transcript
  readonly prompt: UserMessage
  readonly cwd: string
  readonly mode: string | undefined
  readonly runner?: RunnerService | undefined
  readonly now?: () => number
}

interface Call {
  readonly fields: ToolCallUpdate
  readonly start: number
  readonly part: PartOf<"tool">
}

const noTokens: Tokens = { input: 0, output: 0, reasoning: 0, cache: { read: 0, write: 0 } }

const hasEnded = ({ state }: PartOf<"tool">): boolean => state.status === "completed" || state.status === "error"

const idsIn = ({ id: messageID, sessionID }: AssistantMessage) => ({ id: newId("prt"), sessionID, messageID })

/** It goes on from the prompt's unfinished step, if the transcript has one, so that it can end a turn that was cut off. */
export const makeAnswer = (options: AnswerOptions): Answer => {
  const { transcript, prompt, cwd, mode = "", runner, now = Date.now } = options
  const { id: parentID, sessionID, agent, model } = prompt
  const calls = new Map<string, Call>()
  /** By the agent's id of each call. */
  const recorded = new Map<string | undefined, Event>()
  const noticeIn = makeNoticeReader(runner)
  /** The places that are kept for denied calls which the agent did not announce. */
  const unnamed: Array<Call> = []
  let lacksCall = false
  /** A notice that may turn out to be the turn's ending, and the words that it came in. */
  let held: { readonly notice: Notice; readonly chunk: string } | undefined
  let speech: { part: PartOf<"text" | "reasoning">; readonly key: unknown } | undefined
  let step = transcript
    .messages()
    .flatMap(({ info }) =>
      info.role === "assistant" && info.parentID === parentID && !info.time.completed ? info : []
    )
    .at(-1)

  const partsOf = ({ id }: AssistantMessage) => transcript.get(id)?.parts ?? []

  const putCall = (part: PartOf<"tool">): PartOf<"tool"> => {
    const entry = recorded.get(part.callID)
    const known = entry ? { ...part, state: asRecorded(part.state, entry) } : part
    transcript.putPart(known)
    return known
  }

  const begin = (): AssistantMessage => {
    step = {
      ...{ id: newId("msg"), sessionID, role: "assistant", parentID, time: { created: now() } },
      ...{ ...model, mode, agent, path: { cwd, root: cwd }, cost: 0, tokens: noTokens }
    }
    transcript.putMessage(step)
    transcript.putPart({ ...idsIn(step), type: "step-start" })
    return step
  }

  const endSpeech = () => {
    if (speech) transcript.putPart({ ...speech.part, time: { ...speech.part.time, end: now() } })
    speech = undefined
  }

  const finish = (info: AssistantMessage, reason: string, { error, tokens = noTokens, cost = 0 }: Ending): Message => {
    const end = now()
    speech = undefined
    for (const part of partsOf(info)) {
      if ((part.type === "text" || part.type === "reasoning") && !part.time.end)
        transcript.putPart({ ...part, time: { ...part.time, end } })
      if (part.type !== "tool" || hasEnded(part)) continue
      const { input, title } = part.state
      const metadata = { ...part.state.metadata, outcome: error === aborted ? "cancelled" : "unknown" } as const
      const time = { start: "time" in part.state ? part.state.time.start : end, end }
      const why = error?.data.message ?? "The turn ended before this call did."
      putCall({ ...part, state: { status: "error", input, title, metadata, error: why, time } })
    }
    transcript.putPart({ ...idsIn(info), type: "step-finish", reason, cost, tokens })
    const finished = { ...info, time: { ...info.time, completed: end }, finish: reason, cost, tokens, error }
    transcript.putMessage(finished)
    return { info: finished, parts: partsOf(info) }
  }

  /** Whatever comes once a step's calls have all ended belongs to the next. */
  const currentStep = (): AssistantMessage => {
    if (!step) return begin()
    const tools = partsOf(step).filter((part) => part.type === "tool")
    if (tools.length === 0 || !tools.every(hasEnded) || speech) return step
    finish(step, "tool-calls", {})
    return begin()
  }

  const speak = (type: "text" | "reasoning", text: string, key: unknown) => {
    if (speech?.part.type !== type || speech.key !== key) {
      endSpeech()
      speech = { key, part: { ...idsIn(currentStep()), type, text: "", time: { start: now() } } }
      transcript.putPart(speech.part)
    }
    speech.part = transcript.append(speech.part, text)
  }

  const tell = (text: string) => {
    endSpeech()
    transcript.putPart({
      ...idsIn(currentStep()),
      type: "text",
      text,
      synthetic: true,
      time: { start: now(), end: now() }
    })
  }

  /** The turn has gone on, so a notice that was held did not end it. */
  const release = () => {
    if (held) tell(held.notice.text)
    held = undefined
  }

  const hear = (type: "text" | "reasoning", chunk: string, key: unknown, notice: Notice | undefined) => {
    release()
    if (!notice) speak(type, chunk, key)
    else if (notice.ends) held = { notice, chunk }
    else if (notice.denies) unnamed.push(show(unannounced(newId("prt"), notice.text), undefined))
    else tell(notice.text)
  }

  const show = (update: ToolCallUpdate, known: Call | undefined): Call => {
    release()
    if (!known) endSpeech()
    const [fields, start] = [mergeCall(known?.fields, update), known?.start ?? now()]
    const ids = known?.part ?? { ...idsIn(currentStep()), type: "tool" as const, callID: update.toolCallId }
    const call = { fields, start, part: putCall({ ...ids, ...toolPartOf(fields, cwd, { start, end: now() }) }) }
    calls.set(update.toolCallId, call)
    return call
  }

  const openCall = ({ toolCallId }: ToolCallUpdate): Call | undefined => {
    const call = calls.get(toolCallId)
    return call && !hasEnded(call.part) ? call : undefined
  }

  const isDelegated = () =>
    [...calls.values()].some(({ part, fields }) => !hasEnded(part) && runner?.delegates?.(fields))

  return {
    update: (update) => {
      const kind = update.sessionUpdate
      const notice = noticeIn(update)
      lacksCall = notice?.denies === true
      if (kind === "agent_message_chunk" || kind === "agent_thought_chunk") {
        const { content, messageId } = update
        const text = content.type === "text" ? content.text : `[${"uri" in content ? content.uri : content.type}]`
        // A subagent's answer is the output of the call that started it.
        if (text && (notice || !isDelegated()))
          hear(kind === "agent_message_chunk" ? "text" : "reasoning", text, messageId, notice)
      }
      if (kind === "tool_call") show(update, openCall(update))
      // The first ending stands: a policy's reason comes before the agent's own word of a refusal.
      if (kind === "tool_call_update" && (openCall(update) || !calls.has(update.toolCallId)))
        show(update, openCall(update))
    },
    ask: (asked) => {
      const known = openCall(asked)
      // A question may call it pending again, and a part never goes back.
      const { fields, part } = show({ ...asked, status: known?.fields.status ?? "pending" }, known)
      return { sessionID, ...questionOf(fields, cwd), tool: { messageID: part.messageID, callID: part.callID } }
    },
    heed: (entries) => {
      for (const entry of entries) if (entry.tool?.id) recorded.set(entry.tool.id, entry)
      for (const { tool, subagent } of entries) {
        const place = tool?.id && tool.outcome === "denied" && !subagent && !calls.has(tool.id) && unnamed.shift()
        if (!place || !tool.id) continue
        const fields = named(place.fields, tool)
        const part = {
          ...place.part,
          callID: tool.id,
          ...toolPartOf(fields, cwd, { start: place.start, end: place.start })
        }
        calls.set(tool.id, { ...place, fields, part: putCall(part) })
      }
      for (const [id, call] of calls) {
        const [known, entry] = [call.part.state.metadata, recorded.get(id)]
        const isNews =
          entry?.tool?.outcome && (entry.tool.outcome !== known.outcome || (entry.decision && !known.decision))
        if (isNews && hasEnded(call.part)) calls.set(id, { ...call, part: putCall(call.part) })
      }
    },
    lacksCall: () => lacksCall,
    lastWord: () => held?.notice,
    end: (ending) => {
      // It was the model's after all.
      if (held && !ending.error) speak("text", held.chunk, undefined)
      return finish(step ?? begin(), ending.error ? "error" : "stop", ending)
    }
  }
}
