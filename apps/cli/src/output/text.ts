import { homedir } from "node:os"
import { inert, toJson } from "@hookline/core/support"
import stringWidth from "string-width"

export { inert, toJson }

/** Inert text on one line. Only its start is looked at, since no line is wider. */
export const oneLine = (text: string): string => inert(text.slice(0, 2000)).replace(/\s+/g, " ").trim()

/** Latin, Greek, Cyrillic, punctuation and arrows take a column each. Loading what Unicode says of the rest costs 50 ms. */
const isPlain = (text: string): boolean => /^[ -~\u00ae-\u02ff\u0370-\u0482\u2010-\u2027\u2190-\u21ff]*$/.test(text)

/** How many columns some text takes. */
export const widthOf = (text: string): number => (isPlain(text) ? text.length : stringWidth(text))

/** The text, or as much as fits with an ellipsis. */
export const truncate = (text: string, width: number): string => {
  if (widthOf(text) <= width) return text
  if (isPlain(text)) return `${text.slice(0, Math.max(0, width - 1))}…`
  let [kept, used] = ["", 1]
  for (const { segment } of new Intl.Segmenter().segment(text)) {
    used += widthOf(segment)
    if (used > width) break
    kept += segment
  }
  return `${kept}…`
}

/** Off a terminal, `COLUMNS` or a generous default. */
export const screenWidth = (): number => process.stdout.columns || Number(process.env.COLUMNS) || 160

/** A path with the user's home as `~`. */
export const shortPath = (path: string): string => {
  const home = homedir()
  return home.length > 1 && path.startsWith(home) && /^([\\/]|$)/.test(path.slice(home.length))
    ? `~${path.slice(home.length)}`
    : path
}
