import { TextDecoder } from "node:util"
import * as Stream from "effect/Stream"
import { limits } from "./json.ts"
import { sniffEncoding, withoutBom } from "./text.ts"

/** Takes input in pieces, and gives out what is complete so far. */
export interface Splitter<In, Out> {
  readonly push: (input: In) => ReadonlyArray<Out>
  readonly finish: () => ReadonlyArray<Out>
}

/** Runs a stream through a splitter, made anew for each run. */
export const splitStream = <In, Out, E, R>(
  input: Stream.Stream<In, E, R>,
  make: () => Splitter<In, Out>
): Stream.Stream<Out, E, R> =>
  Stream.suspend(() => {
    const { push, finish } = make()
    return Stream.concat(
      Stream.mapConcat(input, push),
      Stream.suspend(() => Stream.fromIterable(finish()))
    )
  })

/** Splits on `\n` alone, since U+2028 occurs raw in JSON. A line stops growing just past the size limit. */
export const lineSplitter = (): Splitter<Uint8Array, string> => {
  let decoder: TextDecoder | undefined
  let held: Uint8Array = new Uint8Array()
  let partial = ""

  const split = (text: string): ReadonlyArray<string> => {
    const lines = text.split("\n")
    lines[0] = partial.length > limits.bytes ? partial : partial + lines[0]
    partial = lines.pop() ?? ""
    return lines.map(withoutBom)
  }

  return {
    push: (bytes) => {
      if (decoder) return split(decoder.decode(bytes, { stream: true }))
      held = Buffer.concat([held, bytes])
      if (held.length < 2) return []
      decoder = new TextDecoder(sniffEncoding(held))
      return split(decoder.decode(held, { stream: true }))
    },
    finish: () => split(`${decoder ? decoder.decode() : new TextDecoder().decode(held)}\n`)
  }
}
