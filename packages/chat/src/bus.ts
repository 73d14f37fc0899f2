import * as Effect from "effect/Effect"
import * as Stream from "effect/Stream"
import { newId } from "./ids.ts"
import type { Publish } from "./wire.ts"

/** Carries events to the readers of `GET /event`. Publishing never waits for one. */
export interface Bus {
  /** Publishes the events of a chat in this folder. */
  readonly from: (directory: string) => Publish
  /** Server-sent events from now on. `global` wraps each with its folder. */
  readonly stream: (form: "plain" | "global") => Stream.Stream<string>
  /** Ends every stream, after what it has yet to send. */
  readonly close: () => void
}

interface Sent {
  readonly json: string
  readonly directory?: string
}

interface Reader {
  readonly waiting: Array<Sent>
  size: number
  readonly wake: Effect.Latch
}

const sent = (type: string, properties: object = {}): Sent => ({
  json: JSON.stringify({ id: newId("evt"), type, properties })
})

const frames = {
  plain: ({ json }: Sent) => `data: ${json}\n\n`,
  global: ({ json, directory }: Sent) =>
    `data: {${directory ? `"directory":${JSON.stringify(directory)},` : ""}"payload":${json}}\n\n`
}

/** A reader that is more than `backlog` characters behind has its stream ended, and can fetch the history again. */
export const makeBus = (backlog = 16 * 1024 * 1024): Bus => {
  const readers = new Set<Reader>()
  let isClosed = false

  const offer = (reader: Reader, event: Sent) => {
    if (reader.size > backlog) {
      readers.delete(reader)
      reader.waiting.length = 0
    } else {
      reader.waiting.push(event)
      reader.size += event.json.length
    }
    reader.wake.unsafeOpen()
  }

  const join = Effect.acquireRelease(
    Effect.sync(() => {
      const reader: Reader = { waiting: [sent("server.connected")], size: 0, wake: Effect.unsafeMakeLatch(true) }
      if (!isClosed) readers.add(reader)
      return reader
    }),
    (reader) => Effect.sync(() => readers.delete(reader))
  )

  /** Nothing at all means the end. */
  const next = (reader: Reader) =>
    Effect.suspend(() =>
      readers.has(reader) ? Effect.timeoutOption(reader.wake.await, "10 seconds") : Effect.void
    ).pipe(
      Effect.map(() => {
        reader.wake.unsafeClose()
        reader.size = 0
        const events = reader.waiting.splice(0)
        return events.length === 0 && readers.has(reader) ? [sent("server.heartbeat")] : events
      })
    )

  return {
    from: (directory) => (type, properties) => {
      if (readers.size === 0) return
      const event = { ...sent(type, properties), directory }
      for (const reader of readers) offer(reader, event)
    },
    stream: (form) =>
      Stream.scoped(join).pipe(
        Stream.flatMap((reader) => Stream.repeatEffect(next(reader))),
        Stream.takeWhile((events) => events.length > 0),
        Stream.map((events) => events.map(frames[form]).join(""))
      ),
    close: () => {
      isClosed = true
      for (const { wake } of readers) wake.unsafeOpen()
      readers.clear()
    }
  }
}
