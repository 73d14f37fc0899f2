import { randomUUID } from "node:crypto"
import type { Event, Tool, Usage } from "@hookline/core"
import { type Fields, fieldsOf, type Observation, recordsOf, stringOf, toEvent } from "@hookline/core/adapter"
import { hashOf } from "@hookline/core/support"
import { resultOf, toolOf, withPrinted } from "./calls.ts"
import { endingOf } from "./ending.ts"
import type { AgentIdentity } from "./errors.ts"
import { makeKnownCalls } from "./known-calls.ts"
import { makeNoticeReader } from "./notices.ts"
import { callAskedAbout } from "./protocols.ts"
import { type HeardNotice, makeSpeechReader, speechTypes } from "./speech.ts"
import { costOf, makeUsageReader, modelIn } from "./usage.ts"

interface OpenCall {
  fields: Fields
  /** As it was first announced, since a permission request may give the input in another form. */
  announced?: Fields | undefined
  isRecorded: boolean
  wasRefused: boolean
}

/** A permission request, as the Guard should see it. */
export interface Permission {
  readonly params: Fields
  readonly events: ReadonlyArray<Event>
  /** The last of the events: the call's request, with all that is known of it. */
  readonly request: Event
  /** What else the agent has said that this call does. */
  readonly earlier: ReadonlyArray<Tool>
}

/** Turns one session's side of a conversation into events. */
export interface SessionReader {
  /** The session's folder, which may be learnt after its first updates. */
  cwd: string | undefined
  /** The model that is chosen, by which the tokens of a turn are priced. */
  model: string | undefined
  /** It began in this conversation. The cost of one that was loaded may or may not take in its past. */
  isNew: boolean
  readonly observe: (observation: Observation) => Event
  readonly prompt: (params: Fields) => ReadonlyArray<Event>
  readonly update: (update: Fields) => ReadonlyArray<Event>
  readonly permission: (params: Fields) => Permission
  readonly refuse: (call: unknown) => void
  /** The editor has asked for the turn to stop. */
  readonly cancel: () => void
  /** The ids of the calls that have not ended. */
  readonly openCalls: () => ReadonlyArray<string>
  /** Takes the response to a prompt, or nothing when the connection ends. */
  readonly endTurn: (response?: Fields) => ReadonlyArray<Event>
}

const promptText = (blocks: unknown): string =>
  recordsOf(blocks)
    .flatMap((block) => stringOf(block.text) ?? stringOf(block.uri) ?? [])
    .join("\n")

/** How a conversation's events are named. */
export interface Naming {
  /** Gives a text that it has not given before. */
  readonly next: () => string
  readonly channel?: string
}

