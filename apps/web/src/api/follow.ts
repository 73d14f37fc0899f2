import { createParser } from "eventsource-parser"
import { ApiError, isFinal, type Params, request, urlOf } from "./client.ts"

/** Why a stream has ended that will be tried again. */
export class Break extends Error {}

/** Any `Error` but a `Break` is a refusal that trying again would not change. */
export type Connection = "connecting" | "open" | Error

/** The relay sends heartbeats, so a stream that is silent for this long has died, as after a laptop's sleep. */
const silenceMs = 45_000
const retryMs = { first: 500, most: 5000 }

/** Follows an event stream, going on from the last id after a break. `EventSource` cannot send a token. Returns its stop. */
export const follow = <A>(
  path: string,
  params: Params,
  onEvents: (events: ReadonlyArray<A>) => void,
  onConnection: (connection: Connection) => void
): (() => void) => {
  const stop = new AbortController()
  let after = params.after
  let wait = retryMs.first

  const listen = async () => {
    const silence = new AbortController()
    const watch = () => setTimeout(() => silence.abort(), silenceMs)
    let watchdog = watch()
    try {
      const signal = AbortSignal.any([stop.signal, silence.signal])
      const { body } = await request(urlOf(path, { ...params, after }), { signal })
      const reader = body?.pipeThrough(new TextDecoderStream()).getReader()
      const events: Array<A> = []
      const parser = createParser({
        onId: (id) => (after = id),
        onEvent: ({ data }) => events.push(JSON.parse(data))
      })
      onConnection("open")
      for (let piece = await reader?.read(); piece && !piece.done; piece = await reader?.read()) {
        clearTimeout(watchdog)
        watchdog = watch()
        wait = retryMs.first
        parser.feed(piece.value)
        if (events.length > 0 && !signal.aborted) onEvents(events.splice(0))
      }
    } finally {
      clearTimeout(watchdog)
      silence.abort()
    }
  }

  const keepListening = async () => {
    onConnection("connecting")
    while (!stop.signal.aborted) {
      const error = await listen().catch((failure: unknown) => failure)
      if (stop.signal.aborted) return
      if (isFinal(error)) return onConnection(error)
      const isAnswer = error instanceof ApiError && error.status > 0
      onConnection(new Break(`${isAnswer ? error.message : "The relay does not answer."} Trying again…`))
      await new Promise((resolve) => setTimeout(resolve, wait))
      wait = Math.min(2 * wait, retryMs.most)
    }
  }

  void keepListening()
  return () => stop.abort()
}
