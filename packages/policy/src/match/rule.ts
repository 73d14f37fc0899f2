import { type Event, isCallRequest } from "@hookline/core"
import { fitsWildcard } from "@hookline/core/support"
import type { Clause, Rule } from "../format/schema.ts"
import { argumentsOf } from "../shell/arguments.ts"
import { isComputed, unknown } from "../shell/command.ts"
import type { Call, Step, Target } from "./call.ts"
import { doubtAbout, matchesCommand, spellsProgram } from "./command-pattern.ts"
import { baseOf, isRelative, matchesPath } from "./path-pattern.ts"
import { foundIn } from "./search.ts"
import { isAboutState, stateHolds } from "./state.ts"
import { runsWithin } from "./within.ts"

/** A call as one rule sees it. */
export interface View {
  readonly call: Call
  /** What the rule's relative paths start from. */
  readonly root: string
  /** What else they start from, for a path. A `foreign` one is a repository that is not the agent's project. */
  readonly otherRoots: (path: string, foreign: boolean) => ReadonlyArray<string>
  /** Undefined where the condition cannot be worked out for this event. */
  readonly holds: (condition: string) => boolean | undefined
}

/** A step that a rule applies to, and the path that made it so. */
export interface Match {
  readonly step: Step
  readonly target?: Target | undefined
  /** What the pattern that fitted it started from. */
  readonly root?: string | undefined
}

/** Matches, or else the reason why the rule may apply although none was found. */
export interface Matching {
  readonly matches: ReadonlyArray<Match>
  readonly doubt?: string | undefined
}

export const isNamed = (patterns: ReadonlyArray<string> | undefined, name: string | undefined): boolean =>
  !patterns ||
  (name !== undefined && patterns.some((pattern) => fitsWildcard(pattern.toLowerCase(), name.toLowerCase())))

export const isAboutPaths = (clause: Clause): boolean =>
  (clause.path ?? clause.recursive ?? clause.exists) !== undefined

/** The keys that are about the whole event, but for `when`, which is dear and so comes last. */
const fitsEvent = (clause: Clause, event: Event): boolean =>
  (!clause.type || clause.type.some((type) => type === event.type)) &&
  isNamed(clause.agent, event.agent) &&
  isNamed(clause.tool, event.tool?.name) &&
  isNamed(clause.server, event.tool?.server)

export const hasKind = ({ kind: wanted }: Clause, { event, kinds }: Call, target?: Target): boolean => {
  const own = target ? [event.tool?.kind, target.kind, kinds.find((kind) => kind === "shell")] : kinds
  return !wanted || wanted.some((kind) => own.includes(kind))
}

/** The clauses of `match` that are about events like this one. */
export const clausesFor = (rule: Rule, event: Event): ReadonlyArray<Clause> => {
  // A request for permission restates a call, for which the command has run already.
  const isRequest = isCallRequest(event) && !(rule.run && event.type === "permission.requested")
  const byDefault = rule.keep_working === undefined ? isRequest : event.type === "turn.ended"
  return (rule.match ?? [{}]).filter((clause) => (clause.type || byDefault) && fitsEvent(clause, event))
}

const runs = ({ command: patterns }: Clause, { command }: Step, { place }: Call): boolean =>
  !patterns || (command !== undefined && patterns.some((pattern) => matchesCommand(pattern, command, place.home)))

export const fitsTarget = (clause: Clause, call: Call, target: Target): boolean =>
  hasKind(clause, call, target) && (clause.recursive === undefined || clause.recursive === (target.recursive ?? false))

/** The root from which one of a clause's patterns fits a path. */
const rootOfMatch = ({ path: patterns }: Clause, { path, whole }: Target, view: View): string | undefined => {
  const { place } = view.call
  const fitsFrom = (root: string) => (pattern: string) => matchesPath(pattern, path, { place, root, whole })
  if (!patterns || patterns.some(fitsFrom(view.root))) return view.root
  const relative = patterns.filter(isRelative)
  return relative.length > 0 ? view.otherRoots(path, true).find((root) => relative.some(fitsFrom(root))) : undefined
}

/** Another repository counts only for a match that was made there, or `except: ./**` would cover every repository. */
const hasPath = ({ path: patterns }: Clause, { path }: Target, view: View, matched: string | undefined): boolean =>
  !patterns ||
  patterns.some((pattern) => {
    const fitsFrom = (root: string) => matchesPath(pattern, path, { place: view.call.place, root })
    return (
      fitsFrom(matched ?? view.root) ||
      (isRelative(pattern) && [view.root, ...view.otherRoots(path, false)].some(fitsFrom))
    )
  })

