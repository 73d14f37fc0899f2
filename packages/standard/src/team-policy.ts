// The team's policy is fetched off the hook path and kept in the home, where it is enforced with or without a network.
import { join } from "node:path"
import { FileSystem } from "@effect/platform/FileSystem"
import { fileError, Host, writeAtomically } from "@hookline/core"
import { type Diagnosis, Home, type Settings } from "@hookline/hook-runtime"
import { readPolicy, teamPolicyPath } from "@hookline/policy"
import { fetchTeamPolicy, type RelayLink } from "@hookline/sink-relay"
import * as Effect from "effect/Effect"
import * as Option from "effect/Option"
import { forwardingOf } from "./outlets.ts"

type Context = FileSystem | Home | Host

/** Holds why the last fetch failed, or nothing. Its age is that fetch's. */
const lastFetchPath = Effect.map(Home, ({ root }) => join(root, "cache", "team-policy-fetch"))

const fetchEveryMs = 60_000

const update = (link: RelayLink) =>
  Effect.gen(function* () {
    const path = teamPolicyPath((yield* Home).root)
    const text = yield* fetchTeamPolicy(link)
    if (text === undefined)
      return yield* Effect.mapError((yield* FileSystem).remove(path, { force: true }), fileError(path, "removed"))
    if (text === (yield* (yield* Host).readText(path))) return
    yield* Effect.mapError(Effect.flatten(readPolicy(text)), ([problem]) => ({
      message: `This hookline cannot read line ${problem?.line} of it: ${problem?.message} Upgrade hookline.`
    }))
    yield* writeAtomically(path, text, 0o600)
  })

/** Fetches the team's policy, and gives the reason if that failed. The copy in force then stays. */
export const syncTeamPolicy = (settings: Settings): Effect.Effect<string | undefined, never, Context> =>
  Effect.gen(function* () {
    const link = yield* forwardingOf(settings)
    if (!link) return undefined
    const failure = yield* Effect.match(update(link), {
      onSuccess: () => undefined,
      onFailure: ({ message }) => message
    })
    yield* Effect.ignore(writeAtomically(yield* lastFetchPath, failure ?? "", 0o600))
    return failure
  })

/** The same, at most once a minute. */
export const syncTeamPolicyIfDue = (settings: Settings): Effect.Effect<void, never, Context> =>
  Effect.gen(function* () {
    const last = yield* Effect.option(
      Effect.flatMap((yield* FileSystem).stat(yield* lastFetchPath), ({ mtime }) => mtime)
    )
    if (!Option.exists(last, (time) => Math.abs(Date.now() - +time) < fetchEveryMs)) yield* syncTeamPolicy(settings)
  })

/** Reports a fetch that failed, and a copy that is no longer kept current. */
export const checkTeamPolicy = (settings: Settings): Effect.Effect<ReadonlyArray<Diagnosis>, never, Context> =>
  Effect.gen(function* () {
    const { exists, readText } = yield* Host
    const path = teamPolicyPath((yield* Home).root)
    const hasCopy = yield* exists(path)
    if (!(yield* forwardingOf(settings))) {
      const message = `The team's policy in ${path} is in force, but no relay is set to update it.`
      return hasCopy ? [{ level: "note", message, fix: "Delete the file if this machine has left the team." }] : []
    }
    const failure = yield* readText(yield* lastFetchPath)
    const fix = `${hasCopy ? "The last copy stays in force" : "None is in force"}. \`hookline flush\` tries again.`
    return failure ? [{ level: "problem", message: `The team's policy could not be fetched. ${failure}`, fix }] : []
  })
