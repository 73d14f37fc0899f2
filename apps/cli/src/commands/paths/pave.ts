import * as Args from "@effect/cli/Args"
import { ensureHome } from "@hookline/hook-runtime"
import { addAliases, type Correction, findCorrections, type Proposal, writeAdvice } from "@hookline/insights"
import { adviceFile, adviceProject, allRowsOf, onePath, onOwnRecord, openFixes, queries } from "@hookline/record"
import { type Filter, Store } from "@hookline/store"
import * as Arr from "effect/Array"
import * as Effect from "effect/Effect"
import type { CliCommand } from "../../command.ts"
import { canAsk, confirmEach } from "../../confirm.ts"
import { Failure, refuseIf } from "../../errors.ts"
import { argument, flag } from "../../flags.ts"
import { plural } from "../../output/format.ts"
import { describeAlias } from "../../output/paths.ts"
import { print, printJson, say } from "../../output/print.ts"
import { style } from "../../output/style.ts"
import { oneLine, screenWidth, shortPath, truncate } from "../../output/text.ts"
import { defineFiltered } from "../../reader.ts"

const render = ({ id, pattern, alias, project, advice, evidence }: Proposal, asAdvice: boolean): string => {
  const { failures, sessions, agents, recovery, installed } = evidence
  const how = asAdvice ? "" : `, with --agents-md${project ? ` in ${shortPath(project)}` : ""}`
  const fix = alias && !asAdvice ? `Alias ${describeAlias(alias)}` : `Advice${how}: ${advice}`
  const reasons = [
    `${pattern}: ${plural(failures, "failure")} in ${plural(sessions, "session")} of ${agents.join(", ")}`,
    recovery &&
      `Recovered ${plural(recovery.count, "time")}: ${recovery.failed} failed, then ${recovery.worked} worked`,
    installed && `${installed} is installed`
  ].flatMap((reason) => (reason ? `          ${truncate(oneLine(reason), screenWidth() - 10)}` : []))
  return [`${style.dim(oneLine(id))}  ${style.bold(oneLine(fix))}`, ...reasons].join("\n")
}

const renderCorrection = ({ advice, reason }: Correction): string => oneLine(`${advice} (${reason})`)

/** A path has a proposal for each project with a way of its own, and its name stands for them all. */
const namedIn = (filter: Filter, name: string, asAdvice: boolean) =>
  Effect.gen(function* () {
    const proposals = yield* openFixes(filter, asAdvice, !asAdvice)
    const path = yield* onePath(
      Arr.dedupeWith(proposals, (a, b) => a.id === b.id),
      name,
      `No fix is proposed for "${name}". \`hookline pave\` lists those that are.`
    )
    const usable = proposals.filter(({ id, alias }) => id === path.id && (asAdvice || alias))
    const message = `There is only advice for "${name}". Add --agents-md, or use \`hookline alias add\`.`
    return usable.length > 0 ? usable : yield* new Failure({ message })
  })

/** To name a fix is to ask for it, also where another project taught it. */
const named = (own: Filter, asked: Filter, name: string, asAdvice: boolean) =>
  Effect.catchIf(
    namedIn(own, name, asAdvice),
    (error) => error._tag === "QueryError" && error.reason === "missing",
    () => namedIn(asked, name, asAdvice)
  )

/** A fix is written to this machine's files, and judged by what they and this machine's record hold. */
const listOnly = (filter: Filter, json: boolean, wouldApply: boolean) =>
  Effect.gen(function* () {
    yield* refuseIf(
      wouldApply,
      "With --relay, pave only lists fixes, since it cannot write the relay's files. Leave out the ids, --all, --all-projects and --agents-md, or run it on the relay's machine."
    )
    const proposals = yield* allRowsOf(queries.fixes, filter, {})
    if (json) return yield* printJson(proposals)
    if (proposals.length === 0) return yield* say("No new fix to propose. `hookline paths` shows what fails.")
    yield* print(proposals.map((proposal) => render(proposal, false)).join("\n\n"))
    yield* say("\nNothing was changed. To apply fixes, run pave on the relay's machine.")
  })

