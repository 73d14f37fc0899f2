import { readFileSync } from "node:fs"
import type { IncomingMessage } from "node:http"
import { messageOf, type Refusal, retryAfterMs, SinkError } from "@hookline/core"
import * as Effect from "effect/Effect"
import * as Either from "effect/Either"
import type { OtlpConfig } from "./config.ts"
import { toReadable } from "./encode.ts"
import type { Span } from "./spans.ts"

/** The statuses after which the specification allows another try. */
const retryable = new Set([429, 502, 503, 504])
/** Well below what collectors take. */
const requestBytes = 4 * 1024 * 1024
const replyBytes = 4 * 1024 * 1024

/** Node's own client, since `fetch` cannot be given certificates. */
const post = ({ url, headers, isJson, isGzipped, timeoutMs, tls }: OtlpConfig, bytes: Uint8Array) =>
  Effect.tryPromise({
    try: async (interrupted) => {
      const { request } = url.protocol === "https:" ? await import("node:https") : await import("node:http")
      const body = isGzipped ? (await import("node:zlib")).gzipSync(bytes) : bytes
      const pems = Object.entries(tls).flatMap(([name, path]) => (path ? [[name, readFileSync(path)]] : []))
      const options = {
        ...Object.fromEntries(pems),
        method: "POST",
        signal: AbortSignal.any([interrupted, AbortSignal.timeout(timeoutMs)]),
        headers: {
          ...headers,
          "content-type": isJson ? "application/json" : "application/x-protobuf",
          ...(isGzipped && { "content-encoding": "gzip" })
        }
      }
      const response = await new Promise<IncomingMessage>((resolve, reject) =>
        request(url, options, resolve).on("error", reject).end(body)
      )
      let reply = Buffer.alloc(0)
      for await (const chunk of response) if (reply.length < replyBytes) reply = Buffer.concat([reply, chunk])
      return { status: response.statusCode ?? 0, retryAfter: response.headers["retry-after"], reply }
    },
    catch: (error) => {
      const why = /aborted/.test(messageOf(error))
        ? `no answer in ${timeoutMs} ms`
        : messageOf(error) || "no connection"
      return new SinkError({ message: `${url.host} cannot be reached: ${why}.` })
    }
  })

/** Sends spans in one request, or in several if they are large, and says what the collector will never take. */
export const exportSpans = (
  spans: ReadonlyArray<Span>,
  config: OtlpConfig
): Effect.Effect<ReadonlyArray<Refusal>, SinkError> =>
  Effect.gen(function* () {
    const { JsonTraceSerializer, ProtobufTraceSerializer } = yield* Effect.promise(
      () => import("@opentelemetry/otlp-transformer")
    )
    const serializer = config.isJson ? JsonTraceSerializer : ProtobufTraceSerializer
    const bytes = serializer.serializeRequest(toReadable(spans, config)) ?? new Uint8Array()
    if (bytes.length > requestBytes && spans.length > 1) {
      const halves = [spans.slice(0, spans.length >> 1), spans.slice(spans.length >> 1)]
      return (yield* Effect.forEach(halves, (half) => exportSpans(half, config))).flat()
    }
    const { status, retryAfter, reply } = yield* post(config, bytes)
    const answered = `The collector answered ${status}.`
    if (retryable.has(status))
      return yield* new SinkError({ message: answered, retryAfterMs: retryAfterMs(retryAfter) })
    if (status < 200 || status > 299) return [{ refused: spans.length, reason: answered }]
    const partial = Either.getOrUndefined(Either.try(() => serializer.deserializeResponse(reply).partialSuccess))
    const refused = Number(partial?.rejectedSpans) || 0
    return refused > 0
      ? [
          {
            refused,
            reason: `The collector rejected them: ${String(partial?.errorMessage || "no reason given").slice(0, 300)}`
          }
        ]
      : []
  })
