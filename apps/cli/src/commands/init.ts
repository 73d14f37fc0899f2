import { Host, type RegistryService } from "@hookline/core"
import {
  installHooks,
  installManaged,
  installServer,
  installStatusLines,
  requirePolicy,
  siteOf
} from "@hookline/standard"
import * as Effect from "effect/Effect"
import { bundle } from "../bundle.ts"
import { type CliCommand, defineCommand } from "../command.ts"
import { Failure, refuseIf } from "../errors.ts"
import { agentsNamed, choiceFlag, flag, sourcesFlag, textFlag } from "../flags.ts"
import { say } from "../output/print.ts"
import { reported } from "../output/setup.ts"
import { tellRelay } from "../tell-relay.ts"

const about = {
  name: "init",
  summary: "Install hooks in every agent that is found, or in one",
  details: "Other hooks and settings stay as they are. Run it again after upgrading hookline or an agent.",
  examples: [
    "hookline init",
    "hookline init --source cursor --dry-run",
    "hookline init --source claude --project",
    "hookline init --source claude --require-policy"
  ]
}

const flags = {
  sources: sourcesFlag("Install for this agent, found or not"),
  project: flag("project", "Use the project's settings, which can be committed, and not your own"),
  system: flag("system", "Write the agents' managed settings, for all users; without the rights, print them"),
  root: textFlag("root", "DIR", "With --system: write below this folder, to package for device management"),
  platform: choiceFlag("platform", ["linux", "darwin"], "With --root: the system that the package is for"),
  noHooks: flag("no-hooks", "Only set up the home, where the hooks are managed"),
  mcp: flag("mcp", "Also give the agents the record as tools, through `hookline mcp`"),
  statusline: flag("statusline", "Also show model, context and cost in the agents' status bars, below your own line"),
  recordOnly: flag("record-only", "Only record: these hooks never apply a policy"),
  mustEnforce: flag("require-policy", "Exit with 1 unless the team's policy is fetched, and decides a test call"),
  dryRun: flag("dry-run", "Print the changes as a diff, and make none")
}

const chooseAgents = (ids: ReadonlyArray<string>) =>
  Effect.gen(function* () {
    const named = yield* agentsNamed(ids)
    const found = ids.length > 0 ? named : yield* Effect.filter(named, ({ installer }) => installer.detect)
    const missing = named.flatMap((agent) => (found.includes(agent) ? [] : agent.id)).join(", ")
    if (found.length > 0) return { found, missing }
    return yield* new Failure({ message: `No agent was found on this machine. Name one with --source: ${missing}.` })
  })

export const init = ({ plugins }: RegistryService): CliCommand => {
  const declared = plugins.flatMap(({ installer }) => Object.entries(installer?.options ?? {}))
  const options = Object.fromEntries(declared.map(([name, help]) => [name, textFlag(name, "NAME", help)]))
  return defineCommand(
    about,
    { ...flags, options },
    ({
      sources,
      project,
      system,
      root,
      platform,
      noHooks,
      mcp,
      statusline,
      recordOnly,
      mustEnforce,
      dryRun,
      options
    }) =>
      Effect.gen(function* () {
        yield* refuseIf(
          system ? project || noHooks || (platform && !root) : (root ?? platform),
          "--root goes with --system, and --platform with both. --system takes no --project or --no-hooks."
        )
        yield* refuseIf(system && mcp, "--mcp installs for a user or a project, so it takes no --system.")
        yield* refuseIf(
          statusline && (system || project),
          "A status line is your own, so --statusline takes no --project or --system."
        )
        yield* refuseIf(
          mustEnforce && (system || dryRun),
          "--require-policy tries a user's hooks, so it takes no --system or --dry-run. With managed hooks, give it with --no-hooks."
        )
        const site = yield* siteOf(project ? "project" : "user")
        const inHome =
          "In your home folder, a project's settings are your own. Go to a project, or leave --project out."
        yield* refuseIf(project && site.project === (yield* Host).home, inHome)
        const how = { ...site, bundle, recordOnly, options, dryRun }
        const needsAgents = !system && (!noHooks || mcp || statusline || mustEnforce)
        const { found, missing } = needsAgents ? yield* chooseAgents(sources) : { found: [], missing: "" }
        if (system) yield* installManaged(yield* agentsNamed(sources), { root, platform, recordOnly, dryRun })
        else yield* installHooks(noHooks ? [] : found, how)
        if (mcp) yield* installServer(found, how)
        if (statusline) yield* installStatusLines(found, how)
        if (!system && !dryRun) yield* tellRelay()
        if (mustEnforce) yield* requirePolicy(found, site)
        if (missing)
          yield* say(`\nNot found, and left alone: ${missing}. If you have one of them, name it with --source.`)
        if (dryRun) yield* say("This was a dry run: nothing was changed.")
        else if (!system)
          yield* say(
            "\nStart a new session in an agent, then see `hookline list`. `hookline doctor` checks that the hooks run.\n" +
              "`hookline backfill` imports the history that agents already have; `hookline report` does so too."
          )
      }).pipe(reported)
  )
}
