import type { Readable, Transform } from "node:stream"
import { createBrotliDecompress, createGunzip, createInflate } from "node:zlib"
import { HttpServerRequest } from "@effect/platform/HttpServerRequest"
import * as NodeHttpServerRequest from "@effect/platform-node/NodeHttpServerRequest"
import * as Effect from "effect/Effect"
import type { Take } from "../access/shares.ts"
import { BadRequest, type Overloaded, TooLarge, TooSlow } from "../errors.ts"
import { inMebibytes, limits } from "../options.ts"

export type Refusal = BadRequest | Overloaded | TooLarge | TooSlow

const inflaters = new Map<string, (options: { readonly chunkSize: number }) => Transform>([
  ["gzip", createGunzip],
  ["deflate", createInflate],
  ["br", createBrotliDecompress]
])

const tooLarge = (limit: number, how = "") =>
  new TooLarge({ message: `The body is larger than the limit of ${inMebibytes(limit)}${how}. Send less at a time.` })

/** Fails once a body comes more slowly than any real line would bring it. */
const watchPace = (source: Readable, received: () => number): Effect.Effect<never, TooSlow> =>
  Effect.gen(function* () {
    const { bytes, seconds } = limits.slowestUpload
    while (true) {
      const before = received()
      yield* Effect.sleep(`${seconds} seconds`)
      if (received() - before < bytes && !source.readableEnded)
        return yield* new TooSlow({
          message: `Fewer than ${bytes} bytes of the body came in ${seconds} seconds. Send it again.`
        })
    }
  })

/**
 * The request's body, inflated. Neither it nor what it inflates to is ever held beyond the limit, or beyond what `take`
 * grants. It is read by hand, since the platform's reader drops the connection at its limit, and the sender would get no answer.
 */
export const readBody = (
  limit: number,
  take: Take = () => undefined
): Effect.Effect<Buffer, Refusal, HttpServerRequest> =>
  Effect.gen(function* () {
    const request = yield* HttpServerRequest
    if (Number(request.headers["content-length"]) > limit) return yield* tooLarge(limit)
    const encoding = request.headers["content-encoding"]?.trim().toLowerCase() || "identity"
    const inflater = inflaters.get(encoding)?.({ chunkSize: 256 * 1024 })
    if (!inflater && encoding !== "identity")
      return yield* new BadRequest({ message: `The encoding "${encoding}" is not one of gzip, deflate and br.` })
    const source = NodeHttpServerRequest.toIncomingMessage(request)
    const chunks: Array<Buffer> = []
    let [sent, size, isOver] = [0, 0, false]
    const receive = Effect.async<Buffer, Refusal>((resume) => {
      const refuse = (refusal: Refusal) => {
        isOver = true
        resume(Effect.fail(refusal))
      }
      const broken = (how: string) => (cause: Error) =>
        refuse(new BadRequest({ message: `The body ${how}: ${cause.message}.` }))
      const keep = (chunk: Buffer) => {
        if (isOver) return
        size += chunk.length
        const refusal = size > limit ? tooLarge(limit, inflater && " once inflated") : take(chunk.length)
        if (refusal) refuse(refusal)
        else chunks.push(chunk)
      }
      source.on("error", broken("was cut off")).on("data", ({ length }: Buffer) => {
        sent += length
        if (sent > limit) refuse(tooLarge(limit))
      })
      const plain = inflater ? source.pipe(inflater).on("error", broken(`is not valid ${encoding}`)) : source
      plain.on("data", keep).on("end", () => isOver || resume(Effect.succeed(Buffer.concat(chunks))))
    })
    // The rest is read and dropped, or a sender that is still writing would not see the answer.
    const drop = Effect.sync(() => {
      isOver = true
      chunks.length = 0
      source.unpipe().resume()
      inflater?.destroy()
    })
    const pace = watchPace(source, () => sent)
    return yield* Effect.ensuring(Effect.raceFirst(Effect.interruptible(receive), Effect.interruptible(pace)), drop)
  })
