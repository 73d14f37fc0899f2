import { promisify } from "node:util"
import { gzip } from "node:zlib"
import { type Event, type Refusal, Sink, type SinkError, type SinkService } from "@hookline/core"
import { withoutContent } from "@hookline/core/redact"
import * as Effect from "effect/Effect"
import * as Layer from "effect/Layer"
import * as Option from "effect/Option"
import * as Schema from "effect/Schema"
import { ask, type RelayLink, unexpected } from "./link.ts"

/** How to forward to a relay. */
export interface RelaySinkOptions extends RelayLink {
  /** Also send what people and models wrote, or with `denied` only the calls that were stopped. Without it, only metadata leaves. */
  readonly content?: boolean | "denied" | undefined
}

/** Before compression. It keeps a request within the timeout on a slow line. */
const requestBytes = 2 * 1024 * 1024

const compress = promisify(gzip)
const decodeReceipt = Schema.decodeOption(Schema.parseJson(Schema.Struct({ accepted: Schema.Number })))
const decodeTooLarge = Schema.decodeOption(Schema.parseJson(Schema.TaggedStruct("TooLarge", {})))
const decodeRefused = Schema.decodeOption(
  Schema.parseJson(
    Schema.Struct({ refused: Schema.NonEmptyArray(Schema.Struct({ line: Schema.Int, reason: Schema.String })) })
  )
)

/** Sends some lines, and gives the reason for each that will never be taken. */
const send = (link: RelayLink, lines: ReadonlyArray<string>): Effect.Effect<ReadonlyArray<string>, SinkError> =>
  Effect.gen(function* () {
    if (lines.length === 0) return []
    const middle = Math.ceil(lines.length / 2)
    const inHalves = Effect.map(
      Effect.forEach([lines.slice(0, middle), lines.slice(middle)], (half) => send(link, half)),
      (reasons) => reasons.flat()
    )
    if (lines.length > 1 && lines.reduce((sum, line) => sum + line.length, 0) > requestBytes) return yield* inHalves
    const answer = yield* ask(link, "v1/events", {
      method: "POST",
      headers: { "content-type": "application/x-ndjson", "content-encoding": "gzip" },
      body: yield* Effect.promise(() => compress(lines.join("")))
    })
    // A hotel's sign-in page answers 200 too, so only the relay's own count is a receipt.
    if (answer.status === 200 && Option.exists(decodeReceipt(answer.text), ({ accepted }) => accepted === lines.length))
      return []
    if (answer.status === 413 && lines.length > 1) return yield* inHalves
    // The relay's own limit is fixed. A proxy's can be raised.
    if (answer.status === 413 && Option.isSome(decodeTooLarge(answer.text)))
      return ["An event is too large for the relay."]
    const named = answer.status === 400 ? Option.getOrUndefined(decodeRefused(answer.text))?.refused : undefined
    const reasons = new Map(
      named?.filter(({ line }) => lines[line - 1]).map(({ line, reason }) => [line - 1, `An event ${reason}.`])
    )
    const isRelayTooOld = named?.some(({ reason }) => reason.startsWith("has format"))
    if (reasons.size === 0 || isRelayTooOld) return yield* unexpected(answer)
    return [
      ...reasons.values(),
      ...(yield* send(
        link,
        lines.filter((_, index) => !reasons.has(index))
      ))
    ]
  })

/** A decision carries the call that it is about, so no other event needs its content. A call that has run is not stopped. */
const isDenial = ({ decision, tool }: Event): boolean =>
  decision?.applied === "deny" && tool !== undefined && tool.outcome === undefined

/** The reason stays behind too, since it may be the output of a rule's command. */
const reduced = (event: Event, content: false | "denied" | undefined): object =>
  content && isDenial(event) ? { ...withoutContent(event), tool: event.tool } : withoutContent(event)

/** A Sink that forwards to a relay in compressed batches. Give it redacted events, as the store holds them. */
export const makeRelaySink = ({ content, ...link }: RelaySinkOptions): SinkService => ({
  write: (events) =>
    send(
      link,
      events.map((event) => `${JSON.stringify(content === true ? event : reduced(event, content))}\n`)
    ).pipe(
      Effect.map((reasons): Refusal | undefined =>
        reasons[0] ? { refused: reasons.length, reason: reasons[0].slice(0, 300) } : undefined
      )
    )
})

/** The same as a Layer. */
export const relaySink = (options: RelaySinkOptions): Layer.Layer<Sink> => Layer.succeed(Sink, makeRelaySink(options))
