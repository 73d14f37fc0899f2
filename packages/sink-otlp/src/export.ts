import { type Refusal, SinkError } from "@hookline/core"
import { retryAfterMs } from "@hookline/core/support"
import { send as sendRequest } from "@hookline/http"
import * as Arr from "effect/Array"
import * as Effect from "effect/Effect"
import * as Either from "effect/Either"
import type { OtlpConfig } from "./config.ts"
import { toReadable } from "./encode.ts"
import type { Span } from "./spans.ts"
import { messageIn } from "./status.ts"

/** Whether a status may pass by itself. The specification would drop spans after a 408 or a 500, and we lose nothing. */
const mayPass = (status: number): boolean => status === 408 || status === 429 || status >= 500

const fixes: Readonly<Record<number, string>> = {
  401: "Check the key in otlp.headers or OTEL_EXPORTER_OTLP_HEADERS.",
  403: "Check the key in otlp.headers or OTEL_EXPORTER_OTLP_HEADERS.",
  404: "Check the endpoint.",
  413: "One span is too large for it or its proxy. Raise that limit, or set OTEL_ATTRIBUTE_VALUE_LENGTH_LIMIT."
}
/** Well below what collectors take. */
const requestBytes = 4 * 1024 * 1024
const replyBytes = 4 * 1024 * 1024

const complaint = /"error"\s*:\s*("[^"]|\{\s*"|true)|invalid|(sign|log).?in\b|unauthori[sz]ed|forbidden|denied/i

const isSuccess = (status: number): boolean => status >= 200 && status < 300

const gzipped = (bytes: Uint8Array) => Effect.promise(async () => (await import("node:zlib")).gzipSync(bytes))

const post = ({ url, isJson, isGzipped, timeoutMs, tls, proxies, ...config }: OtlpConfig, bytes: Uint8Array) =>
  Effect.gen(function* () {
    const { status, headers, body } = yield* sendRequest(url, {
      ...{ method: "POST", timeoutMs, tls, proxies, keepBytes: replyBytes },
      body: isGzipped ? yield* gzipped(bytes) : bytes,
      headers: {
        ...config.headers,
        "user-agent": config.userAgent,
        "content-type": isJson ? "application/json" : "application/x-protobuf",
        ...(isGzipped && { "content-encoding": "gzip" })
      }
    })
    const isPage = headers.get("content-type")?.includes("html") && body.includes("<")
    return { status, retryAfter: headers.get("retry-after"), isPage, reply: body }
  }).pipe(Effect.mapError(({ message, needsAttention }) => new SinkError({ message, needsAttention })))

/**
 * Sends spans in one request, or in several if they are large, and says what the collector will never take. It fails
 * on whatever a person can mend.
 */
export const exportSpans = (
  all: ReadonlyArray<Span>,
  config: OtlpConfig
): Effect.Effect<ReadonlyArray<Refusal>, SinkError> =>
  Effect.gen(function* () {
    const { JsonTraceSerializer, ProtobufTraceSerializer } = yield* Effect.promise(
      () => import("@opentelemetry/otlp-transformer")
    )
    const serializer = config.isJson ? JsonTraceSerializer : ProtobufTraceSerializer
    const encode = (spans: ReadonlyArray<Span>) =>
      serializer.serializeRequest(toReadable(spans, config)) ?? new Uint8Array()

    /** The largest goes first and alone: if it never fits, no other is sent again at each retry. */
    const sendApart = (spans: ReadonlyArray<Span>) => {
      const bySize = spans.map((span) => ({ span, size: encode([span]).length })).sort((a, b) => b.size - a.size)
      const rest = spans.filter((span) => span !== bySize[0]?.span)
      const parts = [spans.filter((span) => span === bySize[0]?.span), ...Arr.splitAt(rest, rest.length >> 1)]
      return Effect.map(Effect.forEach(parts.filter(Arr.isNonEmptyReadonlyArray), send), Arr.flatten)
    }

    const send = (spans: ReadonlyArray<Span>): Effect.Effect<ReadonlyArray<Refusal>, SinkError> =>
      Effect.gen(function* () {
        const bytes = encode(spans)
        if (bytes.length > requestBytes && spans.length > 1) return yield* sendApart(spans)
        const { status, retryAfter, isPage, reply } = yield* post(config, bytes)
        const partial = Either.getOrUndefined(Either.try(() => serializer.deserializeResponse(reply).partialSuccess))
        // A hotel's or a proxy's sign-in page answers 200 too, and so do some gateways' errors.
        if (isSuccess(status) && !isPage && (partial || !complaint.test(reply.toString("latin1", 0, 1000)))) {
          const refused = Number(partial?.rejectedSpans) || 0
          const why = messageIn(Buffer.from(String(partial?.errorMessage || "no reason given")), config)
          return refused > 0 ? [{ refused, reason: `The collector rejected them: ${why}` }] : []
        }
        const said = messageIn(reply, config).replace(/\.$/, "")
        const answered = `The collector answered ${status}${said && `: ${said}`}.`
        // If it takes a request with no spans, the address and the key are right, and it is a span that it dislikes.
        const isSpansFault = status === 400 && isSuccess((yield* post(config, encode([]))).status)
        if ((status === 413 || isSpansFault) && spans.length > 1) return yield* sendApart(spans)
        if (isSpansFault) return [{ refused: 1, reason: answered }]
        const fix =
          status < 400 ? "That is an error, a page or a redirect. Check the endpoint, and any proxy." : fixes[status]
        return yield* new SinkError({
          message: fix ? `${answered} ${fix}` : answered,
          needsAttention: !mayPass(status),
          retryAfterMs: retryAfterMs(retryAfter)
        })
      })
    return yield* send(all)
  })
