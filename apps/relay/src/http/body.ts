import { promisify } from "node:util"
import { brotliDecompress, gunzip, inflate } from "node:zlib"
import { HttpServerRequest } from "@effect/platform/HttpServerRequest"
import * as NodeHttpServerRequest from "@effect/platform-node/NodeHttpServerRequest"
import { messageOf } from "@hookline/core"
import * as Effect from "effect/Effect"
import { hasProperty } from "effect/Predicate"
import { BadRequest, Overloaded, TooLarge } from "../errors.ts"

type Refusal = BadRequest | Overloaded | TooLarge

/** Asks for room for some more bytes. */
export type Reserve = (bytes: number) => boolean

const inflaters = new Map([
  ["gzip", promisify(gunzip)],
  ["deflate", promisify(inflate)],
  ["br", promisify(brotliDecompress)]
])

const tooLarge = (limit: number, how = "") =>
  new TooLarge({
    message: `The body is larger than the limit of ${limit / 1024 / 1024} MiB${how}. Send less at a time.`
  })

const noRoom = () => new Overloaded({ message: "The relay has too much to write just now. Try again in a moment." })

/** Read by hand, since the platform's reader drops the connection at its limit, and the sender would get no answer. */
const receive = (request: HttpServerRequest, limit: number, reserve: Reserve): Effect.Effect<Buffer, Refusal> =>
  Effect.async((resume) => {
    const source = NodeHttpServerRequest.toIncomingMessage(request)
    const chunks: Array<Buffer> = []
    let size = 0
    const take = (chunk: Buffer) => {
      size += chunk.length
      if (size <= limit && reserve(chunk.length)) return void chunks.push(chunk)
      chunks.length = 0
      source.off("data", take)
      resume(Effect.fail(size > limit ? tooLarge(limit) : noRoom()))
    }
    source.on("data", take).on("end", () => resume(Effect.succeed(Buffer.concat(chunks))))
    source.on("error", (cause) =>
      resume(Effect.fail(new BadRequest({ message: `The body was cut off: ${cause.message}.` })))
    )
  })

/** The request's body, inflated. Neither it nor what it inflates to is ever held beyond the limit. */
export const readBody = (
  limit: number,
  reserve: Reserve = () => true
): Effect.Effect<Buffer, Refusal, HttpServerRequest> =>
  Effect.gen(function* () {
    const request = yield* HttpServerRequest
    if (Number(request.headers["content-length"]) > limit) return yield* tooLarge(limit)
    const encoding = request.headers["content-encoding"]?.trim().toLowerCase() || "identity"
    const inflater = inflaters.get(encoding)
    if (!inflater && encoding !== "identity")
      return yield* new BadRequest({ message: `The encoding "${encoding}" is not one of gzip, deflate and br.` })
    const sent = yield* receive(request, limit, reserve)
    if (!inflater) return sent
    const body = yield* Effect.tryPromise({
      try: () => inflater(sent, { maxOutputLength: limit }),
      catch: (cause) =>
        hasProperty(cause, "code") && cause.code === "ERR_BUFFER_TOO_LARGE"
          ? tooLarge(limit, " once inflated")
          : new BadRequest({ message: `The body is not valid ${encoding}: ${messageOf(cause)}.` })
    })
    return reserve(body.length) ? body : yield* noRoom()
  })
