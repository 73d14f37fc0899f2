import { Writable } from "node:stream"
import * as Chunk from "effect/Chunk"
import * as Context from "effect/Context"
import * as Effect from "effect/Effect"
import * as Stream from "effect/Stream"
import { inert, toJson } from "./text.ts"

/** Taken now, since plugins get another that leads to stderr. */
const writeStdout = process.stdout.write.bind(process.stdout)

/** Stdout as a stream, which plugins cannot write to. */
export const ownStdout = (): Writable =>
  new Writable({ write: (bytes, _, done) => void writeStdout(bytes, () => done()) })

/** Waits until the text is taken, so a slow reader holds the writer back. A reader that has left ends the command. */
const writeTo = (stream: NodeJS.WriteStream, text: string | Uint8Array): Effect.Effect<void> =>
  Effect.async((resume) => {
    const send = stream === process.stdout ? writeStdout : stream.write.bind(stream)
    send(text, (error) => {
      if (!error || stream !== process.stdout) return resume(Effect.void)
      resume("code" in error && error.code === "EPIPE" ? Effect.interrupt : Effect.die(error))
    })
  })

/** Data, to stdout, as it is. */
export const write = (text: string | Uint8Array): Effect.Effect<void> => writeTo(process.stdout, text)

/** A line of data. Pass recorded text through `inert` first. */
export const print = (text: string): Effect.Effect<void> => write(`${text}\n`)

export const printJson = (value: unknown): Effect.Effect<void> => print(toJson(value, 2))

/** A JSON array with an element a line, in constant memory. */
export const printJsonArray = <A, E, R>(items: Stream.Stream<A, E, R>): Effect.Effect<void, E, R> =>
  Stream.chunks(items).pipe(
    Stream.filter(Chunk.isNonEmpty),
    Stream.runFoldEffect("[", (lead, chunk) =>
      Effect.as(write(`${lead}\n${Array.from(chunk, (item) => toJson(item)).join(",\n")}`), ",")
    ),
    Effect.flatMap((lead) => print(lead === "[" ? "[]" : "\n]"))
  )

/** Rows as they come, and their number. The header waits for the first, so a refusal leaves nothing that looks like an answer. */
export const writeRows = <Row, E, R>(
  header: string,
  rows: Stream.Stream<Row, E, R>,
  render: (some: ReadonlyArray<Row>) => string
): Effect.Effect<number, E, R> =>
  Stream.chunks(rows).pipe(
    Stream.filter(Chunk.isNonEmpty),
    Stream.runFoldEffect(0, (sum, some) =>
      Effect.as(write((sum === 0 ? header : "") + render(Chunk.toReadonlyArray(some))), sum + some.length)
    ),
    Effect.tap((total) => (total === 0 ? write(header) : Effect.void))
  )

/** Fits advice to where the record is. */
export class Rewording extends Context.Reference<Rewording>()("@hookline/cli/Rewording", {
  defaultValue: () => (text: string) => text
}) {}

/** Progress, advice and errors, to stderr. */
export const say = (text: string): Effect.Effect<void> =>
  Effect.flatMap(Rewording, (reword) => writeTo(process.stderr, `${inert(reword(text))}\n`))

/** The same for a warning that comes from outside any Effect. */
export const warn = (text: string): void => void process.stderr.write(`hookline: ${inert(text)}\n`)
