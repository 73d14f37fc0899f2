// What becomes of each hook that `hooks_from` finds, for `policy check` and `doctor`.
import { spawnSync } from "node:child_process"
import { existsSync } from "node:fs"
import { resolve } from "node:path"
import { type Finding, Registry } from "@hookline/core"
import type { CommandHook } from "@hookline/core/adapter"
import { suggest } from "@hookline/core/support"
import * as Effect from "effect/Effect"
import { type CommandSurvey, isLending } from "./commands.ts"

/** One of an agent's hooks, and whether it runs in the others. */
export interface ListedHook extends Pick<CommandHook, "name" | "file" | "event" | "matcher" | "command"> {
  readonly agent: string
  readonly state: "runs" | "untrusted" | "unsupported" | "broken"
  readonly reason: string | undefined
}

/** With `-n` the shell only reads. */
const syntaxFault = ({ command, args }: CommandHook): string | undefined => {
  const { status, stderr } = args
    ? { status: 0, stderr: "" }
    : spawnSync("/bin/sh", ["-n"], { input: command, encoding: "utf8", timeout: 2000 })
  return status ? `The shell cannot read it: ${stderr.split("\n")[0]?.replace(/^\S+: (line )?\d+: /, "")}.` : undefined
}

/** Only a script that the command starts with, and whose place is beyond doubt. */
const missingScript = ({ command, env }: CommandHook, root: string): string | undefined => {
  const [, word] = /^(?:(?:bash|sh|node|python3?) +)?([\w${}"./-]*\/[\w${}"./-]+)(?:\s|$)/.exec(command.trim()) ?? []
  const fill = (text: string, name: string) => env[name] ?? (name.endsWith("_PROJECT_DIR") ? root : text)
  const path = word?.replaceAll('"', "").replace(/\$\{?(\w+)\}?/g, fill)
  return path && !path.includes("$") && !existsSync(resolve(root, path)) ? `${path} does not exist.` : undefined
}

/** A hook's words, on one line. */
export const hookText = ({ command, args = [] }: CommandHook): string => [command, ...args].join(" ")

/** Every hook that the policies' `hooks_from` finds. Nothing is run. */
export const listHooks = (survey: CommandSurvey): ReadonlyArray<ListedHook> =>
  survey.lent.flatMap(({ agent, hooks, trust }) =>
    hooks.map((hook): ListedHook => {
      const { name, file, event, matcher, flaw, isFromProject } = hook
      const about = { agent, name, file, event, matcher, command: hookText(hook) }
      if (flaw && flaw.kind !== "partial") return { ...about, state: flaw.kind, reason: flaw.reason }
      const fault = syntaxFault(hook) ?? missingScript(hook, survey.root)
      if (fault) return { ...about, state: "broken", reason: fault }
      const isTrusted = isLending(survey, agent) && (!isFromProject || trust === "trusted")
      return { ...about, state: isTrusted ? "runs" : "untrusted", reason: flaw?.reason }
    })
  )

/** Names under `hooks_from` that give no hooks, and a project's hooks that wait for trust. */
export const checkLenders = ({
  layers,
  lent,
  root
}: CommandSurvey): Effect.Effect<ReadonlyArray<Finding>, never, Registry> =>
  Effect.map(Registry, ({ plugins }) => {
    const lenders = plugins.flatMap(({ id, installer }) => (installer?.commandHooks ? id : []))
    const unknown = layers.flatMap(({ path, hooksFrom }) =>
      hooksFrom.flatMap((name): ReadonlyArray<Finding> => {
        const message = `${path}: "hooks_from" names "${name}", which is no agent whose hooks can run in others.`
        return lenders.includes(name) ? [] : [{ level: "problem", message, fix: suggest(name, lenders) }]
      })
    )
    const waiting = lent.flatMap(({ agent, trust }): ReadonlyArray<Finding> => {
      const state = trust === "changed" ? "have changed since they were trusted" : "are not trusted"
      const message = `The hooks that ${root} has for ${agent} ${state}, so they run in no other agent.`
      return trust === "trusted" ? [] : [{ level: "note", message, fix: 'Read them, then run "hookline trust" there.' }]
    })
    return [...unknown, ...waiting]
  })
