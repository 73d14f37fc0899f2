import { join } from "node:path"
import { createInterface } from "node:readline"
import * as Args from "@effect/cli/Args"
import { Host } from "@hookline/core"
import { ensureHome } from "@hookline/hook-runtime"
import { addAliases, isAliasFor, listAliases, type Proposal, proposeFixes, writeAdvice } from "@hookline/insights"
import { siteOf } from "@hookline/standard"
import * as Effect from "effect/Effect"
import type { CliCommand } from "../../command.ts"
import { Failure, UsageError } from "../../errors.ts"
import { flag } from "../../flags.ts"
import { plural } from "../../output/format.ts"
import { describeAlias } from "../../output/paths.ts"
import { print, printJson, say, write } from "../../output/print.ts"
import { style } from "../../output/style.ts"
import { oneLine, screenWidth, shortPath, truncate } from "../../output/text.ts"
import { defineReader } from "../../reader.ts"
import { catchUpOnFailures } from "../../record.ts"
import { oneNamed } from "./shared.ts"

const render = ({ id, pattern, alias, advice, evidence }: Proposal, asAdvice: boolean): string => {
  const { failures, sessions, agents, recovery, installed } = evidence
  const fix =
    alias && !asAdvice ? `Alias ${describeAlias(alias)}` : `Advice${asAdvice ? "" : ", with --agents-md"}: ${advice}`
  const reasons = [
    `${pattern}: ${plural(failures, "failure")} in ${plural(sessions, "session")} of ${agents.join(", ")}`,
    recovery &&
      `Recovered ${plural(recovery.count, "time")}: ${recovery.failed} failed, then ${recovery.worked} worked`,
    installed && `${installed} is installed`
  ].flatMap((reason) => (reason ? `          ${truncate(oneLine(reason), screenWidth() - 10)}` : []))
  return [`${style.dim(id)}  ${style.bold(oneLine(fix))}`, ...reasons].join("\n")
}

/** Asks about each in turn. The end of input is a no. */
const ask = (proposals: ReadonlyArray<Proposal>, asAdvice: boolean) =>
  Effect.acquireUseRelease(
    Effect.sync(() => createInterface({ input: process.stdin, terminal: false })),
    (lines) => {
      const answers = lines[Symbol.asyncIterator]()
      return Effect.forEach(proposals, (proposal) =>
        write(`${render(proposal, asAdvice)}\nApply it? [y/N] `).pipe(
          Effect.zipRight(Effect.promise(() => answers.next())),
          Effect.map(({ value = "" }) => (/^y(es)?$/i.test(value.trim()) ? [proposal] : []))
        )
      ).pipe(Effect.map((chosen) => chosen.flat()))
    },
    (lines) => Effect.sync(() => lines.close())
  )

const named = (proposals: ReadonlyArray<Proposal>, name: string, asAdvice: boolean) =>
  oneNamed(proposals, name, `No fix is proposed for "${name}". \`hookline pave\` lists those that are.`).pipe(
    Effect.filterOrFail(
      ({ alias }) => asAdvice || alias !== undefined,
      () =>
        new Failure({ message: `There is only advice for "${name}". Add --agents-md, or use \`hookline alias add\`.` })
    )
  )

export const pave: CliCommand = defineReader(
  {
    name: "pave",
    summary: "Propose fixes for what keeps failing, and apply those that you choose",
    details: "In a terminal it asks about each. Elsewhere it only lists them, unless it is given ids or --all.",
    examples: ["hookline pave", "hookline pave python", "hookline pave --all --agents-md --project ."]
  },
  {
    names: Args.text({ name: "id" }).pipe(Args.withDescription("The fixes to apply, by id or program"), Args.repeated),
    all: flag("all", "Apply every fix"),
    asAdvice: flag("agents-md", "Write advice in this project's AGENTS.md, in place of aliases")
  },
  (filter, { names, all, asAdvice, json }) =>
    Effect.gen(function* () {
      if (all && names.length > 0) return yield* new UsageError({ message: "Give ids or --all, not both." })
      const { root, policy } = yield* ensureHome
      const file = join((yield* siteOf("project")).project, "AGENTS.md")
      const aliases = yield* listAliases(root)
      const advised = (yield* (yield* Host).readText(file)) ?? ""
      yield* catchUpOnFailures
      const everything = (yield* proposeFixes(filter, aliases)).filter(({ alias, advice, cause }) =>
        !asAdvice && aliases.some((own) => isAliasFor(own, cause))
          ? false
          : (alias && !asAdvice) || !advised.includes(advice)
      )
      const proposals = everything.slice(0, filter.limit || undefined)
      const usable = proposals.filter(({ alias }) => asAdvice || alias)
      const asks = !json && !all && names.length === 0 && process.stdin.isTTY && process.stdout.isTTY
      const picked = yield* Effect.forEach(names, (name) => named(everything, name, asAdvice))
      const chosen = [...new Set(all ? usable : asks ? yield* ask(usable, asAdvice) : picked)]

      if (chosen.length > 0) {
        yield* asAdvice
          ? writeAdvice(root, file, chosen)
          : addAliases(
              root,
              chosen.flatMap(({ alias }) => alias ?? [])
            )
      }
      const shown = names.length > 0 ? chosen : proposals
      if (json) return yield* printJson(shown.map((proposal) => ({ ...proposal, applied: chosen.includes(proposal) })))
      if (shown.length === 0) {
        return yield* say(
          "No new fix to propose. `hookline paths` shows what fails, and `hookline alias add` saves a fix of your own."
        )
      }
      const unasked = shown.filter((proposal) => !asks || !usable.includes(proposal))
      if (unasked.length > 0) yield* print(unasked.map((proposal) => render(proposal, asAdvice)).join("\n\n"))
      const what = asAdvice ? `${plural(chosen.length, "line")} of advice` : plural(chosen.length, "rule")
      yield* say(
        chosen.length > 0
          ? `\nAdded ${what} to ${shortPath(asAdvice ? file : policy)}. \`hookline paths\` will show what works.`
          : `\nNothing was changed. To apply fixes: hookline pave${asAdvice || usable.length === 0 ? " --agents-md" : ""} ID, or --all.`
      )
    })
)
