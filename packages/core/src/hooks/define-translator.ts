import * as Either from "effect/Either"
import { isRecord } from "effect/Predicate"
import { type Decision, isNeutral, pass } from "../decision.ts"
import { messageOf, PayloadError } from "../errors.ts"
import type { Event, EventType } from "../event.ts"
import { type Decoder, decodeRecord } from "../input/decode-record.ts"
import { type Observation, toEvent } from "../observation.ts"
import { faultInEvent } from "../plain/event-fault.ts"
import type { Enforcement, Envelope, Reply, TranslatorService } from "../translator.ts"
import { enforceable } from "./enforce.ts"
import { askToPassOn, withNotice } from "./notice.ts"
import { textReply } from "./reply.ts"

/** One row of an adapter's table: a native hook, and how to read it. */
export interface HookDefinition<Payload> {
  readonly records: ReadonlyArray<EventType>
  readonly enforces?: ReadonlyArray<Enforcement>
  /** It enforces nothing, and may fire where the agent's hooks that do are absent. Commands then run from it. */
  readonly standsAlone?: boolean
  /** Leave it out when the hook says nothing but its type and the common fields. */
  readonly read?: (payload: Payload, envelope: Envelope) => ReadonlyArray<Observation>
}

/** A decoded delivery. */
export interface Delivery<Payload> {
  readonly event: string
  readonly payload: Payload
  readonly envelope: Envelope
}

/** What {@link defineTranslator} needs to know of an agent's hooks. */
export interface TranslatorDefinition<Payload, Encoded>
  extends Pick<TranslatorService, "agent" | "example" | "projectVariable" | "startsElsewhere">,
    Partial<Pick<TranslatorService, "neutral" | "variables" | "claims">> {
  /** A Schema, or a function that gives the payload or throws. Without one, any JSON object is taken as it is. */
  readonly schema?: Decoder<Payload, Encoded>
  /** The key into `hooks`. A name that is not there gives an `other` event. */
  readonly eventOf: (payload: Payload, envelope: Envelope) => string | undefined
  /** The fields that every event of a payload shares. */
  readonly common: (payload: Payload, envelope: Envelope) => Partial<Observation>
  /** For an agent whose common `cwd` can be a single call's: the session's own folder. */
  readonly folderOf?: (payload: Payload) => string | undefined
  /** For an agent whose workspace can have several roots. */
  readonly rootsOf?: (payload: Payload) => ReadonlyArray<string> | undefined
  /** For an agent that cuts a long call short for its hooks: why this one cannot be judged, if it cannot. */
  readonly opaqueOf?: (payload: Payload) => string | undefined
  /** The key of a JSON reply whose text the agent shows to the user. */
  readonly noticeKey?: string
  readonly hooks: Readonly<Record<string, HookDefinition<Payload>>>
  /** For a hook whose abilities depend on the payload. */
  readonly enforces?: (declared: ReadonlyArray<Enforcement>, delivery: Delivery<Payload>) => ReadonlyArray<Enforcement>
  /** For an agent that may run entries from two of its own files in one scope: a name for the second file. */
  readonly channel?: (delivery: Delivery<Payload>) => string | undefined
  /** Gets only decisions that are not neutral and that the hook can enforce. */
  readonly render: (decision: Decision, delivery: Delivery<Payload>) => Reply
  /** By default a tool's input is the payload's `tool_input`. */
  readonly withInput?: (payload: Readonly<Record<string, unknown>>, input: unknown) => unknown
}

const isNamelessCall = ({ type, tool }: Observation): boolean =>
  (type === "tool.requested" || type === "tool.finished") && !tool?.name

