// A guard whose program is missing lets every call through, and no test call shows that, since a trial runs no command.
import { Host } from "@hookline/core"
import { expandHome } from "@hookline/core/support"
import { Home } from "@hookline/home"
import { type Diagnosis, execute } from "@hookline/hook-runtime"
import { type PolicyLayer, programsOfGuards } from "@hookline/policy"
import * as Effect from "effect/Effect"
import type { Agent } from "../agents.ts"

/** The user can change or pause their own policy, so it proves nothing to a team. */
export const isBinding = ({ name }: PolicyLayer): boolean => name === "team" || name === "system"

/** The shell is asked, since it has built-in commands, and on Windows programs of its own. */
const script = 'found=$(command -v "$1") && case $found in */*) [ -f "$found" ] && [ -x "$found" ] ;; esac || exit 3'

const isMissing = (program: string) =>
  Effect.gen(function* () {
    const [host, folder] = [yield* Host, (yield* Home).root]
    const { PATH } = host.env
    const lookUp = { script, args: [expandHome(program, host)], folder, stdin: "", timeoutMs: 10_000 }
    return (yield* execute({ ...lookUp, env: PATH ? { PATH } : {} })).exitCode === 3
  })

/** A problem for each guard of the team's or the system's that could not start here, and would then let an agent's calls pass. */
export const checkGuardPrograms = (
  { translator }: Agent,
  layers: ReadonlyArray<PolicyLayer>
): Effect.Effect<ReadonlyArray<Diagnosis>, never, Home | Host> => {
  const failingOpen = layers.filter((layer) => isBinding(layer) && layer.onError === "pass")
  return Effect.map(
    Effect.filter(
      failingOpen.flatMap((layer) => programsOfGuards(layer, translator)),
      ({ program }) => isMissing(program)
    ),
    (missing) =>
      missing.map(({ rule, program }) => ({
        level: "problem",
        code: "missing-guard",
        message: `Rule ${rule} guards calls with ${program}, which is not found here or cannot be run, so it stops nothing.`,
        fix: "Install that program, or put it on the PATH, and run `hookline init` again."
      }))
  )
}
