import { Host } from "@hookline/core"
import { type CommandHook, type CommandHooks, type Fields, listOf, recordsOf, stringOf } from "@hookline/core/adapter"
import { ownerMark } from "@hookline/core/install"
import { hashOf } from "@hookline/core/support"
import * as Effect from "effect/Effect"
import { isNumber, isString } from "effect/Predicate"
import { carriedEvents } from "./events.ts"
import { flawIn, obstacleTo } from "./flaws.ts"
import { type HookSource, hookSources } from "./sources.ts"

/** Some people write milliseconds, and no agent should be told to wait for days. */
const longestSeconds = 3600

const secondsOf = (event: string, timeout: unknown): number =>
  isNumber(timeout) && timeout > 0 ? Math.min(timeout, longestSeconds) : event === "UserPromptSubmit" ? 30 : 600

const isOurs = ({ command, args }: Fields): boolean => {
  const text = [command, ...listOf(args)].filter(isString).join(" ")
  return text.includes(ownerMark) || /\bhookline(\.cjs|@\S+)?["']? hook /.test(text)
}

const describe = (source: HookSource, project: string, event: string, group: Fields, handler: Fields): CommandHook => {
  const { file, isFromProject, env, ownEnv, voided } = source
  const places: Fields = { ...env, CLAUDE_PROJECT_DIR: project }
  // Without a shell, Claude Code fills these in itself.
  const filled = (word: string) =>
    word.replace(
      /\$\{(CLAUDE_(?:PLUGIN_ROOT|PLUGIN_DATA|PROJECT_DIR))\}/g,
      (text, name) => stringOf(places[name]) ?? text
    )
  const written = stringOf(handler.command ?? handler.url ?? handler.prompt) ?? ""
  const args = Array.isArray(handler.args) ? handler.args.filter(isString) : undefined
  const own = {
    ...{ event, env, matcher: stringOf(group.matcher), condition: stringOf(handler.if) },
    command: args ? filled(written) : written
  }
  const type = handler.shell === "powershell" ? "PowerShell" : (stringOf(handler.type) ?? "missing")
  const obstacle = voided ? ({ kind: "broken", reason: voided } as const) : obstacleTo(own, type)
  return {
    ...own,
    ...{ file, isFromProject, ownEnv, args: args?.map(filled), dataFolder: env.CLAUDE_PLUGIN_DATA },
    name: `claude:${event}:${hashOf(written, args).slice(0, 4)}`,
    types: obstacle ? [] : (carriedEvents.get(event)?.types ?? []),
    timeoutMs: secondsOf(event, handler.timeout) * 1000,
    background: handler.async === true || handler.asyncRewake === true,
    failsClosed: handler.onFailure === "block" && event !== "Stop",
    flaw: obstacle ?? flawIn(own)
  }
}

/** The hooks in one file's `hooks`, whatever that holds. */
export const hooksIn = (source: HookSource, project: string): ReadonlyArray<CommandHook> =>
  Object.entries(source.hooks).flatMap(([event, groups]) =>
    recordsOf(groups).flatMap((group) =>
      recordsOf(group.hooks).flatMap((handler) =>
        isOurs(handler) ? [] : describe(source, project, event, group, handler)
      )
    )
  )

/** The user's hooks, the project's, and those of their plugins. */
export const list: CommandHooks["list"] = (project) =>
  Effect.map(
    Effect.flatMap(Host, (host) => hookSources(host, project)),
    (sources) => sources.flatMap((source) => hooksIn(source, project))
  )
