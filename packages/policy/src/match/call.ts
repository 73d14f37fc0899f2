// An event, taken apart into the things that rules are about.
import { posix } from "node:path"
import type { Event } from "@hookline/core"
import { type CallShape, hasFacts, shapeOf, withShape } from "@hookline/core/adapter"
import { makeClock, tooSlow } from "../deadline.ts"
import { once } from "../memo.ts"
import { analyse, analyseEither } from "../shell/analyse.ts"
import type { Command } from "../shell/command.ts"
import type { CheckoutFinder } from "./checkout.ts"
import { foldersOf } from "./folders.ts"
import { localName, spelledLike } from "./names.ts"
import { below, type Place } from "./place.ts"
import { type Target, targetFinder } from "./targets.ts"

export type { Target }

/** One command of shell text, or the whole call of any other tool. */
export interface Step {
  readonly command?: Command | undefined
  readonly targets: () => ReadonlyArray<Target>
  /** Its text may be no shell text at all, so it raises no doubt. */
  readonly guessed?: boolean | undefined
}

interface Parts {
  readonly steps: ReadonlyArray<Step>
  readonly opaque?: string | undefined
  readonly literal: boolean
}

/** Everything is worked out on first use, so a policy pays only for what its rules ask about. */
export interface Call {
  readonly event: Event
  readonly place: Place
  readonly parts: () => Parts
  /** The tool's kind, and those that the shape of its input adds. */
  readonly kinds: ReadonlyArray<string>
  /** Where a tool that runs no command works. */
  readonly toolFolders: () => ReadonlyArray<string>
  readonly checkoutOf: CheckoutFinder
  /** Whether the time for judging is up. It is told how much work is about to be done. */
  readonly isLate: (work?: number) => boolean
  /** The event holds only a part of what the agent sent. */
  readonly isCut: boolean
  /** Why some of the call was not judged. */
  readonly opaque: () => string | undefined
  /** The call without what its shape adds. Nothing is approved or rewritten on a guess. */
  readonly stated: () => Call
}

const textsOf = ({ tool }: Event, shape: CallShape | undefined) =>
  !tool?.command?.trim()
    ? (shape?.commands ?? []).map((found) => ({
        ...found,
        powershell: tool?.shell === "powershell" || shape?.powershell
      }))
    : [{ text: tool.command, sure: true, powershell: tool.shell === "powershell" }]

const build = (
  given: Event,
  place: Place,
  checkoutOf: CheckoutFinder,
  shape: CallShape | undefined,
  cut: string | undefined
): Call => {
  const clock = makeClock()
  const find = targetFinder(place, checkoutOf, clock.isLate)
  const ownTargets = once(() => find.ofTool(given.tool, shape))
  const parts = once((): Parts => {
    const reading = given.tool?.shell === "unknown" ? analyseEither : analyse
    const read = textsOf(given, shape).flatMap(({ text, sure, powershell }) =>
      clock.isLate(text.length) ? [] : { sure, ...reading(text, place, powershell) }
    )
    const steps = read.flatMap(({ commands, sure }) =>
      commands.map((command): Step => ({ command, guessed: !sure, targets: once(() => find.ofCommand(command)) }))
    )
    const hasPaths = given.tool?.paths || shape?.paths[0] || shape?.filters[0]
    return {
      steps: hasPaths || steps.length === 0 ? [...steps, { targets: ownTargets }] : steps,
      opaque: cut ?? read.find(({ sure, opaque }) => sure && opaque)?.opaque,
      literal: read.every(({ literal }) => literal)
    }
  })
  const call: Call = {
    event: shape ? withShape(given) : given,
    place,
    parts,
    kinds: [
      ...(given.tool ? [given.tool.kind] : []),
      ...(shape?.commands.some(({ sure }) => sure) ? ["shell"] : []),
      ...(shape?.paths.map(({ use }) => use) ?? [])
    ],
    toolFolders: () => (ownTargets()[0] ? ownTargets().map(({ path }) => posix.dirname(path)) : [place.cwd]),
    checkoutOf,
    isLate: clock.isLate,
    isCut: cut !== undefined,
    opaque: () => parts().opaque ?? (clock.ranOut() ? tooSlow : find.gap()),
    stated: once(() => (shape ? build(given, place, checkoutOf, undefined, cut) : call))
  }
  return call
}

/** `cut` says why the event holds only a part of the call. */
export const callOf = (event: Event, place: Place, checkoutOf: CheckoutFinder, cut?: string): Call => {
  const shape = shapeOf(event)
  return build(event, place, checkoutOf, hasFacts(shape) || shape.filters.length > 0 ? shape : undefined, cut)
}

const localFolders = ({ command }: Step, { system, project, cwd, home }: Place): ReadonlyArray<string> =>
  (command && !command.remote ? foldersOf(command) : []).map((folder) =>
    spelledLike(localName(folder, system), [project, cwd, home], system)
  )

const localTargets = (step: Step): ReadonlyArray<Target> => (step.command?.remote ? [] : step.targets())

/** Every folder that a call runs in or touches. A path that is deleted may be a folder itself. */
export const foldersTouched = ({ parts, place }: Call): ReadonlySet<string> =>
  new Set(
    parts().steps.flatMap((step) => [
      ...localFolders(step, place),
      ...localTargets(step).map(({ path, whole }) => (whole ? path : posix.dirname(path)))
    ])
  )

/** The part of a call that runs in a folder, or touches what is in it. */
export const callWithin = (call: Call, root: string): Call => {
  const isInside = (path: string) => below(root, path) !== undefined
  const parts = once(() => ({
    ...call.parts(),
    steps: call.parts().steps.flatMap((step) => {
      if (localFolders(step, call.place).some(isInside)) return step
      const targets = localTargets(step).filter(({ path }) => isInside(path))
      return targets.length > 0 ? { ...step, targets: () => targets } : []
    })
  }))
  return { ...call, parts }
}
