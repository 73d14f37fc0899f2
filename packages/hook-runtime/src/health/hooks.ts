import {
  type Installable,
  installStatus,
  managedStatus,
  planInstall,
  plannedCommands,
  readLedger,
  type Site
} from "@hookline/core"
import * as Effect from "effect/Effect"
import { hookProgram } from "../deploy.ts"
import type { Diagnosis, HealthContext } from "./check.ts"
import { probeCommand } from "./probe.ts"

/** The state of one agent's hooks in one place. */
export interface HookHealth {
  /** The files that hold them. */
  readonly files: ReadonlyArray<string>
  readonly diagnoses: ReadonlyArray<Diagnosis>
}

/** Checks that an agent's hooks are all there and switched on, and really runs one from each file. */
export const checkHooks = (agent: Installable, site: Site): Effect.Effect<HookHealth, never, HealthContext> =>
  Effect.gen(function* () {
    const { translator } = agent
    const { files, findings } = yield* installStatus(agent, site)
    const remembered = (yield* readLedger(site.home)).findLast(
      ({ agent: id, scope, project }) =>
        id === translator.agent && scope === site.scope && (scope === "user" || project === site.project)
    )
    const diagnoses: Array<Diagnosis> = [...findings]
    const fix = `Run \`hookline init --source ${translator.agent}${site.scope === "project" ? " --project" : ""}\`.`
    const recordOnly = files.some(({ commands }) => commands.some((command) => command.includes("--record-only")))
    if (recordOnly) {
      const message = `The ${site.scope}'s hooks were installed with --record-only, so they apply no policy.`
      diagnoses.push({ level: "note", message, fix: `To change that: ${fix.replace("Run", "run")}` })
    }
    const install = { ...site, program: yield* hookProgram, options: remembered?.options ?? {}, recordOnly }
    const pending =
      files.length > 0 || remembered ? yield* Effect.orElseSucceed(planInstall(agent, install), () => []) : []
    for (const { path, apply } of pending) {
      const message = `The hooks in ${path} are missing or not those of this hookline.`
      // A project's file is shared, so only whoever installed it has it changed unasked.
      diagnoses.push({
        level: "problem",
        message,
        fix,
        ...((site.scope === "user" || remembered) && { repair: apply })
      })
    }

    const { event: guarded } = translator.example({ kind: "shell", command: "true", cwd: site.project })
    // A cloned repository can put anything in its settings, so only a command that is exactly ours is run.
    const planned = yield* Effect.orElseSucceed(plannedCommands(agent, install), () => [])
    for (const { path, commands } of files) {
      const ours = planned.filter((text) => commands.includes(text))
      const command = ours.find((text) => text.includes(` ${guarded} `)) ?? ours[0]
      const wrong = command && (yield* probeCommand(translator, command, site.project))
      if (wrong)
        diagnoses.push({ level: "problem", message: `Run with a test payload, the hook in ${path} ${wrong}.`, fix })
    }
    return { files: files.map(({ path }) => path), diagnoses }
  })

/** The same for the hooks that an administrator manages, which are not the user's to repair. */
export const checkManagedHooks = (
  agent: Installable,
  { home, project }: Site
): Effect.Effect<HookHealth, never, HealthContext> =>
  Effect.gen(function* () {
    const { files } = yield* managedStatus(agent, home)
    const diagnoses: Array<Diagnosis> = []
    for (const { path, commands } of files) {
      const wrong = commands[0] && (yield* probeCommand(agent.translator, commands[0], project))
      const fix = "Run `hookline init --no-hooks`."
      if (wrong)
        diagnoses.push({ level: "problem", message: `Run with a test payload, the hook in ${path} ${wrong}.`, fix })
    }
    return { files: files.map(({ path }) => path), diagnoses }
  })
