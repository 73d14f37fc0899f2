// Writes recorded Markdown anew from its tokens, so that it is inert even where another parser would have read it otherwise.
import type { MarkedToken, Token, Tokens } from "marked"
import { drawProse, headingLevel } from "../prose.ts"
import { backticksFor, cell, type Piece, paragraph, singleLine } from "./inline.ts"

const deepest = 12

/** Forges draw these, or act on them, and a map loads its tiles. */
const activeLanguage = /^(mermaid|math|geojson|topojson|stl|plantuml|suggestion|glql)$/i

/** The fence is longer than any inside, so nothing can end it. */
export const fenced = (text: string, language = ""): string => {
  const fence = backticksFor(text, 3)
  return `${fence}${/^[\w+#-]{1,20}$/.test(language) && !activeLanguage.test(language) ? language : ""}\n${text}\n${fence}`
}

const prefixed = (text: string, first: string, rest: string): string =>
  text
    .split("\n")
    .map((line, at) => (line ? (at === 0 ? first : rest) + line : rest.trim()))
    .join("\n")

export const quoted = (text: string): string => prefixed(text, "> ", "> ")

const entities: Readonly<Record<string, string>> = { amp: "&", lt: "<", gt: ">", quot: '"', "#39": "'", nbsp: "\u00a0" }
const decoded = (text: string) => text.replace(/&(amp|lt|gt|quot|#39|nbsp);/g, (all, name) => entities[name] ?? all)

const marks = { strong: "**", em: "*", del: "~~" } as const

const text = (value: string): Piece => ({ is: "text", value })
const code = (value: string): Piece => ({ is: "code", value })

/** An address is shown as code. As a link it could hide its target, and GitHub embeds some and reports others to their issue. */
const piecesOf = (tokens: ReadonlyArray<Token>, within: ReadonlyArray<string> = []): ReadonlyArray<Piece> =>
  (tokens as ReadonlyArray<MarkedToken>).flatMap((token) => {
    switch (token.type) {
      case "strong":
      case "em":
      case "del": {
        const mark: ReadonlyArray<Piece> = within.includes(token.type) ? [] : [{ is: "mark", value: marks[token.type] }]
        return [...mark, ...piecesOf(token.tokens, [...within, token.type]), ...mark]
      }
      case "link":
        return token.raw.startsWith("[") && token.text !== token.href
          ? [...piecesOf(token.tokens, within), text(" ("), code(token.href), text(")")]
          : code(token.text)
      case "image":
        return [text(`(image: ${token.text} `), code(token.href), text(")")]
      case "codespan":
        return code(token.text)
      case "paragraph":
      case "text":
        return token.tokens ? piecesOf(token.tokens, within) : text(decoded(token.text))
      case "escape":
        return text(token.text)
      case "checkbox":
        return text(token.checked ? "☑ " : "☐ ")
      case "br":
        return text("\n")
      default:
        return text(token.raw)
    }
  })

const rules = { left: ":--", center: ":-:", right: "--:", none: "---" }

const table = ({ header, align, rows, raw }: Tokens.Table): string => {
  const cells = [header, ...rows].map((row) => row.map(({ tokens }) => piecesOf(tokens)))
  // Parsers disagree on whether a bar after two backslashes ends a cell.
  if (cells.some((row) => row.some((pieces) => /\\.*\|/s.test(pieces.map(({ value }) => value).join("")))))
    return fenced(raw.trim())
  const [head = [], ...body] = cells.map((row) => row.map(cell))
  return [head, align.map((side) => rules[side ?? "none"]), ...body].map((row) => `| ${row.join(" | ")} |`).join("\n")
}

/** A tight list's checkbox comes as a block of its own. */
const withCheckboxInline = ([first, second, ...rest]: ReadonlyArray<Token>): ReadonlyArray<Token> =>
  first?.type === "checkbox" && second?.type === "text"
    ? [{ ...second, tokens: [first, second] }, ...rest]
    : [first ?? [], second ?? [], rest].flat()

const list = ({ items, ordered, start, loose }: Tokens.List, depth: number): string =>
  items
    .map(({ tokens }, at) => {
      const marker = ordered ? `${Math.min(Number(start), 99_999) + at}. ` : "- "
      const body = blocks(withCheckboxInline(tokens), depth) || "&nbsp;"
      return prefixed(body, marker, " ".repeat(marker.length))
    })
    .join(loose ? "\n\n" : "\n")

const block = (token: MarkedToken, depth: number): string => {
  switch (token.type) {
    case "heading":
      return `${"#".repeat(headingLevel(token.depth))} ${singleLine(piecesOf(token.tokens))}`
    case "code":
      return fenced(token.text, token.lang?.split(/\s/)[0])
    case "blockquote":
      return depth > deepest ? fenced(token.raw) : quoted(blocks(token.tokens, depth + 1))
    case "list":
      return depth > deepest ? fenced(token.raw) : list(token, depth + 1)
    case "table":
      return table(token)
    case "hr":
      return "***"
    default:
      return paragraph(piecesOf([token]))
  }
}

/** A blank line parts any two blocks. Only bullets may do without one, below the text of a tight item. */
const blocks = (tokens: ReadonlyArray<Token>, depth: number): string =>
  (tokens as ReadonlyArray<MarkedToken>)
    .map((token) => ({ token, written: block(token, depth) }))
    .filter(({ written }) => written)
    .map(({ written }, at, all) => {
      const isTight = all[at - 1]?.token.type === "text" && written.startsWith("- ")
      return (at === 0 ? "" : isTight ? "\n" : "\n\n") + written
    })
    .join("")

/** Recorded Markdown that renders as it was meant, but for HTML, images, links and mentions. */
export const prose = (recorded: string): string =>
  drawProse(recorded, (tokens) => blocks(tokens, 0)) ?? fenced(recorded)
