/** Colours one stream's text, if that is a terminal and the user has not said `NO_COLOR`. */
export type Palette = Readonly<Record<"bold" | "dim" | "red" | "green" | "yellow" | "cyan", (text: string) => string>>

const paletteFor = (stream: NodeJS.WriteStream): Palette => {
  const { NO_COLOR, TERM } = process.env
  const enabled = stream.isTTY && !NO_COLOR && TERM !== "dumb"
  const paint = (open: number, close: number) => (text: string) =>
    enabled && text ? `\x1b[${open}m${text}\x1b[${close}m` : text
  return {
    bold: paint(1, 22),
    dim: paint(2, 22),
    red: paint(31, 39),
    green: paint(32, 39),
    yellow: paint(33, 39),
    cyan: paint(36, 39)
  }
}

/** For stdout. */
export const style: Palette = paletteFor(process.stdout)

/** The colour of an outcome, a turn's status or an action. */
export const paintOutcome = (word: string): string => {
  const name = word.trim()
  if (name === "ok" || name === "allow") return style.green(word)
  if (name === "failed" || name === "deny") return style.red(word)
  return name === "unknown" || name === "open" || name === "pass" ? style.dim(word) : style.yellow(word)
}
