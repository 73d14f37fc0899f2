import type { Change } from "@hookline/core/install"
import { decodeText } from "@hookline/core/support"
import { createTwoFilesPatch } from "diff"
import { style } from "./style.ts"
import { inert } from "./text.ts"

const paints: Readonly<Record<string, (line: string) => string>> = { "+": style.green, "-": style.red, "@": style.cyan }

/** A diff in colour, and safe for the terminal. */
export const paintDiff = (diff: string): string =>
  inert(diff).replace(/^.+$/gm, (line) => paints[line[0] ?? ""]?.(line) ?? line)

/** A planned change as a unified diff. */
export const diffOf = ({ path, before, after }: Change): string => {
  const [old, next] = [before ? decodeText(before) : "", after ? decodeText(after) : ""]
  const patch = createTwoFilesPatch(before ? path : "/dev/null", after ? path : "/dev/null", old, next)
  return paintDiff(patch.slice(patch.indexOf("---")).trimEnd())
}
