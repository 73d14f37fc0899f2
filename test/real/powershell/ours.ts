// hookline's reading of a script, in the form that read.ps1 gives PowerShell's.
import { parsePowerShell } from "../../../packages/policy/src/shell/powershell/parse.ts"
import type { Node } from "../../../packages/policy/src/shell/powershell/tree.ts"

const show = (node: Node): string => {
  switch (node.type) {
    case "Text":
      return node.value
    case "Variable":
      return `$${node.name}`
    case "Splat":
      return `@${node.name}`
    case "Parameter":
      return node.name.value + (node.value ? `:${show(node.value)}` : "")
    case "List":
      return node.items.map(show).join(",")
    default:
      return "<value>"
  }
}

const commandsIn = (node): Array<Array<string>> => {
  if (typeof node !== "object") return []
  const inner = Object.values(node).flatMap(commandsIn)
  if (node.type !== "Command") return inner
  const words = [node.name, ...node.args].flatMap((each) =>
    each.type === "Verbatim" ? ["--%", each.text] : show(each)
  )
  return [[...words, ...node.redirections.map(({ target }) => `>${show(target)}`)], ...inner]
}

export const ourReading = (text: string) => {
  const { script, error } = parsePowerShell({ value: text })
  return { error, commands: commandsIn(script) }
}
