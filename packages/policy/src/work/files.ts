import { isCallRequest } from "@hookline/core"
import * as Arr from "effect/Array"
import { shownPath } from "../explain.ts"
import type { Hit } from "../judge.ts"
import type { Call, Target } from "../match/call.ts"
import { clausesFor, fitsTarget } from "../match/rule.ts"
import { isComputed } from "../shell/command.ts"

/** A rule without `path` matches a call as a whole, and so stands for all its paths of the rule's kinds. */
const targetsOf = ({ rule, matches }: Hit, call: Call): ReadonlyArray<Target> =>
  matches.flatMap(({ step, target }) => {
    if (step.command?.remote) return []
    if (target) return target
    const clauses = clausesFor(rule, call.event)
    return (step.command ? [step] : call.parts().steps.filter(({ command }) => !command?.remote))
      .flatMap(({ targets }) => targets())
      .filter((each) => clauses.some((clause) => fitsTarget(clause, call, each)))
  })

/** What `{files}` stands for: each file once. After the fact, one that has gone counts only for a rule about deleting. */
export const filesOf = (hit: Hit, call: Call): ReadonlyArray<string> => {
  const { disk } = call.place
  const mayBeAbsent = isCallRequest(call.event) || hit.rule.match?.some(({ kind }) => kind?.includes("delete"))
  const paths = targetsOf(hit, call).flatMap(({ path, glob }) =>
    isComputed(path) || path.includes("\0") || ((glob || !mayBeAbsent) && !disk.exists(path)) ? [] : path
  )
  // A project's formatter has no business with another's files. Its guards do see what a call would do elsewhere.
  const { root } = hit.layer
  const isOwn = (path: string) => root === undefined || disk.real(path).startsWith(disk.real(root).replace(/\/?$/, "/"))
  return Object.values(Arr.groupBy(isCallRequest(call.event) ? paths : paths.filter(isOwn), disk.real)).map(([first]) =>
    shownPath(first)
  )
}
