import { createHash } from "node:crypto"
import { isString } from "effect/Predicate"
import type { Block, Document, Line } from "../blocks.ts"
import { escapeHtml } from "./escape.ts"
import { codeBlock, prose } from "./prose.ts"
import { style } from "./style.ts"

const lineOf = (line: Line): string =>
  line
    .map((span) => {
      if (isString(span)) return escapeHtml(span)
      if ("code" in span) return `<code>${escapeHtml(span.code)}</code>`
      return `<strong${span.tone ? ` class="${span.tone}"` : ""}>${escapeHtml(span.strong)}</strong>`
    })
    .join("")

const written = (block: Block, place: number): string => {
  switch (block.type) {
    case "heading":
      return `<h2 id="at-${place}">${escapeHtml(block.text)}</h2>`
    case "prompt":
    case "reply":
      return `<div class="${block.type}">${prose(block.text)}</div>`
    case "line":
    case "note":
      return `<p class="${block.type}">${lineOf(block.line)}</p>`
    case "list":
      return `<ul>${block.lines.map((line) => `<li>${lineOf(line)}</li>`).join("")}</ul>`
    case "code":
      return codeBlock(block.text, block.language)
    case "fold":
      return `<details${block.isOpen ? " open" : ""}><summary>${lineOf(block.summary)}</summary>${block.blocks.map(written).join("\n")}</details>`
  }
}

/** A shorter document is taken in by scrolling. */
const fewestForContents = 5

const withContents = (blocks: ReadonlyArray<Block>): ReadonlyArray<string> => {
  const links = blocks.flatMap((block, place) =>
    block.type === "heading" ? `<li><a href="#at-${place}">${escapeHtml(block.about ?? block.text)}</a></li>` : []
  )
  const contents = `<details><summary>Contents</summary><nav><ol>${links.join("")}</ol></nav></details>`
  const first = blocks.findIndex(({ type }) => type === "heading")
  return blocks.map(written).toSpliced(first, 0, ...(links.length >= fewestForContents ? [contents] : []))
}

/** Should anything slip through the escaping, the browser still loads and runs nothing. */
const policy = `default-src 'none'; style-src 'sha256-${createHash("sha256").update(style).digest("base64")}'; base-uri 'none'; form-action 'none'`

/** A document as one file. */
export const toHtml = ({ title, blocks }: Document): string => `<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="${policy}">
<meta http-equiv="x-dns-prefetch-control" content="off">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>${escapeHtml(title)}</title>
<style>${style}</style>
</head>
<body>
<main>
<h1>${escapeHtml(title)}</h1>
${withContents(blocks).join("\n")}
</main>
</body>
</html>`
