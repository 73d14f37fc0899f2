import type { FileSystem } from "@effect/platform/FileSystem"
import type { Finding, Host, Registry } from "@hookline/core"
import type { Home } from "@hookline/home"
import type * as Effect from "effect/Effect"

/** What a health check may ask for. */
export type HealthContext = FileSystem | Home | Host | Registry

/** A finding, with the way to put it right where that is safe to do unasked. */
export interface Diagnosis extends Finding {
  /** Its kind, which is all that a relay is told of it. */
  readonly code?: string | undefined
  readonly repair?: Effect.Effect<unknown, { readonly message: string }, HealthContext>
}

/** Looks at one thing. No diagnoses mean that it is well. */
export type HealthCheck = Effect.Effect<ReadonlyArray<Diagnosis>, never, HealthContext>
