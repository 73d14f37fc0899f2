import type { FileSystem } from "@effect/platform/FileSystem"
import { decodeText, hashText, readOptional } from "@hookline/core/support"
import { Home } from "@hookline/home"
import { readPolicy } from "@hookline/policy"
import { Store } from "@hookline/store"
import * as Clock from "effect/Clock"
import * as Context from "effect/Context"
import * as Effect from "effect/Effect"
import * as Layer from "effect/Layer"
import { type Unavailable, unavailable } from "./errors.ts"
import { Options } from "./options.ts"
import { every, within } from "./patience.ts"

/** Another relay on the same store may have noted another policy since. */
const noteAgainMs = 5000

const make = Effect.gen(function* () {
  const [{ policy: named, personal }, home, store] = [yield* Options, yield* Home, yield* Store]
  const files = yield* Effect.context<FileSystem>()
  let checked: { readonly text: string; readonly fault: Unavailable | undefined } | undefined
  let noted: { readonly text: string | undefined; readonly at: number } | undefined

  const faultIn = (text: string) =>
    Effect.match(Effect.flatten(readPolicy(text)), {
      onSuccess: () => undefined,
      onFailure: ([problem]) =>
        unavailable({ message: `The team's policy has a problem on line ${problem?.line}: ${problem?.message}` })
    })

  const read = Effect.gen(function* () {
    const bytes = yield* Effect.mapError(readOptional(named ?? home.policy), unavailable)
    if (!bytes && named !== undefined) return yield* unavailable({ message: "The team's policy file is missing." })
    if (!bytes) return undefined
    const text = decodeText(bytes)
    if (checked?.text !== text) checked = { text, fault: yield* faultIn(text) }
    return checked.fault ? yield* checked.fault : text
  }).pipe(Effect.provide(files))

  /** In the store, since `machines` may be asked of any process. The hash is that of a machine's copy. */
  const note = (text: string | undefined) =>
    Effect.gen(function* () {
      const now = yield* Clock.currentTimeMillis
      if (noted && noted.text === text && now - noted.at < noteAgainMs) return
      yield* within("1 second", store.notePolicy(text === undefined ? undefined : hashText(text)))
      noted = { text, at: now }
    }).pipe(Effect.ignore)

  const current = Effect.tap(read, note)
  // A relay that has never had a policy may be someone's view of a shared database. It counts once a machine asks it.
  const noteIfKnown = Effect.flatMap(read, (text) =>
    text === undefined && noted?.text === undefined ? Effect.void : note(text)
  )
  const refresh = personal ? Effect.void : Effect.ignore(noteIfKnown)
  if (!personal) yield* every("250 millis", refresh)
  return { current, refresh }
})

/** The policy that the relay hands out. A broken one is not, so machines keep the one that they have. */
export class TeamPolicy extends Context.Tag("@hookline/relay/TeamPolicy")<
  TeamPolicy,
  {
    /** Its text as the file is now, or nothing if the team has none. */
    readonly current: Effect.Effect<string | undefined, Unavailable>
    /** Makes sure that machines are compared with the file as it is now. */
    readonly refresh: Effect.Effect<void>
  }
>() {
  static readonly layer: Layer.Layer<TeamPolicy, never, FileSystem | Home | Options | Store> = Layer.scoped(
    TeamPolicy,
    make
  )
}
