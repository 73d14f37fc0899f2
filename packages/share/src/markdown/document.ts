import { isString } from "effect/Predicate"
import type { Block, Document, Line } from "../blocks.ts"
import { htmlLine, type Piece, paragraph, singleLine } from "./inline.ts"
import { fenced, prose, quoted } from "./prose.ts"

const bold: Piece = { is: "mark", value: "**" }

const piecesOf = (line: Line): ReadonlyArray<Piece> =>
  line.flatMap((span): ReadonlyArray<Piece> => {
    if (isString(span)) return [{ is: "text", value: span }]
    return "code" in span ? [{ is: "code", value: span.code }] : [bold, { is: "text", value: span.strong }, bold]
  })

const written = (block: Block): string => {
  switch (block.type) {
    case "heading":
      return `## ${singleLine(piecesOf([block.text]))}`
    case "prompt":
      return quoted(prose(block.text))
    case "reply":
      return prose(block.text)
    case "line":
    case "note":
      return paragraph(piecesOf(block.line))
    case "list":
      return block.lines.map((line) => `- ${paragraph(piecesOf(line))}`).join("\n")
    case "code":
      return fenced(block.text, block.language)
    case "fold":
      return `<details${block.isOpen ? " open" : ""}><summary>${htmlLine(piecesOf(block.summary))}</summary>\n\n${all(block.blocks)}\n\n</details>`
  }
}

const all = (blocks: ReadonlyArray<Block>): string => blocks.map(written).filter(Boolean).join("\n\n")

/** A document as GitHub's Markdown, whose only HTML is our own folds. */
export const toMarkdown = ({ title, blocks }: Document): string =>
  `# ${singleLine(piecesOf([title]))}\n\n${all(blocks)}`
