// What a call's time is filed under.
import type { Tool } from "@hookline/core"
import type { Command } from "@hookline/policy/shell"
import { isPoll } from "@hookline/store"
import { commandsOf, isWorker, isWrapper, subcommandOf, verbOf, wordsOf } from "../paths/commands.ts"

/** The parts into which a session's time is divided. */
export const timeParts = ["model", "commands", "tools", "subagents", "polling", "person", "unclear", "away"] as const
export type TimePart = (typeof timeParts)[number]

/** Commands and other tools go by their names. */
export interface Activity {
  readonly part: TimePart
  readonly name?: string | undefined
  /** A command that only shows, makes or moves files. */
  readonly isQuick?: boolean
}

/** Every agent has its own tools for a question or a plan that the user must answer. */
const asksPerson = /^ask|ask_?user|question|user_?input|exit_?plan/i

const mostNamed = 3

/** A program with its subcommand, or an interpreter with its script. */
const nameOf = (command: Command): string => {
  const job = subcommandOf(command) ?? (command.program.includes(".") ? undefined : verbOf(command))
  const script = /^(node|bun|deno|tsx|python[\d.]*|ruby|perl|(ba|z)?sh|pwsh|powershell)$/.test(command.program)
    ? /([^\\/\s]+\.[a-z\d]{2,3})$/i.exec(wordsOf(command).find((word) => !word.startsWith("-")) ?? "")?.[1]
    : undefined
  const words = [command.program, job ?? script].filter(Boolean).join(" ")
  return words.replace(/^(pnpm|yarn) run (?=.)/, "$1 ").replace(/^npm run test$/, "npm test")
}

const looksOnly = (command: Command): boolean =>
  isPoll({ name: "", kind: "shell", command: [command.program, ...wordsOf(command)].join(" ") })

const sleptMs = (commands: ReadonlyArray<Command>): number =>
  commands
    .filter(({ program }) => /^(start-)?sleep$/.test(program))
    .reduce((sum, command) => sum + 1000 * (wordsOf(command).map(Number.parseFloat).find(Boolean) ?? 0), 0)

const isShellsOwn = ({ program }: Command): boolean =>
  /^(cd|pushd|popd|(set|push|pop)-location|echo|export|set|read|true|if|else|elseif|foreach|try|catch)$/.test(program)

const longestRead = 10_000
const shellLoop = /(?<=^|[;&|({\n]\s{0,20})(while|until|for)\s[\s\S]{0,1000}?[;&\s]done\b/g
const powershellLoop = /(?<=^|[;\n]\s{0,20})(while|for|do)\s*[({][\s\S]{0,1000}\}/gi

/** How a call was made. */
interface Manner {
  readonly ms: number
  /** The session has the same call again. */
  readonly isRepeated: boolean
}

/** One quick look at something is no polling. */
const keepsWaiting = ({ ms, isRepeated }: Manner): boolean => isRepeated || ms >= 10_000

/** One call may run several programs, and nothing says how long each took. They are named together. */
const ofCommand = (tool: Tool, manner: Manner): Activity => {
  const { command = "", shell } = tool
  const all = commandsOf(tool)
  // What a loop does between its sleeps is only looking.
  const outside = command
    .slice(0, longestRead)
    .replace(shell === "powershell" ? powershellLoop : shellLoop, (loop) =>
      /\b(start-)?sleep\b/i.test(loop) ? "true" : loop
    )
  const hasLoop = outside !== command.slice(0, longestRead)
  const commands = (hasLoop ? commandsOf({ name: tool.name, kind: "shell", command: outside, shell }) : all).filter(
    (one) => !isShellsOwn(one)
  )
  const workers = commands.filter(isWorker)
  const slept = sleptMs(commands)
  const waits = hasLoop || (keepsWaiting(manner) && commands.some((one) => !one.upstream && looksOnly(one)))
  if ((slept > 0 && 2 * slept >= manner.ms) || (waits && workers.every(looksOnly))) return { part: "polling" }
  const leading = workers.filter(({ upstream }) => !upstream)
  const rest = commands.filter((one) => !isWrapper(one))
  const named = [leading, workers, rest.slice(0, 1), all.slice(0, 1)].find(({ length }) => length > 0) ?? []
  const names = [...new Set(named.map(nameOf))]
  const name = [...names.slice(0, mostNamed), ...(names.length > mostNamed ? ["…"] : [])].join(" + ")
  return { part: "commands", name: name || tool.name, isQuick: all.length > 0 && workers.length === 0 }
}

/** What a call was that took so long. */
export const activityOf = (tool: Tool, manner: Manner): Activity => {
  if (tool.command !== undefined) return ofCommand(tool, manner)
  if (tool.kind === "subagent") return { part: "subagents" }
  if (tool.kind === "other" && asksPerson.test(tool.name)) return { part: "person" }
  if (/^(other|mcp|shell)$/.test(tool.kind) && keepsWaiting(manner) && isPoll(tool)) return { part: "polling" }
  return { part: tool.kind === "shell" ? "commands" : "tools", name: tool.name }
}
