import { dirname } from "node:path"
import { FileSystem } from "@effect/platform/FileSystem"
import type { FileError, HookCapability, TranslatorService } from "@hookline/core"
import { questionTools } from "@hookline/core/derive"
import { shellQuote } from "@hookline/core/install"
import { fileError } from "@hookline/core/support"
import { homeFiles, pathIn } from "@hookline/home"
import { mayGuard, type OutsidePlugin } from "@hookline/plugin-host"
import * as Effect from "effect/Effect"
import { assetPath } from "./assets.ts"
import { deliveryVariables, desktopVariables } from "./background.ts"
import { occasionsOf } from "./run/occasions.ts"

/** The variables in which CI systems name a run. */
export const ciVariables: ReadonlyArray<string> = [
  "GITHUB_RUN_ID",
  "CI_PIPELINE_ID",
  "BUILDKITE_BUILD_ID",
  "CIRCLE_WORKFLOW_ID"
]

/** Parts the fields of an answer to the launcher. */
export const separator = "\x1e"

/** With this many records waiting, a hook starts a drain even in the middle of a turn. */
export const backlogLimit = 200

/** Named by the build, so that a daemon from before an upgrade is never asked. */
export const socketName = (build: string): string => pathIn(".", homeFiles.daemonSocket, build)

/** The variables that belong in every envelope. All agents' do, since one agent may run another's hook. */
export const envelopeVariables = (translators: ReadonlyArray<TranslatorService>): ReadonlyArray<string> =>
  [...new Set([...translators.flatMap(({ variables }) => variables), ...ciVariables])].filter((name) =>
    /^[A-Z_]\w*$/i.test(name)
  )

/** Whether a hook can stop a call. */
export const guardsCalls = ({ records, enforces }: HookCapability): boolean =>
  enforces.includes("deny") && !records.includes("prompt.submitted")

/** Whether a drain should follow this hook. */
export const endsTurn = ({ records }: HookCapability): boolean =>
  records.includes("turn.ended") || records.includes("session.ended")

/** Whether a hook may say that its agent waits for a person. */
export const mayAsk = ({ records }: HookCapability): boolean => records.includes("permission.requested")

/** Whether a hook may be the first that a new process of its agent fires. */
const mayOpen = ({ records }: HookCapability): boolean =>
  records.includes("session.started") || records.includes("prompt.submitted")

export interface LauncherOptions {
  readonly home: string
  readonly node: string
  readonly build: string
  readonly translators: ReadonlyArray<TranslatorService>
  readonly plugins: ReadonlyArray<OutsidePlugin>
}

/** An editor may pass a bare `PATH`, so these come first. */
const systemPath = "/usr/bin:/bin"

const placeholders = ({ home, node, build, translators, plugins }: LauncherOptions): Record<string, string> => {
  const hooksWhere = (test: (hook: HookCapability, translator: TranslatorService) => boolean) =>
    translators
      .flatMap((translator) =>
        Object.entries(translator.hooks).flatMap(([event, hook]) =>
          test(hook, translator) ? `${translator.agent}:${event}` : []
        )
      )
      .map(shellQuote)
      .join("|") || "''"
  const variables = envelopeVariables(translators)
  return {
    HOME: shellQuote(home),
    NODE: shellQuote(node),
    SOCKET: shellQuote(socketName(build)),
    SEPARATOR: `'${separator}'`,
    PATH: shellQuote(`${systemPath}:${dirname(node)}`),
    VARIABLES: variables.map((name) => `"\\$${name}=$${name}"`).join(" "),
    DELIVERY: deliveryVariables.map((name) => `$${name}`).join(""),
    PROJECTS: variables
      .filter((name) => translators.some(({ projectVariable }) => projectVariable === name))
      .map((name) => `"$${name}"`)
      .join(" "),
    DECIDING: hooksWhere(({ enforces }) => enforces.length > 0),
    OCCASIONS: hooksWhere((hook, translator) => hook.enforces.length === 0 && occasionsOf(translator, hook).length > 0),
    CALLS: hooksWhere((hook, { startsElsewhere = false }) => startsElsewhere || guardsCalls(hook)),
    AGENTS: translators.map(({ agent }) => `${shellQuote(agent)}:*`).join("|") || "''",
    GUARDED: mayGuard(plugins) ? "1" : "",
    PLUGINS: plugins.flatMap(({ files }) => files.map(shellQuote)).join(" "),
    ENDING: hooksWhere(endsTurn),
    OPENING: hooksWhere((hook) => mayOpen(hook) || mayAsk(hook) || endsTurn(hook)),
    ASKING: hooksWhere(mayAsk),
    QUESTIONS: shellQuote(`"(${questionTools})"`),
    DESKTOP: desktopVariables.map((name) => `\${${name}:+"${name}=$${name}"}`).join(" "),
    BACKLOG: String(backlogLimit)
  }
}

/** The launcher's text for one home. */
export const renderLauncher = (options: LauncherOptions): Effect.Effect<string, FileError, FileSystem> =>
  Effect.gen(function* () {
    const path = assetPath("launcher.sh")
    const template = yield* Effect.mapError((yield* FileSystem).readFileString(path), fileError(path, "read"))
    const values = placeholders(options)
    return template.replace(/@([A-Z]+)@/g, (placeholder, name) => values[name] ?? placeholder)
  })

/** The Node that a launcher's text names. */
export const nodeIn = (launcher: string): string | undefined =>
  /^node=(.*)$/m
    .exec(launcher)?.[1]
    ?.replace(/^'(.*)'$/, "$1")
    .replaceAll("'\\''", "'")