/** Builds a Translator from a schema and a table of hooks. */
export const defineTranslator = <Payload, Encoded>(
  definition: TranslatorDefinition<Payload, Encoded>
): TranslatorService => {
  const { agent, neutral = "", example, projectVariable, startsElsewhere, rootsOf, noticeKey } = definition
  const { variables = [], claims = () => false } = definition
  const { withInput = (payload, input) => ({ ...payload, tool_input: input }) } = definition
  const { schema = (payload: unknown) => payload as Payload } = definition
  if (!isRecord(definition.hooks)) throw new TypeError("A translator needs `hooks`, a table of its agent's hooks")
  const hooks = new Map(Object.entries(definition.hooks))

  /** A function may have checked nothing, so what is made of its payload is checked instead. */
  const isUnchecked = !("ast" in schema)
  const checked = <A>(read: () => Either.Either<A, PayloadError>): Either.Either<A, PayloadError> => {
    if (!isUnchecked) return read()
    const refusal = (cause: unknown) => new PayloadError({ reason: `could not be translated: ${messageOf(cause)}` })
    return Either.flatMap(Either.try({ try: read, catch: refusal }), (result) => result)
  }

  /** One decision asks about its payload half a dozen times. */
  const decoded = new WeakMap<object, Either.Either<Payload, PayloadError>>()
  const payloadOf = ({ payload }: Envelope): Either.Either<Payload, PayloadError> => {
    if (!isRecord(payload)) return decodeRecord(schema, payload)
    const result = decoded.get(payload) ?? decodeRecord(schema, payload)
    decoded.set(payload, result)
    return result
  }

  const decode = (envelope: Envelope) => checked(() => deliveryOf(envelope))
  const deliveryOf = (envelope: Envelope): Either.Either<Delivery<Payload>, PayloadError> =>
    Either.flatMap(payloadOf(envelope), (payload) => {
      const named = definition.eventOf(payload, envelope)
      // A vendor may rename an event in the payload, and still run the hook that was installed for it.
      const event = !hooks.has(named ?? "") && hooks.has(envelope.event ?? "") ? envelope.event : named
      return event === undefined
        ? Either.left(new PayloadError({ reason: "does not name its event; name it with --event" }))
        : Either.right({ event, payload, envelope })
    })

  const observe = ({ event, payload, envelope }: Delivery<Payload>): ReadonlyArray<Observation> => {
    const hook = hooks.get(event)
    const common = definition.common(payload, envelope)
    const observations = hook?.read?.(payload, envelope) ?? [{ type: hook?.records[0] ?? "other" }]
    if (!Array.isArray(observations as unknown))
      throw new TypeError(`\`hooks.${event}.read\` must return a list of events`)
    return observations.map((observation, index) => ({
      ...common,
      raw: index === 0 ? envelope.payload : undefined,
      ...observation
    }))
  }

  /** An agent that runs two of our entries reports everything twice. Channels let the copies be paired. */
  const channelOf = (delivery: Delivery<Payload>): string | undefined => {
    const { agent: owner, scope = "user" } = delivery.envelope
    const channel = [owner, scope, definition.channel?.(delivery)].filter(Boolean).join(":")
    return channel === `${agent}:user` ? undefined : channel
  }

  const toEvents = (delivery: Delivery<Payload>): Either.Either<ReadonlyArray<Event>, PayloadError> => {
    const observations = observe(delivery)
    if (observations.some(isNamelessCall)) {
      return Either.left(new PayloadError({ reason: "is a tool event that names no tool" }))
    }
    const { receipt, receivedAt } = delivery.envelope
    const channel = channelOf(delivery)
    const events = observations.map((observation, index) =>
      toEvent(observation, { agent, via: "hook", receivedAt, channel, identity: `${receipt}\n${index}` })
    )
    const fault = isUnchecked ? events.map(faultInEvent).find(Boolean) : undefined
    return fault ? Either.left(new PayloadError({ reason: `gives an event that ${fault}` })) : Either.right(events)
  }

  return {
    agent,
    neutral,
    example,
    projectVariable,
    startsElsewhere,
    claims,
    neverClaims: !definition.claims,
    variables: projectVariable ? [projectVariable, ...variables] : variables,
    hooks: Object.fromEntries(
      Array.from(hooks, ([name, { records, enforces = [], standsAlone }]) => [
        name,
        { records, enforces, ...(standsAlone && { standsAlone }) }
      ])
    ),
    folderOf: (envelope) => {
      const { folderOf = (payload: Payload) => definition.common(payload, envelope).cwd } = definition
      return Either.getOrUndefined(Either.map(decode(envelope), ({ payload }) => folderOf(payload)))
    },
    rootsOf:
      rootsOf &&
      ((envelope) => Either.getOrUndefined(Either.map(decode(envelope), ({ payload }) => rootsOf(payload))) ?? []),
    opaqueOf: (envelope) =>
      definition.opaqueOf && Either.getOrUndefined(Either.map(payloadOf(envelope), definition.opaqueOf)),
    withInput: (envelope, input) =>
      isRecord(envelope.payload) ? { ...envelope, payload: withInput(envelope.payload, input) } : envelope,
    translate: (envelope) => checked(() => Either.flatMap(deliveryOf(envelope), toEvents)),
    reply: (envelope, decision) => {
      const delivery = Either.getOrUndefined(decode(envelope))
      if (!delivery) return { reply: textReply(neutral), applied: pass }
      const declared = hooks.get(delivery.event)?.enforces ?? []
      const can = definition.enforces?.(declared, delivery) ?? declared
      const { notice } = decision
      const isRelayed = notice !== undefined && !noticeKey && can.includes("context")
      const applied = enforceable(isRelayed ? askToPassOn(decision, notice) : decision, can)
      const reply = isNeutral(applied) ? textReply(neutral) : definition.render(applied, delivery)
      return { reply: notice === undefined || isRelayed ? reply : withNotice(reply, notice, noticeKey), applied }
    }
  }
}
