// What a command puts into the pipeline, where its words tell.
import { argumentsOf, hasAny, operandsOf, valuesOf } from "../arguments.ts"
import { type Command, inside, namesOf, type Scope, unknown } from "../command.ts"
import { substitutionOf } from "../substitution.ts"
import { newPaths } from "./accesses.ts"
import { givenPaths, listedByCmdlet, selectedByCmdlet } from "./listings.ts"
import { callMethod, fileAt, nameOf, parentOf, property } from "./members.ts"
import { notKnown, tableOf, text, textOf, unique, type Value, variable } from "./values.ts"

const silent = namesOf(`out-null out-file out-host write-host write-verbose write-warning write-error set-content
  add-content remove-item copy-item move-item set-location popd start-sleep`)

export const outputOf = (command: Command, scope: Scope): Value => {
  const { program, piped = [] } = command
  const args = argumentsOf(command)
  const paths = givenPaths(command)
  const files = (words: Value) => words.map((word) => fileAt(word, scope))
  switch (program) {
    case "write-output":
      return command.args.length > 0 ? command.args : piped
    case "get-childitem":
      return files(listedByCmdlet(command))
    case "get-item":
    case "resolve-path":
      return files(selectedByCmdlet(command, paths) ?? paths)
    case "new-item":
      return files(newPaths(args))
    case "mkdir":
      return files(operandsOf(args))
    case "get-location":
      return variable("pwd", scope)
    case "join-path": {
      const below = textOf(valuesOf(args, "-childpath", "-additionalchildpath"), "/")
      return paths.map(({ value }) => ({ value: inside(value, below) }))
    }
    case "split-path":
      if (hasAny(args, "-leafbase", "-extension", "-qualifier")) return notKnown
      return paths.map(args.options.has("-leaf") ? nameOf : parentOf)
    case "new-temporaryfile":
      return files(text(inside(scope.run.places.temp, textOf(unique))))
    case "new-guid":
      return unique
    case "get-date":
      return /^-f\w* [\w-]+$/i.test(textOf(command.args)) ? unique : notKnown
    case "get-random":
      return piped.length > 0 || args.words.some(({ word }) => !/^\d+$/.test(word.value)) ? notKnown : unique
    case "get-command":
      return [{ value: `${unknown}/${args.words[0]?.word.value ?? unknown}`, isFile: true }]
    case "select-object": {
      const expanded = args.words.find(({ option }) => /^-exp/.test(option ?? ""))
      return expanded ? property(piped, expanded.word.value) : piped
    }
    case "foreach-object": {
      const [member = "", ...given] = args.words.map(({ word }) => word.value)
      return /^delete$/i.test(member) ? callMethod(piped, "delete", given.map(text), scope) : property(piped, member)
    }
    case "group-object":
      return tableOf(new Map([["group", piped]]))
    case "sort-object":
    case "tee-object":
    case "out-string":
      return piped
    case "git":
      return text(substitutionOf(command, scope))
    default:
      return silent.has(program) ? [] : notKnown
  }
}
