import { styleText } from "node:util"

const styles = ["bold", "dim", "red", "green", "yellow", "cyan"] as const

/** Finding out whether stdout takes colours is slow, and a table has many cells. */
const painter = (name: (typeof styles)[number]): ((text: string) => string) => {
  let isPlain: boolean | undefined
  return (text) => {
    isPlain ??= styleText(name, " ") === " "
    return isPlain ? text : text && styleText(name, text)
  }
}

/** Colours text for stdout, if that is a terminal and the user has not said `NO_COLOR`. */
export const style = Object.fromEntries(styles.map((name) => [name, painter(name)])) as Readonly<
  Record<(typeof styles)[number], (text: string) => string>
>

/** The colour of an outcome, a turn's status or an action. */
export const paintOutcome = (word: string): string => {
  const name = word.trim()
  if (name === "ok" || name === "allow") return style.green(word)
  if (name === "failed" || name === "deny") return style.red(word)
  return name === "unknown" || name === "open" || name === "pass" ? style.dim(word) : style.yellow(word)
}
