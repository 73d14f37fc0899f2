// Writes lines of Markdown. Nothing recorded is copied as syntax: it is either escaped text or the inside of a code span.
import { escapeHtml } from "../html/escape.ts"

/** A mark is one of our own, such as `**`. */
export interface Piece {
  readonly is: "text" | "code" | "mark"
  readonly value: string
}

/** Forges find mentions, issues and addresses in the rendered text, so escaping does not stop them. Only code does. */
const acting = /@|#\d|\bgh-\d|:\/\/|www\./i

const withActingAsCode = (piece: Piece): ReadonlyArray<Piece> =>
  piece.is !== "text" || !acting.test(piece.value)
    ? [piece]
    : piece.value.split(/(\s+)/).flatMap((word): ReadonlyArray<Piece> => {
        if (!acting.test(word)) return [{ is: "text", value: word }]
        const [, before = "", value = word, after = ""] = /^([("']{0,2})(.*?)([.,;:!?)"']{0,3})$/s.exec(word) ?? []
        return [
          { is: "text", value: before },
          { is: "code", value },
          { is: "text", value: after }
        ]
      })

/** Two texts may spell a mention together, and the backticks of two code spans would run into each other. */
const merged = (pieces: ReadonlyArray<Piece>): ReadonlyArray<Piece> => {
  const all: Array<Piece> = []
  for (const { is, value } of pieces.filter(({ is, value }) => (is === "code" ? value.trim() : value)))
    all.push({ is, value: is !== "mark" && all.at(-1)?.is === is ? all.pop()?.value + value : value })
  return all
}

const defused = (pieces: ReadonlyArray<Piece>): ReadonlyArray<Piece> => merged(merged(pieces).flatMap(withActingAsCode))

/** More backticks than the text has in a row. */
export const backticksFor = (text: string, least: number): string =>
  "`".repeat((text.match(/`+/g) ?? []).reduce((most, { length }) => Math.max(most, length + 1), least))

const codeSpan = (text: string): string => {
  const content = text.replaceAll("\n", " ").trim()
  const [ticks, pad] = [backticksFor(content, 1), /^`|`$/.test(content) ? " " : ""]
  return ticks + pad + content + pad + ticks
}

/** An escaped backtick would still count as the end of a span to some parsers. `$` starts a formula on GitHub. */
const escaped = (text: string): string =>
  text.replace(/[\\*[\]<|~$#]|&(?=[#\w])|(?<![a-z\d])_|_(?![a-z\d])/gi, "\\$&").replaceAll("`", "&#96;")

/** What would start a block at the start of a line. GitLab takes `/close` there for a command. */
const withPlainStart = (line: string): string =>
  line.replace(/^(?:[-+=>:/]|~(?=~~)|\*(?=\s|$))/, "\\$&").replace(/^(\d+)([.)])/, "$1\\$2")

const written = (pieces: ReadonlyArray<Piece>, span: (code: string) => string): string =>
  defused(pieces)
    .map(({ is, value }) => (is === "text" ? escaped(value) : is === "code" ? span(value) : value))
    .join("")

export const paragraph = (pieces: ReadonlyArray<Piece>): string =>
  written(pieces, codeSpan)
    .split("\n")
    .flatMap((line) => withPlainStart(line.trim()) || [])
    .join("  \n")

export const singleLine = (pieces: ReadonlyArray<Piece>): string =>
  written(pieces, codeSpan).replaceAll("\n", " ").trim()

/** A table is cut into cells before its code spans are read. */
export const cell = (pieces: ReadonlyArray<Piece>): string =>
  written(pieces, (code) => codeSpan(code).replaceAll("|", "\\|")).replaceAll("\n", " ")

/** For a `<summary>`, in which Markdown is not read. */
export const htmlLine = (pieces: ReadonlyArray<Piece>): string =>
  defused(pieces)
    .map(({ is, value }) =>
      is === "code" ? `<code>${escapeHtml(value)}</code>` : is === "text" ? escapeHtml(value) : ""
    )
    .join("")
    .replaceAll("\n", " ")
