import { randomUUID } from "node:crypto"
import { join } from "node:path"
import { FileSystem } from "@effect/platform/FileSystem"
import type { Envelope, Event, FileError } from "@hookline/core"
import { fileError } from "@hookline/core/support"
import { Home } from "@hookline/home"
import * as Effect from "effect/Effect"
import { ciVariables } from "../launcher.ts"
import { encodeHeader, encodeTrailer } from "./encode.ts"
import { readyEvents } from "./record.ts"

let count = 0

/** Leaves finished events in the spool for the drain. Of `env`, only the variables that name a CI run go with them. */
export const spoolEvents = (
  events: ReadonlyArray<Event>,
  env: Envelope["env"] = {}
): Effect.Effect<void, FileError, FileSystem | Home> =>
  Effect.gen(function* () {
    const nonce = randomUUID()
    const ci = Object.fromEntries(ciVariables.map((name) => [name, env[name]]))
    const header = encodeHeader({ agent: "", event: readyEvents, nonce, env: ci })
    const record = Buffer.concat([header, Buffer.from(JSON.stringify(events)), encodeTrailer()])
    // Numbered, since the drain orders records of one instant by name.
    const path = join((yield* Home).spool, `${++count}.x${nonce}`)
    yield* Effect.mapError((yield* FileSystem).writeFile(path, record, { mode: 0o600 }), fileError(path, "written"))
  })
