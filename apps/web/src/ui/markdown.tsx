// Markdown as elements. No HTML string is ever made, and HTML, links and images in the source stay text.
import { Lexer, type MarkedToken, type Token, type Tokens } from "marked"
import type { ComponentChildren, VNode } from "preact"
import { useMemo } from "preact/hooks"
import { plain } from "../format.ts"
import { Marked } from "./marks.tsx"
import { Output } from "./text.tsx"

/** Longer text is shown as it is, since some of it would keep the lexer busy for seconds. */
const longest = 30_000
const deepest = 24

const entities: Readonly<Record<string, string>> = { amp: "&", lt: "<", gt: ">", quot: '"', "#39": "'", nbsp: "\u00a0" }
const decode = (text: string) => text.replace(/&(amp|lt|gt|quot|#39|nbsp);/g, (all, name) => entities[name] ?? all)

const draw = (tokens: ReadonlyArray<Token> = [], depth = 0): ComponentChildren =>
  tokens.map((token) => (depth > deepest ? token.raw : drawOne(token as MarkedToken, depth + 1)))

const drawRow = (cells: ReadonlyArray<Tokens.TableCell>, depth: number) => (
  <tr>
    {cells.map(({ header, align, tokens }, index) => {
      const Cell = header ? "th" : "td"
      return (
        <Cell key={index} class={align ?? ""}>
          {draw(tokens, depth)}
        </Cell>
      )
    })}
  </tr>
)

const simpleTags = { paragraph: "p", blockquote: "blockquote", strong: "strong", em: "em", del: "del" } as const

const drawOne = (token: MarkedToken, depth: number): ComponentChildren => {
  switch (token.type) {
    case "paragraph":
    case "blockquote":
    case "strong":
    case "em":
    case "del": {
      const Tag = simpleTags[token.type]
      return <Tag>{draw(token.tokens, depth)}</Tag>
    }
    // A message's headings are no part of the page's outline.
    case "heading":
      return <p class="heading">{draw(token.tokens, depth)}</p>
    case "list": {
      const items = token.items.map((item, index) => <li key={index}>{draw(item.tokens, depth)}</li>)
      return token.ordered ? <ol start={Number(token.start)}>{items}</ol> : <ul>{items}</ul>
    }
    case "table":
      return (
        <table>
          <thead>{drawRow(token.header, depth)}</thead>
          <tbody>{token.rows.map((row) => drawRow(row, depth))}</tbody>
        </table>
      )
    case "link":
      return (
        <>
          {draw(token.tokens, depth)}
          {token.raw.startsWith("[") && token.href !== token.text && (
            <span class="muted">
              {" "}
              (<Marked text={token.href} />)
            </span>
          )}
        </>
      )
    case "image":
      return <span class="muted">{`[image: ${[token.text, token.href].filter(Boolean).join(", ")}]`}</span>
    case "code":
      return <Output text={token.text} />
    case "codespan":
      return (
        <code>
          <Marked text={token.text} />
        </code>
      )
    case "checkbox":
      return token.checked ? "☑ " : "☐ "
    case "text":
      return token.tokens ? draw(token.tokens, depth) : <Marked text={decode(token.text)} />
    case "escape":
      return token.text
    case "html":
      return token.block ? (
        <p class="verbatim">
          <Marked text={token.raw.trimEnd()} />
        </p>
      ) : (
        <Marked text={token.raw} />
      )
    case "br":
      return <br />
    case "hr":
      return <hr />
    case "space":
    case "def":
      return null
    default:
      return token.raw
  }
}

/** Text as elements, or as it is where it is too long or too deep. */
export const drawMarkdown = (text: string): ComponentChildren => {
  try {
    if (text.length <= longest) return draw(Lexer.lex(plain(text), { gfm: true, breaks: true }))
  } catch {
    // Nesting that overflows the lexer's stack.
  }
  return <Output text={text} />
}

export const Markdown = ({ text }: { text: string }): VNode =>
  useMemo(() => <div class="markdown">{drawMarkdown(text)}</div>, [text])
