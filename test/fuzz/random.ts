import { createHash } from "node:crypto"

/** The same choices for the same name. `longest` bounds repeats, so that a quick run stays quick. */
export const makeRandom = (name: string, longest: number) => {
  let state = createHash("sha256").update(name).digest().readUInt32LE() || 1
  const below = (limit: number): number => {
    state ^= state << 13
    state ^= state >>> 17
    state ^= state << 5
    return Math.floor(((state >>> 0) / 2 ** 32) * limit)
  }
  const pick = <A>(choices: ReadonlyArray<A>): A => choices[below(choices.length)]
  return {
    below,
    pick,
    oneIn: (count: number): boolean => below(count) === 0,
    /** From one to `most` results. */
    some: <A>(most: number, make: () => A): Array<A> => Array.from({ length: 1 + below(most) }, make),
    length: (): number => (below(100) === 0 ? longest : pick([3, 10, 40, 300, 1000]))
  }
}
export type Random = ReturnType<typeof makeRandom>
