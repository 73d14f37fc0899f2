import { parse } from "unbash"
import { withDeadline } from "../deadline.ts"
import { visit } from "./bash.ts"
import { visitCmd } from "./cmd/visit.ts"
import {
  type Analysis,
  type Folders,
  giveUp,
  isComputed,
  mostLevels,
  type Run,
  type Scope,
  type Word
} from "./command.ts"
import { followEnvFiles, readsEnvFile } from "./env-files.ts"
import { coursesOf, flowAfter, flowOf } from "./flow.ts"
import { follow } from "./launchers.ts"
import { visitPowerShell } from "./powershell/visit.ts"
import { followUnknown } from "./unknown-wrappers.ts"
import { parseAsZsh } from "./zsh.ts"

/** Text beyond these is opaque. Linux refuses to pass a shell more than half as many characters as this allows. */
export const shellLimits = { characters: 262_144, nesting: mostLevels, commands: 2_000, steps: 30_000, millis: 1_000 }

const judgedPastLimit = 200

class LimitReached extends Error {}

const tooDeep = `it is nested more than ${shellLimits.nesting} deep`
const tooMany = `it has more than ${shellLimits.commands} commands`

/** The text without the bodies of quoted here-documents, which are not parsed. */
const withoutDocuments = (source: string): string => {
  const opener = /<<-? *(['"])(\w+)\1/g
  let text = ""
  let from = 0
  for (let found = opener.exec(source); found; found = opener.exec(source)) {
    const last = new RegExp(`\\n\\t*${found[2]}$`, "gm")
    last.lastIndex = opener.lastIndex
    if (!last.test(source)) break
    text += source.slice(from, found.index)
    from = opener.lastIndex = last.lastIndex
  }
  return text + source.slice(from)
}

const visitBash = ({ value, at }: Word, scope: Scope): void => {
  const script = parse(value)
  const asZsh = script.errors?.[0] && parseAsZsh(value, script.errors[0].pos)
  if (asZsh) scope.run.analysis.literal = false
  visit(asZsh ?? script, { scope, offset: asZsh ? undefined : at })
}

/** Rough counts before parsing, since the parser's time grows with nesting times length. */
const excessIn = (source: string): string | undefined => {
  const text = withoutDocuments(source)
  let depth = 0
  let plain = 0
  let substitutions = 0
  for (const [mark] of text.matchAll(/[$<>]\(|\$\{|[({})]/g)) {
    if (mark.length === 2) depth++
    else if (mark === "(" || mark === "{") plain += Math.sign(depth)
    else if (plain > 0) plain--
    else depth = Math.max(0, depth - 1)
    if (depth > shellLimits.nesting) return tooDeep
    if (mark === "$(" && ++substitutions > shellLimits.commands) return tooMany
  }
  return text.split(/[;&|\n]/, shellLimits.steps).length === shellLimits.steps ? tooMany : undefined
}

const makeRun = (places: Folders, isOutermost: (scope: Scope) => boolean): Run => {
  const analysis: Analysis = { commands: [], literal: true }
  let steps = 0
  let launches = 0
  const run: Run = {
    analysis,
    places,
    loaded: [],
    lists: new Map(),
    functions: new Map(),
    flow: flowOf(["start"]),
    traces: false,
    spend: (amount) => {
      steps += amount
      if (steps > shellLimits.steps) throw new LimitReached("it has too many words")
    },
    start: (command, scope) => {
      run.spend(command.args.length)
      const { env, formerEnv, remote, contained } = scope
      const courses = coursesOf(run)
      const recorded = {
        ...command,
        courses,
        ...(env.size > 0 && { env, formerEnv }),
        ...(remote && { remote }),
        ...(contained && { contained, redirects: [] })
      }
      if (analysis.commands.push(recorded) > shellLimits.commands) throw new LimitReached(tooMany)
      if (isComputed(command.program)) giveUp(scope, "the name of a program is computed")
      if (++launches > shellLimits.nesting) throw new LimitReached(tooDeep)
      // Only the text's own shell ends it: a subshell's `exit` is followed by more.
      run.flow = command.program === "exit" && isOutermost(scope) ? flowOf([]) : flowAfter(recorded, courses)
      followEnvFiles(recorded, scope)
      if (!follow(recorded, scope)) followUnknown(recorded, scope)
      launches--
      return recorded
    },
    script: (text, scope, language) => {
      run.spend(text.value.length >> 6)
      const excess = excessIn(text.value)
      if (excess) giveUp(scope, excess)
      else if (language === "powershell") visitPowerShell(text, scope)
      else if (language === "cmd") visitCmd(text, scope)
      else visitBash(text, scope)
    }
  }
  return run
}

/** Reads shell text without running any of it. It never throws: what cannot be read is `opaque`. */
export const analyse = (text: string, places: Folders, powershell = false): Analysis => {
  const run = makeRun(places, (each) => each === scope)
  const folders = [places.cwd]
  const scope: Scope = {
    folders,
    previousFolders: folders,
    variables: new Map(),
    env: new Map(),
    formerEnv: new Map(),
    remote: false,
    run
  }
  const work = () => run.script({ value: text, at: 0 }, scope, powershell ? "powershell" : undefined)
  try {
    if (text.length > shellLimits.characters) giveUp(scope, `it is longer than ${shellLimits.characters} characters`)
    else if (text.length < 2_000) work()
    else withDeadline(shellLimits.millis, work)
  } catch (cause) {
    giveUp(scope, cause instanceof LimitReached ? cause.message : "it is too complex to read")
    // The start may still earn a denial, but judging all of it would make the answer slow.
    run.analysis.commands.splice(judgedPastLimit)
  }
  for (const command of run.analysis.commands) {
    if (command.concealed) command.redirects = command.redirects.filter((access) => !readsEnvFile(access))
  }
  return run.analysis
}

/**
 * Reads text whose shell on Windows is not known, as sh and as PowerShell, which also takes in cmd's file commands.
 * A shell that cannot parse the text is not the one that it was written for.
 */
export const analyseEither = (text: string, places: Folders): Analysis => {
  const asSh = analyse(text, places)
  // Neither of Windows' shells has here-documents.
  if (text.includes("<<") && asSh.commands.some(({ stdin }) => stdin)) return asSh
  const both = [asSh, analyse(text, places, true)]
  const parsed = both.filter(({ opaque }) => !opaque?.startsWith("it cannot be parsed"))
  const readings = parsed.length > 0 ? parsed : both
  const opaque = readings.find((each) => each.opaque)?.opaque
  return {
    commands: readings.flatMap(({ commands }) => commands),
    literal: parsed.length === both.length && both.every(({ literal }) => literal),
    ...(opaque && { opaque })
  }
}
