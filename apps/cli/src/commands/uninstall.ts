import { siteOf, uninstallHooks, uninstallManaged } from "@hookline/standard"
import * as Effect from "effect/Effect"
import { bundle, version } from "../bundle.ts"
import { type CliCommand, defineCommand } from "../command.ts"
import { refuseIf } from "../errors.ts"
import { agentsNamed, flag, sourcesFlag, textFlag } from "../flags.ts"
import { print, say } from "../output/print.ts"
import { reported } from "../output/setup.ts"
import { shortPath } from "../output/text.ts"

export const uninstall: CliCommand = defineCommand(
  {
    name: "uninstall",
    summary: "Remove the hooks, the status line and the MCP server that `init` installed",
    details: "Each settings file gets its old bytes back, with any edits made since. The record stays, unless --purge.",
    examples: ["hookline uninstall", "hookline uninstall --source cursor --dry-run", "hookline uninstall --purge"]
  },
  {
    sources: sourcesFlag("Only this agent's hooks"),
    project: flag("project", "Only the hooks in this project's settings"),
    system: flag("system", "Only the hooks in the agents' managed settings"),
    root: textFlag("root", "DIR", "With --system: the folder that `init` was given"),
    purge: flag("purge", "Also delete the hookline home: the record, the settings and the policy"),
    force: flag("force", "With --purge: even if a relay or collector has not had every event"),
    dryRun: flag("dry-run", "Print the changes as a diff, and make none")
  },
  ({ sources, project, system, root, purge, force, dryRun }) =>
    Effect.gen(function* () {
      yield* refuseIf(
        purge && (project || system || sources.length > 0),
        "--purge removes everything, so it takes no --source, --project or --system."
      )
      yield* refuseIf(system ? project : root, "--root goes with --system, and --project does not.")
      const agents = yield* agentsNamed(sources)
      if (system) return yield* uninstallManaged(agents, { root, dryRun })
      const site = yield* siteOf(project ? "project" : "user")
      const strangers = yield* uninstallHooks(agents, {
        ...site,
        dryRun,
        program: { bundle, version },
        purge: purge ? { bundle, force } : undefined
      })
      const left = strangers.length > 0 ? `, but for what is not hookline's: ${strangers.join(", ")}` : ""
      if (dryRun)
        yield* say(`This was a dry run: nothing was changed.${purge ? ` --purge would delete ${site.home}.` : ""}`)
      else if (purge) yield* print(`Deleted ${shortPath(site.home)}${left}.`)
    }).pipe(reported)
)
