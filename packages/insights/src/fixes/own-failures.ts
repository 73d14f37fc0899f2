// The failures that say something about the agent's own shell.
import type { Call } from "@hookline/core/derive"
import { type Filter, Store, type StoreError } from "@hookline/store"
import * as Effect from "effect/Effect"
import { type Cause, encodeCause } from "../paths/cause.ts"
import { findingOf } from "../paths/classify.ts"
import { commandsOf, hasWord, wordsOf } from "../paths/commands.ts"
import { isFetched, runsElsewhere } from "../paths/environment.ts"
import { hasWorked } from "./worked.ts"

/** What puts a program on `PATH`, as a project's own dependency does not. */
const installing =
  /^((brew|apt|apt-get|dnf|pipx|pip3?|cargo|go|gem|winget|choco|scoop|uv tool) (-\S+ )*install|corepack enable|(npm|pnpm|bun) (?=.*(-g|--global)\b)(-\S+ )*(i|install|add)) /

/** A name that only the output has may be made up, and a rule could not change the script that uses it. */
const isOwn = ({ kind, program, name = "" }: Cause, { tool }: Call): boolean => {
  if (kind === "missing-tool") return true
  const all = commandsOf(tool)
  const users = all.filter((each) => each.program === program && (kind === "missing-program" || hasWord(each, name)))
  const isForeign = (each: (typeof all)[number]) =>
    runsElsewhere(each, all) || (kind === "missing-program" && isFetched(each, all))
  return users.length > 0 && !users.some(isForeign) && !findingOf({ tool })?.isGuess
}

/** Of a cause's latest failures, those that used the name themselves, and in no other environment. Newest first. */
export const ownFailures = (cause: Cause, filter: Filter): Effect.Effect<ReadonlyArray<Call>, StoreError, Store> =>
  Effect.gen(function* () {
    const { failures } = yield* Store
    const latest = yield* failures.aftermaths(encodeCause(cause), { ...filter, outcome: "failed", limit: 50 }, 0)
    return latest.map(({ failed }) => failed).filter((call) => isOwn(cause, call))
  })

/** Whether the last that the record says of a form's program is that it was not found. */
export const isGone = (form: string): Effect.Effect<boolean, StoreError, Store> =>
  Effect.gen(function* () {
    const cause: Cause = { kind: "missing-program", program: form.split(" ")[0] ?? "", error: "command not found" }
    const [last] = yield* ownFailures(cause, {})
    return last !== undefined && !(yield* hasWorked(cause, { since: Date.parse(last.time) }))
  })

/** Whether a call has installed a program since it was last missing. */
export const isInstalledSince = ({ program }: Cause, last: Call): Effect.Effect<boolean, StoreError, Store> =>
  Effect.flatMap(Store, ({ failures }) =>
    failures.someCall({ kind: "shell", outcome: "ok", since: Date.parse(last.time) }, [program], ({ tool }) =>
      commandsOf(tool).some(
        (each) =>
          !each.remote &&
          installing.test([each.program, ...wordsOf(each)].join(" ")) &&
          wordsOf(each).some(
            (word) =>
              word
                .replace(/(?<=.)[@=].*/, "")
                .split("/")
                .at(-1) === program
          )
      )
    )
  )
