// What installing and uninstalling share: they tell a Reporter what they do, and go on past an agent that fails.
import type { Finding } from "@hookline/core"
import {
  type Change,
  checkAlterations,
  type Installable,
  type InstallOptions,
  installStatus,
  type Release,
  releaseNotes,
  type Site
} from "@hookline/core/install"
import type { Services } from "@hookline/home"
import * as Context from "effect/Context"
import * as Data from "effect/Data"
import * as Effect from "effect/Effect"

/** Some of what was asked could not be done. */
export class SetupError extends Data.TaggedError("SetupError")<{ readonly message: string }> {}

/** What happened to one agent's settings. */
export interface Step {
  readonly agent: string
  /** Such as "installed hooks". */
  readonly state: string
  readonly changes: ReadonlyArray<Change>
  readonly dryRun: boolean
}

/** Shows the user what is done to the machine, as it happens. */
export class Reporter extends Context.Tag("@hookline/standard/Reporter")<
  Reporter,
  {
    readonly step: (step: Step) => Effect.Effect<void>
    /** About the agent of the last step. */
    readonly finding: (finding: Finding) => Effect.Effect<void>
    /** Settings that the user has to put in place. */
    readonly text: (text: string) => Effect.Effect<void>
    readonly advice: (text: string) => Effect.Effect<void>
  }
>() {}

/** Any error that can be shown to the user. */
export interface Failure {
  readonly message: string
}

/** A use case that changes the machine. */
export type Setup<A = void> = Effect.Effect<A, Failure, Reporter | Services>

/** Tells the user something beside the result. */
export const advise = (text: string): Effect.Effect<void, never, Reporter> =>
  Effect.flatMap(Reporter, ({ advice }) => advice(text))

/** Makes a step's changes, unless it is a dry run, and reports it. */
export const carryOut = (step: Step): Setup =>
  Effect.gen(function* () {
    if (!step.dryRun) yield* Effect.all(step.changes.map((change) => change.apply))
    yield* (yield* Reporter).step(step)
  })

/** Fails only at the end, since one broken settings file must not hold up the other agents. */
export const forEachAgent = <A, B>(agents: Iterable<A>, step: (agent: A) => Setup<B>): Setup<ReadonlyArray<B>> =>
  Effect.mapError(
    Effect.validateAll(agents, step),
    (errors) => new SetupError({ message: errors.map(({ message }) => message).join("\n") })
  )

/** Says what an install left out and what the user must still do. It fails if the agent ignores the file altogether. */
export const reportOnInstall = (
  agent: Installable & { readonly name: string },
  site: Site & InstallOptions & { readonly release: Release },
  isWritten: boolean
): Setup =>
  Effect.gen(function* () {
    const findings = isWritten
      ? [
          ...(yield* installStatus(agent, site, site.release.version)).findings,
          ...(yield* checkAlterations(agent, site))
        ]
      : []
    yield* Effect.forEach([...releaseNotes(agent.installer, site.release), ...findings], (yield* Reporter).finding)
    if (findings.some(({ voidsFile }) => voidsFile))
      return yield* new SetupError({ message: `${agent.name} is not guarded until that is corrected.` })
  })
