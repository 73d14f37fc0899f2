import { type HookCommand, hookTimeoutSeconds, type Place } from "../installer.ts"

/** An argument, never a comment: Cursor appends the payload to the command text, and a `#` would make it run. */
export const ownerMark = "--managed-by=hookline"

/** The launcher's place in the hookline home. */
export const launcherName = "launcher.sh"

/** What the installed commands start. */
export type HookProgram =
  | { readonly launcher: string }
  /** Windows has no launcher. */
  | { readonly node: string; readonly script: string }

const shell = "/bin/sh"

/** A word as every POSIX shell reads it. */
export const shellQuote = (word: string): string =>
  /^[\w./=:-]+$/.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`

/** A word as PowerShell reads it, which takes curly quotes for straight ones. */
export const powershellQuote = (word: string): string => `'${word.replace(/['\u2018-\u201b]/g, "$&$&")}'`

/**
 * The trap comes first, so the agent gets its neutral reply and exit 0 even if the launcher is missing or damaged.
 * Sourcing the launcher saves starting a second shell.
 */
const posixCommand = (launcher: string, scope: HookAddress["scope"], neutral: string, args: ReadonlyArray<string>) => {
  const reply = neutral === "" ? "" : `echo ${shellQuote(neutral).replace(/^'\{\}'$/, "{}")}; `
  const trap = `trap "${reply.replace(/["$`\\]/g, "\\$&")}exit 0" EXIT`
  const [path, zero] =
    scope === "user" ? ["$0", launcher] : [`\${HOOKLINE_HOME:-$HOME/.hookline}/${launcherName}`, "sh"]
  const argv = [shell, "-c", `${trap}; [ -r "${path}" ] && . "${path}"`, zero, ...args]
  return { argv, text: textOfArgv(argv) }
}

/** Forward slashes and double quotes mean the same to cmd, PowerShell and Git Bash. */
const quotedPath = (path: string): string => `"${path.replaceAll("\\", "/")}"`

/**
 * PowerShell takes a line that starts with a quote for an expression, and the `&` that mends it is an error in bash.
 * Such a word may also leave its quotes for a letter, so that a `$` before it starts no variable.
 */
const programWord = (path: string): string =>
  quotedPath(path)
    .replace(/^"([a-z]:|\/)/i, '$1"')
    .replace(/\$([\p{L}\p{N}_])/gu, '$$"$1"')
    .replace(/""$/, "")

const scriptWord = (path: string): string => (path.includes("$") ? programWord(path) : quotedPath(path))

/** What no spelling keeps from all three shells. */
const unspellable = /[`\u201c-\u201e]|\$(?![\p{L}\p{N}_\\/ .])|\$.\$|%\w+%/u

/** Why the Windows commands for a program would not start in every shell, if they would not. */
export const programFault = (program: HookProgram): string | undefined => {
  const path = "node" in program && [program.node, program.script].find((each) => unspellable.test(each))
  return path ? `a shell would misread ${unspellable.exec(path)?.[0]} in the path ${path}` : undefined
}

/**
 * For an agent that is denied by an exit code, and whose shell on Windows is not known. PowerShell would turn 2 into 1.
 * In bash the ending keeps the code too, and cmd passes it as more arguments, which a hook ignores.
 */
export const keepingExitCode = ({ text, powershell }: HookCommand): string =>
  powershell ? `${text} ; exit $LASTEXITCODE` : text

/** The `text` of the hook command that has this `argv`. */
export const textOfArgv = (argv: ReadonlyArray<string>): string => {
  const [program = "", script = "", ...args] = argv
  return (program === shell ? argv.map(shellQuote) : [programWord(program), scriptWord(script), ...args]).join(" ")
}

/** Whether a word is the first of a hook command's `argv`. */
export const isHookProgram = (word: string): boolean => word === shell || /[\\/]node(\.exe)?$/i.test(word)

/** Whether text that has the mark is a whole hook command, and not somebody's mention of one, such as a permission rule. */
export const isWholeCommand = (text: string): boolean =>
  /^(\/bin\/sh -c 'trap |[a-z]:").* --managed-by=hookline( --record-only| --wait=\d+)?( ; exit \$LASTEXITCODE)?$/i.test(
    text
  )

const windowsCommand = (node: string, script: string, args: ReadonlyArray<string>) => {
  const argv = [node, script, ...args]
  const paths = [node, script].map(powershellQuote)
  const found = paths.map((path) => `(Test-Path -LiteralPath ${path})`).join(" -and ")
  // The agent's options could break Node. A rule's command gets them back.
  const aside = "Rename-Item Env:NODE_OPTIONS HOOKLINE_KEPT_NODE_OPTIONS -ErrorAction Ignore"
  const powershell = (code: string) => `if (${found}) { ${aside}; & ${[...paths, ...args].join(" ")}; exit ${code} }`
  return {
    argv,
    text: textOfArgv(argv),
    powershell: powershell("$LASTEXITCODE"),
    powershellSafe: powershell("0")
  }
}

/** Which hook a command is for. */
export interface HookAddress {
  readonly agent: string
  readonly neutral: string
  readonly event: string
  readonly scope: Place["scope"] | "system"
  /** Never ask for a decision, whatever the policy. */
  readonly recordOnly?: boolean | undefined
  /** A timeout in seconds, where the usual one is too short. */
  readonly wait?: number | undefined
}

/**
 * The command for one hook. It does not depend on hookline's version, so an upgrade never changes it. It names a raised
 * timeout, so that the hook knows how long its agent will wait.
 */
export const hookCommand = (program: HookProgram, hook: HookAddress): HookCommand => {
  const { agent, neutral, event, scope } = hook
  const timeoutSeconds = Math.max(hookTimeoutSeconds, (!hook.recordOnly && hook.wait) || 0)
  const raised = timeoutSeconds > hookTimeoutSeconds ? [`--wait=${timeoutSeconds}`] : []
  const flags = [ownerMark, ...(hook.recordOnly ? ["--record-only"] : raised)]
  const forms =
    "launcher" in program
      ? posixCommand(program.launcher, scope, neutral, [agent, event, scope, ...flags])
      : windowsCommand(program.node, program.script, ["hook", agent, "--event", event, ...flags])
  return { ...forms, timeoutSeconds }
}

/** Whether an installed command never asks for a decision. */
export const onlyRecords = (command: string): boolean => command.includes("--record-only")

/** The native event that an installed command is for. */
export const eventOfCommand = (command: string): string | undefined =>
  / ([\w.-]+?)(?: user| project| system)? --managed-by=hookline/.exec(command)?.[1]

/** By native event, the timeouts in seconds that are longer than the usual one. */
export type Waits = Readonly<Record<string, number>>

/** The raised timeouts that the hook commands in some text name. */
export const waitsIn = (text: string): Waits =>
  Object.fromEntries(
    Array.from(
      text.matchAll(/ ([\w.-]+)(?: user| project| system)? --managed-by=hookline --wait=(\d{1,6})\b/g),
      ([, event, wait]) => [event, Number(wait)]
    )
  )
