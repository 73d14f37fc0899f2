import { createReadStream } from "node:fs"
import { PassThrough, type Readable } from "node:stream"
import { finished } from "node:stream/promises"
import { FileError, messageOf } from "@hookline/core"
import * as Effect from "effect/Effect"
import * as Stream from "effect/Stream"
import { ownStdout } from "./output/print.ts"

/** Runs with the bytes of a file or stdin. With `tee` they all go on to stdout too, even if `use` fails. */
export const withInput = <A, E, R>(
  file: string | undefined,
  tee: boolean,
  use: (bytes: Stream.Stream<Uint8Array, FileError>) => Effect.Effect<A, E, R>
): Effect.Effect<A, E, R> =>
  Effect.gen(function* () {
    const input: Readable = file === undefined ? process.stdin : createReadStream(file, { highWaterMark: 1024 * 1024 })
    const copy = input.pipe(new PassThrough()).on("error", () => {})
    input.on("error", (error) => copy.destroy(error))
    const output = tee ? input.pipe(ownStdout()) : undefined
    const unreadable = (cause: unknown) =>
      new FileError({ path: file ?? "stdin", reason: `cannot be read (${messageOf(cause)})`, cause })
    const result = yield* Effect.either(use(Stream.fromAsyncIterable(copy, unreadable)))
    if (output) {
      input.unpipe(copy).resume()
      yield* Effect.ignore(Effect.tryPromise(() => finished(input, { writable: false })))
      yield* Effect.ignore(Effect.tryPromise(() => finished(output.end())))
    }
    return yield* result
  })
