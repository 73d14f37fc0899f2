// Edits the text of a policy's rules in place: printing a YAML document again would restyle what the user wrote.
import { Document, isMap, isNode, isScalar, isSeq, type ParsedNode, parseDocument, visit } from "yaml"
import type { Rule } from "./schema.ts"

/** A rule as people write one: a key a line, and a single value in place of a list of one. */
const printed = (rule: Rule): string => {
  const single = (value: unknown) => (Array.isArray(value) && value.length === 1 ? value[0] : value)
  const clauses = rule.match?.map((clause) =>
    Object.fromEntries(Object.entries(clause).map(([key, value]) => [key, single(value)]))
  )
  const document = new Document([{ ...rule, match: single(clauses) }])
  visit(document, {
    Pair: (_, { value }) => {
      if (isMap(value) || isSeq(value)) value.flow = true
    }
  })
  return document.toString({ lineWidth: 0 })
}

const lineStart = (text: string, offset: number): number => text.lastIndexOf("\n", offset - 1) + 1

/** The start of the next line, unless the offset is at one. The text ends with a line end. */
const lineEnd = (text: string, offset: number): number => text.indexOf("\n", offset - 1) + 1

/** Where a node's last value ends. A block's own range takes in the comments after it. */
const contentEnd = (node: ParsedNode): number => {
  const last = (isMap(node) || isSeq(node)) && !node.flow ? node.items.at(-1) : undefined
  const inner = isNode(last) ? last : last?.value
  return inner ? contentEnd(inner) : node.range[1]
}

const spliced = (text: string, remove: ReadonlyArray<number>, add: ReadonlyArray<Rule>): string => {
  const document = parseDocument(text)
  const top = document.contents
  const pair = isMap(top) ? top.items.find(({ key }) => /^rules$/i.test(String(key))) : undefined
  const list = pair?.value
  const added = (indent: string) =>
    add
      .map(printed)
      .join("")
      .replace(/^(?=.)/gm, indent)
  const insert = (at: number, lines: string) => text.slice(0, at) + lines + text.slice(at)

  if (isSeq(list) && !list.flow) {
    const indent = text.slice(lineStart(text, list.range[0]), list.range[0])
    return list.items.reduceRight(
      (result, item, index) =>
        remove.includes(index)
          ? result.slice(0, lineStart(text, text.lastIndexOf(`\n${indent}-`, item.range[0]) + 1)) +
            result.slice(lineEnd(text, contentEnd(item)))
          : result,
      insert(lineEnd(text, contentEnd(list)), added(indent))
    )
  }
  if (!(isMap(top) && top.flow)) {
    if (!pair) return add.length > 0 ? `${text}\nrules:\n${added("  ")}` : text
    if (isScalar(list) && list.source === "") return insert(lineEnd(text, pair.key.range[1]), added("  "))
  }
  // Text in brackets has no lines to splice.
  const key = pair?.key ?? "rules"
  if (!isSeq(list)) document.set(key, document.createNode([]))
  for (const index of remove.toReversed()) document.deleteIn([key, index])
  if (list && !isSeq(list) && !isScalar(list) && remove.length === 0) document.addIn([key], list)
  for (const rule of add) document.addIn([key], rule)
  return document.toString({ lineWidth: 0 })
}

/** A valid policy's text without the rules at some indexes, and with others at the end. */
export const withRules = (source: string, remove: ReadonlyArray<number>, add: ReadonlyArray<Rule>): string => {
  const text = spliced(source.replace(/\r\n?/g, "\n").replace(/(?<!\n)$/, "\n"), remove, add)
  return source.includes("\r\n") ? text.replaceAll("\n", "\r\n") : text
}
