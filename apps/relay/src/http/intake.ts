import type { HttpServerRequest } from "@effect/platform/HttpServerRequest"
import * as Effect from "effect/Effect"
import type * as Scope from "effect/Scope"
import type { Caller } from "../access/roles.ts"
import { makeShare, places, takePlace } from "../access/shares.ts"
import { counting, Metrics } from "../metrics.ts"
import { inMebibytes, limits, Options } from "../options.ts"
import { type Refusal, readBody } from "./body.ts"

/** Reads a writer's body, and holds its place among the waiting writers until the scope closes. */
export type Intake = Effect.Effect<Buffer, Refusal, Caller | HttpServerRequest | Scope.Scope>

/** Bounds how many writers wait, and how much memory they hold. Batches take nothing from hooks, which no one sends again. */
export const makeIntakes: Effect.Effect<
  Record<"hook" | "batch" | "report", Intake>,
  never,
  Metrics | Options
> = Effect.gen(function* () {
  const { maxPending = limits.pendingWrites } = yield* Options
  const { pendingWrites } = yield* Metrics
  const makeIntake = (things: string, mostBytes: number = limits.bodyBytes): Intake => {
    const waiting = makeShare(places(maxPending), (count) => `${count} waiting ${things}`)
    const memory = makeShare(limits.pendingBytes, (bytes) => `${inMebibytes(bytes)} of waiting ${things}`)
    return Effect.gen(function* () {
      yield* takePlace(waiting)
      yield* counting(pendingWrites)
      return yield* readBody(mostBytes, yield* memory)
    })
  }
  return { hook: makeIntake("hooks"), batch: makeIntake("batches"), report: makeIntake("reports", limits.reportBytes) }
})