export const pave: CliCommand = defineFiltered(
  {
    name: "pave",
    summary: "Propose fixes for what keeps failing, and apply those that you choose",
    details:
      "In a terminal it asks about each. Elsewhere it only lists them, unless it is given ids or --all. AGENTS.md gets only this project's lessons, unless you ask for more.",
    examples: [
      "hookline pave",
      "hookline pave python",
      "hookline pave --all --agents-md",
      "hookline pave --agents-md --all-projects"
    ]
  },
  {},
  {
    names: Args.repeated(argument("id", "The fixes to apply, by id or program")),
    all: flag("all", "Apply every fix that is proposed"),
    allProjects: flag("all-projects", "With --agents-md, take the lessons of other projects too"),
    asAdvice: flag("agents-md", "Write advice in this project's AGENTS.md, in place of aliases")
  },
  ({ filter: asked, names, all, allProjects, asAdvice, json }) =>
    Effect.gen(function* () {
      yield* refuseIf(all && names.length > 0, "Give ids or --all, not both.")
      yield* refuseIf(allProjects && asked.project !== undefined, "Give --project or --all-projects, not both.")
      const { root, policy } = yield* ensureHome
      // An alias names its own project where it needs one. A line of advice is read as this project's.
      const isHere = asAdvice && !allProjects && (asked.project ?? asked.repo ?? asked.session) === undefined
      const [file, project] = [yield* adviceFile, yield* adviceProject]
      const filter = isHere ? { ...asked, ...(yield* (yield* Store).inProject(project)), withoutNested: true } : asked
      const picked = yield* Effect.forEach(names, (name) => named(filter, asked, name, asAdvice))
      const proposals = names.length > 0 ? [] : (yield* openFixes(filter, asAdvice)).slice(0, filter.limit || undefined)
      const usable = proposals.filter(({ alias }) => asAdvice || alias)
      const asks = !json && !all && names.length === 0 && canAsk() && process.stdout.isTTY
      const ask = confirmEach(usable, (proposal) => `${render(proposal, asAdvice)}\nApply it?`)
      const chosen = Arr.dedupeWith(
        all ? usable : asks ? yield* ask : picked.flat(),
        (a, b) => a.id === b.id && a.project === b.project
      )
      const wrong = yield* findCorrections(root, file, project)
      const corrects = asAdvice && (all || asks || names.length > 0)

      const aliases = chosen.flatMap(({ alias }) => alias ?? [])
      if (corrects && chosen.length + wrong.length > 0) yield* writeAdvice(root, file, chosen, wrong)
      if (!asAdvice && chosen.length > 0) yield* addAliases(root, aliases, "pave")
      if (wrong.length > 0) {
        const lines = plural(wrong.length, "wrong line")
        const news = corrects
          ? `Took ${lines} out of ${shortPath(file)}:`
          : `${shortPath(file)} has ${lines}, which \`hookline pave --agents-md --all\` takes out:`
        yield* say([news, ...wrong.map((each) => `  ${renderCorrection(each)}`), ""].join("\n"))
      }
      const shown = names.length > 0 ? chosen : proposals
      if (json) return yield* printJson(shown.map((proposal) => ({ ...proposal, applied: chosen.includes(proposal) })))
      if (shown.length === 0) {
        const where = isHere ? " from this project's calls; --all-projects looks at the others" : ""
        return yield* say(
          `No new fix to propose${where}. \`hookline paths\` shows what fails, and \`hookline alias add\` saves a fix of your own.`
        )
      }
      const unasked = shown.filter((proposal) => !asks || !usable.includes(proposal))
      if (unasked.length > 0) yield* print(unasked.map((proposal) => render(proposal, asAdvice)).join("\n\n"))
      const what = asAdvice ? `${plural(chosen.length, "line")} of advice` : plural(chosen.length, "rule")
      const nothing = corrects && wrong.length > 0 ? "Nothing was added" : "Nothing was changed"
      yield* say(
        chosen.length > 0
          ? `\nAdded ${what} to ${shortPath(asAdvice ? file : policy)}. \`hookline paths\` will show what works.`
          : `\n${nothing}. To apply fixes: hookline pave${asAdvice || usable.length === 0 ? " --agents-md" : ""} ID, or --all.`
      )
    }).pipe((here) => onOwnRecord(here, listOnly(asked, json, names.length > 0 || all || asAdvice || allProjects)))
)
