// Follows a command to the commands that it starts: wrappers, nested shells, `xargs`, `find -exec`.
import { followCode } from "./code/interpreters.ts"
import { type Command, enterFolder, isComputed, launch, namesOf, type Scope, subshell } from "./command.ts"
import { runFd, runFind, runForEach } from "./for-each.ts"
import { setParameters } from "./lists.ts"
import { popLocation, setLocation } from "./powershell/locations.ts"
import { launchScript } from "./scripts.ts"
import { joined, scriptInput } from "./streams.ts"
import { applyAssignment, changeVariables, clearEnv, setEnv } from "./variables.ts"
import { windowsShells } from "./windows-shells.ts"
import { hasOption, optionValue, optionValues, unwrap, type Wrapped } from "./wrappers.ts"

const shells = namesOf("sh bash zsh dash ksh mksh ash fish csh tcsh")

/** Whether a command's job is to run other commands or shell text. */
export const isLauncher = (command: Command): boolean =>
  command.program === "eval" || command.program === "trap" || windowsShells.has(command.program) || !!unwrap(command)

/** A shell with no script of its own runs its input. */
const runInput = (command: Command, scope: Scope): void => {
  const input = scriptInput(command)
  if (input) scope.run.script(input, scope)
}

const runShell = (command: Command, scope: Scope): void => {
  const { args } = command
  let index = 0
  let letters = ""
  for (let text = args[0]?.value; text && /^[-+]/.test(text); text = args[++index]?.value) {
    if (/^-\w+$/.test(text)) letters += text
    if (/^([-+]\w*[oO]|--rcfile|--init-file)$/.test(text)) index++
  }
  if (letters.includes("n")) return
  const [script, ...parameters] = args.slice(index)
  const inner = subshell(scope)
  setParameters(inner, parameters)
  if (script && letters.includes("c")) scope.run.script(script, inner)
  else if (!script || letters.includes("s") || script.value === "/dev/stdin") runInput(command, inner)
  else launchScript(command, args.slice(index), scope)
}

const runWrapped = (command: Command, wrapped: Wrapped, outer: Scope): void => {
  const { wrapper, assignments, rest } = wrapped
  if (hasOption(wrapped, `--help ${wrapper.lookups ?? ""}`)) return
  // Container tools have too many options to be sure that a computed word is the program.
  if (wrapper.elsewhere === "container" && isComputed(rest[0]?.value ?? "")) return
  const remote = wrapper.elsewhere !== undefined
  const contained = wrapper.elsewhere === "container" || outer.contained
  const scope = wrapper.inPlace ? outer : { ...subshell(outer), remote: remote || outer.remote, contained }
  const folder = remote ? scope.run.places.home : optionValue(wrapped, wrapper.folder)?.value
  if (folder)
    enterFolder(
      scope,
      folder.replace(/^~(?=\/|$)/, () => scope.run.places.home)
    )
  if (remote || hasOption(wrapped, wrapper.clears)) clearEnv(scope)
  const unset = command.program === "env" ? optionValues(wrapped, "-u --unset") : []
  for (const name of unset) if (name) setEnv(scope, name.value, null)
  for (const text of assignments) applyAssignment(scope, text)
  const script = optionValue(wrapped, wrapper.script)
  if (script) scope.run.script(joined([script, ...rest]), scope)
  else if (wrapper.input && hasOption(wrapped, "-"))
    launch(command, [{ value: wrapper.input }, { value: "-" }, ...rest], scope)
  else if (rest.length === 0 && (remote || /^(su|sudo|wsl)$/.test(command.program))) runInput(command, scope)
  else if (wrapper.joins && rest.some((word) => /[\s;|&<>~]/.test(word.value))) scope.run.script(joined(rest), scope)
  else if (wrapper.phrase && /\s/.test(rest[0]?.value ?? "")) scope.run.script(joined(rest), scope)
  else launch(command, rest[0]?.value === "{" ? rest.slice(1).filter(({ value }) => value !== "}") : rest, scope)
}

const changeFolder = ({ program, args }: Command, scope: Scope): void => {
  const target = args.find((word) => !/^-./.test(word.value))?.value ?? scope.run.places.home
  const { folders, previousFolders } = scope
  if (program === "popd" || target === "-") scope.folders = previousFolders
  else enterFolder(scope, target)
  scope.previousFolders = folders
}

/** Analyses what a command starts, and applies what it changes in its shell. It says whether it knew how to. */
export const follow = (command: Command, scope: Scope): boolean => {
  const { program, args } = command
  if (changeVariables(command, scope) || followCode(command, scope)) return true
  if (program === "set-location") setLocation(command, scope)
  else if (program === "popd" && command.powershell) popLocation(scope)
  else if (/^(cd|chdir|pushd|popd)$/.test(program)) changeFolder(command, scope)
  else if (shells.has(program)) runShell(command, scope)
  else if (windowsShells.has(program)) windowsShells.get(program)?.(command, scope)
  else if (program === "eval") scope.run.script(joined(args), scope)
  else if (program === "trap" && args[0] && args.length > 1) scope.run.script(args[0], subshell(scope))
  else if (/^(source|\.)$/.test(program) && args[0]?.value === "/dev/stdin") runInput(command, scope)
  else if (program === "find") runFind(command, scope)
  else if (program === "fd" || program === "fdfind") runFd(command, scope)
  else {
    const wrapped = unwrap(command)
    if (!wrapped) return false
    const run = program === "xargs" || program === "parallel" ? runForEach : runWrapped
    run(command, wrapped, scope)
  }
  return true
}