export const makeSessionReader = (
  { agent, runner }: AgentIdentity,
  session: string,
  { next, channel }: Naming = { next: randomUUID }
): SessionReader => {
  const calls = new Map<string, OpenCall>()
  const known = makeKnownCalls()
  let [inTurn, isCancelled] = [false, false]
  const usageOf = makeUsageReader(runner)
  let noticeIn = makeNoticeReader(runner)
  /** In protocol 2 a call can go on in the background, past the end of its turn. */
  let callsOutliveTurns = false
  /** Call ids need not be unique beyond a turn. */
  let turn = next()

  /** Held until its turn ends, since a cost covers the tokens that were reported before it. */
  let cost: Usage | undefined

  const eventOf = (observation: Observation, identity: string): Event =>
    toEvent(
      { session, cwd: reader.cwd, ...observation },
      { agent, via: "acp", channel, receivedAt: new Date().toISOString(), identity }
    )

  const observe = (observation: Observation): Event => eventOf(observation, next())
  const { speak, endSpeech, takeNotice } = makeSpeechReader(observe, next)

  /** It takes no name from `next`, so the other events of a saved conversation keep their ids. */
  const takeCost = (): ReadonlyArray<Event> => {
    const usage = cost
    cost = undefined
    return usage ? [eventOf({ type: "usage.reported", usage }, hashOf(turn, usage))] : []
  }

  /** Where a failure is only a guess from the last words, they are kept in case they were the model's. */
  const doubtedWords = ({ id: key, synthetic }: Event, last: HeardNotice | undefined): ReadonlyArray<Event> =>
    synthetic && last
      ? [eventOf({ type: "message", text: last.words, time: last.time, merge: { key, presumed: "failed" } }, key)]
      : []

  const callEvent = (type: "tool.requested" | "tool.finished", call: OpenCall): Event => {
    const cwd = stringOf(call.fields.cwd) ?? reader.cwd
    const cut = call.wasRefused ? "denied" : isCancelled ? "cancelled" : undefined
    const tool = {
      ...toolOf(call.fields, cwd),
      ...(type === "tool.finished" && resultOf(call.fields, cut))
    }
    call.isRecorded = true
    // Without a known kind a call has no fingerprint that the agent's hooks would share.
    return observe({
      type,
      tool,
      cwd,
      subagent: runner?.subagentOf?.(call.fields),
      raw: call.fields,
      identity: hashOf(turn, tool.id, type),
      merge: {
        echo: tool.kind === "other" || undefined,
        fingerprint: runner?.fingerprint?.(toolOf(call.announced ?? call.fields, reader.cwd))
      }
    })
  }

  const merged = (update: Fields): OpenCall => {
    const id = String(update.toolCallId)
    const call = calls.get(id) ?? { fields: {}, isRecorded: false, wasRefused: false }
    call.fields = known.learn(withPrinted(call.fields, runner?.mendCall?.(update) ?? update))
    if (Object.keys(fieldsOf(call.fields.rawInput)).length > 0) call.announced ??= call.fields
    calls.set(id, call)
    return call
  }

  const updateCall = (update: Fields): ReadonlyArray<Event> => {
    const call = merged(update)
    const { status, rawInput, locations } = call.fields
    const hasEnded = status === "completed" || status === "failed"
    // A call is often announced before its input is known.
    const isKnown = hasEnded || Object.keys(fieldsOf(rawInput)).length + recordsOf(locations).length > 0
    if (hasEnded) calls.delete(String(update.toolCallId))
    const request =
      isKnown && !call.isRecorded && (hasEnded || status !== "pending") ? [callEvent("tool.requested", call)] : []
    return [...endSpeech(), ...request, ...(hasEnded ? [callEvent("tool.finished", call)] : [])]
  }

  const reader: SessionReader = {
    cwd: undefined,
    model: undefined,
    isNew: false,
    observe,
    prompt: (params) => {
      const before = endSpeech()
      inTurn = true
      isCancelled = false
      noticeIn = makeNoticeReader(runner)
      if (!callsOutliveTurns) known.clear()
      turn = next()
      return [...before, observe({ type: "prompt.submitted", text: promptText(params.prompt), raw: params })]
    },
    update: (update) => {
      const [kind, said] = [update.sessionUpdate, noticeIn(update)]
      if (kind === "session_info_update")
        return [observe({ type: "other", title: stringOf(update.title), raw: update })]
      reader.model = modelIn(update) ?? reader.model
      const told = reader.isNew ? costOf(update) : undefined
      cost = told ?? cost
      if (told && !inTurn) return takeCost()
      const isCall = kind === "tool_call" || kind === "tool_call_update"
      if (kind === "state_update") callsOutliveTurns = true
      if (kind === "tool_call_content_chunk" && fieldsOf(update.content).type === "diff")
        known.learn({ toolCallId: update.toolCallId, content: [update.content] })
      // Outside a turn, text and calls are the replay of a loaded session, or background work that may yet ask.
      if (!inTurn && isCall) known.learn(update)
      if (!inTurn) return []
      if (kind === "state_update" && update.state === "idle")
        return reader.endTurn({ result: { ...update, stopReason: update.stopReason ?? "end_turn" } })
      const type = speechTypes.get(kind)
      const isDelegated = () => [...calls.values()].some(({ fields }) => runner?.delegates?.(fields))
      if (type) return speak(isDelegated() ? "other" : type, update, said)
      if (isCall) return updateCall(update)
      return [observe({ type: "other", raw: update })]
    },
    permission: (params) => {
      // Whatever status it gives, a call that is being asked about has not ended.
      const call = { ...callAskedAbout(params, next), status: undefined } satisfies Fields
      const request = callEvent("tool.requested", merged(call))
      const asked = observe({ type: "permission.requested", tool: request.tool, raw: params })
      return {
        params,
        events: [...endSpeech(), asked, request],
        request,
        earlier: known.earlier(request.tool?.id, request.cwd)
      }
    },
    refuse: (id) => {
      const call = calls.get(String(id))
      if (call) call.wasRefused = true
    },
    cancel: () => {
      isCancelled = true
    },
    openCalls: () => [...calls.keys()],
    endTurn: (response) => {
      const unrecorded = [...calls.values()].filter(({ isRecorded }) => !isRecorded)
      const { stopReason, usage } = fieldsOf(response?.result)
      // In protocol 2 the response is only a receipt.
      const isOver = inTurn && !(response?.result && !stopReason)
      const lastWord = isOver ? takeNotice() : undefined
      const left = [...endSpeech(), ...unrecorded.map((call) => callEvent("tool.requested", call))]
      if (!isOver) return left
      inTurn = false
      calls.clear()
      const ended = observe(endingOf(response, isCancelled, lastWord))
      const tokens = usage ? [observe({ type: "usage.reported", model: reader.model, usage: usageOf(usage) })] : []
      return [...left, ...doubtedWords(ended, lastWord), ended, ...tokens, ...takeCost()]
    }
  }
  return reader
}