/** Whether an `except` clause covers a step, or one of its paths. `unsure` is what a condition with no answer counts as. */
export const excepts = (clause: Clause, { step, target, root }: Match, view: View, unsure = false): boolean => {
  const { call } = view
  const holdsFor = (each: Target | undefined) => {
    const state = !isAboutState(clause) || stateHolds(clause, step, each, call, true)
    return typeof state === "boolean" ? state : unsure
  }
  const covers = (each: Target) => fitsTarget(clause, call, each) && hasPath(clause, each, view, root) && holdsFor(each)
  const coversPaths = () =>
    target
      ? covers(target)
      : step.targets().length > 0 && step.targets().every((each) => !call.isLate() && covers(each))
  return (
    fitsEvent(clause, call.event) &&
    runs(clause, step, call) &&
    (isAboutPaths(clause) ? coversPaths() : hasKind(clause, call, target) && holdsFor(target)) &&
    (clause.when === undefined || (view.holds(clause.when) ?? unsure))
  )
}

/** `--help` only looks something up. BSD's rm takes it for a file name, so a command with paths still counts. */
const isLookup = (clause: Clause, { command }: Step): boolean =>
  command !== undefined &&
  clause.command !== undefined &&
  !isAboutPaths(clause) &&
  command.program !== "rm" &&
  argumentsOf(command).options.has("--help") &&
  !clause.command.some((pattern) => pattern.includes("--help"))

const isRewritable = (clause: Clause, { command }: Step, { place }: Call): boolean =>
  !command ||
  !clause.command ||
  (!command.remote && clause.command.some((pattern) => spellsProgram(pattern, command, place.home)))

/** A redirection is the shell's doing, and so none of the named program's paths. */
const targetsFor = (clause: Clause, step: Step, { call, root, otherRoots }: View): ReadonlyArray<Target> => {
  const own = step
    .targets()
    .filter((target) => fitsTarget(clause, call, target) && !(clause.command && target.redirect))
  if (!clause.exists) return own
  return own.flatMap((target) => {
    if (!target.search) return target
    const roots = [root, ...otherRoots(target.path, true)]
    const folders = clause.path?.flatMap((pattern) => roots.map((each) => baseOf(pattern, each, call.place)))
    return [target, ...foundIn(target, folders ?? [undefined], call)]
  })
}

/** What a clause finds in one step, before `except` and the conditions that look beyond the call. */
const candidatesIn = function* (clause: Clause, step: Step, view: View): Generator<Match & Pick<Matching, "doubt">> {
  const { command } = step
  if (!runs(clause, step, view.call)) {
    const doubt =
      command && clause.command && !isAboutPaths(clause) && doubtAbout(clause.command, command, view.call.place.home)
    if (doubt) yield { step, doubt }
    return
  }
  if (!isAboutPaths(clause)) return yield { step }
  for (const target of targetsFor(clause, step, view)) {
    if (view.call.isLate(1 + (target.path.length >> 6))) return
    const inDoubt = isComputed(target.path) && clause.path && (target.recursive || clause.command)
    const anywhere = inDoubt && target.path.startsWith(`/${unknown}`)
    const root = anywhere ? undefined : rootOfMatch(clause, target, view)
    if (root !== undefined) yield { step, target, root }
    if (inDoubt)
      yield { step, target: { ...target, path: `/${unknown}` }, doubt: `the target of ${command?.program} is computed` }
  }
}

const looksInside = (clause: Clause): boolean =>
  clause.command !== undefined || isAboutPaths(clause) || isAboutState(clause)

const isInReach = ({ rewrite }: Rule, clause: Clause, step: Step, { call, root }: View): boolean =>
  !isLookup(clause, step) &&
  (!rewrite?.program || isRewritable(clause, step, call)) &&
  (rewrite?.within === undefined || runsWithin(rewrite.within, step, call.place, root))

const nothing: Step = { targets: () => [] }

/** Where a rule applies, for any action but `allow`: one step is enough, and each is excepted on its own. */
export const matchRule = (rule: Rule, view: View): Matching => {
  const { call } = view
  const matches: Array<Match> = []
  let doubt: string | undefined
  const counts = (match: Match) => !rule.except?.some((clause) => excepts(clause, match, view))
  for (const clause of clausesFor(rule, call.event)) {
    if (!isAboutPaths(clause) && !hasKind(clause, call)) continue
    const isInside = looksInside(clause) || rule.except?.some(looksInside)
    const found: Array<Match> = []
    let unsure: string | undefined
    for (const step of isInside ? call.parts().steps : [nothing]) {
      if (!isInReach(rule, clause, step, view)) continue
      for (const { doubt: why, ...match } of candidatesIn(clause, step, view)) {
        const state = counts(match) && (!isAboutState(clause) || stateHolds(clause, step, match.target, call))
        if (state === true && !why) found.push(match)
        else if (state && !step.guessed) unsure ??= state === true ? why : (why ?? state.doubt)
      }
    }
    if (isInside && call.opaque() && counts({ step: nothing })) unsure = call.opaque()
    if ((found.length === 0 && !unsure) || (clause.when !== undefined && !view.holds(clause.when))) continue
    for (const match of found) matches.push(match)
    doubt ??= unsure
  }
  return { matches, doubt: matches.length > 0 ? undefined : doubt }
}
