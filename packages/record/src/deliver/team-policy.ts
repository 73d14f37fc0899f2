import { FileSystem } from "@effect/platform/FileSystem"
import { type FileError, Host } from "@hookline/core"
import { removeFile, writeAtomically } from "@hookline/core/support"
import type { Services } from "@hookline/home"
import { Home, loadSettings, type SettingValues } from "@hookline/home"
import type { Diagnosis } from "@hookline/hook-runtime"
import { readPolicy } from "@hookline/policy"
import { fetchTeamPolicy, type RelayLink } from "@hookline/sink-relay"
import * as Clock from "effect/Clock"
import * as Effect from "effect/Effect"
import * as Option from "effect/Option"
import { forwardingOf } from "./outlets.ts"
import { unlessUnderWay } from "./under-way.ts"
import { addressOf, savedVariablesFor } from "./variables.ts"

const fetchEveryMs = 60_000

/** Only the relay that a copy came from may replace it, or the one that this home has since been set up for. */
const mayReplaceCopy = ({ url }: RelayLink, settings: SettingValues) =>
  Effect.gen(function* () {
    const { exists, readText } = yield* Host
    if (!(yield* exists((yield* Home).teamPolicy))) return true
    const own = addressOf(settings.forward?.url ?? (yield* savedVariablesFor("relay", settings)).HOOKLINE_FORWARD_URL)
    const source = (yield* readText((yield* Home).teamPolicySource)) ?? own
    return source === undefined || [source, own].includes(addressOf(url))
  })

const update = (link: RelayLink, settings: SettingValues) =>
  Effect.gen(function* () {
    const path = (yield* Home).teamPolicy
    if (!(yield* mayReplaceCopy(link, settings)))
      return yield* Effect.fail({
        message: `HOOKLINE_FORWARD_URL names another relay than the one that ${path} is from.`
      })
    const text = yield* fetchTeamPolicy(link)
    if (text === undefined) return yield* removeFile(path)
    yield* Effect.mapError(Effect.flatten(readPolicy(text)), ([problem]) => ({
      message: `This hookline cannot read line ${problem?.line} of it: ${problem?.message} Upgrade hookline.`
    }))
    for (const [file, content] of [
      [path, text],
      [(yield* Home).teamPolicySource, addressOf(link.url) ?? ""]
    ] as const)
      if (content !== (yield* (yield* Host).readText(file))) yield* writeAtomically(file, content, 0o600)
  })

/** Fetches the team's policy, and gives the reason if that failed. The copy in force then stays. */
export const syncTeamPolicy = (settings: SettingValues): Effect.Effect<string | undefined, FileError, Services> =>
  Effect.gen(function* () {
    const link = yield* forwardingOf(settings)
    if (!link) return undefined
    const failure = yield* Effect.match(update(link, settings), {
      onSuccess: () => undefined,
      onFailure: ({ message }) => message
    })
    // It holds why the last fetch failed, or nothing, and its age is that fetch's.
    yield* Effect.ignore(writeAtomically((yield* Home).teamPolicyFetch, failure ?? "", 0o600))
    return failure
  })

/** The same, at most once a minute. */
export const syncTeamPolicyIfDue: Effect.Effect<void, FileError, Services> = Effect.gen(function* () {
  const last = yield* Effect.option(
    Effect.flatMap((yield* FileSystem).stat((yield* Home).teamPolicyFetch), ({ mtime }) => mtime)
  )
  const now = yield* Clock.currentTimeMillis
  if (Option.exists(last, (time) => Math.abs(now - +time) < fetchEveryMs)) return
  const settings = yield* loadSettings
  // A fetch leaves its time only once it has ended.
  if (yield* forwardingOf(settings)) yield* unlessUnderWay("the team's policy", syncTeamPolicy(settings))
})

/** Reports a fetch that failed, and a copy that is no longer kept current. */
export const checkTeamPolicy: Effect.Effect<ReadonlyArray<Diagnosis>, FileError, Services> = Effect.gen(function* () {
  const { exists, readText } = yield* Host
  const path = (yield* Home).teamPolicy
  const hasCopy = yield* exists(path)
  if (!(yield* forwardingOf(yield* loadSettings))) {
    const message = `The team's policy in ${path} is in force, but no relay is set to update it.`
    return hasCopy ? [{ level: "note", message, fix: "Delete the file if this machine has left the team." }] : []
  }
  const failure = yield* readText((yield* Home).teamPolicyFetch)
  const fix = `${hasCopy ? "The last copy stays in force" : "None is in force"}. \`hookline flush\` tries again.`
  return failure
    ? [{ level: "problem", code: "policy-fetch", message: `The team's policy could not be fetched. ${failure}`, fix }]
    : []
})
