// Why a hook cannot run in other agents, or can work in none. The second kind are the mistakes seen in public settings.
import type { CommandHook } from "@hookline/core/adapter"
import { unlessThrown } from "@hookline/core/support"
import { hooks } from "../hooks.ts"
import { worktreeEvents } from "../releases.ts"
import { toolNames } from "../tools.ts"
import { carriedEvents } from "./events.ts"
import { matchesAll, namesIn } from "./matcher.ts"

type Described = Pick<CommandHook, "event" | "matcher" | "condition" | "command" | "env">
type Flaw = CommandHook["flaw"]

const broken = (reason: string): Flaw => ({ kind: "broken", reason })

/** Why a hook does not run at all in other agents. */
export const obstacleTo = ({ event, condition }: Described, type: unknown): Flaw => {
  const carried = carriedEvents.get(event)
  if (!Object.hasOwn(hooks, event) && !Object.hasOwn(worktreeEvents, event))
    return broken(`Claude Code has no event "${event}".`)
  if (!carried) return { kind: "unsupported", reason: `No other agent has an event like ${event}.` }
  if (type !== "command") return { kind: "unsupported", reason: `Its type is ${type}, and only commands are run.` }
  return condition && carried.subject !== "tool_name"
    ? broken(`"if" is about a tool, and ${event} has none.`)
    : undefined
}

const matcherFlaw = ({ event, matcher }: Described): Flaw => {
  const subject = carriedEvents.get(event)?.subject
  if (!subject || matchesAll(matcher)) return undefined
  if (/^(Bash|Read|Edit|Write|WebFetch)\([^|]*\)$/.test(matcher))
    return broken(`The matcher "${matcher}" is a permission rule, but is compared with a name. Put it in "if".`)
  const names = namesIn(matcher)
  if (!names)
    return unlessThrown(() => new RegExp(matcher)) ? undefined : broken(`"${matcher}" is no regular expression.`)
  const isDead = (name: string) =>
    name === "MultiEdit" ||
    /^mcp__((?!__).)*$/.test(name) ||
    toolNames.some((tool) => tool !== name && tool.toLowerCase() === name.toLowerCase())
  return subject === "tool_name" && names.every(isDead)
    ? broken(`No tool is called "${matcher}". A matcher needs a tool's whole name, in the right case.`)
    : undefined
}

const imagined =
  /\$\{?((?:CLAUDE_)?TOOL_(?:INPUT|ARGS|NAME|OUTPUT|RESULT)\w*|CLAUDE_(?:FILE\w*|SESSION_ID|COMMAND|PROMPT))\b/g

const variableFlaw = ({ command, env }: Described): Flaw => {
  const names = Array.from(command.matchAll(imagined), ([, name = ""]) => name)
  const unset = names.find((name) => !Object.hasOwn(env, name) && !command.includes(`${name}=`))
  return unset ? broken(`It reads $${unset}, which Claude Code does not set. The event is JSON on stdin.`) : undefined
}

const lossIn = ({ event, command }: Described): Flaw => {
  const reason =
    (/CLAUDE_ENV_FILE/.test(command) && "What it writes to CLAUDE_ENV_FILE reaches no other agent.") ||
    (/transcript_path/.test(command) && "It gets an empty transcript.") ||
    (event === "SubagentStop" && "It cannot keep a subagent working.") ||
    (event === "PreCompact" && "It cannot stop the compaction.")
  return reason ? { kind: "partial", reason } : undefined
}

/** What is wrong with a hook that nothing keeps from running. */
export const flawIn = (hook: Described): Flaw => matcherFlaw(hook) ?? variableFlaw(hook) ?? lossIn(hook)
