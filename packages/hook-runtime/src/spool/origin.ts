import { hostname, userInfo } from "node:os"
import { FileSystem } from "@effect/platform/FileSystem"
import type { Envelope, Event, Origin } from "@hookline/core"
import { compact, ownPathSystem, spellPath, withFields } from "@hookline/core/support"
import * as Cache from "effect/Cache"
import * as Effect from "effect/Effect"
import * as Either from "effect/Either"
import { ciVariables } from "../launcher.ts"
import { repositoryAt } from "./repository.ts"

/** Where some events come from. */
export interface Whence {
  /** The variables of their process on this machine, which may name a CI run. */
  readonly env?: Envelope["env"] | undefined
  /** The name of the token with which another machine sent them. */
  readonly sender?: string | undefined
}

const ciRunOf = ({ env = {} }: Whence): string | undefined => ciVariables.map((name) => env[name]).find(Boolean)

/** Joins the neighbours that come from one place, so that their origin is looked up once. */
export const byWhence = <A extends Whence & { readonly events: ReadonlyArray<Event> }>(
  arrivals: ReadonlyArray<A>
): ReadonlyArray<readonly [ReadonlyArray<Event>, Whence]> => {
  const runs: Array<readonly [Array<Event>, Whence]> = []
  for (const arrival of arrivals) {
    const [events, whence] = runs.at(-1) ?? []
    if (events && whence && whence.sender === arrival.sender && ciRunOf(whence) === ciRunOf(arrival))
      for (const event of arrival.events) events.push(event)
    else runs.push([[...arrival.events], arrival])
  }
  return runs
}

/** A token's name such as `ana@laptop` also fixes the user. */
export const userOfToken = (name: string): string | undefined => /^(.+)@/.exec(name)?.[1]

/** Whatever an event claims, its machine is the token's name. */
const sentBy = (machine: string, events: ReadonlyArray<Event>): ReadonlyArray<Event> => {
  const user = userOfToken(machine)
  return events.map((event) => ({ ...event, origin: { ...event.origin, machine, ...(user && { user }) } }))
}

type AddOrigin = (events: ReadonlyArray<Event>, whence: Whence) => Effect.Effect<ReadonlyArray<Event>>

/** An agent's history may name the repository and the branch, but never a machine or a person. */
const isFromHere = ({ origin }: Event): boolean =>
  (origin?.host ?? origin?.user ?? origin?.machine ?? origin?.ciRun) === undefined

/** Only this machine knows that its `/c/a` is on a drive. A relay would take it for a folder of Linux. */
const respelled = (event: Event): Event => {
  if (ownPathSystem.platform !== "win32") return event
  const { cwd, tool } = event
  const paths = tool?.paths?.map((path) => spellPath(path))
  return { ...event, ...(cwd && { cwd: spellPath(cwd) }), ...(paths && { tool: { ...tool, paths } }) } as Event
}

/** Adds their sender to events, or else this machine, its user, the repository and the CI run to those that name no other. */
export const makeAddOrigin: Effect.Effect<AddOrigin, never, FileSystem> = Effect.gen(function* () {
  const fs = yield* FileSystem
  // A container's user may have no name.
  const machine = { host: hostname(), user: Either.getOrUndefined(Either.try(() => userInfo().username)) }
  const lookup = (cwd: string) => Effect.provideService(repositoryAt(cwd), FileSystem, fs)
  const repositories = yield* Cache.make({ capacity: 1000, timeToLive: "1 minute", lookup })
  return (events, whence) =>
    Effect.gen(function* () {
      if (whence.sender !== undefined) return sentBy(whence.sender, events)
      const ciRun = ciRunOf(whence)
      const origins = new Map<string | undefined, Origin>()
      for (const event of events) {
        if (!isFromHere(event) || origins.has(event.cwd)) continue
        origins.set(event.cwd, compact({ ...machine, ...(event.cwd && (yield* repositories.get(event.cwd))), ciRun }))
      }
      return events.map((event) => {
        const found = origins.get(event.cwd)
        return isFromHere(event)
          ? (withFields(respelled(event), { origin: event.origin ? withFields(found, event.origin) : found }) as Event)
          : event
      })
    })
})
