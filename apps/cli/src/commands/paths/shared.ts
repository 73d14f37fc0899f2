import { type Path, pathsNamed } from "@hookline/insights"
import * as Effect from "effect/Effect"
import { Failure } from "../../errors.ts"
import { oneLine } from "../../output/text.ts"

/** The one path that some text names. Where it fits several, the error lists them; where none, it says `otherwise`. */
export const oneNamed = <P extends Pick<Path, "id" | "pattern" | "cause">>(
  paths: ReadonlyArray<P>,
  text: string,
  otherwise: string
): Effect.Effect<P, Failure> => {
  const [first, ...more] = pathsNamed(paths, text)
  if (!first) return Effect.fail(new Failure({ message: otherwise }))
  if (more.length === 0) return Effect.succeed(first)
  const candidates = [first, ...more].slice(0, 20).map(({ id, pattern }) => `\n  ${id}  ${oneLine(pattern)}`)
  return Effect.fail(
    new Failure({ message: `"${text}" fits ${more.length + 1} paths. Give an id:${candidates.join("")}` })
  )
}
