// The same pipeline as a Stream, into a Sink that is a Layer: node index.js shell.ndjson < run.jsonl
import { appendFile } from "node:fs/promises"
import { batch, countOnce, messageOf, redact, Sink, SinkError, streamEvents, trackTools } from "@hookline/core"
import { source } from "@hookline/source-cursor"
import { Effect, Layer, Stream } from "effect"

const [file = "shell.ndjson"] = process.argv.slice(2)

const fileSink = Layer.succeed(Sink, {
  write: (events) =>
    Effect.tryPromise({
      try: () => appendFile(file, events.map((event) => `${JSON.stringify(event)}\n`).join("")),
      catch: (cause) => new SinkError({ message: messageOf(cause), cause })
    })
})

await streamEvents(source, process.stdin, { onUnreadable: ({ message }) => console.error(message) }).pipe(
  countOnce,
  trackTools(["shell"]),
  redact,
  batch(),
  Stream.runForEach((events) => Effect.flatMap(Sink, (sink) => sink.write(events))),
  Effect.provide(fileSink),
  Effect.runPromise
)
