import type { FileSystem } from "@effect/platform/FileSystem"
import { hashOf } from "@hookline/core/support"
import { Home, unlessLocked } from "@hookline/home"
import * as Effect from "effect/Effect"
import type * as Option from "effect/Option"

/** Does some work with a receiver, unless this process or another is already doing the work of that name. */
export const unlessUnderWay = <A, E, R>(
  name: string,
  work: Effect.Effect<A, E, R>
): Effect.Effect<Option.Option<A>, E, R | FileSystem | Home> =>
  Effect.flatMap(Home, ({ deliveryLock }) => unlessLocked(deliveryLock(hashOf(name).slice(0, 8)), work))
