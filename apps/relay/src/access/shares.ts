import * as Effect from "effect/Effect"
import type * as Scope from "effect/Scope"
import { Overloaded } from "../errors.ts"
import { Caller } from "./roles.ts"

/** How much of something the tokens may hold. */
export interface Bounds {
  readonly each: number
  readonly all: number
  /** What a token gets even while others hold all. */
  readonly assured: number
}

/** Takes some more for one request, or says why not. */
export type Take = (amount: number) => Overloaded | undefined

/** Opens a request's account with the caller's share. All that it takes is given back when the scope closes. */
export type Share = Effect.Effect<Take, never, Caller | Scope.Scope>

/** Divides something among the tokens. `describe` puts an amount into words, such as "64 open streams". */
export const makeShare = ({ each, all, assured }: Bounds, describe: (amount: number) => string): Share => {
  const held = new Map<string, number>()
  let total = 0
  const add = (name: string, amount: number) => {
    const sum = (held.get(name) ?? 0) + amount
    total += amount
    if (sum > 0) held.set(name, sum)
    else held.delete(name)
  }
  const refuse = (whose: string, limit: number) =>
    new Overloaded({ message: `${whose} has reached its limit of ${describe(limit)}. Try again in a moment.` })
  return Effect.gen(function* () {
    const { name } = yield* Caller
    let taken = 0
    yield* Effect.addFinalizer(() => Effect.sync(() => add(name, -taken)))
    return (amount) => {
      const wanted = (held.get(name) ?? 0) + amount
      if (wanted > each) return refuse(`The token "${name}"`, each)
      if (wanted > assured && total + amount > all) return refuse("The relay", all)
      taken += amount
      add(name, amount)
      return undefined
    }
  })
}

/** Holds one place of a share until the scope closes. */
export const takePlace = (share: Share): Effect.Effect<void, Overloaded, Caller | Scope.Scope> =>
  Effect.flatMap(share, (take) => take(1) ?? Effect.void)

/** One token may have some places, and four tokens all of them. */
export const places = (each: number): Bounds => ({ each, all: 4 * each, assured: Math.ceil(each / 8) })
