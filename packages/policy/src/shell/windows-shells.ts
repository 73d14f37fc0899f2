// Follows text into PowerShell and cmd.exe, and through Start-Process.
import { argumentsOf, valuesOf } from "./arguments.ts"
import { joinLine, splitLine } from "./cmd/line.ts"
import { byName, type Command, enterFolder, giveUp, launch, type Scope, subshell, type Word } from "./command.ts"
import { pathParameters } from "./powershell/cmdlets.ts"
import { forgetVariables } from "./powershell/values.ts"
import { joined, scriptInput } from "./streams.ts"

const inputOf = (command: Command): Word | undefined =>
  command.piped ? { value: command.piped.map(({ value }) => value).join("\n") } : scriptInput(command)

/** The options of powershell.exe and pwsh that take a value, each with the shortest start that names it. */
const valued = `c:command e:encodedcommand f:file ex:executionpolicy w:windowstyle wo:workingdirectory inp:inputformat
  o:outputformat v:version config:configurationname config:configurationfile ps:psconsolefile settings:settingsfile
  encodeda:encodedarguments cus:custompipename commandw:commandwithargs`

const shortNames = byName({
  ec: "encodedcommand",
  ep: "executionpolicy",
  wd: "workingdirectory",
  if: "inputformat",
  of: "outputformat",
  ea: "encodedarguments",
  cwa: "commandwithargs"
})

const optionOf = (typed: string): string | undefined =>
  shortNames.get(typed) ??
  valued
    .split(/\s+/)
    .map((each) => each.split(":"))
    .find(([shortest = "", name = ""]) => typed.startsWith(shortest) && name.startsWith(typed))?.[1]

/** Text that was encoded as UTF-8 by mistake has no zero bytes. */
const decoded = (text: string, scope: Scope): Word | undefined => {
  const bytes = Buffer.from(text, "base64")
  if (/^[\w+/=\s]+$/.test(text) && bytes.includes(0)) return { value: bytes.toString("utf16le") }
  giveUp(scope, "it runs encoded text that cannot be read")
  return undefined
}

/** The text that PowerShell is started with, unless that is in a file. It enters the folder that an option names. */
const scriptOf = (command: Command, scope: Scope): Word | undefined => {
  const { program, args } = command
  for (let at = 0; at < args.length; at++) {
    const typed = /^(?:--?|\/\/?|[\u2013-\u2015])([a-z?]+)$/i.exec(args[at]?.value ?? "")?.[1]?.toLowerCase()
    // A first word without an option is a file to pwsh, and a command to Windows PowerShell.
    const option = typed === undefined ? (program === "pwsh" ? "file" : "command") : optionOf(typed)
    if (option && typed) at++
    const next = args[at]
    if (!next || next.value === "-") break
    if (option === "encodedcommand") return decoded(next.value, scope)
    if (option === "command") return joined(args.slice(at))
    if (option === "commandwithargs") return next
    if (option === "file") return undefined
    if (option === "workingdirectory") enterFolder(scope, next.value)
  }
  return inputOf(command)
}

const runPowerShell = (command: Command, outer: Scope): void => {
  const scope = subshell(outer)
  forgetVariables(scope)
  const text = scriptOf(command, scope)
  if (text) scope.run.script(text, scope, "powershell")
}

/** cmd.exe drops the quotes around the first word after `/c`, unless that is the path of a program. */
const startOfLine = (word: string): string => {
  const value = word.replace(/^"([^"]*|".*)"$/s, "$1")
  return /^[^"&|<>]*\.(exe|cmd|bat)$/i.test(value) && /^\S*[\\/]/.test(value) ? `"${value}"` : value
}

const runCmd = (command: Command, scope: Scope): void => {
  // Git Bash turns `//c` into `/c`.
  const args = command.args.map(({ value }) => ({
    value: command.powershell ? value : value.replace(/^\/(?=\/[^/]+$)/, "")
  }))
  const at = args.findIndex(({ value }) => /^(\/[a-z])*?\/[ck]/i.test(value))
  const attached = args[at]?.value.replace(/^(\/[a-z])*?\/[ck]/i, "")
  const [first, ...rest] = [...(attached ? [{ value: attached }] : []), ...args.slice(at + 1)]
  const start = first && startOfLine(first.value)
  const text = at < 0 ? inputOf(command) : { value: [start, ...rest.map((word) => joinLine([word]))].join(" ") }
  if (text) scope.run.script(text, subshell(scope), "cmd")
}

const invokeExpression = (command: Command, scope: Scope): void => {
  const given = valuesOf(argumentsOf(command), "-command")
  const text = given.length > 0 ? joined(given) : inputOf(command)
  if (text) scope.run.script(text, scope, "powershell")
}

/** Its list of arguments is joined without quotes. With none, it may only open a file or an address. */
const startProcess = (command: Command, outer: Scope): void => {
  const args = argumentsOf(command)
  const [program] = valuesOf(args, ...pathParameters)
  const words = splitLine(joined(valuesOf(args, "-argumentlist")).value)
  const scope = subshell(outer)
  const [folder] = valuesOf(args, "-workingdirectory")
  if (folder) enterFolder(scope, folder.value)
  if (program && words.length > 0) launch(command, [program, ...words], scope)
}

/** What follows each of these programs. */
export const windowsShells: ReadonlyMap<string, (command: Command, scope: Scope) => void> = byName({
  "pwsh powershell": runPowerShell,
  cmd: runCmd,
  "invoke-expression": invokeExpression,
  "start-process": startProcess
})
