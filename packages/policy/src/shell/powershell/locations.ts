// Set-Location and the stack of folders, which cmd.exe's `cd`, `pushd` and `popd` share.
import { type Command, enterFolder, type Scope, unknown } from "../command.ts"
import { givenPaths } from "./listings.ts"

/** The stack is kept as a variable, so that it is in doubt after a branch that changed it. */
const key = "pushed folders"

export const setLocation = (command: Command, scope: Scope): void => {
  const { folders, previousFolders, variables, run } = scope
  const pushes = /^push/i.test(command.name.value)
  const target = givenPaths(command)[0]?.value ?? (pushes ? "." : run.places.home)
  if (pushes) variables.set(key, `${folders.join("\n")}\0${variables.get(key) ?? ""}`)
  if (target === "-") scope.folders = previousFolders
  else enterFolder(scope, target.replaceAll("\\", "/"))
  scope.previousFolders = folders
}

export const popLocation = (scope: Scope): void => {
  const stack = scope.variables.get(key) ?? ""
  const [top = ""] = stack.split("\0", 1)
  if (top === unknown) enterFolder(scope, unknown)
  else if (top) {
    const rest = stack.slice(top.length + 1)
    scope.folders = top.split("\n")
    if (rest) scope.variables.set(key, rest)
    else scope.variables.delete(key)
  }
}
