// Edits JSON with comments as text. Each removal is the exact inverse of an insertion, and touches nothing else;
// jsonc-parser's own `modify` reformats the neighbouring lines.
import { createScanner, type Node, parseTree } from "jsonc-parser"

export const endOf = (node: Node): number => node.offset + node.length

/** The tree of text that is known to parse. */
export const treeOf = (text: string): Node => parseTree(text, [], { allowTrailingComma: true }) as Node

/** The value at a path of keys. Of two equal keys the last counts, as it does for the agents. */
export const nodeAt = (root: Node | undefined, path: ReadonlyArray<string>): Node | undefined =>
  path.reduce(
    (node, key) =>
      node?.type === "object"
        ? node.children?.findLast((property) => property.children?.[0]?.value === key)?.children?.[1]
        : undefined,
    root
  )

export const splice = (text: string, start: number, end: number, content = ""): string =>
  text.slice(0, start) + content + text.slice(end)

const commaAfter = (text: string, node: Node): number | undefined => {
  const scanner = createScanner(text, true)
  scanner.setPosition(endOf(node))
  scanner.scan()
  return text[scanner.getTokenOffset()] === "," ? scanner.getTokenOffset() : undefined
}

const startOfSpace = (text: string, offset: number): number => text.slice(0, offset).trimEnd().length

const indentAt = (text: string, offset: number): string =>
  /^[ \t]*/.exec(text.slice(text.lastIndexOf("\n", offset) + 1, offset))?.[0] ?? ""

const styleOf = (text: string) => ({
  eol: text.includes("\r\n") ? "\r\n" : "\n",
  unit: /^[ \t]+(?=")/m.exec(text)?.[0] ?? "  "
})

const isOneLine = (text: string, node: Node): boolean => !text.slice(node.offset, endOf(node)).includes("\n")

const render = (text: string, value: unknown, indent: string | undefined): string => {
  const { eol, unit } = styleOf(text)
  return indent === undefined ? JSON.stringify(value) : JSON.stringify(value, null, unit).replaceAll("\n", eol + indent)
}

/** Adds an element to the end of an array or, with a key, a property to the end of an object. */
export const append = (text: string, container: Node, value: unknown, key?: string): string => {
  const { eol, unit } = styleOf(text)
  const last = container.children?.at(-1)
  const outer = indentAt(text, container.offset)
  const inline = last
    ? isOneLine(text, container)
    : container.parent && isOneLine(text, container.parent.parent ?? container)
  const startsLine = last && text.slice(startOfSpace(text, last.offset), last.offset).includes("\n")
  const indent = inline ? undefined : startsLine ? indentAt(text, last.offset) : outer + unit
  const member = (key === undefined ? "" : `${JSON.stringify(key)}: `) + render(text, value, indent)
  const spaced = indent === undefined ? member : eol + indent + member
  const end = startOfSpace(text, endOf(container) - 1)
  if (!last) return splice(text, end, end, !inline && isOneLine(text, container) ? spaced + eol + outer : spaced)
  if (commaAfter(text, last) !== undefined) return splice(text, end, end, `${spaced},`)
  return splice(splice(text, end, end, spaced), endOf(last), endOf(last), ",")
}

/** Puts another value in a node's place. */
export const replace = (text: string, node: Node, value: unknown): string => {
  const indent = isOneLine(text, node) ? undefined : indentAt(text, node.offset)
  return splice(text, node.offset, endOf(node), render(text, value, indent))
}

/** Takes an element or a property out, with one comma. */
export const remove = (text: string, member: Node): string => {
  const siblings = member.parent?.children ?? []
  const previous = siblings[siblings.indexOf(member) - 1]
  const start = startOfSpace(text, member.offset)
  // What may be a line comment before the member keeps its line end, unless another one follows.
  const between = text.slice(previous ? endOf(previous) : member.parent?.offset, member.offset)
  const written = between.trimEnd()
  const mayEndComment = between.includes("\n", written.length) && written.includes("//", written.lastIndexOf("\n"))
  const from = mayEndComment && !/^,?[ \t]*\r?\n/.test(text.slice(endOf(member))) ? member.offset : start
  const after = commaAfter(text, member)
  if (after !== undefined) return splice(splice(text, after, after + 1), from, endOf(member))
  const before = previous && commaAfter(text, previous)
  const without = splice(text, from, endOf(member))
  return before === undefined ? without : splice(without, before, before + 1)
}
