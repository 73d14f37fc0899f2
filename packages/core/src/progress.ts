import * as Context from "effect/Context"
import * as Effect from "effect/Effect"
import type * as Scope from "effect/Scope"

/** Starts to show how far some work has come, until the scope closes. */
export type ShowProgress = (
  label: string
) => Effect.Effect<(done: number, total: number) => Effect.Effect<void>, never, Scope.Scope>

/** How an app shows long work. By default it does not. */
export class Progress extends Context.Reference<Progress>()("@hookline/core/Progress", {
  defaultValue: (): ShowProgress => () => Effect.succeed(() => Effect.void)
}) {}

/** Runs work that reports its progress. */
export const withProgress = <A, E, R>(
  label: string,
  work: (onProgress: Effect.Effect.Success<ReturnType<ShowProgress>>) => Effect.Effect<A, E, R>
): Effect.Effect<A, E, Exclude<R, Scope.Scope>> =>
  Progress.pipe(
    Effect.flatMap((show) => show(label)),
    Effect.flatMap(work),
    Effect.scoped
  )
