import type { ListedHook } from "@hookline/standard"
import { style } from "./style.ts"
import { oneLine, shortPath } from "./text.ts"

const titles: ReadonlyArray<readonly [ListedHook["state"], string]> = [
  ["runs", "These hooks run in other agents:"],
  ["untrusted", "These will run after `hookline trust`:"],
  ["unsupported", "These cannot be carried over:"],
  ["broken", "These can never work:"]
]

const linesOf = ({ name, matcher, command, file, reason }: ListedHook): ReadonlyArray<string> => [
  `  ${oneLine(`${name}${matcher ? ` (${matcher})` : ""}: ${command}`)}`,
  style.dim(`    in ${oneLine(shortPath(file))}`),
  ...(reason ? [`    ${oneLine(reason)}`] : [])
]

/** The hooks that `hooks_from` finds, by what becomes of them. */
export const renderHooks = (hooks: ReadonlyArray<ListedHook>): string =>
  titles
    .flatMap(([state, title]) => {
      const lines = hooks.filter((hook) => hook.state === state).flatMap(linesOf)
      return lines.length > 0 ? [style.bold(title), ...lines] : []
    })
    .join("\n") || "hooks_from finds no hooks here."
