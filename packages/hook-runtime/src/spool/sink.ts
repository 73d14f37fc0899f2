import { randomUUID } from "node:crypto"
import { join } from "node:path"
import { FileSystem } from "@effect/platform/FileSystem"
import { Sink, SinkError } from "@hookline/core"
import * as Effect from "effect/Effect"
import * as Layer from "effect/Layer"
import { startInBackground } from "../background.ts"
import { ensureHome } from "../deploy.ts"
import { Home } from "../home.ts"
import { encodeHeader, encodeTrailer, readyEvents } from "./record.ts"

/**
 * A Sink for a process that an agent or an editor waits on: it never opens the store, and the drain redacts what it
 * leaves in the spool. `script` is started to drain at the end of each turn.
 */
export const spoolSink = (script: string): Layer.Layer<Sink, never, FileSystem | Home> =>
  Layer.effect(
    Sink,
    Effect.gen(function* () {
      const fs = yield* FileSystem
      const home = yield* Home
      yield* Effect.ignore(ensureHome)
      let count = 0
      return {
        write: (events) =>
          Effect.gen(function* () {
            const nonce = randomUUID()
            const header = encodeHeader({ agent: "", event: readyEvents, nonce, env: {} })
            const record = Buffer.concat([header, Buffer.from(JSON.stringify(events)), encodeTrailer()])
            // Numbered, since the drain orders records of one instant by name.
            yield* fs.writeFile(join(home.spool, `${++count}.x${nonce}`), record, { mode: 0o600 })
            if (events.some(({ type }) => type === "turn.ended")) yield* startInBackground([script, "--drain"])
          }).pipe(
            Effect.provideService(Home, home),
            Effect.mapError((cause) => new SinkError({ message: `Not recorded: ${cause.message}`, cause }))
          )
      }
    })
  )
